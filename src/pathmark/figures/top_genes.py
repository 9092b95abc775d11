"""The genes that carry the top pathways, with the sign of their weights."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from pathmark.figures.style import BLUE, INK, RED, empty_figure, grid, wrap

N_PATHWAYS, N_GENES = 6, 6


def draw(pathway_significance: pd.DataFrame, gene_ranking: pd.DataFrame) -> Figure:
    top = pathway_significance.sort_values("rank")["pathway"].head(N_PATHWAYS)
    if top.empty:
        return empty_figure("No pathway was ranked.")
    figure, panels = grid(len(top), 2, size=(4.6, 2.0))
    chosen = gene_ranking[gene_ranking["pathway"].isin(top) & (gene_ranking["weight"] > 0)]
    reach = 1.1 * max(np.abs(chosen["signed_weight"].to_numpy(float)).max(initial=0), 0.01)
    for index, (axes, pathway) in enumerate(zip(panels, top, strict=True)):
        genes = chosen[chosen["pathway"] == pathway].sort_values("rank").head(N_GENES)
        weights = genes["signed_weight"]
        axes.barh(range(len(genes)), weights, color=np.where(weights > 0, RED, BLUE))
        axes.axvline(0, color=INK, linewidth=0.8)
        shares = zip(genes["gene"], genes["selected"], strict=True)
        labels = [f"{wrap(gene, 18, 1)} ({share:.0%})" for gene, share in shares]
        axes.set_yticks(range(len(genes)), labels)
        axes.locator_params(axis="x", nbins=4, symmetric=True)
        axes.set(xlim=(-reach, reach), ylim=(N_GENES - 0.4, -0.6))
        axes.set_title(wrap(f"{index + 1}. {pathway}", 40, 3), size=9)
    for axes in panels[-2:]:
        axes.set_xlabel("Mean signed weight")
    return figure
