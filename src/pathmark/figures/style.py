"""One colour-blind-safe style, and the pieces that figures share."""

import math
import textwrap
from collections.abc import Iterable, Mapping
from itertools import cycle
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.rcsetup import cycler
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from pathmark.figures.names import in_order, title
from pathmark.files import PathLike, atomic

# Okabe and Ito's palette, then four of Paul Tol's muted colours.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PINK, SKY, INDIGO, OLIVE = "#CC79A7", "#56B4E9", "#332288", "#999933"
WINE, TEAL, INK, GREY, PALE = "#882255", "#44AA99", "#222222", "#808080", "#DDDDDD"
PALETTE = (BLUE, ORANGE, GREEN, RED, PINK, SKY, INDIGO, OLIVE, WINE, TEAL)
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "<", ">", "p", "h")
SEQUENTIAL, DIVERGING = "Blues", "RdBu_r"

_METHODS = ("dioptra", "digs", "mean", "pca", "gsva", "pathifier", "ssgsea", "zscore", "genes")
_SELECTORS = ("imopso", "mopso", "mopso_ppi", "t_test", "cbfs", "cfs", "sfs", "fixed_penalty")
_SERIES_COLOURS = (RED, ORANGE, SKY, BLUE, GREEN, PINK, INDIGO, OLIVE, GREY)
_SERIES = {key: index for keys in (_METHODS, _SELECTORS) for index, key in enumerate(keys)}

_STYLE: dict[Any, Any] = {
    # Names such as "$5 panel $" are text, never a formula.
    "text.parse_math": False,
    "font.size": 9,
    "axes.titlesize": 10,
    "figure.titlesize": 11,
    "figure.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": cycler(color=PALETTE),
    # A fixed place spares the search for one, on every axis and every pass.
    "axes.titley": 1.0,
    "grid.color": PALE,
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "figure.dpi": 150,
    "pdf.fonttype": 42,
}
_NO_DATES = {".png": {"Software": None}, ".pdf": {"CreationDate": None}}


def colour(key: str) -> str:
    """The fixed colour of a method or selector."""
    return _SERIES_COLOURS[_SERIES[key]] if key in _SERIES else INK


def marker(key: str) -> str:
    """The fixed shape of a method or selector, so that colour is not the only cue."""
    return MARKERS[_SERIES.get(key, -1)]


def class_colours(labels: Iterable[str]) -> dict[str, str]:
    """A colour for each class, by sorted name, so that all figures of a task agree."""
    return dict(zip(sorted(set(labels)), cycle(PALETTE)))


def wrap(name: object, width: int = 32, lines: int = 2) -> str:
    """Break a long name into lines. If it must be cut, its end stays: ids are written there."""
    text = " ".join(str(name).split())
    # Names in the style of MSigDB have underscores for spaces.
    spaced = text.replace("_", " ") if len(text) > width else text
    parts = textwrap.wrap(spaced, width)
    if len(parts) > lines:
        rest = " ".join(parts[lines - 1 :])
        tail = width // 2 - 1
        parts[lines - 1 :] = [f"{rest[: width - tail - 1]}…{rest[-tail:]}"]
    return "\n".join(parts)


def task_title(dataset: str, task: str, width: int = 36) -> str:
    return wrap(f"{dataset}: {task}", width)


def jitter(count: int, reach: float) -> np.ndarray:
    """Offsets within `reach` of zero that keep dots apart, the same every time."""
    return np.random.default_rng(0).uniform(-reach, reach, count)


def canvas(width: float, height: float) -> Figure:
    """A blank figure in the house style, in inches. Every figure starts here or in `grid`."""
    matplotlib.rcdefaults()
    matplotlib.rcParams.update(_STYLE)
    return Figure(figsize=(width, height), layout="constrained")


def grid(
    count: int, columns: int = 3, size: tuple[float, float] = (3.6, 3.0), **options: Any
) -> tuple[Figure, list[Axes]]:
    """`count` panels of `size` inches each, row by row. Options go to `add_subplot`."""
    columns = max(1, min(columns, count))
    rows = math.ceil(count / columns)
    figure = canvas(max(columns * size[0], 5.0), rows * size[1] + 0.4)
    cells = figure.add_gridspec(rows, columns)
    return figure, [figure.add_subplot(cells[index], **options) for index in range(count)]


def empty_panel(axes: Axes, reason: str) -> None:
    """Say why a panel has nothing to show."""
    axes.set_axis_off()
    text = textwrap.fill(reason, 44)
    axes.text(0.5, 0.5, text, ha="center", va="center", color=GREY, transform=axes.transAxes)


def empty_figure(reason: str) -> Figure:
    figure, (axes,) = grid(1, size=(5.0, 1.0))
    empty_panel(axes, reason)
    return figure


def legend(
    figure: Figure, colours: Mapping[str, str], markers: Mapping[str, str] | None = None
) -> None:
    """One key for the whole figure, below it: label to colour, and optionally to shape."""
    shapes = markers or {}
    handles = [
        Line2D([], [], color=shade, marker=shapes.get(label, "o"), linestyle="none")
        for label, shade in colours.items()
    ]
    labels = [wrap(label, 30) for label in colours]
    longest = max(len(line) for label in labels for line in label.split("\n"))
    columns = max(1, int(figure.get_figwidth() / (0.6 + 0.075 * longest)))
    figure.legend(handles, labels, loc="outside lower center", ncols=columns, handletextpad=0.1)


def series_legend(figure: Figure, keys: Iterable[str]) -> None:
    """The key to the colours and shapes of methods or selectors."""
    named = {title(key): key for key in in_order(keys)}
    colours = {name: colour(key) for name, key in named.items()}
    legend(figure, colours, {name: marker(key) for name, key in named.items()})


def log_scale(axis: Axis) -> None:
    """Make `axes.xaxis` or `axes.yaxis` logarithmic, after plotting, with plain-number labels."""
    axis.axes.set(**{f"{axis.axis_name}scale": "log"})  # type: ignore[attr-defined]
    low, high = sorted(axis.get_view_interval())
    steps = (1.0,) if high > 300 * low else (1.0, 2.0, 5.0) if high > 5 * low else range(1, 10)
    axis.set_major_locator(LogLocator(subs=tuple(steps)))
    axis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axis.set_minor_formatter(NullFormatter())


def save(figure: Figure, *paths: PathLike) -> None:
    """Write PNG or PDF files whose bytes depend on the figure alone."""
    for path in paths:
        with atomic(path) as partial:
            figure.savefig(partial, metadata=_NO_DATES[Path(path).suffix])
        # The layout is most of the cost, and the first pass has settled it.
        figure.set_layout_engine(None)
