"""Text for the clipboard: an issue, every engine's answer to one question, or a song's sheet."""

import os
from collections.abc import Sequence
from itertools import chain, count

from keyid.bench.diagnosis.failures import Failure
from keyid.bench.diagnosis.findings import gather
from keyid.bench.marks import FAILING
from keyid.bench.runner import Runner
from keyid.display.styled import printable
from keyid.engines import OWN
from keyid.errors import KeyidError
from keyid.textfile import write_all
from report.document import Phrase, Table, code, marked
from report.model import Report
from report.writeups import Subject, Writeup, describe
from tui.dialogs.form import Form, expanded
from tui.frame import Frame
from tui.input_queue import HOLDS_INPUT
from tui.notices import take_back, tell
from tui.state.workbench import Answered, ShownQuestion

_NO_CLIPBOARD = "It is on the clipboard if your terminal allows that. If not, save it here."


def _issue(report: Report, failure: Failure, text: str) -> tuple[str, str] | None:
    """A file's stem and its text, for the report's finding that has this failure's question."""
    from report.renderers.issues import render_issue

    def is_listed(writeup: Writeup) -> bool:
        return text in map(report.run.text_at, writeup.subset.places)

    writeups = report.writeups(report.subject)
    chosen = [it for it in writeups if it.finding.example is failure]
    listing = list(filter(is_listed, writeups))
    same_cause = [it for it in listing if it.finding.cause == failure.cause]
    for writeup in chosen or same_cause or listing:
        return writeup.slug, render_issue(report, writeup)
    return None


def _lone_issue(case: ShownQuestion, runner: Runner, failure: Failure) -> tuple[str, str]:
    """A file's stem and its text, from this answer alone, so that no engine is called."""
    from report.renderers.issues import issue_text

    if not case.source:
        failure = failure._replace(why=f"That is the answer of {OWN}, which may be wrong too.")
    spec = runner.engine.spec if runner.traits.is_live else runner.name
    writeup = describe(gather([failure])[0], Subject(runner.name, runner.traits, spec))
    source: Phrase = ["Found with ", code("keyid-tui"), ". Only this question was looked at."]
    return writeup.slug, issue_text(writeup, source)


def _comparison(case: ShownQuestion, answers: Sequence[Answered]) -> str:
    from report.renderers import markdown

    rows: list[list[Phrase]] = [
        [
            [code(runner.name)],
            [marked(case.mark(runner, answer))],
            [code(" ".join(answer.chords))],
            [code(", ".join(answer.top) or answer.error or "")],
            [code(", ".join(answer.partial))],
        ]
        for runner, answer in answers
    ]
    parts = [markdown.fenced(printable(case.question.text))]
    if keys := case.question.expected_keys:
        label = "Expected" if case.source else f"Marked against the answer of {OWN}"
        parts.append(f"{label}: {markdown.code_span(keys)}")
    headings = [["Engine"], ["Mark"], ["Chords read"], ["Top"], ["Partial"]]
    return "\n\n".join([*parts, markdown.table(Table(headings, rows))]) + "\n"


class Copying(Frame):
    def action_copy(self) -> None:
        if self.view is self._song:
            self._copy("Copied the sheet", "sheet.txt", self._song.as_text())
        else:
            self.run_worker(self._copy_issue(), group=HOLDS_INPUT)

    def action_copy_comparison(self, title: str = "Copied every engine's answer") -> None:
        answers = list(filter(None, map(self.view.answered, self.bench.lineup.runners)))
        if (case := self.view.case) and answers:
            self._copy(title, "answers.md", _comparison(case, answers))
        else:
            tell(self, "There is nothing to copy here.")

    async def _copy_issue(self) -> None:
        """Copies the bug on show as an issue, with all that it affects in the question's file."""
        case, runner = self.view.case, self.bench.lineup.current
        failure = next(filter(None, self.view.bugs().values()), None)
        if not (case and failure):
            now = self.view.answered(runner)
            is_wrong = case and now and case.mark(*now) in FAILING
            why = "No cause can be shown" if is_wrong else "No wrong answer is on show"
            self.action_copy_comparison(f"{why}: copied a table, not an issue")
            return
        found = None
        if source := self.view.source:
            if not source.marks[runner].report:
                tell(self, f"Looking for the same bug in all of {source.file.stem}…")
            report = await self.marking.findings(source, runner)
            take_back(self)
            found = report and _issue(report, failure, case.question.text)
        stem, text = found or _lone_issue(case, runner, failure)
        self._copy("Copied as an issue", f"{stem}.md", text)

    def _copy(self, title: str, file_name: str, text: str) -> None:
        """No terminal says whether it took the text, so it is shown too, and can be saved."""

        def save(name: str) -> None:
            if os.path.lexists(expanded(name)):
                raise KeyidError(f"{name} exists already. Give another name.")
            write_all({expanded(name): text.encode(errors="replace")})
            tell(self, f"Saved to {name}.")

        names = chain([file_name], (file_name.replace(".", f"-{it}.") for it in count(2)))
        free = next(name for name in names if not os.path.lexists(name))
        self.app.copy_to_clipboard(printable(text))
        self.app.push_screen(Form(title, _NO_CLIPBOARD, {"File": free}, save, "saves it", text))
