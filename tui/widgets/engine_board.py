"""One line for each engine: its mark, its first key, and what it is."""

from collections.abc import Mapping, Sequence

from textual import events

from keyid.bench.parsers.expected import described
from keyid.bench.question import chart_of
from keyid.bench.runner import Runner
from keyid.display.explained import is_about_the_chords
from keyid.display.styled import Line, Piece, one_line, padded, width_of
from keyid.engines import OWN, Answer
from tui.lines.answers import key_style, mark_in_words
from tui.state.lineup import Lineup, about, short_name
from tui.state.workbench import ShownQuestion
from tui.widgets.text_pane import TextPane

_MOST_ROWS = 8
_MARK = 14
_KEY = 11
_NOTES = 40


def _heading(case: ShownQuestion) -> Line:
    """What the answers are marked against."""
    question = case.question
    if not question.text.strip():
        return [Piece("Engines", "faint")]
    if case.is_symbol and not question.symbol:
        return [Piece("No loaded file holds this symbol, so nothing is marked.", "faint")]
    if not question.is_marked and chart_of(question.text).is_doubted:
        return [Piece(f"{OWN} is unsure which chords are meant, so nothing is marked.", "faint")]
    if not question.is_marked:
        return [Piece("No key is expected, so nothing is marked.", "faint")]
    after = ""
    if not case.source:
        source = f"{OWN}'s own answer:"
    elif question.title:
        source = "the song's key tag:"
        if question.capo:
            after += f", {question.capo:+} by capo or shift"
        if not case.is_certain:
            after += f", which {OWN} doubts" if case.standing == "doubted" else ", a near tie"
    else:
        source = f"the file {one_line(case.source.file.stem, 24)}, which expects"
    wanted = str(question.symbol or question.expected_keys or question.expected_chords)
    expected = Piece(one_line(wanted, 36), "strong")
    return [Piece(f"Marked against {source} ", "faint"), expected, Piece(after, "faint")]


def _outcome(case: ShownQuestion, runner: Runner, answer: Answer | str) -> Line:
    """An engine's mark and first key, and then what it is or what is amiss."""
    width = _NOTES if case.is_symbol else _KEY
    remark = Piece(f" {about(runner)}", "faint")
    if not case.question.text.strip():
        return [remark]
    if isinstance(answer, str):
        return [Piece(padded(answer, _MARK + width), "faint"), remark]
    if answer.failed or not answer.was_asked or not is_about_the_chords(answer):
        said = ""
    elif case.is_symbol:
        said = described(case.question.symbol, answer.parsed)
    elif runner.traits.gives == "chords":
        said = " ".join(answer.chords)
    else:
        said = answer.key or "no key"
    if case.is_symbol:
        remark = Piece("")
    elif case.result(runner, answer).caveat:
        remark = Piece(" Its lists contradict each other", "~")
    words, style = mark_in_words(case, runner, answer)
    key = Piece(padded(said, width), key_style(case, runner, answer))
    return [Piece(words.ljust(_MARK), style), key, remark]


class EngineBoard(TextPane, can_focus=False):
    WRAPS = False

    _places: Sequence[int] = ()

    def show(
        self, case: ShownQuestion, answers: Mapping[Runner, Answer | str], lineup: Lineup
    ) -> None:
        """In place of an answer there may be a word on why there is none."""
        runners, current = list(answers), lineup.current
        first = max(0, runners.index(current) + 1 - _MOST_ROWS) if runners else 0
        listed = runners[first : first + _MOST_ROWS]
        self._places = [lineup.runners.index(runner) for runner in listed]
        width = max((width_of(short_name(runner)) for runner in runners), default=0) + 4
        lines = [[Piece("  "), *_heading(case)]]
        for runner in listed:
            if runner is current:
                name = Piece(padded(f"▸ {short_name(runner)}", width), "read")
            else:
                name = Piece(padded(f"  {short_name(runner)}", width))
            lines.append([name, *_outcome(case, runner, answers[runner])])
        self.styles.height = len(lines)
        self.set_lines(lines)

    async def on_click(self, event: events.Click) -> None:
        if 0 < event.y <= len(self._places):
            await self.run_action(f"screen.use({self._places[event.y - 1]})")
