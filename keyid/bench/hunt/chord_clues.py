"""The clues of each chord of a question: its symbol, its place and its neighbours."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby

from keyid.bench.hunt.clues import (
    COUNTS,
    LINES,
    SIZES,
    Clue,
    about,
    clue,
    contents,
    end_of,
    passed,
    quoted,
    start_of,
    true_of,
)
from keyid.bench.hunt.playing import Played
from keyid.bench.hunt.symbol_clues import of_symbol, sketch
from keyid.reading import Span
from keyid.theory import Chord

# A chord's neighbourhood reaches to the far end of the next word.
_NEAR = re.compile(r"\W*\w*")
_ENCLOSURES = {
    "round brackets": r"\((?:[^()]|\([^()]*\))*\)",
    "square brackets": r"\[[^][]*\]",
    "double quotes": '"[^"]*"',
    "curly quotes": "“[^”]*”",
    "backticks": "`+[^`]+`+",
}
_RUNS = about("that is written {} in a row", ["twice", "three times", "four times"], "chord")
_MOST_NUMBERED = 16


def _beside(side: str, touching: list[str], text: str) -> tuple[Clue, ...]:
    return (
        *about(f"directly {side} {{}}", touching, "chord"),
        *about(f"{side} {{}}", contents(text), "chord"),
        *about("directly before or after {}", touching, "chord"),
    )


@lru_cache(maxsize=4096)
def _before(text: str) -> tuple[Clue, ...]:
    return _beside("before", start_of(text), text)


@lru_cache(maxsize=4096)
def _after(text: str) -> tuple[Clue, ...]:
    labels = map(quoted, re.findall(r"([^\W_]+:) +\Z", text))
    return _beside("after", end_of(text), text) + about("after {}", labels, "chord")


@lru_cache(maxsize=4096)
def _at(place: int, count: int, before: str, after: str) -> tuple[Clue, ...]:
    where = {
        "the very start of the question": not before,
        "the very end of the question": not after,
        "the start of the list": place == 0,
        "the end of the list": place == count - 1,
        "the start of a line": before in "\r\n",
        "the end of a line": after in "\r\n",
        "the last place but one": place == count - 2,
        f"place {place + 1} of the list": 0 < place < _MOST_NUMBERED,
        "any place but the first": place > 0,
        "any place but the last": place < count - 1,
        "any place but the first and last": 0 < place < count - 1,
    }
    counted = passed("past the first {} chords", COUNTS, place + 1, "chord")
    counted += passed("before the last {} chords", COUNTS, count - place, "chord")
    return about("at {}", true_of(where), "chord") + counted


@cache
def _likeness(chord: Chord, other: Chord, whom: str) -> tuple[Clue, ...]:
    root, its = chord.root, other.root
    facts = {
        f"repeats {whom}": chord == other,
        f"differs from {whom} on the same root": chord != other and root == its,
        f"has the letter of {whom} but another sign": root != its and root.letter == its.letter,
        f"is an enharmonic twin of {whom}": root != its and root.pitch == its.pitch,
        f"is a semitone from {whom}": (root.pitch - its.pitch) % 12 in (1, 11),
        f"has the slash bass of {whom}": chord.bass and chord.bass == other.bass,
        f"has its root in the slash bass of {whom}": root == other.bass,
        f"has the root of {whom} as its bass": chord.bass == its,
    }
    return about("that {}", true_of(facts), "chord")


def _groups(text: str, chords: list[Played], spans: list[Span]) -> Iterator[list[tuple[Clue, ...]]]:
    """The clues of each chord in turn."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    gaps[0], gaps[-1] = _NEAR.findall(gaps[0][:-40:-1])[0][::-1], _NEAR.findall(gaps[-1][:40])[0]
    runs = [len(run) for run in ([*it] for _, it in groupby(chords)) for _ in run]
    seen: dict[Chord, int] = {}
    for place, (played, (start, end)) in enumerate(zip(chords, spans, strict=True)):
        chord, before, after = played.chord, gaps[place], gaps[place + 1]
        rank = seen.get(chord, len(seen)) + 1
        yield [
            of_symbol(played, text[start:end]),
            _before(after),
            _after(before),
            _at(place, len(chords), before[-1:], after[:1]),
            passed("past the first {} different chords", COUNTS, rank, "chord"),
            passed("past the first {} characters", SIZES, end, "chord"),
            passed("further than {} characters from the end", SIZES, len(text) - start, "chord"),
            passed("past column {}", SIZES[:7], end - text.rfind("\n", 0, start) - 1, "chord"),
            passed("below line {}", LINES, text.count("\n", 0, start) + 1, "chord"),
            *(_likeness(chord, it.chord, "the one before") for it in chords[:place][-1:]),
            *(_likeness(chord, it.chord, "the next") for it in chords[place + 1 : place + 2]),
            *(_likeness(chord, it, "an earlier one") for it in seen),
            _RUNS[: runs[place] - 1],
        ]
        seen.setdefault(chord, len(seen))


def _from_the_first(places: int) -> int:
    """With every bit above the lowest one set as well."""
    return places | -places


def _of_others(chords: list[Played]) -> Iterator[tuple[Clue, int]]:
    sketches: dict[str, int] = defaultdict(int)
    for place, played in enumerate(chords):
        for what in sketch(played):
            sketches[what] |= 1 << place
    for what, places in sketches.items():
        yield clue("that follows one {}", what, "chord"), places << 1
        yield clue("that precedes one {}", what, "chord"), places >> 1
        yield clue("that comes anywhere after one {}", what, "chord"), _from_the_first(places) << 1
        later = _from_the_first(places & (places - 1)) << 1
        yield clue("that comes anywhere after two {}", what, "chord"), later
        yield clue("there is a chord {}", what, "question"), -1
        yield clue("every chord is one {}", what, "question"), -(places.bit_count() == len(chords))


def _along_the_list(found: dict[Clue, int]) -> Iterator[tuple[Clue, int]]:
    """For an engine that stops reading at some mark in the list, or starts to."""
    for it, places in found.items():
        if it.topic == "after {}" and (places := places & ~1):
            last, what = 1 << (places.bit_length() - 1), it.what
            yield clue("anywhere after {}", what, "chord"), _from_the_first(places)
            yield clue("anywhere before {}", what, "chord"), last - 1
            if what.startswith(("a ", "an ")):
                yield clue("after the last {} of the list", what.partition(" ")[2], "chord"), -last


def _enclosed(text: str, spans: list[Span]) -> Iterator[tuple[Clue, int]]:
    for name, pattern in _ENCLOSURES.items():
        stretches = [it.span() for it in re.finditer(pattern, text)]
        inside = (at for at, (start, _) in enumerate(spans) for a, b in stretches if a < start < b)
        yield clue("inside {}", name, "chord"), sum(1 << at for at in inside)


def of_chords(text: str, chords: list[Played], spans: list[Span]) -> dict[Clue, int]:
    """Each clue with the chords that it holds for, as the bits of a number."""
    groups: dict[tuple[Clue, ...], int] = defaultdict(int)
    for place, own in enumerate(_groups(text, chords, spans)):
        for group in own:
            groups[group] |= 1 << place
    found: dict[Clue, int] = defaultdict(int)
    for group, places in groups.items():
        for it in group:
            found[it] |= places
    derived = [*_along_the_list(found), *_enclosed(text, spans), *_of_others(chords)]
    everywhere = (1 << len(chords)) - 1
    return {**found, **{it: at & everywhere for it, at in derived if at}}
