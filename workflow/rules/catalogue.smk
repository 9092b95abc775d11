import re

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
    """The main figures, which figures.smk registers, come before those of other analyses."""
    entries = [entry for entry in FIGURES.values() if entry.default]
    return sorted(entries, key=lambda entry: entry.name in OTHER_FIGURES)


def figure_code(entry):
    """The digest of one drawing module, worked out only if its figure is wanted."""
    return lambda wildcards: code("scripts/figure.py", entry.module)


def report_figures():
    return [
        {"name": entry.name, "category": entry.category, "files": entry.labelled_images}
        for entry in default_figures()
    ]


def report_tables():
    """The tables of the default target, with those that the same rules write beside them."""
    files = {*TARGETS}
    for maker in workflow.rules:
        if not files.isdisjoint(outputs := {*map(str, maker.output)}):
            files |= outputs
    return sorted(file for file in files if re.fullmatch(r"results/tables/\w+\.tsv", file))


def report_code():
    return digest(code("scripts/report.py"), checksum(ROOT / "workflow/report"))
