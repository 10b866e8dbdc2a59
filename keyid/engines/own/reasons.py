"""Says in plain English what put the first key ahead of the second."""

from collections.abc import Sequence
from typing import Any

from keyid.engines.answer import Section
from keyid.engines.own import lanes
from keyid.engines.own.evidence import Topic
from keyid.engines.own.model import SCORE_UNIT
from keyid.engines.own.verdict import Verdict
from keyid.theory import Key
from keyid.theory.numerals import numeral

_MOST_REASONS = 3
_MOST_LISTED = 4
# After the strongest topic, one that moves the odds by less than a fifth is not worth a sentence.
_WORTH_SAYING = SCORE_UNIT // 5

# By the degrees of two roots, in semitones above the tonic.
_CADENCES = {
    (7, 0): "an authentic cadence",
    (5, 0): "a plagal cadence",
    **dict.fromkeys([(7, 8), (7, 9)], "a deceptive cadence"),
    **dict.fromkeys([(0, 7), (2, 7), (5, 7), (8, 7), (9, 7)], "a half cadence"),
}


def reasons(verdict: Verdict) -> list[str]:
    """One sentence for each topic on which the first key beat the second, the strongest first."""
    votes = verdict.tally.votes
    margins = verdict.margins(list(map(sum, votes.values())))
    (_, strongest), *others = sorted(zip(margins, votes, strict=True), reverse=True)[:_MOST_REASONS]
    topics = [strongest, *[topic for margin, topic in others if margin >= _WORTH_SAYING]]
    return [_SENTENCES[topic](verdict) for topic in topics]


def changes_of_key(sections: Sequence[Section], symbols: Sequence[str]) -> list[str]:
    if not sections:
        return []
    changes = [f"to {key} at chord {start + 1} ({symbols[start]})" for key, start, _ in sections]
    return [f"It begins in {sections[0].key} and changes {listed(changes[1:])}."]


def listed(words: Sequence[str]) -> str:
    """`A`, `A and B`, or `A, B, C, D and 2 more`."""
    if len(words) > _MOST_LISTED + 1:
        words = [*words[:_MOST_LISTED], f"{len(words) - _MOST_LISTED} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def _opening(verdict: Verdict) -> str:
    return f"It starts on {_standing(verdict, 0)}."


def _ending(verdict: Verdict) -> str:
    sounds, tonic = verdict.progression.sounds, verdict.lane // 2
    end = start = len(sounds) - 1
    while start and sounds[start].root == sounds[end].root:
        start -= 1
    degrees = (sounds[start].root - tonic) % 12, (sounds[end].root - tonic) % 12
    dominant = sounds[start if degrees[0] == 7 else end]
    if degrees not in _CADENCES or (7 in degrees and dominant.triad != "maj"):
        return f"It ends on {_standing(verdict, end)}."
    move, numerals = _symbols(verdict, start, end), _numerals(verdict, start, end, verdict.key)
    return f"It ends with {move}, {_CADENCES[degrees]} ({numerals}) in {verdict.name}."


def _moves(verdict: Verdict) -> str:
    start, end = map(verdict.progression.sounds.index, _strongest(verdict, "moves"))
    ours = _numerals(verdict, start, end, verdict.key)
    theirs = _numerals(verdict, start, end, verdict.rival)
    return f"{_symbols(verdict, start, end)} is {_contrast(verdict, ours, theirs)}."


def _chords(verdict: Verdict) -> str:
    """The chords that only the first key holds; failing those, the chord that favours it most."""
    progression = verdict.progression
    ours = lanes.one_in(verdict.lane)
    both = ours | lanes.one_in(verdict.rival_lane)
    pairs = zip(progression.symbols, progression.homes, strict=True)
    if symbols := list({symbol: None for symbol, homes in pairs if homes & both == ours}):
        verb = "belong" if len(symbols) > 1 else "belongs"
        return f"{listed(symbols)} {verb} to {verdict.name} but not to {verdict.rival_name}."
    index = progression.sounds.index(_strongest(verdict, "chords"))
    return f"It uses {_standing(verdict, index)}."


_SENTENCES = {"opening": _opening, "ending": _ending, "moves": _moves, "chords": _chords}


def _strongest(verdict: Verdict, topic: Topic) -> Any:
    """The chord or move that most favours the first key."""
    clues, margins = verdict.tally.clues[topic], verdict.margins(verdict.tally.votes[topic])
    places = [place for place, (kind, _, _) in enumerate(clues) if kind != "notes"]
    return clues[max(places, key=margins.__getitem__)][1]


def _standing(verdict: Verdict, index: int) -> str:
    """`C, the tonic of C major`, or `F, which is IV in C major but would be bVII in G major`."""
    chord, symbol = verdict.progression.chords[index], verdict.progression.symbols[index]
    ours, role = numeral(chord, verdict.key)
    if role == "diatonic" and chord.root == verdict.key.tonic:
        return f"{symbol}, the tonic of {verdict.name}"
    return f"{symbol}, which is {_contrast(verdict, ours, numeral(chord, verdict.rival).text)}"


def _contrast(verdict: Verdict, ours: str, theirs: str) -> str:
    otherwise = "" if ours == theirs else f" but would be {theirs} in {verdict.rival_name}"
    return f"{ours} in {verdict.name}{otherwise}"


def _symbols(verdict: Verdict, start: int, end: int) -> str:
    return f"{verdict.progression.symbols[start]} to {verdict.progression.symbols[end]}"


def _numerals(verdict: Verdict, start: int, end: int, key: Key) -> str:
    first, second = verdict.progression.chords[start], verdict.progression.chords[end]
    return f"{numeral(first, key, second).text}-{numeral(second, key).text}"
