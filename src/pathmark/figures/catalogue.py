"""A figure's entry in the catalogue. The Snakefile imports this, so it stays light."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

CATEGORIES = ("Pathways", "Classification", "Survival", "Markers", "Solver")


@dataclass(frozen=True)
class Entry:
    name: str
    drawing: str
    """The function that draws it, as `module:function`."""
    tables: Mapping[str, str]
    """Each argument of that function, and its table's name under results/tables."""
    category: str
    tasks: Sequence[tuple[str, str]] | None
    """The (dataset, task) pairs that get a figure each, or None for one figure of them all."""
    default: bool
    settings: Mapping[str, Any]
    """Further arguments of the function."""

    @property
    def module(self) -> str:
        return self.drawing.partition(":")[0]

    @property
    def inputs(self) -> dict[str, str]:
        return {key: f"results/tables/{table}.tsv" for key, table in self.tables.items()}

    @property
    def stem(self) -> str:
        """The path without its suffix, with wildcards if there is a figure for each task."""
        return f"results/figures/{self.name}" + ("" if self.tasks is None else ".{dataset}.{task}")

    @property
    def labels(self) -> dict[str, str]:
        """What `snakemake --report` lists a figure by."""
        return {"figure": self.name, "task": "all" if self.tasks is None else "{dataset}: {task}"}

    @property
    def instances(self) -> list[dict[str, str]]:
        """The wildcards of each figure."""
        if self.tasks is None:
            return [{}]
        return [{"dataset": dataset, "task": task} for dataset, task in self.tasks]

    @property
    def labelled_images(self) -> dict[str, str]:
        labels = [": ".join(keys.values()) for keys in self.instances]
        return dict(zip(labels, self.files(["png"]), strict=True))

    def files(self, suffixes: Sequence[str] = ("png", "pdf")) -> list[str]:
        return [f"{self.stem.format(**keys)}.{end}" for keys in self.instances for end in suffixes]
