"""One question's answers side by side, as Markdown to paste into an issue."""

from collections.abc import Sequence

from keyid.bench.marks import mark
from keyid.bench.question import Question
from keyid.display.styled import printable
from keyid.engines import Answer
from report import markdown
from report.document import Phrase, Table, code, marked


def comparison(question: Question, answers: Sequence[Answer]) -> str:
    rows: list[list[Phrase]] = [
        [
            [code(answer.engine)],
            [marked(mark(question, answer))],
            [code(" ".join(answer.chords))],
            [code(", ".join(answer.top) or answer.error or "")],
            [code(", ".join(answer.partial))],
        ]
        for answer in answers
    ]
    parts = [markdown.fenced(printable(question.text))]
    if question.keys:
        parts.append(f"Expected: {markdown.code_span(question.expected_keys)}")
    headings = [["Engine"], ["Mark"], ["Chords read"], ["Top"], ["Partial"]]
    return "\n\n".join([*parts, markdown.table(Table(headings, rows))]) + "\n"
