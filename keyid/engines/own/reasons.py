"""Says in plain English what put the first key ahead of the second."""

import re
from collections.abc import Sequence

from keyid.engines.answer import Section
from keyid.engines.own import lanes
from keyid.engines.own.model import SCORE_UNIT
from keyid.engines.own.verdict import Verdict
from keyid.theory import Key
from keyid.theory.numerals import numeral, numerals_of
from keyid.wording import in_a_sentence

_MOST_REASONS = 3
_MOST_NUMERALS = 8
# After the strongest topic, one that moves the odds by less than a fifth is not worth a sentence.
_WORTH_SAYING = SCORE_UNIT // 5

# By the degrees of roots, in semitones above the tonic.
_FUNCTIONS = {0: "tonic", 5: "subdominant", 7: "dominant"}
_CADENCES = {
    (7, 0): "an authentic cadence",
    (5, 0): "a plagal cadence",
    **dict.fromkeys([(7, 8), (7, 9)], "a deceptive cadence"),
    **dict.fromkeys([(0, 7), (2, 7), (5, 7), (8, 7), (9, 7)], "a half cadence"),
}


def reasons(verdict: Verdict) -> list[str]:
    """A sentence for each topic on which the first key beat the second, the strongest first."""
    votes = verdict.votes
    if not votes["moves"]:
        return [f"Its only chord is {_standing(verdict, 0)}."]
    margins = verdict.margins(verdict.totals)
    sentences: list[str] = []
    for margin, topic in sorted(zip(margins, votes, strict=True), reverse=True):
        if len(sentences) == _MOST_REASONS or (sentences and margin < _WORTH_SAYING):
            break
        if (sentence := _SENTENCES[topic](verdict)) and sentence not in sentences:
            sentences.append(sentence)
    return sentences


def reasons_in_part(verdict: Verdict) -> list[str]:
    """For the main stretch of a piece that changes key."""
    sentences = (re.sub("^It", "it", sentence) for sentence in reasons(verdict))
    return [f"In the {verdict.name} part, {sentence}" for sentence in sentences]


def rivals(verdict: Verdict, top: int) -> list[str]:
    """How the chords would read in each of the other keys at the top."""
    if top == 1:
        return []
    chords = verdict.progression.chords
    more = " ..." if len(chords) > _MOST_NUMERALS else "."
    sentences = []
    for lane in verdict.order[1:top]:
        key = verdict.spelling.keys[lane]
        numerals = [it.text for it in numerals_of(chords[:_MOST_NUMERALS], key)]
        name = verdict.spelling.names[lane]
        sentences.append(f"It could also be in {name}, as {' '.join(numerals)}{more}")
    return sentences


def changes_of_key(sections: Sequence[Section], symbols: Sequence[str]) -> list[str]:
    if not sections:
        return []
    changes = [f"to {it.key} at chord {it.start + 1} ({symbols[it.start]})" for it in sections]
    return [f"It begins in {sections[0].key} and changes {in_a_sentence(changes[1:])}."]


def _opening(verdict: Verdict) -> str:
    return f"It starts on {_standing(verdict, 0)}."


def _ending(verdict: Verdict) -> str:
    return _cadence(verdict) or f"It ends on {_standing(verdict, -1)}."


def _cadence(verdict: Verdict) -> str | None:
    sounds = verdict.progression.sounds
    end = start = len(sounds) - 1
    while start and sounds[start].root == sounds[end].root:
        start -= 1
    degrees = (sounds[start].root - verdict.tonic) % 12, (sounds[end].root - verdict.tonic) % 12
    dominant = sounds[start if degrees[0] == 7 else end]
    if degrees not in _CADENCES or (7 in degrees and dominant.triad != "maj"):
        return None
    move, numerals = _symbols(verdict, start, end), _numerals(verdict, start, end, verdict.key)
    return f"It ends with {move}, {_CADENCES[degrees]} ({numerals}) in {verdict.name}."


def _moves(verdict: Verdict) -> str | None:
    """The move that favours the first key most, of those that touch its tonic or dominant."""
    poles = verdict.tonic, (verdict.tonic + 7) % 12
    moves, sounds = verdict.evidence.moves, verdict.progression.sounds
    places = [
        at for at, (one, other) in enumerate(moves) if one.root in poles or other.root in poles
    ]
    if (place := _strongest(verdict, verdict.votes["moves"], places)) is None:
        return None
    if moves[place] == sounds[-2:] and (cadence := _cadence(verdict)):
        return cadence
    start, end = map(sounds.index, moves[place])
    ours = _numerals(verdict, start, end, verdict.key)
    theirs = _numerals(verdict, start, end, verdict.rival)
    return f"{_symbols(verdict, start, end)} is {_contrast(verdict, ours, theirs)}."


def _chords(verdict: Verdict) -> str | None:
    """The chords that only the first key holds; failing those, the chord that favours it most."""
    progression = verdict.progression
    ours = lanes.one_in(verdict.lane)
    both = ours | lanes.one_in(verdict.rival_lane)
    pairs = zip(progression.symbols, progression.homes, strict=True)
    if symbols := list({symbol: None for symbol, homes in pairs if homes & both == ours}):
        verb = "belong" if len(symbols) > 1 else "belongs"
        named = in_a_sentence(symbols)
        return f"{named} {verb} to {verdict.name} but not to {verdict.rival_name}."
    # The opening and the ending speak for their own chords.
    sounds, edges = verdict.evidence.chords, (progression.sounds[0], progression.sounds[-1])
    places = [at for at, sound in enumerate(sounds) if sound not in edges]
    if (place := _strongest(verdict, verdict.votes["chords"], places)) is None:
        return None
    return f"It uses {_standing(verdict, progression.sounds.index(sounds[place]))}."


_SENTENCES = {"opening": _opening, "ending": _ending, "moves": _moves, "chords": _chords}


def _strongest(verdict: Verdict, votes: list[int], places: list[int]) -> int | None:
    """The place whose vote most favours the first key, if any does."""
    margins = verdict.margins(map(votes.__getitem__, places))
    return places[margins.index(best)] if margins and (best := max(margins)) > 0 else None


def _standing(verdict: Verdict, index: int) -> str:
    """`C, the tonic of C major`, or `Dm, which is ii in C major but would be v in G major`."""
    chord, symbol = verdict.progression.chords[index], verdict.progression.symbols[index]
    ours = numeral(chord, verdict.key)
    function = _FUNCTIONS.get((verdict.progression.sounds[index].root - verdict.tonic) % 12)
    if function and ours.role == "diatonic":
        return f"{symbol}, the {function} of {verdict.name}"
    theirs = numeral(chord, verdict.rival)
    return f"{symbol}, which is {_contrast(verdict, ours.text, theirs.text)}"


def _contrast(verdict: Verdict, ours: str, theirs: str) -> str:
    otherwise = "" if ours == theirs else f" but would be {theirs} in {verdict.rival_name}"
    return f"{ours} in {verdict.name}{otherwise}"


def _symbols(verdict: Verdict, start: int, end: int) -> str:
    return f"{verdict.progression.symbols[start]} to {verdict.progression.symbols[end]}"


def _numerals(verdict: Verdict, start: int, end: int, key: Key) -> str:
    first, second = verdict.progression.chords[start], verdict.progression.chords[end]
    return f"{numeral(first, key, second).text}-{numeral(second, key).text}"
