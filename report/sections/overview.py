"""One report's entry in the index of several."""

from collections.abc import Iterator

from report.counts import PageLink, Subset
from report.document import Block, Bullets, Paragraph, Phrase, code, counted
from report.model import Report
from report.phrases import diff_title
from report.sections.findings import finding_id
from report.sections.songs import tally
from report.sections.standing import gates, totals

_MOST_FINDINGS = 3


def overview(report: Report, with_findings: bool) -> Iterator[Block]:
    if report.topic == "songs":
        yield from tally(report)
        return
    if not report.passed:
        yield from gates(report)
    yield from totals(report)
    yield from (Paragraph(diff_title(diff)) for diff in report.baseline_diffs if diff.changes)
    writeups = report.writeups(report.subject) if with_findings else []
    if writeups:
        number = PageLink(counted(len(writeups), "finding"), Subset(section="findings"))
        ending = ", beginning with these:" if writeups[_MOST_FINDINGS:] else ":"
        yield Paragraph([number, " for ", code(report.subject), ending])
        titles: list[Phrase] = [
            [
                PageLink(f"{at}.", Subset(section=finding_id(report, report.subject, at))),
                " ",
                *it.title,
            ]
            for at, it in enumerate(writeups[:_MOST_FINDINGS], 1)
        ]
        yield Bullets(titles)
