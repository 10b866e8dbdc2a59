"""Fits the weights that rank the keys: a multinomial logistic regression."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import special

from keyid.engines.own.scoring import lanes
from keyid.engines.own.scoring.model import ANY_SETTING
from keyid.engines.own.scoring.sound import sound_of
from keyid.engines.own.scoring.terms import FULL, Term, key_terms
from keyid.fit.design import Array, Design, weights_file
from keyid.fit.examples import Labelled

_COMMENT = """\
# The weights of the keyid engine, in hundredths of a natural logarithm; see docs/model.md.
# Written by `python -m keyid.fit weights`. A column is the degree of the feature's first root (or
# of its note) in a major key, then in a minor key. A setting's row adds to the row for `any`.
"""

# Ridge penalties. A setting's rows only adjust the general ones, so they are held closer to zero.
_PENALTY = 6
_SETTING_PENALTY = 25
# Towards 1, an example that the model cannot believe pulls on it less.
_DOUBT = 0.1
# The weight of examples that a row needs behind it.
_LEAST_SUPPORT = 20
_LEAST_SETTING_SUPPORT = 200
_CURVATURE = 0.01
_STEPS = 60


def fit_keys(examples: Sequence[Labelled]) -> str:
    """The text of weights.tsv.

    Some labels are wrong, so the loss is (1 - p**doubt) / doubt, a bounded form of -log(p).
    """
    importance = np.array([example.weight for example in examples], np.float32)
    is_right = np.zeros((len(examples), lanes.COUNT), np.float32)
    for row, example in zip(is_right, examples, strict=True):
        row[example.lanes] = 1

    def loss(scores: Array) -> tuple[float, Array]:
        chances = special.softmax(scores, axis=1)
        right = (chances * is_right).sum(axis=1, keepdims=True).clip(min=1e-30)
        belief = right**_DOUBT
        value = (importance * (1 - belief[:, 0])).sum(dtype=float) / _DOUBT
        return value, chances * (1 - is_right / right) * belief * importance[:, None]

    design = Design(map(_terms, examples))
    design.keep_supported(
        np.arange(len(examples)),
        importance,
        lambda row: _LEAST_SUPPORT if row[0] == ANY_SETTING else _LEAST_SETTING_SUPPORT,
    )
    weights = design.minimise(
        loss,
        importance * _CURVATURE,
        lambda row: _PENALTY if row[0] == ANY_SETTING else _SETTING_PENALTY,
        _STEPS,
    )
    return weights_file(_COMMENT, design.rows, weights)


def _terms(example: Labelled) -> Iterator[tuple[Term, float]]:
    for topic in key_terms([sound_of(chord) for chord in example.chords]):
        for term, strength in topic:
            yield term, strength / FULL
