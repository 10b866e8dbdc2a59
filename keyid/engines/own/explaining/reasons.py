"""Says in plain English what put the first key ahead of the second."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from math import log

from keyid.engines.own.scoring.model import SCORE_UNIT
from keyid.engines.own.scoring.ranking import KeyScores
from keyid.engines.own.scoring.terms import move_strengths, move_term
from keyid.theory.degrees import FIFTH, FLAT_6, FOURTH, SECOND, SIXTH, TONIC
from keyid.theory.harmony import Harmony, harmonies_in, harmony_in
from keyid.theory.roles import Passage
from keyid.wording import in_a_sentence

_MOST_REASONS = 3
_MOST_NUMERALS = 8
# After the strongest topic, one that moves the odds by less than a fifth is not worth a sentence.
_WORTH_SAYING = SCORE_UNIT // 5
# Nor is a rival worth arguing against with less than a twentieth of the first key's chance.
_REAL_RIVAL = log(20) * SCORE_UNIT
# A chord in any other role is no argument for the key.
_AT_HOME = "diatonic", "borrowed", "blues"
_TITLES = {TONIC: "tonic", FOURTH: "subdominant"}


class Reasons:
    """The sentences that argue for the first key.

    `passage` is the scored chords in that key. Numerals in the second key are given only if that
    `is_named` among the answers.
    """

    def __init__(self, scored: KeyScores, passage: Passage, is_named: bool) -> None:
        self._scored, self._passage = scored, passage
        self._symbols, self._name = passage.symbols, scored.name
        is_close = scored.scores[scored.lane] - scored.scores[scored.rival_lane] < _REAL_RIVAL
        self._rival = harmony_in[scored.rival] if is_close else None
        # On the same tonic a chord does the same thing, however its numeral is written.
        self._can_contrast = is_named and scored.rival.tonic.pitch != scored.key.tonic.pitch
        self._goes_round = scored.is_loop or scored.progression.repeats_itself

    def strongest(self) -> list[str]:
        """A sentence for each topic on which the first key beat the second, the strongest first."""
        scored = self._scored
        if len(set(scored.progression.sounds)) == 1:
            return [f"It has one chord: {self._standing(0)}."]
        chords, moves, opening, ending = map(scored.margin, scored.by_topic)
        topics = [(chords, "chords"), (moves, "moves"), (opening, "opening"), (ending, "ending")]
        topics.sort(reverse=True)
        sentences: list[str] = []
        for margin, topic in topics:
            if sentences and (margin < _WORTH_SAYING or len(sentences) == _MOST_REASONS):
                break
            if (sentence := _SENTENCES[topic](self)) and sentence not in sentences:
                sentences.append(sentence)
        return sentences or [self._chords() or f"It fits {self._name} best."]

    def whatever_the_order(self) -> list[str]:
        return [self._chords() or f"They fit {self._name} best."]

    def _opening(self) -> str | None:
        return self._edge("starts", 0)

    def _ending(self) -> str | None:
        return None if self._goes_round else self._cadence() or self._edge("ends", -1)

    def _edge(self, verb: str, index: int) -> str | None:
        """What the first or last chord is. With no rival, only a tonic or dominant is worth it."""
        if self._symbols[0] == self._symbols[-1] and not (self._goes_round or self._cadence()):
            verb = "starts and ends"
        chord = self._passage.harmonies[index]
        is_pole = chord.root in (TONIC, FIFTH) and self._passage.functions[index].role in _AT_HOME
        if is_pole or (self._can_contrast and chord.is_diatonic):
            return f"It {verb} on {self._standing(index)}."
        return None

    def _cadence(self) -> str | None:
        chords = self._passage.harmonies
        end = start = len(chords) - 1
        while start and chords[start].root == chords[end].root:
            start -= 1
        if not (cadence := _cadence_of(chords[start], chords[end])):
            return None
        move, numerals = self._move(start, end), _pair(self._passage, start, end)
        return f"It ends with {move}, {cadence} ({numerals}) in {self._name}."

    def _moves(self) -> str | None:
        """Against a rival, the move that tells most; with none, a dominant that resolves."""
        start = self._resolution() if self._rival is None else self._strongest_move()
        if start is None:
            return None
        if self._symbols[start : start + 2] == self._symbols[-2:] and not self._goes_round:
            return self._ending()
        one, other = self._passage.functions[start : start + 2]
        if one.role not in _AT_HOME or other.role not in _AT_HOME:
            return None
        ours = _pair(self._passage, start, start + 1)
        theirs = f"{self._in_rival(start)}-{self._in_rival(start + 1)}"
        return f"{self._move(start, start + 1)} is {self._contrast(ours, theirs)}."

    def _strongest_move(self) -> int | None:
        """The place of the move, to or from its tonic or dominant, that most favours the key."""
        scored = self._scored
        sounds, tonic = scored.progression.sounds, scored.key.tonic.pitch
        poles = {tonic, (tonic + FIFTH) % 12}
        best, best_margin = None, 0
        for (one, other), strength in move_strengths([sound for sound, _ in groupby(sounds)]):
            if one.root != other.root and poles & {one.root, other.root}:
                score = scored.model.keys.total([(move_term("move", one, other), strength)])
                if (margin := scored.margin(score)) > best_margin:
                    best, best_margin = (one, other), margin
        return list(pairwise(sounds)).index(best) if best else None

    def _resolution(self) -> int | None:
        for start, (one, other) in enumerate(pairwise(self._passage.harmonies)):
            if one.root == FIFTH and other.root == TONIC and _cadence_of(one, other):
                return start
        return None

    def _chords(self) -> str | None:
        """The chords that only the first key holds; with no rival, whether it holds them all."""
        ours, chords = self._passage.harmonies, self._scored.progression.chords
        if (theirs := self._rival) is None:
            is_pure = all(it.is_pure for it in ours)
            return f"It uses only chords of {self._name}." if is_pure else None
        only = {
            self._symbols[at]: None
            for at, it in enumerate(ours)
            if it.is_pure and not theirs[chords[at]].is_diatonic
        }
        if not only:
            return None
        named = in_a_sentence(list(only))
        belong = f"chords {named} belong" if len(only) > 1 else f"chord {named} belongs"
        return f"The {belong} to {self._name} but not to {self._scored.rival_name}."

    def _standing(self, index: int) -> str:
        """`C, the tonic of C major`, or `Dm, which is ii in C major but would be v in G major`."""
        symbol = self._symbols[index]
        if title := _title(self._passage.harmonies[index]):
            return f"{symbol}, the {title} of {self._name}"
        ours = self._passage.functions[index].numeral
        return f"{symbol}, which is {self._contrast(ours, self._in_rival(index))}"

    def _in_rival(self, index: int) -> str:
        chord = self._scored.progression.chords[index]
        return "" if self._rival is None else self._rival[chord].plain.numeral

    def _contrast(self, ours: str, theirs: str) -> str:
        if not self._can_contrast or ours == theirs:
            return f"{ours} in {self._name}"
        return f"{ours} in {self._name} but would be {theirs} in {self._scored.rival_name}"

    def _move(self, start: int, end: int) -> str:
        return f"{self._symbols[start]} to {self._symbols[end]}"


_SENTENCES = {
    "opening": Reasons._opening,
    "ending": Reasons._ending,
    "moves": Reasons._moves,
    "chords": Reasons._chords,
}


def _pair(passage: Passage, start: int, end: int) -> str:
    return f"{passage.functions[start].numeral}-{passage.functions[end].numeral}"


def _title(chord: Harmony) -> str | None:
    if not chord.is_diatonic or chord.has_foreign_bass:
        return None
    if chord.root == FIFTH:
        return "dominant" if chord.kind != "minor" else None
    return _TITLES.get(chord.root)


@lru_cache(maxsize=4096)
def _cadence_of(start: Harmony, end: Harmony) -> str | None:
    if end.has_foreign_bass or (start.has_foreign_bass and not start.is_over_its_bass):
        return None
    is_at_rest = end.is_major or end.kind == "minor"
    if start.root == FIFTH and start.kind in ("major", "dominant") and is_at_rest:
        if end.root == TONIC and not end.is_six_four:
            return "an authentic cadence"
        is_sixth = end.is_major if end.root == FLAT_6 else end.root == SIXTH and end.is_diatonic
        return "a deceptive cadence" if is_sixth and end.bass == end.root else None
    if end.bass != end.root:
        return None
    if (start.root, start.bass, end.root) == (FOURTH, FOURTH, TONIC) and is_at_rest:
        return "a plagal cadence" if start.is_major or start.kind == "minor" else None
    is_prepared = start.root in (TONIC, SECOND, FOURTH, FLAT_6, SIXTH)
    is_open = end.root == FIFTH and end.kind in ("major", "dominant")
    return "a half cadence" if is_prepared and is_open else None


def as_numerals(numerals: Sequence[str]) -> str:
    """The first few numerals, as the end of a sentence."""
    more = " ..." if len(numerals) > _MOST_NUMERALS else "."
    return " ".join(numerals[:_MOST_NUMERALS]) + more


def rivals(scored: KeyScores, others: Sequence[int]) -> list[str]:
    """How the chords would read in the keys of some other lanes."""
    # One more than is shown tells `as_numerals` that the list goes on.
    opening = scored.progression.chords[: _MOST_NUMERALS + 1]
    sentences = []
    for lane in others:
        key = scored.spelling.keys[lane]
        numerals = [it.plain.numeral for it in harmonies_in(key, opening)]
        sentences.append(f"It could also be in {key}, as {as_numerals(numerals)}")
    return sentences
