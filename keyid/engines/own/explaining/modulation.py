"""Tells a brief visit to another key from a change of key."""

from collections.abc import Collection, Sequence
from itertools import groupby, islice

from keyid.engines.answer import Section
from keyid.theory import Key
from keyid.theory.degrees import TONIC
from keyid.theory.harmony import harmonies_in, harmony_in
from keyid.theory.roles import Passage
from keyid.wording import in_a_sentence

_MOST_VISITS = 3
_MOST_QUOTED = 8
# A visit is brief if the key is back within this many chords of its goal.
_SOON = 3
_ONE = {"major": "I", "minor": "i"}


def place(index: int, symbols: Sequence[str]) -> str:
    """The one way to speak of a place, on a sheet or in a list: `chord 29 (D)`."""
    return f"chord {index + 1} ({symbols[index]})"


def changes_of_key(sections: Sequence[Section], symbols: Sequence[str]) -> str:
    changes = [f"to {it.key} at {place(it.start, symbols)}" for it in sections[1:]]
    return f"It begins in {sections[0].key} and changes {in_a_sentence(changes)}."


def other_keys(passage: Passage, of_sections: Collection[Key] = ()) -> list[str]:
    """What a piece does in keys besides its own; or a part of one, given its sections' keys."""
    sentences = visits(passage) if passage.visits else []
    tonicised = {two: key for two in passage.two_fives if (key := _tonicised_by(passage, two))}
    if not tonicised:
        return sentences
    brief: dict[Key, str] = {}
    established = {_named(visit.key, passage).sound for visit in passage.visits}
    established |= {key.sound for key in of_sections}
    chords_at = enumerate(passage.harmonies)
    last_home = max([at for at, it in chords_at if it.is_tonic or it.is_five], default=0)
    for two, key in tonicised.items():
        if (named := _named(key, passage)).sound in established:
            continue
        chords = " ".join(passage.symbols[two : two + 3])
        if two + 2 < last_home and _is_brief(passage, two + 2, key):
            brief.setdefault(named, chords)
        elif not of_sections and two + 3 == len(passage.harmonies):
            sentences.append(f"It ends with {chords}, {_two_five_one(named)}.")
    return _tonicisations(brief) + sentences if brief else sentences


def visits(passage: Passage) -> list[str]:
    """A sentence for each other key that a stretch establishes, with its numerals there."""
    sentences: dict[Key, str] = {}
    for start, stop, key in passage.visits:
        if key not in sentences and len(sentences) < _MOST_VISITS:
            there = harmonies_in(key, [it.chord for it in passage.harmonies[start:stop]])
            chords = _quoted(passage.symbols[start:stop])
            numerals = _quoted([it.numeral for it in there])
            sentences[key] = f"{chords} establishes {_named(key, passage)}, as {numerals}"
    return [it if it.endswith("...") else f"{it}." for it in sentences.values()]


def _quoted(words: Sequence[str]) -> str:
    changes = [word for word, _ in groupby(words)]
    return " ".join(changes[:_MOST_QUOTED]) + (" ..." if len(changes) > _MOST_QUOTED else "")


def _named(key: Key, passage: Passage) -> Key:
    """Back from the key on C, and spelled as the chords are."""
    return Key(key.tonic.shifted(passage.key.tonic.fifths), key.mode)


def _two_five_one(key: Key) -> str:
    return f"a ii-V-{_ONE[key.mode]} in {key}"


def _tonicisations(brief: dict[Key, str]) -> list[str]:
    named = list(brief.items())[:_MOST_VISITS]
    if len(named) > 1:
        listed = in_a_sentence([f"{chords} (in {key})" for key, chords in named])
        return [f"{listed} are brief tonicisations by ii-V, not changes of key."]
    [(key, chords)] = named
    return [f"{chords} is {_two_five_one(key)}: a brief tonicisation, not a change of key."]


def _tonicised_by(passage: Passage, two: int) -> Key | None:
    """The other key on whose tonic a ii–V comes to rest."""
    five, goal = passage.functions[two + 1], two + 2
    if five.role != "secondary dominant" or five.nuance or goal == len(passage.harmonies):
        return None
    return five.target if passage.harmonies[goal].own_key == five.target else None


def _is_brief(passage: Passage, goal: int, visited: Key) -> bool:
    """Whether the home key soon shows itself again, and the passage does not end in the other."""
    if passage.harmonies[-1].own_key == visited:
        return False
    # A far key is no visit from a home that has yet to be heard.
    tonic, before = passage.harmonies[goal], islice(passage.harmonies, goal - 2)
    if not (tonic.is_diatonic or any(it.is_diatonic for it in before)):
        return False
    there = harmony_in[visited]
    return any(
        chord.is_diatonic and (chord.root == TONIC or not there[chord.chord].is_diatonic)
        for chord in passage.harmonies[goal + 1 : goal + 1 + _SOON]
    )
