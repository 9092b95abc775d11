"""The result tables as the page embeds them: described, ordered and bounded in size."""

import json
from collections.abc import Mapping
from typing import Any

import pandas as pd

MAX_ROWS = 5000
# Thousands of points that only a figure can show.
_COORDINATES = {"marker_curves"}

DESCRIPTIONS = {
    "pathway_significance": (
        "Pathways against random gene sets",
        "Held-out accuracy of each pathway alone, what its size would lead one to expect, and the "
        "excess. This ranking picks the top pathways.",
    ),
    "pathway_ranking": (
        "Pathways by accuracy alone",
        "The DIOPTRA paper's ranking. It favours large pathways.",
    ),
    "gene_ranking": (
        "Genes within each pathway",
        "Weight is the absolute weight summed over folds, signed weight its mean with direction, "
        "and selected the share of folds in which it was not zero.",
    ),
    "intervals": ("Class intervals", "Each class's range of activity, fitted on all samples."),
    "size_null": ("Random gene sets", "Each set's accuracy, and the 95% band for its size."),
    "classification": (
        "Accuracy of methods and classifiers",
        "Held-out scores. Accuracy low and high bound its 95% interval.",
    ),
    "method_comparison": (
        "Methods compared in pairs",
        "The gain in accuracy of a method over a baseline on the same folds, with its 95% "
        "interval. The p-values are not corrected for the number of pairs.",
    ),
    "class_recall": ("Recall of each class", "The share of a class's samples that were found."),
    "confusion": ("Confusions", "Held-out samples by true label and prediction."),
    "classification_folds": ("Accuracy in each fold", "The scores behind the means."),
    "robustness": ("Accuracy on noisy data", "Noise is the share of genes that were shuffled."),
    "calibration": ("Calibration", "Held-out calls of the saved model, grouped by confidence."),
    "validation": ("Outside cohorts", "The saved models on cohorts that they never saw."),
    "survival": ("Survival", "C-index of each method in training and on held-out patients."),
    "survival_folds": ("Survival in each fold", "The c-indices behind the means."),
    "shap_importance": ("SHAP importance", "How much each pathway moves the forest's calls."),
    "shap_classes": ("SHAP importance by class", "The same, for each class's probability."),
    "shap_overlap": ("SHAP against the rankings", "How many top pathways they share."),
    "network_nodes": ("Network genes", "Genes of the top pathways, with weight and cluster."),
    "network_edges": ("Network interactions", "Interactions within the top pathways."),
    "marker_selection": ("Marker selectors", "Held-out scores, for one class against the rest."),
    "marker_genes": ("Marker genes", "Each marker, and the share of folds that select it."),
    "marker_pathways": ("Marker pathways", "Each marker, and the share of folds that select it."),
    "marker_enrichment": ("Enrichment", "Over-representation of each set in the filtered genes."),
    "marker_evidence": ("Disease evidence", "Known gene-disease records of the marker genes."),
    "marker_survival": ("Markers and survival", "The log-rank test of each top marker."),
    "marker_fronts": ("Pareto fronts", "The points of each swarm's front on the first fold."),
    "marker_hypervolume": ("Hypervolumes", "The size of each swarm run's front; more is better."),
    "solver": ("Solves", "One row for each pathway and fold, with its status, bound and gap."),
    "cohorts": ("Classes", "Samples and patients in each class."),
    "coverage": ("Gene set coverage", "How many of each set's listed genes were measured."),
    "dropped": ("Dropped", "Every gene, sample and gene set that was left out, and why."),
}


def embed(tables: Mapping[str, pd.DataFrame]) -> list[dict[str, Any]]:
    tables = {name: table for name, table in tables.items() if name not in _COORDINATES}
    known = [name for name in DESCRIPTIONS if name in tables]
    return [_embed(name, tables[name]) for name in known + sorted(set(tables) - set(known))]


def _embed(name: str, table: pd.DataFrame) -> dict[str, Any]:
    heading, description = DESCRIPTIONS.get(name, (name.replace("_", " ").capitalize(), ""))
    shown, which = _foremost(table)
    content = {
        "columns": list(shown.columns),
        "numeric": [pd.api.types.is_numeric_dtype(kind) for kind in shown.dtypes],
        # Not pandas' to_json, which would round a tiny p-value to 0.
        "rows": json.loads(
            json.dumps(shown.astype(object).to_numpy().tolist()), parse_constant=lambda _: None
        ),
    }
    return {
        "name": name,
        "heading": heading,
        "description": description,
        "n_rows": len(table),
        "cut": f"the {MAX_ROWS:,} rows {which}" if len(shown) < len(table) else "",
        "content": content,
    }


def _foremost(table: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """At most MAX_ROWS rows, in their own order, and how they were chosen."""
    if "rank" in table:
        priority, which = table["rank"], "of best rank"
    elif "gap" in table:
        priority, which = -table["gap"], "with the largest gaps"
    else:
        # Taking turns keeps a few dropped samples from being crowded out by many dropped genes.
        groups = [key for key in ("dataset", "task", "kind", "reason") if key in table]
        priority = table.groupby(groups, dropna=False).cumcount() if groups else table.index
        which = "that come first in their groups"
    chosen = pd.Series(priority).sort_values(kind="stable").index[:MAX_ROWS]
    return table.loc[chosen.sort_values()], which
