"""Each engine's findings, one line each until they are opened, and the audits behind them."""

from collections.abc import Iterator

from report.document import Block, Bullets, Chapter, Phrase, code, counted
from report.keeping import sealed
from report.model import Report
from report.renderers.issues import render_issue
from report.sections.audits import audit_details, audits_section
from report.writeups import Writeup


def findings(report: Report) -> Iterator[Block]:
    """The subject's findings, and then the other engines' folded away."""
    others = [engine for engine in report.engines if engine != report.subject]
    for engine in [report.subject, *others]:
        numbered = enumerate(report.writeups(engine), 1)
        chapters = [_finding(report, engine, number, writeup) for number, writeup in numbered]
        if chapters or engine == report.subject:
            yield Chapter(_title(engine, len(chapters)), chapters, engine in others, engine=engine)


def hunted(report: Report) -> Iterator[Block]:
    """The titles of a hunt's findings. Any other report would have to search for them first."""
    for engine in report.known:
        titles = [writeup.title for writeup in report.writeups(engine)]
        yield Chapter(_title(engine, len(titles)), [Bullets(titles)])


def audits(report: Report) -> Iterator[Block]:
    diagnoses = list(map(report.diagnosis, report.engines))
    if chapter := audits_section(diagnoses):
        yield chapter
        yield from audit_details(diagnoses)


def finding_id(report: Report, engine: str, number: int) -> str:
    return f"f{report.engines.index(engine) + 1}-{number}"


def _title(engine: str, number: int) -> Phrase:
    return [counted(number, "finding") if number else "No findings", " for ", code(engine)]


def _finding(report: Report, engine: str, number: int, writeup: Writeup) -> Chapter:
    return Chapter(
        [f"{number}. ", *writeup.title],
        writeup.blocks,
        folded=True,
        id=finding_id(report, engine, number),
        tags=writeup.tags,
        issue=sealed(render_issue(report, writeup), ".md").decode(),
    )
