"""The scoring methods, by name. Reading this table imports none of them."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any


@dataclass(frozen=True)
class Method:
    title: str
    module: str
    scorer: str
    solver: str | None = None
    """For an interval model, `module:function` of the solve that is one job per pathway."""
    learns: bool = True
    """If not, each sample is scored alone, once for all folds."""
    needs_reference: bool = False
    """Two-class tasks with a reference class only."""

    @property
    def supervised(self) -> bool:
        return bool(self.solver) or self.needs_reference

    def load(self) -> Any:
        return getattr(import_module(self.module), self.scorer)


_INTERVALS = ("pathmark.activity.interval_model", "IntervalModel")

METHODS = {
    "dioptra": Method("DIOPTRA", *_INTERVALS, solver="pathmark.optimise.dioptra:solve_dioptra"),
    "digs": Method("DIGS", *_INTERVALS, solver="pathmark.optimise.digs:solve_digs"),
    "mean": Method("Mean", "pathmark.activity.mean", "Mean", learns=False),
    "pca": Method("PCA", "pathmark.activity.pca", "Pca"),
    "gsva": Method("GSVA", "pathmark.activity.gsva", "Gsva"),
    "pathifier": Method(
        "Pathifier", "pathmark.activity.pathifier", "Pathifier", needs_reference=True
    ),
    "ssgsea": Method("ssGSEA", "pathmark.activity.ssgsea", "Ssgsea", learns=False),
    "zscore": Method("z-score", "pathmark.activity.zscore", "ZScore"),
    "genes": Method("Genes", "pathmark.activity.genes", "Genes", learns=False),
}
