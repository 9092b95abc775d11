"""Fitting and applying any scoring method, for the workflow and the estimators alike."""

from collections.abc import Mapping, Sequence
from typing import Any

from pathmark.activity.registry import METHODS
from pathmark.arrays import Floats, Ints
from pathmark.data.standardise import Standardiser


class FittedMethod:
    """A scorer and the training means that stand in for missing values."""

    def __init__(
        self,
        method: str,
        genes: Sequence[str],
        gene_sets: Mapping[str, Sequence[str]],
        expression: Floats,
        labels: Ints,
        reference: int | None,
        options: Mapping[str, Any],
    ) -> None:
        spec = METHODS[method]
        solver = {"solve": spec.solver} if spec.solver else {}
        self.scorer = spec.load()(genes, gene_sets, **options, **solver)
        self._training = Standardiser.fit(expression) if spec.learns else None
        self.scorer.fit(self._complete(expression), labels, reference)

    def transform(self, expression: Floats) -> Floats:
        return self.scorer.transform(self._complete(expression))

    def _complete(self, expression: Floats) -> Floats:
        return self._training.impute(expression) if self._training else expression
