"""What both fits share: scores as a linear map of the weights, the search, and the file's rows."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, optimize, sparse

from keyid.engines.own.scoring import lanes
from keyid.engines.own.scoring.model import ANY_SETTING, COLUMN_LANES, WEIGHT_UNIT
from keyid.engines.own.scoring.terms import Term, features

Array = NDArray[np.floating[Any]]
# A setting and a feature: one row of a weights file.
WeightName = tuple[str, str]
# From the scores of every line, a loss and its slope in each of them.
Loss = Callable[[Array], tuple[float, Array]]

# How alike a feature's weights are expected to be in the two keys on one tonic.
_PARALLEL_CORRELATION = 2 / 3
_COLUMNS = "# setting\tfeature\t1 b2 2 b3 3 4 #4 5 b6 6 b7 7\t1 b2 2 b3 3 4 #4 5 b6 6 b7 7\n"


class Design:
    """A *line* is a sum of terms, each with a strength, and gets a score in each of the 24 keys.

    Lines share their terms and terms share their features, so the map is kept as two factors, which
    is several times smaller than their product.
    """

    def __init__(self, lines: Iterable[Iterable[tuple[Term, float]]]) -> None:
        terms: dict[Term, int] = {}
        self._terms = _matrix(
            [(terms.setdefault(term, len(terms)), strength) for term, strength in line]
            for line in lines
        )
        rows: dict[WeightName, int] = {}
        self._anchors = _matrix(
            [
                (12 * rows.setdefault((setting, name), len(rows)) + (pitch + offset) % 12, 1)
                for name, offset in features(pattern)
                for setting in (ANY_SETTING, *settings)
            ]
            for pattern, pitch, settings in terms
        )
        self._anchors.resize((len(terms), 12 * len(rows)))
        self.rows = list(rows)

    def keep_supported(
        self, owners: NDArray[np.intp], importance: Array, least: Callable[[WeightName], float]
    ) -> None:
        """Drops rows with too few examples behind them. `owners` gives each line's example."""
        lines = _matrix([(owner, 1)] for owner in owners.tolist()).T
        rows = _matrix([(column // 12, 1)] for column in range(12 * len(self.rows)))
        support = importance[: lines.shape[0]] @ (lines @ self._terms @ (self._anchors @ rows) != 0)
        kept = [at for at, row in enumerate(self.rows) if support[at] >= least(row)]
        kept.sort(key=self.rows.__getitem__)
        self._anchors = self._anchors[:, [12 * at + pitch for at in kept for pitch in range(12)]]
        self.rows = [self.rows[at] for at in kept]

    def minimise(
        self, loss: Loss, curvature: Array, penalty: Callable[[WeightName], float], steps: int
    ) -> Array:
        """Weights by row and lane, for an anchor on C, under a ridge penalty on each row.

        The search starts from zero, so nothing in it is random. `curvature` is a guess at how
        sharply the loss bends in each line; evening that out makes the search far shorter.
        """
        penalties = np.array([penalty(row) for row in self.rows]).reshape(-1, 1)
        steepness = curvature @ (self._terms @ self._anchors).power(2)
        scale = 1 / np.sqrt(penalties + steepness.reshape(-1, 12).sum(axis=1, keepdims=True))
        # The search runs over independent numbers. `blend` turns a row of them into 24 weights that
        # are alike in parallel keys, and `spread` into those weights on each of the 12 anchors.
        parallel = [[1, _PARALLEL_CORRELATION], [_PARALLEL_CORRELATION, 1]]
        blend = np.kron(np.eye(12), linalg.sqrtm(parallel))
        spread = np.hstack([np.roll(blend, 2 * anchor, axis=1) for anchor in range(12)])

        def loss_and_slope(point: Array) -> tuple[float, Array]:
            weights = point.reshape(-1, lanes.COUNT) * scale
            anchored = (weights @ spread).reshape(-1, lanes.COUNT).astype(np.float32)
            value, pull = loss(self._terms @ (self._anchors @ anchored))
            slope = (self._anchors.T @ (self._terms.T @ pull)).reshape(len(weights), -1) @ spread.T
            ridge = (penalties * weights**2).sum() / 2
            return value + ridge, ((slope + penalties * weights) * scale).ravel()

        start = np.zeros(len(self.rows) * lanes.COUNT)
        if not self.rows:
            return start.reshape(-1, lanes.COUNT)
        options = {"maxiter": steps}
        found = optimize.minimize(
            loss_and_slope, start, jac=True, method="L-BFGS-B", options=options
        )
        return np.asarray(found.x.reshape(-1, lanes.COUNT) * scale @ blend)


def weights_file(comment: str, rows: Sequence[WeightName], weights: Array) -> str:
    lines = [comment, _COLUMNS]
    for row, by_lane in zip(rows, weights, strict=True):
        numbers = [str(round(by_lane[lane] * WEIGHT_UNIT)) for lane in COLUMN_LANES]
        lines.append("\t".join([*row, " ".join(numbers[:12]), " ".join(numbers[12:])]) + "\n")
    return "".join(lines)


def _matrix(rows: Iterable[Sequence[tuple[int, float]]]) -> sparse.csr_array:
    """From the column and the value of each entry of each row."""
    entries: list[tuple[int, float]] = []
    ends = [0]
    for row in rows:
        entries += row
        ends.append(len(entries))
    columns, values = zip(*entries, strict=True)
    return sparse.csr_array((values, columns, ends), dtype=np.float32)
