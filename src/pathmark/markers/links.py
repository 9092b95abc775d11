"""Protein interactions in a form that a swarm's job reads with NumPy alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from pathmark.arrays import Floats, Ints
from pathmark.files import PathLike, atomic


@dataclass(frozen=True)
class Links:
    genes: list[str]
    pairs: Ints
    """Edges x 2 places in `genes`."""
    scores: Floats

    @classmethod
    def among(cls, genes: Sequence[str], edges: Iterable[tuple[str, str, float]]) -> Self:
        place = {gene: index for index, gene in enumerate(genes)}
        kept = [
            (place[a], place[b], s) for a, b, s in edges if a != b and a in place and b in place
        ]
        table = np.array(kept).reshape(-1, 3)
        return cls(list(genes), table[:, :2].astype(np.intp), table[:, 2])

    @classmethod
    def load(cls, path: PathLike) -> Self:
        with np.load(path) as arrays:
            return cls(arrays["genes"].tolist(), arrays["pairs"], arrays["scores"])

    def save(self, path: PathLike) -> None:
        with atomic(path) as partial:
            np.savez(partial, genes=self.genes, pairs=self.pairs, scores=self.scores)

    def matrix(self, genes: Sequence[str]) -> Floats:
        """Symmetric, and 0 where two genes have no edge."""
        place = {gene: index for index, gene in enumerate(genes)}
        pairs = np.array([place.get(gene, -1) for gene in self.genes])[self.pairs]
        inside = (pairs >= 0).all(axis=1)
        matrix = np.zeros((len(genes), len(genes)))
        matrix[*pairs[inside].T] = self.scores[inside]
        return np.maximum(matrix, matrix.T)
