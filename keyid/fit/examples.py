"""Progressions whose keys are known: the corpora's, and our own file of idioms."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from keyid.engines.own import lanes
from keyid.engines.own.fitted import fingerprint
from keyid.errors import KeyidError
from keyid.reading import KeyName, parse_key, read
from keyid.reading.numerals import parse_numeral
from keyid.textfile import read_text
from keyid.theory import MODES, Chord, Key, Note

IDIOMS = "idioms"
NOISY = "coverband"
FOLDS = 5

_TITLE_END = 8
_TYPICAL_FILE_ROWS = 800
_HEAVIEST_ROW = 2.5
_NOISY_WEIGHT = 0.4
_IDIOM_WEIGHT = 2.0
_IDIOM = re.compile(r"(?P<mode>major|minor)(?: x(?P<weight>[\d.]+))?: (?P<progressions>.+)")


class Example(NamedTuple):
    """`corpus` is such as `jazz`, and `unit` is `sections` or `songs`. A piece is in one fold."""

    corpus: str
    unit: str
    piece: str
    question: str
    chords: tuple[Chord, ...]
    key: KeyName
    weight: float

    @property
    def lanes(self) -> list[int]:
        """The right answers: both modes, where the label is a tonic alone."""
        tonic, mode = self.key
        return [lanes.lane_of(Key(tonic, each)) for each in MODES if mode in (each, None)]

    def fold(self, seed: int) -> int:
        return crc32(f"{seed} {self.piece}".encode()) % FOLDS


def load_corpora(folder: Path) -> list[Example]:
    paths = sorted([*folder.glob("*-sections.tsv"), *folder.glob("*-songs.tsv")])
    if not paths:
        raise KeyidError(f"{folder}: no *-sections.tsv or *-songs.tsv files")
    examples = [example for path in paths for example in _read_corpus(path)]
    sizes = Counter((example.corpus, example.unit) for example in examples)
    return [_balanced(example, sizes[example.corpus, example.unit]) for example in examples]


def _read_corpus(path: Path) -> Iterator[Example]:
    corpus, unit = path.stem.rsplit("-", 1)
    rows = csv.DictReader(read_text(path).split("\n"), delimiter="\t", quoting=csv.QUOTE_NONE)
    for row in rows:
        name, question = row.get("id") or "", row.get("question") or ""
        chords = read(question).chords
        if not (key := parse_key(row.get("key") or "")) or not name or not chords:
            raise KeyidError(f"{path}:{rows.line_num}: a row needs an id, a key and chords")
        piece = _piece(name.rpartition(".")[0] if unit == "sections" else name)
        yield Example(corpus, unit, piece, question, chords, key, 1)


def _piece(name: str) -> str:
    """The end of a title, which corpora share even where only one puts the artist before it."""
    return re.sub(r"\W", "", name)[-_TITLE_END:]


def _balanced(example: Example, file_rows: int) -> Example:
    """Rows of small files count for more, so that no one style drowns the others."""
    weight = min(_HEAVIEST_ROW, (_TYPICAL_FILE_ROWS / file_rows) ** 0.5)
    return example._replace(weight=weight * (_NOISY_WEIGHT if example.corpus == NOISY else 1))


def load_idioms() -> list[Example]:
    return list(parse_idioms(files("keyid.fit").joinpath("idioms.txt").read_text("utf-8")))


def parse_idioms(text: str) -> Iterator[Example]:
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
            yield Example(IDIOMS, IDIOMS, piece, question, chords, KeyName.of(key), weight)


def _spell(numeral: str, key: Key, line: int) -> Chord:
    """Beyond the numeral grammar, `IV@V` puts the root of V in the bass."""
    upper, _, lower = numeral.partition("@")
    chord, bass = parse_numeral(upper, key), parse_numeral(lower or upper, key)
    if not chord or not bass:
        raise KeyidError(f"idioms.txt:{line}: {numeral!r} is not a numeral")
    return chord.on(chord.root, bass.root) if lower else chord
