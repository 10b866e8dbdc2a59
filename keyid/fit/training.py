"""From examples to the files that the engine ships with."""

import textwrap
from collections.abc import Iterator, Sequence
from random import Random

from keyid.engines.own.scoring.model import (
    CHANGES_FILE,
    FINGERPRINTS_FILE,
    WEIGHTS_FILE,
    Model,
    fingerprint,
)
from keyid.errors import KeyidError
from keyid.fit.changes import fit_changes
from keyid.fit.examples import CHANGES, IDIOMS, Labelled
from keyid.fit.keys import fit_keys
from keyid.theory import Chord

_PLAIN_WEIGHT = 0.3
_EXCERPT_WEIGHT = 0.15
_EXCERPTS_PER_SONG = 3
_EXCERPT_LENGTHS = range(4, 13)
_SHORTEST_SONG = 20

_FINGERPRINTS_COMMENT = """\
# A checksum of each progression that the weights were fitted on.
# Written by `python -m keyid.fit weights`.
"""


def fitted_model(examples: Sequence[Labelled], seed: int) -> Model:
    for_keys, for_changes = _material(examples, seed)
    return Model(fit_keys(for_keys), fit_changes(for_changes))


def fitted_files(examples: Sequence[Labelled], seed: int) -> dict[str, str]:
    """Each file's text, by its name."""
    for_keys, for_changes = _material(examples, seed)
    if not for_changes:
        raise KeyidError("no *-changes.tsv rows: the engine would find no change of key")
    marks = " ".join(sorted({fingerprint(each.chords) for each in for_keys + for_changes}))
    return {
        WEIGHTS_FILE: fit_keys(for_keys),
        CHANGES_FILE: fit_changes(for_changes),
        FINGERPRINTS_FILE: _FINGERPRINTS_COMMENT + textwrap.fill(marks, 100) + "\n",
    }


def _material(examples: Sequence[Labelled], seed: int) -> tuple[list[Labelled], list[Labelled]]:
    """What the keys are fitted on, and what the changes are."""
    in_one_key = [example for example in examples if example.unit != CHANGES]
    return with_variants(in_one_key, seed), [each for each in examples if each.unit == CHANGES]


def with_variants(examples: Sequence[Labelled], seed: int) -> list[Labelled]:
    """The examples, with lighter copies that are like what people would type from memory."""
    random = Random(seed)
    real = [example for example in examples if example.corpus != IDIOMS]
    excerpts = [excerpt for example in real for excerpt in _excerpts(example, random)]
    return [*examples, *filter(None, map(_in_triads, real)), *excerpts]


def _in_triads(example: Labelled) -> Labelled | None:
    """The example in plain triads; None if it has a power chord, whose third is unknown."""
    if any(chord.quality == "power" for chord in example.chords):
        return None
    triads = tuple(
        Chord.triad(it.root, it.quality if it.has_minor_third else "major") for it in example.chords
    )
    if triads == example.chords:
        return None
    return example._replace(chords=triads, weight=example.weight * _PLAIN_WEIGHT)


def _excerpts(song: Labelled, random: Random) -> Iterator[Labelled]:
    if len(song.chords) < _SHORTEST_SONG:
        return
    for length in random.choices(_EXCERPT_LENGTHS, k=_EXCERPTS_PER_SONG):
        start = random.randrange(len(song.chords) - length)
        chords = song.chords[start : start + length]
        yield song._replace(chords=chords, weight=song.weight * _EXCERPT_WEIGHT)
