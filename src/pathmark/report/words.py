"""Numbers and lists as a sentence wants them."""

from collections.abc import Iterable

from pathmark.figures.names import title

_IN_A_SENTENCE = {
    "random_forest": "a random forest",
    "logistic": "logistic regression",
    "overlap_logistic": "overlap-aware logistic regression",
    "vote": "the pathways' weighted vote",
    "majority_vote": "the pathways' majority vote",
    "mean": "the mean of each set",
    "zscore": "the z-score",
    "genes": "all genes without pathways",
    "t_test": "the t-test",
    "fixed_penalty": "IMOPSO-PBI with a fixed penalty",
    "equal_weights": "IMOPSO-PBI with equal weights",
}


def name(key: str) -> str:
    return _IN_A_SENTENCE.get(key, title(key))


def percent(share: float) -> str:
    """To one decimal, but never rounded up to all."""
    return "100%" if share >= 1 else f"{min(share, 0.999):.1%}"


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.2g}"


def listing(items: Iterable[str]) -> str:
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
