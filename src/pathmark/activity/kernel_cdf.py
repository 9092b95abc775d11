"""Each gene's distribution in training samples, smoothed by a Gaussian kernel.

Arrays here are genes x samples. The bandwidth is a quarter of the gene's SD, as in GSVA.
"""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.polynomial.hermite_e import HermiteE

from pathmark.arrays import Floats, Ints

FEW_SAMPLES = 128
TABLE_STEPS, TABLE_REACH = 1000, 10
CELLS = 4
"""Grid cells in one bandwidth."""
REACH = 8 * CELLS
"""Cells beyond which a sample adds 0 or 1, to within 1e-15."""
TERMS = 4

_normal_cdf = np.vectorize(lambda value: math.erfc(-value / math.sqrt(2)) / 2)


def fit_kernel_cdf(training: Floats) -> Callable[[Floats], Floats]:
    """No gene may be constant."""
    kind = SummedCdf if training.shape[1] <= FEW_SAMPLES else ExpandedCdf
    return kind(training, training.std(axis=1, ddof=1, keepdims=True) / 4)


class SummedCdf:
    """The sum over all pairs, from a table as coarse as R's, so that near ties fall as in R."""

    def __init__(self, training: Floats, bandwidth: Floats) -> None:
        self.training, self.scale = training, TABLE_STEPS / bandwidth

    def __call__(self, values: Floats) -> Floats:
        table, middle = _table(), TABLE_STEPS * TABLE_REACH
        total = np.zeros(values.shape)
        for sample in self.training.T:
            steps = (values - sample[:, None]) * self.scale
            total += table.take(steps.astype(np.intp) + middle, mode="clip")
        return total / self.training.shape[1]


class ExpandedCdf:
    """A cubic in each cell of a grid, at a cost linear in the number of samples.

    Training samples are reduced to moments about their cell's centre. Expanding the kernel in
    both offsets turns the sum over pairs into a convolution of those moments.
    """

    def __init__(self, training: Floats, bandwidth: Floats) -> None:
        n_genes, n_samples = training.shape
        self.scale = CELLS / bandwidth
        self.origin = training.min(axis=1, keepdims=True) - REACH / self.scale
        self.last = (
            np.ceil((training.max(axis=1, keepdims=True) - self.origin) * self.scale) + REACH
        )
        # The genes' grids lie end to end, with margins that keep them apart.
        sizes = self.last.astype(np.intp).ravel() + 1
        self.first = (np.cumsum(sizes) - sizes)[:, None]
        n_cells = -(-sizes.sum() // REACH) * REACH

        cell, offset = (array.ravel() for array in self._locate(training))
        square = offset * offset
        moments = np.zeros((n_cells + 2 * REACH, TERMS))
        for order, weights in enumerate((None, offset, square, square * offset)):
            moments[REACH:-REACH, order] = np.bincount(cell, weights, n_cells)
        windows = sliding_window_view(moments.ravel(), 3 * REACH * TERMS)[:: REACH * TERMS]
        terms = (np.ascontiguousarray(windows) @ _convolution()).reshape(n_cells, TERMS)
        below = np.cumsum(moments[REACH:-REACH, 0])[: sizes.sum()]
        terms[: len(below), 0] += below - np.repeat(np.arange(n_genes) * n_samples, sizes)
        self.terms = np.ascontiguousarray(terms.T) / n_samples

    def __call__(self, values: Floats) -> Floats:
        cell, offset = self._locate(values)
        total = self.terms[-1].take(cell)
        for term in self.terms[-2::-1]:
            total *= offset
            total += term.take(cell)
        return total

    def _locate(self, values: Floats) -> tuple[Ints, Floats]:
        place = values - self.origin
        place *= self.scale
        np.clip(place, 0, self.last, out=place)
        nearest = np.rint(place)
        place -= nearest
        cell = nearest.astype(np.intp)
        cell += self.first
        return cell, place


@cache
def _table() -> Floats:
    upper = _normal_cdf(np.arange(TABLE_STEPS * TABLE_REACH + 1) / TABLE_STEPS)
    return np.concatenate([1 - upper[:0:-1], upper])


@cache
def _convolution() -> Floats:
    """From the moments of three runs of REACH cells to the terms of the middle run."""
    distance = (np.arange(REACH, 2 * REACH) - np.arange(3 * REACH)[:, None]) / CELLS
    near = np.abs(distance) <= REACH / CELLS
    density = np.exp(-(distance**2) / 2) / math.sqrt(2 * math.pi)
    # The kernel less its step, which a running count supplies, and then its derivatives.
    derivatives = [_normal_cdf(distance) - (distance >= 0)] + [
        HermiteE.basis(order)(-distance) * density / CELLS ** (order + 1)
        for order in range(TERMS - 1)
    ]
    matrix = np.zeros((3 * REACH, TERMS, REACH, TERMS))
    # Whole powers of the difference of the offsets, so that a sample's own term is exact:
    # the order of a sample's outlying genes depends on the far tails alone.
    for order, moment in zip(*np.tril_indices(TERMS), strict=True):
        term = order - moment
        factor = (-1) ** moment / (math.factorial(moment) * math.factorial(term))
        matrix[:, moment, :, term] = factor * derivatives[order] * near
    return matrix.reshape(3 * REACH * TERMS, REACH * TERMS)
