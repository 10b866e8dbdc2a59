"""The clues of a chord's symbol, wherever it stands."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from keyid.bench.hunt.clues import COUNTS, Clue, about, of_note, passed, quoted, true_of
from keyid.bench.hunt.playing import Played
from keyid.theory import Chord

ANY_SPELLING = " in any spelling"
_SUFFIX_PARTS = r"(?i:maj|min|dim|aug|alt|sus|add|dom|no)|1\d|."
_SUFFIX_CLASSES = {
    "a flattened degree": r"b\d",
    "a sharpened degree": r"#\d",
    "two altered degrees": r"[b#]\d.*[b#]\d",
    "an altered degree": r"[b#]\d",
    "brackets in its suffix": r"\(",
    "a number of two digits": r"1\d",
    "two numbers": r"\d\D+\d",
    "a suffix that ends in a digit": r"\d$",
    "a number": r"\d",
    "a capital in its suffix": "[A-Z]",
    "a suffix outside ASCII": r"[^\x00-\x7f]",
    "a suffix that starts with “m”": "^m",
    "any suffix": ".",
}
_PLAIN_TRIADS = {"": "a plain major triad", "m": "a plain minor triad"}
_TRIADS = {"power": "no third", "suspended": "a suspension", "augmented": "a raised fifth"}
_BASS_DEGREES = {
    2: "its second", 3: "its third", 4: "its third", 5: "its fourth", 7: "its fifth",
    9: "its sixth", 10: "its seventh", 11: "its seventh",
}  # fmt: skip


def _sound(chord: Chord) -> Iterator[str]:
    if chord.quality == "diminished" and chord.seventh == "minor":
        yield "a half-diminished seventh"
    if chord.quality == "major" and chord.seventh == "minor":
        yield "a dominant seventh"
    yield f"a {chord.seventh} seventh" if chord.seventh else ""
    yield _TRIADS.get(chord.quality, f"a {chord.quality} triad")
    yield "a seventh" if chord.seventh else "no seventh"


def _suffix(played: Played) -> str:
    return f"the suffix {quoted(played.suffix)}" if played.suffix else "no suffix"


def _kind(played: Played) -> Iterator[str]:
    yield _suffix(played)
    plain = played.chord.suffix
    yield _PLAIN_TRIADS.get(plain, quoted(plain) + ANY_SPELLING)
    parts = re.findall(_SUFFIX_PARTS, played.suffix)
    yield from (quoted(one + other) for one, other in pairwise(parts))
    yield from (quoted(it) for it in parts if it not in "#b()m")
    yield from _sound(played.chord)
    yield from (name for name, it in _SUFFIX_CLASSES.items() if re.search(it, played.suffix))


def _bass(chord: Chord) -> Iterator[str]:
    if chord.bass:
        yield from of_note(chord.bass, "bass")
        step = (chord.bass.pitch - chord.root.pitch) % 12
        yield _BASS_DEGREES.get(step, "")
        yield "one of its own notes" if step in chord.tones else "a note outside the chord"
        yield "a slash bass"


@cache
def of_symbol(played: Played, symbol: str) -> tuple[Clue, ...]:
    signs = [f"the sign {it}" for it in "♯♭" if it in symbol]
    signs += ["the sign ♯ or ♭"] * bool(signs)
    signs += ["♯ or ♭ in its suffix"] * bool(re.search(r"\w.*[\d(][♯♭]", symbol))
    words = (f"the word {quoted(it)}" for it in re.findall(r"(?<=[ -])[a-z]{3,}", symbol))
    notes = [it.sharps for it in (played.chord.root, played.chord.bass) if it]
    shape = {
        "has a space in it": " " in symbol,
        "is a single letter": len(symbol) == 1,
        "ends in a sharp": symbol[-1] in "#♯",
        "ends in a flat": symbol[1:].endswith(("b", "♭")),
        "ends in a sharp or flat": symbol[1:].endswith(("#", "♯", "b", "♭")),
        "ends in “m”": symbol[-1] == "m",
        "has two or more sharps or flats": len(re.findall("[#b♯♭]", symbol[1:])) > 1,
    }
    return (
        *about("with {}", _kind(played), "chord"),
        *about("written with {}", signs, "chord"),
        *about("spelled with {}", words, "chord"),
        *about("on {}", of_note(played.chord.root, "root"), "chord"),
        *about("that is the key's {}", [played.numeral.rstrip("7")], "degree"),
        *about(
            "with {} on its root or bass",
            true_of({"a sharp": max(notes) > 0, "a flat": min(notes) < 0}),
            "chord",
        ),
        *about("over {}", _bass(played.chord), "chord"),
        *about("whose symbol {}", true_of(shape), "chord"),
        *passed("of more than {} characters", COUNTS, 0 if " " in symbol else len(symbol), "chord"),
    )


@cache
def sketch(played: Played) -> list[str]:
    """The few things that are said of a chord in the clues of the others."""
    chord = played.chord
    _, *signs, _ = of_note(chord.root, "root")
    kinds = [f"with {it}" for it in (_suffix(played), *_sound(chord)) if it]
    return kinds + [f"on {it}" for it in signs] + ["over a slash bass"] * bool(chord.bass)
