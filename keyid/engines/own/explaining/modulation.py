"""Tells a brief visit to another key from a change of key."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, islice, pairwise

from keyid.theory import Key
from keyid.theory.degrees import FOURTH, TONIC
from keyid.theory.harmony import harmonies_in, harmony_in
from keyid.theory.roles import Passage
from keyid.theory.transposing import shortest_way
from keyid.wording import in_a_sentence

_MOST_CHANGES = 5
_MOST_VISITS = 3
_MOST_QUOTED = 8
# A visit is brief if the key is back within this many chords of its goal.
_SOON = 3
_ONE = {"major": "I", "minor": "i"}


def place(index: int, symbols: Sequence[str]) -> str:
    """The one way to speak of a place, on a sheet or in a list: `chord 29 (D)`."""
    return f"chord {index + 1} ({symbols[index]})"


def changes_of_key(keys: Sequence[Key], starts: Sequence[int], symbols: Sequence[str]) -> str:
    """How and where a piece moves from each of its sections' keys to the next."""
    changes = [
        f"{_way(old, new)} at {place(start, symbols)}"
        for (old, new), start in zip(pairwise(keys), starts[1:], strict=True)
    ]
    listed = ", then ".join(changes[:_MOST_CHANGES])
    rest = ", and changes again later" if len(changes) > _MOST_CHANGES else ""
    return f"It begins in {keys[0]} and moves {listed}{rest}."


def _way(old: Key, new: Key) -> str:
    if new.sound == old.parallel.sound:
        return f"to the parallel {new.mode}, {new},"
    if new.sound == old.relative.sound:
        return f"to the relative {new.mode}, {new},"
    return f"{shortest_way(old, new)} to {new}"


def other_keys(passage: Passage, of_sections: Collection[Key] = ()) -> list[str]:
    """What a piece does in keys besides its own; or a part of one, given its sections' keys."""
    sentences = visits(passage) if passage.visits else []
    tonicised = {two: key for two in passage.two_fives if (key := _tonicised_by(passage, two))}
    if not tonicised:
        return sentences
    brief: dict[Key, str] = {}
    established = {in_key(visit.key, passage).sound for visit in passage.visits}
    established |= {key.sound for key in of_sections}
    chords_at = enumerate(passage.harmonies)
    last_home = max([at for at, it in chords_at if it.is_tonic or it.is_five], default=0)
    for two, key in tonicised.items():
        if (named := in_key(key, passage)).sound in established:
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
            sentences[key] = f"{chords} establishes {in_key(key, passage)}, as {numerals}"
    return [it if it.endswith("...") else f"{it}." for it in sentences.values()]


def keys_passed(passage: Passage) -> Iterator[Key]:
    """The keys that a passage is in by turns, however briefly."""
    for at, (chord, function) in enumerate(zip(passage.harmonies, passage.functions, strict=True)):
        if function.nuance == "visiting" and function.target:
            yield in_key(function.target, passage)
        elif chord.own_key and (chord.is_tonic or _is_arrival(passage, at)):
            yield in_key(chord.own_key, passage)
    yield passage.key


def _is_arrival(passage: Passage, at: int) -> bool:
    """Whether a chord follows its own ii and V, or its V alone if it is foreign to the key."""
    chords = passage.harmonies
    if not (at and chords[at - 1].could_be_five and chords[at - 1].rise_to(chords[at]) == FOURTH):
        return False
    if at > 1 and chords[at - 2].its_five == chords[at - 1].root:
        return True
    return chords[at - 1].kind == "dominant" and not chords[at].is_diatonic


def _quoted(words: Sequence[str]) -> str:
    changes = [word for word, _ in groupby(words)]
    return " ".join(changes[:_MOST_QUOTED]) + (" ..." if len(changes) > _MOST_QUOTED else "")


def in_key(key: Key, passage: Passage) -> Key:
    """A key that a passage's analysis names on C, moved back to the passage's own tonic."""
    return Key(key.tonic.shifted(passage.key.tonic.fifths), key.mode)


def _two_five_one(key: Key) -> str:
    return f"a ii-V-{_ONE[key.mode]} in {key}"


def _tonicisations(brief: dict[Key, str]) -> list[str]:
    named = list(brief.items())[:_MOST_VISITS]
    if len(named) > 1:
        listed = in_a_sentence([f"{chords} (in {key})" for key, chords in named])
        return [f"It passes briefly through other keys by ii-V: {listed}."]
    [(key, chords)] = named
    return [f"It passes briefly through {key}, with the ii-V-{_ONE[key.mode]} {chords}."]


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
