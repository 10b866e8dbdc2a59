"""What an engine got wrong, as a question file to keep as a regression suite."""

from keyid.bench.files.text import line_for
from keyid.bench.marks import FAILING
from keyid.display.styled import one_line
from report.model import Report


def _groups(report: Report) -> dict[int, str]:
    """The group of each wrong answer, by its place. A hunt's are grouped by their findings."""
    results = report.run.results[report.subject]
    groups: dict[int, str] = {}
    for writeup in report.writeups(report.subject) if report.is_hunt else ():
        for place in writeup.subset.places:
            groups.setdefault(place, writeup.subset.label)
    for place, question in enumerate(report.run.questions):
        groups.setdefault(place, question.group)
    return {place: group for place, group in groups.items() if results[place].mark in FAILING}


def render_failures(report: Report) -> str:
    run, last_group = report.run, ""
    lines = [one_line(f"# What {report.subject} got wrong in {run.file.stem}.", 300)]
    if run.file.is_model_labelled:
        lines.append("# The expected values are model-labelled.")
    for place, group in _groups(report).items():
        question = run.questions[place]
        if group != last_group:
            lines += ["", f"== {group}".rstrip()]
            last_group = group
        if question.title:
            lines.append(f"# {one_line(question.title, 200)}")
        lines.append(line_for(question._replace(keys=question.accepted)))
    return "\n".join(lines) + "\n"
