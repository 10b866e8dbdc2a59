"""A question in words: what it says and asks, by the names in wordings.txt, and its chords."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

from msgspec.structs import replace

from keyid.engines.answer import Answer, Asked, AskKind, key_named
from keyid.engines.own.asks.wordings import Match, compiled, search
from keyid.engines.own.scoring.progression import LONGEST_LOOP
from keyid.reading import Chart, KeyName, parse_symbol, read
from keyid.reading.signs import plain_signs, unaccented
from keyid.reading.text import reasons
from keyid.theory import Chord, Key

# A text of one line and no more characters than this is all request.
_LONGEST_REQUEST = 200
_SENTENCE = r"(?:[^.?!\n]|\.(?=\d))+\??"


class Named(NamedTuple):
    """A chord that the words name, whether or not it is played."""

    start: int
    chord: Chord


class Question:
    """A question's words, and the chords that were read from them.

    `text` is what was typed, with plain letters and signs in the same places. `requests` is the
    same, with full stops in place of whatever only tells a story.
    """

    def __init__(self, typed: str, chart: Chart, answer_chart: Callable[..., Answer]) -> None:
        self.chart = chart
        self.text = re.sub(r"[^\x00-\x7f]", _plain_character, typed)
        self._typed, self._answer_chart = typed, answer_chart
        self.asks_the_key = bool(self.says("asks the key"))
        is_brief = len(typed) <= _LONGEST_REQUEST and "\n" not in typed
        self.requests = self.text
        if self.asks_the_key or not is_brief:
            self.requests = re.sub(_SENTENCE, _request_in, self.text)
        self.is_loop = len(chart.chords) <= LONGEST_LOOP and bool(self.says("loop"))

    def asks(self, name: str) -> Match | None:
        """A wording, where the text asks for something."""
        return search(name, self.requests)

    def says(self, name: str) -> Match | None:
        """A wording, anywhere in the text."""
        return search(name, self.text)

    def all_said(self, name: str, start: int = 0) -> list[Match]:
        return list(compiled(f"<{name}>").finditer(self.text, start))

    def chords_named(self, start: int, end: int) -> list[Named]:
        matches = compiled("<chord>").finditer(self.text, start, end)
        return [Named(it.start(), chord) for it in matches if (chord := parse_symbol(it[0]))]

    def without(self, *matches: Match | None) -> "Question":
        """The question read again without some phrases, whose names are no part of the music."""
        typed = self._typed
        for start, end in (match.span() for match in matches if match):
            typed = typed[:start] + " " * (end - start) + typed[end:]
        return Question(typed, read(typed), self._answer_chart)

    def with_chart(self, **changes: Any) -> "Question":
        return Question(self._typed, replace(self.chart, **changes), self._answer_chart)

    def as_loop(self) -> "Question":
        question = self.with_chart()
        question.is_loop = True
        return question

    @cached_property
    def answer(self) -> Answer:
        """The key and the analysis, with no ask answered."""
        wants_stated = bool(self.chart.key and self.says("analyse"))
        return self._answer_chart(self.chart, self.is_loop, wants_stated)

    @property
    def key(self) -> Key:
        """The key of the chords as they are written: the stated one, or else the likeliest."""
        stated = self.answer.stated
        return parsed_key((stated.shape_key or stated.key) if stated else self.answer.top[0])

    def is_in(self, name: KeyName) -> bool:
        """Whether the chords may well be in a key on that tonic."""
        return any(parsed_key(it).tonic.pitch == name.tonic.pitch for it in self.answer.top)

    def sections(self) -> list[tuple[Key, tuple[Chord, ...]]]:
        """The chords in each key in turn; all in one if that key is stated."""
        chords = self.chart.chords
        if self.answer.stated or not self.answer.sections:
            return [(self.key, chords)]
        return [(parsed_key(it.key), chords[it.start : it.stop]) for it in self.answer.sections]

    def asking_about(self, chords: Iterable[Chord]) -> "Question":
        """The question, with no report that the chords that it asks about were left out."""
        known = {*chords, *self.chart.chords}
        kept = [it for it in self.chart.ignored if parse_symbol(it.text) not in known]
        return self.with_chart(ignored=tuple(kept))

    def reply(self, kind: AskKind, text: str, values: Iterable[object]) -> Answer:
        """The answer, with what was asked. Neither a name nor a lack of chords is a fault here."""
        answer = replace(self.answer, asked=Asked(kind, text, tuple(map(str, values))))
        if not answer.chords:
            return replace(answer, error=None, ignored=())
        ignored = [it for it in answer.ignored if it.why not in (reasons.KEY, reasons.SCALE)]
        return replace(answer, ignored=tuple(ignored))


def listed(things: Iterable[object]) -> str:
    return " ".join(map(str, things))


def as_played(chord: Chord, played: Iterable[Chord]) -> Chord:
    """The played chord that a name stands for, as `the Bb` does for Bbmaj7; or else itself."""
    alike = [it for it in played if it.root.pitch == chord.root.pitch and chord.tones <= it.tones]
    return min(alike, key=lambda it: (it.bass != chord.bass, len(it.tones)), default=chord)


def parsed_key(name: str) -> Key:
    """A key that our own answer names."""
    key = key_named(name)
    assert key
    return key


def _plain_character(match: Match) -> str:
    plain = unaccented(plain_signs(match[0].replace("’", "'")))
    return plain if len(plain) == 1 else " "


def _request_in(sentence: Match) -> str:
    """The sentence, with full stops in place of whatever only tells a story."""
    text = sentence[0]
    if request := search("request", text):
        return text[request.start() :].rjust(len(text), ".")
    return text if text.endswith("?") else "." * len(text)
