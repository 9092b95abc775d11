"""What a selector returns: features that are weighted means of scaled genes."""

from typing import TypedDict

from pathmark.arrays import Floats, Ints
from pathmark.markers.prepare import Candidates, welch_t


class Gene(TypedDict):
    up: bool
    mean: float
    origin: float
    span: float


class Feature(TypedDict):
    pathway: str | None
    """None for a single gene."""
    weights: dict[str, float]
    """By gene; they sum to 1."""
    t_score: float


class Selection(TypedDict):
    """Plain values, so that it is stored as JSON."""

    features: list[Feature]
    genes: dict[str, Gene]
    front: list[list[float]]
    """The objective values of a swarm's archive."""
    baseline: list[float]
    """Those of random weights, which give the hypervolume its scale."""


class Run(Selection):
    """A selection from the training samples of one fold, for one class against the rest."""

    selector: str
    positive: str
    repeat: int
    fold: int
    seed: int


def weighted_feature(
    candidates: Candidates, pathway: str | None, members: Ints, weights: Floats
) -> Feature:
    shares = weights / weights.sum()
    t_score = welch_t(candidates.scaled[:, members] @ shares, candidates.positive)
    names = [candidates.genes[member] for member in members]
    by_gene = dict(zip(names, shares.tolist(), strict=True))
    return Feature(pathway=pathway, weights=by_gene, t_score=abs(float(t_score)))


def no_selection() -> Selection:
    return Selection(features=[], genes={}, front=[], baseline=[])


def selection_of(candidates: Candidates, features: list[Feature]) -> Selection:
    used = {gene for feature in features for gene in feature["weights"]}
    genes = {
        gene: Gene(
            up=bool(candidates.up[index]),
            mean=float(candidates.mean[index]),
            origin=float(candidates.origin[index]),
            span=float(candidates.span[index]),
        )
        for index, gene in enumerate(candidates.genes)
        if gene in used
    }
    return Selection(features=features, genes=genes, front=[], baseline=[])
