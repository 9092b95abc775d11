"""The one shape that every scoring method has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from pathmark.arrays import Floats, Ints


class Scorer(ABC):
    """Turns log expression (samples x genes) into features (samples x pathways).

    A scorer that learns never meets a missing value. One that does not may, and must then
    score each sample from that sample alone.
    """

    def __init__(
        self, genes: Sequence[str], gene_sets: Mapping[str, Sequence[str]], **options: Any
    ) -> None:
        column = {gene: index for index, gene in enumerate(genes)}
        self.genes = list(genes)
        self.features = list(gene_sets)
        self.members = [
            np.array([column[gene] for gene in members], dtype=np.intp)
            for members in gene_sets.values()
        ]
        self.options = options

    def fit(self, expression: Floats, labels: Ints, reference: int | None = None) -> Self:
        """Learn from training samples. Labels count from 0; `reference` is one of them."""
        return self

    @abstractmethod
    def transform(self, expression: Floats) -> Floats:
        """Score samples, each independently of the others given with it."""
