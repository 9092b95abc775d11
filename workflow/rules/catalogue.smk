from pathmark.figures.catalogue import Entry

FIGURES = {}


def figure(name, drawing, tables, category, tasks=None, default=True, settings=None):
    """Register a figure. Its caption is workflow/report/NAME.rst; see docs/figures.md."""
    FIGURES[name] = Entry(
        name=name,
        drawing=f"pathmark.figures.{drawing}",
        tables=tables if isinstance(tables, dict) else {table: table for table in tables},
        category=category,
        tasks=None if tasks is None else list(tasks),
        default=bool(default),
        settings=settings or {},
    )


def default_figures():
    return [entry for entry in FIGURES.values() if entry.default]


def figure_code(entry):
    """The digest of one drawing module, worked out only if its figure is wanted."""
    return lambda wildcards: code("scripts/figure.py", entry.module)
