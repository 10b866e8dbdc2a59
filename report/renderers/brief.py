"""The Markdown report, cut down until it fits in a GitHub issue."""

from bisect import bisect_right

from report.contents import sections_of
from report.model import Report
from report.renderers import markdown
from report.renderers.markdown import code_span

GITHUB_LIMIT = 65_536
# For the checksum that is added as the file is written.
_SPARE = 40

_ROW_LIMITS = (50, 30, 15, 8, 4, 2, 0)
_CUT_SHORT = "*The rest does not fit in an issue, and is left to the HTML report.*"


def render_markdown(report: Report) -> str:
    """Other lists are shortened first, then what got worse, and only then are blocks dropped."""
    blocks = [block for section in sections_of(report, "markdown") for block in section.blocks]
    title = f"## keyid report on {code_span(report.run.file.stem)}: {report.size}"
    footer = _footer(report)

    def text(most_rows: int, most_urgent: int, most_blocks: int = len(blocks)) -> str:
        body = markdown.blocks(blocks[:most_blocks], most_rows, most_urgent)
        ending = f"{_CUT_SHORT}\n\n{footer}" if blocks[most_blocks:] else footer
        return f"{title}\n\n{body}\n\n{ending}\n"

    answers = len(report.run.questions)
    for most_rows in _ROW_LIMITS:
        if not _overflows(whole := text(most_rows, answers)):
            return whole
    if not _overflows(text(0, 0)):
        fitting = bisect_right(range(1, answers), False, key=lambda it: _overflows(text(0, it)))
        return text(0, fitting)
    fitting = bisect_right(range(1, len(blocks)), False, key=lambda it: _overflows(text(0, 0, it)))
    return text(0, 0, fitting)


def _footer(report: Report) -> str:
    live = ", giving each live engine its file or target" if report.has_secret_target else ""
    command = code_span(report.command, 2000)
    return f"The HTML report and the saved run have more. Regenerate with {command}{live}."


def _overflows(text: str) -> bool:
    """Counted in bytes, which is never less than GitHub counts."""
    return len(text.encode(errors="replace")) > GITHUB_LIMIT - _SPARE
