"""What a run found, in plain words. Each function yields the sentences on one question."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from pathmark.figures.names import FALSE_DISCOVERY_RATE, in_order
from pathmark.report.words import counted, listing, name, p_value, percent

Tables = Mapping[str, pd.DataFrame]
Sentences = Iterator[str]

CONTROL = "genes"
ALPHA = 0.05
N_PATHWAYS, N_GENES = 5, 4
PATHWAY_QUESTION = "Which pathways matter?"


@dataclass(frozen=True)
class Section:
    heading: str
    answers: dict[str, str]
    """Each question, and the paragraph that answers it."""
    top_pathways: list[dict[str, Any]]
    pathway_question: str = PATHWAY_QUESTION


def find(tables: Tables, tasks: Mapping[str, list[str]]) -> list[Section]:
    """A section for each task of each dataset, and one for its survival."""
    sections = []
    for dataset, names in tasks.items():
        for task in names:
            own = _cut(tables, dataset=dataset, task=task)
            answers = _answer(_TASK_QUESTIONS, own)
            sections.append(Section(f"{dataset}: {task}", answers, _top_pathways(own)))
        answers = _answer(_SURVIVAL_QUESTIONS, _cut(tables, dataset=dataset))
        sections.append(Section(f"{dataset}: survival", answers, []))
    return [section for section in sections if section.answers]


def _cut(tables: Tables, **keys: str) -> Tables:
    """The tables that have rows with these keys, cut to those rows."""
    cut = {
        key: table[(table[list(keys)] == list(keys.values())).all(axis="columns")]
        for key, table in tables.items()
        if set(keys) <= set(table.columns)
    }
    return {key: table for key, table in cut.items() if len(table)}


def _answer(questions: Mapping[str, tuple[str, Callable]], tables: Tables) -> dict[str, str]:
    answers = {
        question: " ".join(sentences(tables))
        for question, (needed, sentences) in questions.items()
        if needed in tables
    }
    return {question: answer for question, answer in answers.items() if answer}


def _headline(tables: Tables) -> pd.Series:
    """The row to quote. It is fixed beforehand, since the best of many would flatter."""
    scores = tables["classification"]
    scores = scores[scores["method"] == in_order(scores["method"])[0]]
    return scores[scores["classifier"] == in_order(scores["classifier"])[0]].iloc[0]


def _accuracy(tables: Tables) -> Sentences:
    row, classes = _headline(tables), tables["cohorts"].set_index("class")["n_samples"]
    commonest = classes.max() / classes.sum()
    yield ("Yes." if row["accuracy_low"] > commonest else "Not clearly better than by guessing.")
    yield (
        f"Using {name(row['method'])}, {name(row['classifier'])} named the right one of "
        f"{len(classes)} classes for {percent(row['accuracy'])} of {classes.sum():,} held-out "
        f"samples (95% interval {percent(row['accuracy_low'])} to {percent(row['accuracy_high'])})."
        f" Always naming the commonest class, {classes.idxmax()}, would get {percent(commonest)}."
    )
    own = _cut(tables, method=row["method"])["classification"].set_index("classifier")["accuracy"]
    if others := in_order(own.index)[1:]:
        yield f"Accuracy was {listing(f'{percent(own[key])} with {name(key)}' for key in others)}."
    recall = _cut(tables, method=row["method"], classifier=row["classifier"])["class_recall"]
    hardest = recall.loc[recall["recall"].idxmin()]
    if hardest["recall"] < 1:
        yield (
            f"The hardest class was {hardest['class']}: {name(row['classifier'])} recognised "
            f"{percent(hardest['recall'])} of its {counted(hardest['n_samples'], 'sample')}."
        )


def _comparison(tables: Tables) -> Sentences:
    row = _headline(tables)
    method, classifier = row["method"], row["classifier"]
    own = _cut(tables, classifier=classifier)
    accuracy = own["classification"].set_index("method")["accuracy"]
    rivals = accuracy.drop([method, CONTROL], errors="ignore")
    if len(accuracy) < 2:
        return
    tests = _cut(own, method=method)["method_comparison"].set_index("baseline")["p_value"]
    if len(rivals):
        rival, ahead = rivals.idxmax(), int((rivals > row["accuracy"]).sum())
        standing = "tied for first" if rivals.max() == row["accuracy"] else "came first"
        yield (
            f"With {name(classifier)}, {name(method)} "
            f"{f'did not lead: it ranked {ahead + 1}' if ahead else standing} of "
            f"{len(rivals) + 1} pathway methods, at {percent(row['accuracy'])}. The best of the "
            f"others was {name(rival)}, at {percent(rivals.max())}{_verdict(tests[rival])}."
        )
    if CONTROL in tests.index:
        yield (
            f"The same classifier on all genes, with no pathways, got {percent(accuracy[CONTROL])} "
            f"against {percent(row['accuracy'])}{_verdict(tests[CONTROL])}."
        )
    best = tables["classification"].loc[tables["classification"]["accuracy"].idxmax()]
    if best["accuracy"] > accuracy.max():
        yield (
            f"Over all classifiers the top score was {percent(best['accuracy'])}, by "
            f"{name(best['classifier'])} on {name(best['method'])}; the best of many tends to "
            "flatter."
        )


def _verdict(p: float) -> str:
    return f", a gap that {'is unlikely to' if p < ALPHA else 'could'} be chance ({p_value(p)})"


def _pathways(tables: Tables) -> Sentences:
    tested = tables["pathway_significance"]
    found = int((tested["q_value"] < FALSE_DISCOVERY_RATE).sum())
    claim = (
        "told the classes apart better than random gene sets of the same size, at a false "
        f"discovery rate of {FALSE_DISCOVERY_RATE:.0%}."
    )
    if found:
        yield f"{found:,} of {counted(len(tested), 'pathway')} {claim}"
        if found < min(N_PATHWAYS, len(tested)):
            yield "Only those in bold below pass that test."
    else:
        yield f"None stands out. No pathway of the {len(tested):,} tested {claim}"
        yield "Those below came closest: take them as leads, not as findings."


def _top_pathways(tables: Tables) -> list[dict[str, Any]]:
    if "pathway_significance" not in tables:
        return []
    genes = tables["gene_ranking"].query("weight > 0").sort_values("rank")
    top = tables["pathway_significance"].sort_values("rank").head(N_PATHWAYS)
    return [
        row
        | {
            "genes": genes.loc[genes["pathway"] == row["pathway"], "gene"].head(N_GENES).tolist(),
            "significant": row["q_value"] < FALSE_DISCOVERY_RATE,
        }
        for row in top.to_dict("records")
    ]


def _robustness(tables: Tables) -> Sentences:
    accuracy = tables["robustness"].pivot(index="method", columns="noise", values="accuracy")
    method, clean, noisy = in_order(accuracy.index)[0], accuracy.iloc[:, 0], accuracy.iloc[:, -1]
    if accuracy.shape[1] > 1:
        yield (
            f"With {100 * noisy.name:g}% of the genes shuffled, KNN's accuracy on {name(method)} "
            f"went from {percent(clean[method])} to {percent(noisy[method])}."
        )
        if len(rivals := noisy.drop(method)):
            yield (
                f"The best of the others, {name(rivals.idxmax())}, "
                f"then had {percent(rivals.max())}."
            )


def _model(tables: Tables) -> Sentences:
    bins = tables["calibration"].query("n > 0")
    right, stated = (bins[key] @ bins["n"] / bins["n"].sum() for key in ("accuracy", "confidence"))
    yield (
        f"The saved DIOPTRA model's classifier was right on {percent(right)} of held-out samples, "
        f"with a mean stated confidence of {percent(stated)} (calibration error "
        f"{bins['ece'].iloc[0]:.3f}; 0 is perfect)."
    )
    if "validation" not in tables:
        yield "No outside cohort was tested, and accuracy is often lower on one."
        return
    for row in tables["validation"].dropna(subset="accuracy").itertuples():
        yield (
            f"On the outside cohort {row.cohort} it was right on {percent(row.accuracy)} of "
            f"{counted(row.n_samples, 'sample')}."
        )
        if row.refused:
            yield f"It refused to score {percent(row.refused)} of them, which count as wrong."


def _markers(tables: Tables) -> Sentences:
    scores = tables["marker_selection"].pivot(index="selector", columns="positive", values="auc")
    selector = in_order(scores.index)[0]
    auc = scores.loc[selector].dropna()
    if auc.empty:
        yield f"No markers were found by {name(selector)}."
        return
    yield (
        f"The markers of {name(selector)} told a class from the rest with a held-out AUC of "
        f"{listing(f'{score:.3f} for {positive}' for positive, score in auc.items())} "
        "(0.5 is chance, 1 is perfect)."
    )
    if len(rivals := scores[auc.index].drop(selector).dropna().mean(axis="columns")):
        gap = rivals.max() - auc.mean()
        side = "higher" if gap > 0 else "lower"
        verdict = f"was {abs(gap):.3f} {side}" if round(gap, 3) else "did as well"
        average = " on average" if len(auc) > 1 else ""
        yield f"The best other selector, {name(rivals.idxmax())}, {verdict}{average}."


def _survival(tables: Tables) -> Sentences:
    scored = tables["survival"].dropna(subset="c_index_test").set_index("method")
    c_index = scored["c_index_test"].drop("clinical", errors="ignore")
    if c_index.empty:
        yield "It cannot be judged: no fold had enough events to compare patients."
        return
    method = in_order(c_index.index)[0]
    row = scored.loc[method]
    spread = row["c_index_test_sd"]
    yield (
        f"In {counted(int(row['n_patients']), 'patient')} with "
        f"{counted(int(row['n_events']), 'event')}, a survival forest on {name(method)} had a "
        f"held-out c-index of {c_index[method]:.2f} (0.5 is chance, 1 is perfect"
        f"{'' if pd.isna(spread) else f'; SD over folds {spread:.2f}'})."
    )
    if not c_index[method] - spread > 0.5:
        yield "That is not clearly above chance."
    if len(rivals := c_index.drop(method)):
        yield f"The best other method, {name(rivals.idxmax())}, had {rivals.max():.2f}."
    if "clinical" in scored.index:
        clinical = scored.loc["clinical", "c_index_test"]
        moral = ", so expression alone did no better" if clinical >= c_index.max() else ""
        yield f"A Cox model on the clinical columns had {clinical:.2f}{moral}."


def solver_summary(tables: Tables) -> str:
    """How many solves were proven optimal."""
    if "solver" not in tables or tables["solver"].empty:
        return ""
    proven = (tables["solver"]["status"] == "optimal").groupby(tables["solver"]["method"])
    counts = proven.agg(["sum", "size"])
    parts = [
        f"{counts.loc[method, 'sum']:,} of {counts.loc[method, 'size']:,} for {name(method)}"
        for method in in_order(counts.index)
    ]
    return f"Cross-validation solves proven optimal: {listing(parts)}."


# Each question, the table without which it is not asked, and its answer.
_TASK_QUESTIONS = {
    "Can the classes be told apart?": ("classification", _accuracy),
    PATHWAY_QUESTION: ("pathway_significance", _pathways),
    "Which method did best?": ("classification", _comparison),
    "Does it withstand noise?": ("robustness", _robustness),
    "Will it work on a new sample?": ("calibration", _model),
    "How good are the selected markers?": ("marker_selection", _markers),
}
_SURVIVAL_QUESTIONS = {"Does expression predict survival?": ("survival", _survival)}
