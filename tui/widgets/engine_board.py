"""One line for each engine: its mark, its first key, and what it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from textual import events
from textual.message import Message

from keyid.bench.marks import Mark
from keyid.bench.runner import Runner
from keyid.display.styled import Line, Piece, Style, one_line, width_of
from keyid.engines import OWN, Answer
from tui.answer_lines import key_style
from tui.state.lineup import about, short_name
from tui.state.workbench import ShownQuestion
from tui.widgets.text_pane import TextPane

_MOST_ROWS = 8
_MARK = 11
_SAID = 11
_WORDS: dict[Mark, str] = {
    "=": "right", "~": "not first", "x": "wrong", "r": "misread", "!": "failed", "-": "not asked",
}  # fmt: skip
_AGAINST_AN_OPINION: dict[Mark, str] = {"=": "agrees", "x": "differs", "r": "differs"}


def _heading(case: ShownQuestion) -> Line:
    question = case.question
    if not question.is_marked:
        return [Piece("No key is expected, so nothing is marked.", "faint")]
    after = ""
    if not case.source:
        source = f"{OWN}'s own answer:"
    elif question.title:
        source = "the song's key tag:"
        after = f", {question.capo:+} by capo or shift" * bool(question.capo)
        after += f", which {OWN} doubts" * (not case.is_certain)
    else:
        source = f"the file {one_line(case.source.file.stem, 24)}, which expects"
    expected = Piece(one_line(question.expected_keys or question.expected_chords, 36), "strong")
    return [Piece(f"Marked against {source} ", "faint"), expected, Piece(after, "faint")]


def _outcome(runner: Runner, case: ShownQuestion, answer: Answer | str) -> Line:
    if isinstance(answer, str):
        return [Piece(answer.ljust(_MARK + 1 + _SAID), "faint")]
    mark = case.mark(runner, answer)
    words = _WORDS if case.is_certain else _WORDS | _AGAINST_AN_OPINION
    if runner.traits.is_own and not case.source and answer.key:
        words = {"·": "reference"}
    said = " ".join(answer.chords) if runner.traits.gives == "chords" else answer.key or "no key"
    said = one_line("" if mark in ("!", "-") else said, _SAID)
    return [
        Piece((f"{mark} {words[mark]}" if mark in words else "").ljust(_MARK + 1), mark),
        Piece(said + " " * (_SAID - width_of(said)), key_style(case, mark)),
    ]


class EngineBoard(TextPane, can_focus=False):
    WRAPS = False

    @dataclass
    class Chosen(Message):
        runner: Runner

    _rows: Sequence[Runner] = ()

    def show(
        self, case: ShownQuestion, answers: Mapping[Runner, Answer | str], current: Runner
    ) -> None:
        """In place of an answer there may be a word on why there is none."""
        runners = list(answers)
        first = max(0, runners.index(current) + 1 - _MOST_ROWS)
        self._rows = runners[first : first + _MOST_ROWS]
        width = max(len(short_name(runner)) for runner in runners) + 2
        has_text = bool(case.question.text.strip())
        lines = [[Piece("  "), *(_heading(case) if has_text else [Piece("Engines", "faint")])]]
        for runner in self._rows:
            name = f"{'▸' if runner is current else ' '} {short_name(runner):<{width}}"
            outcome = _outcome(runner, case, answers[runner]) if has_text else []
            style: Style = "read" if runner is current else "plain"
            lines.append([Piece(name, style), *outcome, Piece(f" {about(runner)}", "faint")])
        self.styles.height = len(lines)
        self.set_lines(lines)

    def on_click(self, event: events.Click) -> None:
        if 0 < event.y <= len(self._rows):
            self.post_message(self.Chosen(self._rows[event.y - 1]))
