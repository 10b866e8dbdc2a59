"""A question in words: what it says and asks, by the names in wordings.txt, and its chords."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from keyid.engines.answer import Answer, Asked, AskKind, key_named
from keyid.engines.own.asks.wordings import Phrase, find, find_all
from keyid.engines.own.scoring.progression import LONGEST_LOOP
from keyid.reading import Chart, KeyName, parse_symbol, read
from keyid.reading.signs import plain_signs, unaccented
from keyid.reading.text import reasons
from keyid.theory import Chord, Key

# A text of one line and no more characters than this is all request.
_LONGEST_REQUEST = 200
_SENTENCE = r"(?:[^.?!\n]|\.(?=\d))+\??"
# A key, and the chords that are played in it.
Part = tuple[Key, tuple[Chord, ...]]


class Query:
    """A question's words, and the chords that were read from them.

    `text` is what was typed, with plain letters and signs in the same places. `requests` is the
    same, with full stops in place of whatever only tells a story. `is_short` means that the text
    can have only one point, and that this is not the key.
    """

    def __init__(self, typed: str, chart: Chart, answer_chart: Callable[..., Answer]) -> None:
        self._typed, self._answer_chart = typed, answer_chart
        self.chart, self.chords = chart, chart.chords
        self._goes_round = False
        self.text = self.requests = re.sub(r"[^\x00-\x7f]", _plain_character, typed)
        is_one_line = len(typed) <= _LONGEST_REQUEST and "\n" not in typed.strip()
        self.is_short = is_one_line and not self.says("asks the key")
        if not self.is_short:
            self.requests = re.sub(_SENTENCE, _request_in, self.text)

    def asks(self, name: str) -> Phrase | None:
        """A wording, where the text asks for something."""
        return find(name, self.requests)

    def asks_about(self, topic: str) -> Phrase | None:
        """A word that is enough by itself in a short text that asks for anything but the key."""
        return self.says(topic) if self.is_short and self.says("any request") else None

    def says(self, name: str) -> Phrase | None:
        """A wording, anywhere in the text."""
        return find(name, self.text)

    def all_said(self, name: str) -> list[Phrase]:
        return find_all(name, self.text)

    def goal(self, text: str) -> Phrase | None:
        """Where `text` or `requests` says to go. `To the key of A` is surer than `to A`."""
        goals = [it for it in find_all("to key", text) if not self._is_in_the_list(it)]
        return min(goals, key=lambda it: not it.part("named"), default=None)

    def _is_in_the_list(self, goal: Phrase) -> bool:
        """Whether it is only the list going on, as in `C -> G -> D` or `f#m d a e`."""
        spans = self.chart.spans
        if any(start == goal.match.start() for start, _ in spans):
            return True
        gaps = {start: self.text[end:start] for (_, end), (start, _) in pairwise(spans)}
        own = gaps.get(goal.match.start("key"))
        return own is not None and list(gaps.values()).count(own) > 1

    def chords_named(self, start: int, end: int) -> dict[int, Chord]:
        """The chords that a stretch of the text names, played or not, by their places."""
        matches = [it.match for it in self.all_said("chord") if start <= it.match.start() < end]
        return {it.start(): chord for it in matches if (chord := parse_symbol(it[0]))}

    def as_played(self, chord: Chord) -> Chord:
        """The played chord that a name stands for, as `the Bb` does for Bbmaj7; or else itself."""
        on_root = [it for it in self.chords if it.root.pitch == chord.root.pitch]
        alike = [it for it in on_root if chord.tones <= it.tones]
        return min(alike, key=lambda it: (it.bass != chord.bass, len(it.tones)), default=chord)

    def without(self, *phrases: Phrase | None) -> "Query":
        """The question read again without some phrases, whose names are no part of the music."""
        typed = self._typed
        for start, end in (it.match.span() for it in phrases if it):
            typed = typed[:start] + " " * (end - start) + typed[end:]
        chart = read(typed)
        # The gaps must not cost a chord that was read before.
        kept = {span: chord for span, chord in self.chart.found if typed[span[0]] != " "}
        if len(kept) > len(chart.chords):
            chart = replace(chart, chords=tuple(kept.values()), spans=tuple(kept), ignored=())
        return Query(typed, chart, self._answer_chart)

    def with_chart(self, **changes: Any) -> "Query":
        return Query(self._typed, replace(self.chart, **changes), self._answer_chart)

    def as_loop(self) -> "Query":
        query = self.with_chart()
        query._goes_round = True
        return query

    @cached_property
    def answer(self) -> Answer:
        """The key and the analysis, with no ask answered."""
        goes_round = self._goes_round or bool(self.says("loop"))
        is_loop = goes_round and len(self.chords) <= LONGEST_LOOP
        wants_stated = bool(self.chart.key and self.says("analyse"))
        return self._answer_chart(self.chart, is_loop, wants_stated)

    @property
    def key(self) -> Key:
        """The key of the chords as they are written: the stated one, or else the likeliest."""
        stated = self.answer.stated
        return _parsed_key((stated.shape_key or stated.key) if stated else self.answer.top[0])

    def is_in(self, name: KeyName) -> bool:
        """Whether the chords may well be in a key on that tonic."""
        return any(_parsed_key(it).tonic.pitch == name.tonic.pitch for it in self.answer.top)

    def sections(self) -> list[Part]:
        """The chords in each key in turn; all in one if that key is stated."""
        if self.answer.stated or not (sections := self.answer.sections):
            return [(self.key, self.chords)]
        return [(_parsed_key(it.key), self.chords[it.start : it.stop]) for it in sections]

    def reply(
        self, kind: AskKind, text: str, values: Iterable[object], about: Iterable[Chord] = ()
    ) -> Answer:
        """The answer, with what was asked.

        Keys, scales and the chords that it is `about` are not reported as left out.
        """
        answer = replace(self.answer, asked=Asked(kind, text, tuple(map(str, values))), error=None)
        known = {*about, *self.chords}
        ignored = [
            it
            for it in answer.ignored
            if it.why not in (reasons.KEY, reasons.SCALE) and parse_symbol(it.text) not in known
        ]
        return replace(answer, ignored=tuple(ignored) if self.chords else ())

    def fact(self, kind: AskKind, text: str, values: Iterable[object]) -> Answer:
        """The reply to a question in which no chords are played, whatever the reader found."""
        return self.with_chart(chords=()).reply(kind, text, values)


def listed(things: Iterable[object]) -> str:
    return " ".join(map(str, things))


def _parsed_key(name: str) -> Key:
    key = key_named(name)
    assert key, "our own answer names only keys"
    return key


def _plain_character(match: re.Match[str]) -> str:
    plain = unaccented(plain_signs(match[0].replace("’", "'")))
    return plain if len(plain) == 1 else " "


def _request_in(sentence: re.Match[str]) -> str:
    """The sentence, with full stops in place of whatever only tells a story."""
    text = sentence[0]
    if request := find("request", text):
        return text[request.match.start() :].rjust(len(text), ".")
    return text if text.endswith("?") else "." * len(text)
