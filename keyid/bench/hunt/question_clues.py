"""The clues of a question as a whole: its typing, its key and its progression."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby, pairwise

from keyid.bench.hunt import layout, prose
from keyid.bench.hunt.clues import (
    COUNTS,
    LINES,
    SIZES,
    Clue,
    about,
    contents,
    of_note,
    passed,
    quoted,
    true_of,
)
from keyid.bench.hunt.music import DIATONIC
from keyid.bench.hunt.playing import Played, key_of, numerals_of
from keyid.bench.hunt.recipes import Recipe
from keyid.reading import Span
from keyid.theory import Key, Mode


@cache
def _of_key(key: Key) -> tuple[Clue, ...]:
    signs = "sharps" if key.signature > 0 else "flats"
    least = range(abs(key.signature), 1, -1)
    has = [f"{it} or more {signs}" for it in least] + [signs if key.signature else "no signs"]
    has += [f"{it} or more sharps or flats" for it in least]
    return about("the key is {}", [str(key), key.mode], "harmony") + about(
        "the key has {}", [*of_note(key.tonic, "tonic"), *has], "harmony"
    )


def _end(numeral: str) -> list[str]:
    degree = numeral.upper().rstrip("°")
    is_minor = numeral.lstrip("b#")[0].islower()
    return [
        numeral,
        f"{degree} or {degree.lower()}",
        "the tonic" if degree == "I" else "another chord than the tonic",
        "a minor chord" if is_minor else "a major chord",
    ]


@lru_cache(maxsize=4096)
def _of_harmony(numerals: tuple[str, ...], mode: Mode) -> tuple[Clue, ...]:
    runs = [" ".join(numerals[at : at + 3]) for at in range(len(numerals) - 2)]
    runs += map(" ".join, pairwise(numerals))
    openings = [" ".join(numerals[:count]) for count in (4, 3, 2)]
    endings = [" ".join(numerals[-count:]) for count in (4, 3, 2)]
    lacks = [it for it in DIATONIC[mode] if it not in numerals]
    has = {
        "a secondary dominant": any("/" in it for it in numerals),
        "a root outside the scale": any(it[0] in "b#" for it in numerals),
        "the same first and last chord": numerals[0] == numerals[-1],
        "its tonic only once": sum(it in ("I", "i") for it in numerals) == 1,
    }
    return (
        *about("the progression ends on {}", [*_end(numerals[-1]), *endings[::-1]], "harmony"),
        *about("the progression starts on {}", [*_end(numerals[0]), *openings[::-1]], "harmony"),
        *about("the progression has {}", [*numerals, *runs[::-1], *true_of(has)], "harmony"),
        *about("the progression has no {}", lacks, "harmony"),
    )


def _of_list(chords: list[Played]) -> Iterator[Clue]:
    count, different = len(chords), len({it.chord for it in chords})
    has = {
        "a chord twice in a row": any(one == other for one, other in pairwise(chords)),
        "a chord three times in a row": any(len([*run]) > 2 for _, run in groupby(chords)),
        "a chord that comes again": different < count,
        "no chord twice": different == count,
        "both sharps and flats": {1, -1} <= {it.chord.root.sharps for it in chords},
        "more minor chords than major": 2 * sum(it.chord.has_minor_third for it in chords) > count,
        "no minor chord": not any(it.chord.has_minor_third for it in chords),
        f"exactly {count} chords": True,
        f"exactly {different} different chords": True,
        **{f"fewer than {it} chords": count < it for it in range(4, 9)},
    }
    yield from about("the list has {}", true_of(has), "question")
    yield from about(
        "the list has an {} number of chords", [("even", "odd")[count % 2]], "question"
    )
    yield from passed("the list has more than {} chords", COUNTS, count, "question")
    yield from passed("the list has more than {} different chords", COUNTS, different, "question")


def _of_choices(recipe: Recipe) -> Iterator[Clue]:
    wording = re.sub(r"\s+", " ", recipe.frame.replace("{}", "…"))
    for topic, name in (
        ("the chords are written in {}", layout.NAMES[recipe.names]),
        ("the question has {}", prose.OPENINGS.get(recipe.opening, "")),
        ("the question has {}", prose.CLOSINGS.get(recipe.closing, "")),
        ("the question has {}", prose.FRAMES.get(recipe.frame, "")),
        ("the question has {}", prose.PADDINGS[recipe.padding]),
        ("the question has {}", prose.CASES[recipe.case]),
        ("the wording is {}", quoted(wording) * (recipe.frame != prose.PLAIN_FRAME)),
    ):
        yield from about(topic, [name], "question")


@lru_cache(maxsize=4096)
def _in_part(where: str, part: str) -> tuple[Clue, ...]:
    """A word is far less often a cause than it is company, so words have topics of their own."""
    found = [it.partition("the word ") for it in dict.fromkeys(contents(part))]
    marks, words = [it[0] for it in found], [it[2] for it in found]
    return (
        *about("the question has {}", marks, "question"),
        *about(f"the question has {{}} {where}", marks, "question"),
        *about("the question has the word {}", words, "question"),
        *about(f"the question has the word {{}} {where}", words, "question"),
    )


def _of_text(text: str, spans: list[Span]) -> Iterator[Clue]:
    before, after = text[: spans[0][0]], text[spans[-1][1] :]
    for joint in dict.fromkeys(text[one[1] : other[0]] for one, other in pairwise(spans)):
        yield from _in_part("between two chords", joint)
    yield from _in_part("before its chords", before)
    yield from _in_part("after its chords", after)
    sentences = len(re.findall(r"[.?!]\s", before))
    lines = {text.count("\n", 0, start) for start, _ in spans}
    has = {
        "a character outside ASCII": not text.isascii(),
        "unbalanced brackets": text.count("(") != text.count(")"),
        "an odd number of apostrophes": text.count("'") % 2,
        "white space at its start": text[0].isspace(),
        "white space at its end": text[-1].isspace(),
        "no question mark": "?" not in text,
        "two or more question marks": text.count("?") > 1,
        "no words before its chords": not re.search(r"\w", before),
        "no words after its chords": not re.search(r"\w", after),
    }
    yield from about("the question has {}", true_of(has), "question")
    for topic, steps, number in (
        ("the question has more than {} characters", SIZES, len(text)),
        ("the question has more than {} words", COUNTS[8:], len(text.split())),
        ("the question has more than {} lines", LINES, text.count("\n") + 1),
        ("the list takes more than {} lines", LINES, len(lines)),
        ("the chords start after more than {} characters", SIZES, len(before)),
        ("the chords start after more than {} words", COUNTS[8:], len(before.split())),
        ("the chords start after more than {} sentences", LINES, sentences),
        ("more than {} characters follow the chords", SIZES, len(after)),
    ):
        yield from passed(topic, steps, number, "question")


def of_question(recipe: Recipe, text: str, chords: list[Played], spans: list[Span]) -> list[Clue]:
    numerals = tuple(numeral for numeral, _ in groupby(it.numeral.rstrip("7") for it in chords))
    return [
        *_of_choices(recipe),
        *_of_text(text, spans),
        *_of_key(key_of(recipe)),
        *_of_harmony(numerals, recipe.mode),
        *_of_list(chords),
        *about("the progression is {}", [" ".join(numerals_of(recipe))], "harmony"),
    ]
