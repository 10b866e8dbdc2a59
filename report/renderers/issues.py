"""Each finding as a file that is ready for `gh issue create`."""

from keyid.bench.diagnosis.causes import DOUBTS
from report.document import Part, Phrase, code
from report.model import Report
from report.renderers import markdown
from report.writeups import Writeup


def issue_text(writeup: Writeup, source: Phrase) -> str:
    """The title on the first line, then the body, then the `source` that it was found with."""
    footer = list(source)
    if writeup.engine.traits.ga:
        footer += [" ", code("keyid"), " runs a reproduction of that commit,"]
        footer.append(" checked against its own answers.")
    title, body = markdown.inline(writeup.title), markdown.blocks(writeup.blocks)
    return f"# {title}\n\n{body}\n\n---\n{markdown.inline(footer)}\n"


def render_issue(report: Report, writeup: Writeup) -> str:
    """It ends with the report's command, unless that would not run as printed."""
    source: list[Part] = ["Found with keyid."]
    if all(runner.engine.spec or not runner.traits.is_live for runner in report.runners):
        source = ["Found with ", markdown.code_span(report.command, len(report.command) * 2), "."]
    stems = {failure.suite for failure in writeup.finding.failures}
    showing = [it for it in report.together or [report] if it.run.file.stem in stems]
    labelled = [it.is_hunt or it.run.file.is_model_labelled for it in showing]
    if any(labelled):
        source.append(f" {'The' if all(labelled) else 'Some'} expected values are model-labelled.")
    return issue_text(writeup, source)


def render_issues(report: Report) -> dict[str, str]:
    """The subject's issues by file name. One that several suites show goes with the first."""
    numbered = enumerate(report.writeups(report.subject), 1)
    return {
        f"{number:02}-{writeup.slug}.md": render_issue(report, writeup)
        for number, writeup in numbered
        if writeup.home == report.run.file.stem and writeup.finding.cause not in DOUBTS
    }
