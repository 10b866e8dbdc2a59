"""Markdown for the clipboard: an issue, or every engine's answer to one question."""

import os
from collections.abc import Mapping
from itertools import chain, count

from textual.app import App

from keyid.bench.diagnosis.failures import Failure
from keyid.bench.diagnosis.findings import gather
from keyid.bench.marks import FAILING
from keyid.bench.runner import Runner
from keyid.display.styled import printable
from keyid.engines import OWN, Answer
from keyid.errors import KeyidError
from keyid.textfile import write_all
from report.document import Phrase, Table, code, marked
from report.writeups import Subject, Writeup, describe
from tui.actions.background import BackgroundMarking
from tui.dialogs.form import Form, expanded
from tui.notices import tell
from tui.state.loaded_file import Study
from tui.state.workbench import ShownQuestion
from tui.views.view import View

_NO_CLIPBOARD = "It is on the clipboard if your terminal allows that. If not, save it here."


def _issue(study: Study, failure: Failure, text: str) -> tuple[str, str] | None:
    """A file's stem and its text, for the study's finding that has this failure's question."""
    from report.renderers.issues import render_issue

    def is_listed(writeup: Writeup) -> bool:
        return text in map(study.report.run.text_at, writeup.subset.places)

    chosen = [it for it in study.writeups if it.finding.example is failure]
    listing = list(filter(is_listed, study.writeups))
    same_cause = [it for it in listing if it.finding.cause == failure.cause]
    for writeup in chosen or same_cause or listing:
        return writeup.slug, render_issue(study.report, writeup)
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


def _comparison(case: ShownQuestion, answers: Mapping[Runner, Answer]) -> str:
    from report.renderers import markdown

    rows: list[list[Phrase]] = [
        [
            [code(runner.name)],
            [marked(case.mark(runner, answer))],
            [code(" ".join(answer.chords))],
            [code(", ".join(answer.top) or answer.error or "")],
            [code(", ".join(answer.partial))],
        ]
        for runner, answer in answers.items()
    ]
    parts = [markdown.fenced(printable(case.question.text))]
    if keys := case.question.expected_keys:
        label = "Expected" if case.source else f"Marked against the answer of {OWN}"
        parts.append(f"{label}: {markdown.code_span(keys)}")
    headings = [["Engine"], ["Mark"], ["Chords read"], ["Top"], ["Partial"]]
    return "\n\n".join([*parts, markdown.table(Table(headings, rows))]) + "\n"


def _copy(app: App[object], title: str, stem: str, text: str) -> None:
    """No terminal says whether it took the text, so it is shown too, and can be saved."""

    def save(name: str) -> None:
        if os.path.lexists(expanded(name)):
            raise KeyidError(f"{name} exists already. Give another name.")
        write_all({expanded(name): text.encode(errors="replace")})
        tell(app, f"Saved to {name}.")

    names = chain([f"{stem}.md"], (f"{stem}-{number}.md" for number in count(2)))
    free = next(name for name in names if not os.path.lexists(name))
    app.copy_to_clipboard(printable(text))
    app.push_screen(Form(title, _NO_CLIPBOARD, {"File": free}, save, "saves it", text))


async def copy_issue(view: View, marking: BackgroundMarking) -> None:
    """Copies the bug on show as an issue, with all that it affects in the question's file."""
    case, examples, runner = view.case, view.examples, view.bench.lineup.current
    answer = view.answer(runner)
    if not (case and examples):
        is_wrong = case and answer and case.mark(runner, answer) in FAILING
        why = "No cause can be shown" if is_wrong else "No wrong answer is on show"
        copy_comparison(view, f"{why}: copied a table, not an issue")
        return
    failure, found = next(iter(examples.values())), None
    if source := view.source:
        if not source.marks[runner].study:
            tell(view, f"Looking for the same bug in all of {source.file.stem}…")
        study = await marking.study(source, runner)
        view.app.clear_notifications()
        found = study and _issue(study, failure, case.question.text)
    _copy(view.app, "Copied as an issue", *(found or _lone_issue(case, runner, failure)))


def copy_comparison(view: View, title: str = "Copied every engine's answer") -> None:
    known = {runner: view.answer(runner) for runner in view.bench.lineup.runners}
    answers = {runner: answer for runner, answer in known.items() if answer}
    if (case := view.case) and answers:
        _copy(view.app, title, "answers", _comparison(case, answers))
    else:
        tell(view, "There is nothing to copy here.")
