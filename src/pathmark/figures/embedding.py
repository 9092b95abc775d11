"""t-SNE maps and clustered heatmaps of the samples."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure, SubFigure

from pathmark.figures.names import in_order, title
from pathmark.figures.style import DIVERGING, MARKERS, canvas, class_colours, grid, legend, wrap

MOST_NAMED_ROWS = 100
TITLES = {"genes": "All genes", "fitted": "DIOPTRA, seen in training"}


def draw(tsne: pd.DataFrame, heatmap: pd.DataFrame) -> Figure:
    """One method beside the genes, above its heatmap."""
    heights = [4.2, 1.2 + max(0.105 * min(heatmap["row"].max(), MOST_NAMED_ROWS), 1.0)]
    figure = canvas(9.0, sum(heights) + 0.8)
    upper, lower = figure.subfigures(2, squeeze=False, height_ratios=heights).flat
    _maps(list(upper.subplots(1, 2)), tsne)
    axes = lower.add_subplot()
    _heatmap(axes, heatmap)
    rows = heatmap[heatmap["column"] == 0]
    if len(rows) <= MOST_NAMED_ROWS:
        names = [wrap(name, 56, 1) for name in rows["pathway"]]
        axes.set_yticks(rows["row"], names, fontsize=8 if len(rows) < 12 else 6.5)
    _colour_bar(lower, [axes])
    _class_legend(figure, tsne)
    return figure


def draw_maps(tsne: pd.DataFrame) -> Figure:
    figure, panels = grid(tsne["method"].nunique(), size=(3.4, 3.4))
    _maps(panels, tsne)
    _class_legend(figure, tsne)
    return figure


def draw_heatmaps(heatmap: pd.DataFrame) -> Figure:
    methods = in_order(heatmap["method"])
    figure, panels = grid(len(methods), columns=2, size=(5.0, 2.8))
    for axes, method in zip(panels, methods, strict=True):
        _heatmap(axes, heatmap[heatmap["method"] == method])
    _colour_bar(figure, panels)
    _class_legend(figure, heatmap, shapes=False)
    return figure


def _title(method: str) -> str:
    return TITLES.get(method, f"{title(method)}, held out")


def _shapes(table: pd.DataFrame) -> dict[str, str]:
    names = class_colours(table["label"])
    return {name: MARKERS[index % len(MARKERS)] for index, name in enumerate(names)}


def _class_legend(figure: Figure, table: pd.DataFrame, shapes: bool = True) -> None:
    legend(figure, class_colours(table["label"]), _shapes(table) if shapes else None)


def _maps(panels: list[Axes], tsne: pd.DataFrame) -> None:
    colours, shapes = class_colours(tsne["label"]), _shapes(tsne)
    for axes, method in zip(panels, in_order(tsne["method"]), strict=True):
        points = tsne[tsne["method"] == method]
        size = float(np.clip(80 / np.sqrt(len(points)), 2.5, 6))
        for name in points["label"].value_counts().index:  # small classes go on top
            x, y = points.loc[points["label"] == name, ["x", "y"]].to_numpy().T
            axes.plot(x, y, shapes[name], color=colours[name], markersize=size, markeredgewidth=0)
        axes.set(title=_title(method), xticks=[], yticks=[], xlabel="t-SNE 1", ylabel="t-SNE 2")


def _heatmap(axes: Axes, cells: pd.DataFrame) -> None:
    values = cells.pivot(index="row", columns="column", values="z_score").to_numpy()
    n_rows, n_columns = values.shape
    axes.imshow(values, cmap=DIVERGING, vmin=-3, vmax=3, aspect="auto", interpolation="nearest")
    labels = cells[cells["row"] == 0].sort_values("column")["label"]
    strip = to_rgba_array(labels.map(class_colours(labels)).tolist())[None]
    top, gap = -0.5 - n_rows * max(0.06, 1 / (n_rows + 2)), 0.015 * n_rows
    extent = (-0.5, n_columns - 0.5, -0.5 - gap, top - gap)
    axes.imshow(strip, extent=extent, aspect="auto", interpolation="nearest")
    axes.set(ylim=(n_rows - 0.5, top - gap), xticks=[], yticks=[], frame_on=False)
    axes.set(
        title=_title(cells["method"].iloc[0]), xlabel=f"{n_columns} samples, {n_rows} pathways"
    )


def _colour_bar(figure: Figure | SubFigure, panels: list[Axes]) -> None:
    shrink = min(1.0, 2.0 * figure.dpi / figure.bbox.height)
    figure.colorbar(panels[0].images[0], ax=panels, label="z-score", shrink=shrink, pad=0.02)
