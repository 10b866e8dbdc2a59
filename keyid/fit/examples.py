"""Progressions whose keys are known: the corpora's, and our own file of idioms."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from keyid.engines.own.scoring import lanes
from keyid.engines.own.scoring.model import fingerprint
from keyid.errors import KeyidError
from keyid.reading import KeyName, parse_key, read
from keyid.reading.numerals import parse_numeral
from keyid.textfile import read_text
from keyid.theory import MODES, Chord, Key, Note

CHANGES = "changes"
UNITS = "sections", "songs", CHANGES
IDIOMS = "idioms"
NOISY = "coverband"
# The keys were first fitted and measured without these.
FURTHER = "choro", "dixieland", "irealpop", "onsongs"
FOLDS = 5

_TITLE_END = 8
_TYPICAL_FILE_ROWS = 800
_TYPICAL_FILE_CHORDS = 30_000
_HEAVIEST_ROW = 2.5
_LIGHT_WEIGHT = 0.4
_IDIOM_WEIGHT = 2.0
_RUN = re.compile(r"(?P<key>.+)\*(?P<count>[1-9][0-9]{0,8})")
_IDIOM = re.compile(r"(?P<mode>major|minor)(?: x(?P<weight>[\d.]+))?: (?P<progressions>.+)")


class Labelled(NamedTuple):
    """`corpus` is such as `jazz`, and `unit` is one of `UNITS`. A piece is in one fold.

    Among `changes`, `keys` has the key of each chord, and `key` is that of most of them.
    """

    corpus: str
    unit: str
    piece: str
    question: str
    chords: tuple[Chord, ...]
    key: KeyName
    weight: float
    keys: tuple[KeyName, ...] = ()

    @property
    def lanes(self) -> list[int]:
        return lanes_of(self.key)

    def fold(self, seed: int) -> int:
        return crc32(f"{seed} {self.piece}".encode()) % FOLDS


def lanes_of(key: KeyName) -> list[int]:
    """The right answers: both modes, where the label is a tonic alone."""
    return [lanes.lane_of(Key(key.tonic, mode)) for mode in MODES if key.mode in (mode, None)]


def load_corpora(folder: Path) -> list[Labelled]:
    """From a folder and those within it."""
    paths = sorted(path for unit in UNITS for path in folder.rglob(f"*-{unit}.tsv"))
    if not (examples := [each for path in paths for each in _balanced(list(_read_corpus(path)))]):
        raise KeyidError(f"{folder}: no *-sections.tsv, *-songs.tsv or *-changes.tsv rows")
    return examples


def _read_corpus(path: Path) -> Iterator[Labelled]:
    corpus, unit = path.stem.rsplit("-", 1)
    rows = csv.DictReader(read_text(path).split("\n"), delimiter="\t", quoting=csv.QUOTE_NONE)
    for row in rows:
        place = f"{path}:{rows.line_num}"
        name, question = row.get("id") or "", row.get("question") or ""
        chords = read(question).chords
        if unit == CHANGES:
            keys = _local_keys(row.get("keys") or "", len(chords), place)
            key: KeyName | None = Counter(keys).most_common(1)[0][0]
        else:
            keys, key = (), parse_key(row.get("key") or "")
        if not key or not name or not chords:
            raise KeyidError(f"{place}: a row needs an id, a key and chords")
        piece = _piece(name.rpartition(".")[0] if unit == "sections" else name)
        yield Labelled(corpus, unit, piece, question, chords, key, 1, keys)


def _local_keys(text: str, count: int, place: str) -> tuple[KeyName, ...]:
    """A key for each of `count` chords, from such as `C major*24; D major*16`."""
    runs = []
    for run in map(str.strip, text.split(";")):
        match = _RUN.fullmatch(run)
        if not match or not (key := parse_key(match["key"])):
            raise KeyidError(f"{place}: {run!r} is not a key and a count, such as `C major*24`")
        runs.append((key, int(match["count"])))
    if (covered := sum(length for _, length in runs)) != count:
        raise KeyidError(f"{place}: the keys cover {covered} chords, but {count} were read")
    return tuple(key for key, length in runs for _ in range(length))


def _piece(name: str) -> str:
    """The end of a title, which corpora share even where only one puts the artist before it."""
    return re.sub(r"\W", "", name)[-_TITLE_END:]


def _balanced(rows: Sequence[Labelled]) -> Iterator[Labelled]:
    """Rows of small files count for more, so that no one style drowns the others."""
    chords = sum(len(row.chords) for row in rows)
    for row in rows:
        if row.unit == CHANGES:
            weight, share = (_TYPICAL_FILE_CHORDS / chords) ** 0.7, 1.0
        else:
            weight = (_TYPICAL_FILE_ROWS / len(rows)) ** 0.5
            # At full weight, these corpora cost the others accuracy.
            share = _LIGHT_WEIGHT if row.corpus in (NOISY, *FURTHER) else 1
        yield row._replace(weight=min(weight, _HEAVIEST_ROW) * share)


def load_idioms() -> list[Labelled]:
    return list(parse_idioms(files("keyid.fit").joinpath("idioms.txt").read_text("utf-8")))


def parse_idioms(text: str) -> Iterator[Labelled]:
    """Lines such as `major x2: I IV V I | ii V I`, spelled on C."""
    for number, line in enumerate(text.splitlines(), 1):
        if not line or line.startswith("#"):
            continue
        if not (match := _IDIOM.fullmatch(line)):
            raise KeyidError(f"idioms.txt:{number}: expected `major:` or `minor:`")
        key = Key(Note(0), "major" if match["mode"] == "major" else "minor")
        weight = _IDIOM_WEIGHT * float(match["weight"] or 1)
        for numerals in match["progressions"].split(" | "):
            chords = tuple(_spell(numeral, key, number) for numeral in numerals.split())
            question = " ".join(map(str, chords))
            piece = fingerprint(chords)
            yield Labelled(IDIOMS, IDIOMS, piece, question, chords, KeyName.of(key), weight)


def _spell(numeral: str, key: Key, line: int) -> Chord:
    """Beyond the numeral grammar, `IV@V` puts the root of V in the bass."""
    upper, _, lower = numeral.partition("@")
    chord, bass = parse_numeral(upper, key), parse_numeral(lower or upper, key)
    if not chord or not bass:
        raise KeyidError(f"idioms.txt:{line}: {numeral!r} is not a numeral")
    return chord.on(chord.root, bass.root) if lower else chord
