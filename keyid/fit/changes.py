"""Fits the weights that find changes of key, to pieces whose every chord has a key."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from keyid.engines.own.scoring import lanes
from keyid.engines.own.scoring.model import ANY_SETTING
from keyid.engines.own.scoring.path import Stretch
from keyid.engines.own.scoring.path_terms import (
    SHORTEST_STRETCH,
    change_term,
    ending_terms,
    move_terms,
    opening_terms,
    path_setting,
    seam_terms,
    seams_of,
)
from keyid.engines.own.scoring.sound import Sound, sound_of
from keyid.engines.own.scoring.terms import Setting, Term
from keyid.fit.chains import Chains, Scores
from keyid.fit.design import Array, Design, WeightName, weights_file
from keyid.fit.examples import Labelled, lanes_of

_COMMENT = """\
# The weights by which the keyid engine finds changes of key, in hundredths of a natural logarithm;
# see docs/model.md. Written by `python -m keyid.fit weights`, in the form of weights.tsv. A column
# of a `change` row is the degree of the old tonic in the new key.
"""

_PENALTY = 30
_BOUNDARY_PENALTY = 5
_CHANGE_PENALTY = 1
_SEAM_PENALTY = 40
_BOUNDARY_KINDS = "before", "leaves", "across", "enters", "after"
# The pieces that a row needs behind it.
_LEAST_SUPPORT = 30
# Where the search starts for the score of any change, and what a rare change keeps.
_USUAL_CHANGE = -7
# A change's chance is spread over the places where it might fall, of which a best path takes one.
# This makes up for the rest. More finds more changes, and more that are not there.
_EAGERNESS = 2.35
# How sharply the loss bends for a chord's key, for a boundary at a chord, and for a kind of change.
_CURVATURES = 7e-3, 7e-4, 7e-4, 0.3
_STEPS = 50
# In choosing the mode of a stretch, a chord on the tonic counts as this many others.
_TONIC_CHORD = 5


class _Piece(NamedTuple):
    sounds: list[Sound]
    path: list[int]
    weight: float


def fit_changes(examples: Sequence[Labelled]) -> str:
    """The text of changes.tsv."""
    by_setting: dict[Setting, list[_Piece]] = defaultdict(list)
    for piece in filter(None, map(_piece, examples)):
        by_setting[path_setting(piece.sounds)].append(piece)
    if not by_setting:
        return _COMMENT

    # The design has a block of lines for each field of each setting's `Scores`.
    all_chains, blocks, owners, curvature, count = [], [], [], [], 0
    for setting, pieces in sorted(by_setting.items()):
        chains = Chains([piece.path for piece in pieces], [piece.weight for piece in pieces])
        all_chains.append(chains)
        terms = [list(_terms(piece.sounds, setting)) for piece in pieces]
        for field, bend in enumerate(_CURVATURES[:3]):
            blocks.append([terms[piece][place][field] for piece, place in chains.chords])
            owners += [count + piece for piece, _ in chains.chords]
            curvature += [bend * pieces[piece].weight for piece, _ in chains.chords]
        blocks.append([[change_term(old, setting)] for old in range(lanes.COUNT)])
        owners += [count] * lanes.COUNT
        curvature += [_CURVATURES[3]] * lanes.COUNT
        count += len(pieces)
    ends = np.cumsum(list(map(len, blocks)))[:-1]

    def loss(scores: Array) -> tuple[float, Array]:
        parts, total, slopes = iter(np.split(scores, ends)), 0.0, list[Array]()
        for chains in all_chains:
            within, leave, enter, change = (next(parts) for _ in Scores._fields)
            value, slope = chains.loss(Scores(within, leave, enter, change + _USUAL_CHANGE))
            total += value
            slopes += slope
        return total, np.concatenate(slopes)

    design = Design([(term, 1) for term in line] for block in blocks for line in block)
    design.keep_supported(
        np.array(owners), np.ones(count), lambda row: 0 if _is_change(row) else _LEAST_SUPPORT
    )
    weights = design.minimise(loss, np.array(curvature), _penalty, _STEPS)
    for row, by_lane in zip(design.rows, weights, strict=True):
        if _is_change(row) and row[0] == ANY_SETTING:
            by_lane += _USUAL_CHANGE + _EAGERNESS
    return weights_file(_COMMENT, design.rows, weights)


def _is_change(row: WeightName) -> bool:
    return row[1].startswith("change")


def _penalty(row: WeightName) -> float:
    if _is_change(row):
        return _CHANGE_PENALTY
    if row[1].startswith("seam"):
        return _SEAM_PENALTY
    return _BOUNDARY_PENALTY if row[1].startswith(_BOUNDARY_KINDS) else _PENALTY


def _piece(example: Labelled) -> _Piece | None:
    """An example without its repeats, and with no tonicisation labelled as a change."""
    labelled = zip(map(sound_of, example.chords), example.keys, strict=True)
    changes = [next(repeats) for _, repeats in groupby(labelled, lambda pair: pair[0])]
    sounds = [sound for sound, _ in changes]
    stretches, start = [], 0
    for key, run in groupby(key for _, key in changes):
        stop = start + len(list(run))
        stretches.append(Stretch(_likelier_mode(lanes_of(key), sounds[start:stop]), start, stop))
        start = stop
    path = [lane for lane, start, stop in _without_visits(stretches) for _ in range(start, stop)]
    return _Piece(sounds, path, example.weight) if path else None


def _without_visits(stretches: Iterable[Stretch]) -> list[Stretch]:
    """A stretch of a few chords is a tonicisation, and joins the one before it or the first."""
    kept: list[Stretch] = []
    for lane, start, stop in stretches:
        is_brief = stop - start < SHORTEST_STRETCH
        if kept and (is_brief or lane == kept[-1].lane):
            kept[-1] = kept[-1]._replace(stop=stop)
        elif not is_brief:
            kept.append(Stretch(lane, start if kept else 0, stop))
    return kept


def _likelier_mode(choices: Sequence[int], sounds: Sequence[Sound]) -> int:
    """Where a label is a tonic alone, the mode whose third is heard more."""

    def thirds(lane: int) -> int:
        tonic, mode = lanes.key_in(lane)
        third = (tonic + (4 if mode == "major" else 3)) % 12
        holding = [it for it in sounds if third in it.pitches]
        return sum(_TONIC_CHORD if it.root == tonic else 1 for it in holding)

    return max(choices, key=thirds)


def _terms(sounds: Sequence[Sound], setting: Setting) -> Iterator[tuple[list[Term], ...]]:
    """For each chord: the terms of its key, and of leaving and entering a key just before it."""
    moves = [move_terms(start, end, setting) for start, end in pairwise(sounds)]
    yield opening_terms(sounds[0], setting), [], []
    for index, (move, seam) in enumerate(zip(moves, seams_of(sounds), strict=True)):
        leave = moves[index - 1].before if index else []
        enter = move.across + seam_terms(seam, setting)
        if index + 1 < len(moves):
            yield move.within, leave, enter + moves[index + 1].after
        else:
            yield move.within + ending_terms(sounds[-1]), leave, enter
