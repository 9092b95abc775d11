"""Single-sample GSEA (Barbie et al. 2009), computed by gseapy."""

import numpy as np
from gseapy.gse import CorrelType, ssgsea_rs
from scipy.stats import rankdata

from pathmark.activity.scorer import Scorer
from pathmark.arrays import Floats

RANK_EXPONENT = 0.25
SAMPLES_PER_CALL = 32


class Ssgsea(Scorer):
    """gseapy's enrichment score over the number of genes, not over the cohort's range.

    A missing value takes the sample's median. A set that holds every gene scores 0.
    """

    def transform(self, expression: Floats) -> Floats:
        by_name = np.argsort(self.genes)  # gseapy breaks ties by position
        scores = np.zeros((len(expression), len(self.members)))
        for start in range(0, len(expression), SAMPLES_PER_CALL):
            rows = slice(start, start + SAMPLES_PER_CALL)
            scores[rows] = self._score(_ranks(expression[rows][:, by_name]), by_name.tolist())
        return scores / len(self.genes)

    def _score(self, ranks: Floats, columns: list[int]) -> Floats:
        # This is the kernel behind gseapy.ssgsea, without the tables that it builds afterwards.
        sets = {
            str(index): [str(column) for column in members]
            for index, members in enumerate(self.members)
            if len(members) < len(columns)
        }
        names, values = [str(column) for column in columns], ranks.T.tolist()
        sizes, permutations, threads, seed = (1, len(columns)), 0, 1, 0
        result = ssgsea_rs(
            names, values, sets, RANK_EXPONENT, *sizes, permutations, CorrelType.Rank, threads, seed
        )
        scores = np.zeros((len(ranks), len(self.members)))
        for summary in result.summaries:
            scores[summary.index, int(summary.term)] = summary.es
        return scores


def _ranks(expression: Floats) -> Floats:
    values = np.ma.masked_invalid(expression)
    if values.mask.any():
        expression = np.where(values.mask, np.ma.median(values, axis=1).filled(0)[:, None], values)
    return rankdata(expression, axis=1)
