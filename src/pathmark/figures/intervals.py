"""Samples and class intervals along the top pathways' axes (the paper's Fig. 2a)."""

import pandas as pd
from matplotlib.figure import Figure

from pathmark.figures.style import INK, class_colours, empty_figure, grid, jitter, wrap

N_PATHWAYS = 6


def draw(
    pathway_significance: pd.DataFrame, intervals: pd.DataFrame, activities: pd.DataFrame
) -> Figure:
    top = pathway_significance.sort_values("rank")["pathway"].head(N_PATHWAYS)
    if top.empty:
        return empty_figure("No pathway was ranked.")
    labels, scores = activities.iloc[:, 1], activities.iloc[:, 2:]
    colours = class_colours(labels)
    rows = {label: row for row, label in enumerate(colours)}
    heights = labels.map(rows) + jitter(len(labels), 0.28)
    figure, panels = grid(len(top), 2, size=(4.6, 0.9 + 0.3 * len(rows)))
    for index, (axes, pathway) in enumerate(zip(panels, top, strict=True)):
        for label, shade in colours.items():
            own = labels == label
            dots = scores.loc[own, pathway].astype(float), heights[own]
            axes.plot(*dots, ".", color=shade, markersize=4.5, alpha=0.7, markeredgewidth=0)
        boxes = intervals[intervals["pathway"] == pathway]
        axes.use_sticky_edges = False
        axes.barh(
            boxes["class"].map(rows),
            boxes["upper"] - boxes["lower"],
            left=boxes["lower"],
            fill=False,
            edgecolor=INK,
            zorder=3,
        )
        named = [] if index % 2 else list(rows)
        axes.set_yticks(range(len(named)), [wrap(label, 22) for label in named])
        axes.set_ylim(len(rows) - 0.5, -0.5)
        axes.set_title(wrap(f"{index + 1}. {pathway}", 42, 3), size=9)
    for axes in panels[-2:]:
        axes.set_xlabel("Pathway activity")
    return figure
