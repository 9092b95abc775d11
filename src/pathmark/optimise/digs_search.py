"""A seeded search for the sparse weights that misallocate the fewest samples."""

import numpy as np

from pathmark.arrays import Floats, Ints
from pathmark.optimise.digs_count import fewest_outside
from pathmark.optimise.digs_newton import Models, SmoothCount
from pathmark.optimise.orders import neighbouring_orders, principal_order
from pathmark.optimise.problem import Problem
from pathmark.optimise.solution import Axis

CELLS = 4000  # models x samples in a generation
MAX_POPULATION = 32
GENERATIONS = 4
OPENING = [(0.0, 1.0)] * 4
SCHEDULE = [
    (0.0, 1.0),
    (0.2, 0.5),
    (0.4, 0.2),
    (0.5, 0.1),
    (0.6, 0.05),
    (0.7, 0.03),
    (0.8, 0.02),
    (0.9, 0.01),
    (1, 0.01),
    (1, 0.003),
]
SHRINK = 0.5
NOISY = 4
COUNT_EVERY = 2


def search(problem: Problem, max_genes: int, epsilon: float) -> Axis:
    """The best axis found. Every gene must vary."""
    return _Search(problem, max_genes, epsilon).run()


class _Search:
    def __init__(self, problem: Problem, max_genes: int, epsilon: float) -> None:
        self.problem = problem
        self.epsilon = epsilon
        self.size = min(max_genes, problem.values.shape[1])
        self.spread = problem.values.std(axis=0)
        scores = (problem.values - problem.values.mean(axis=0)) / self.spread
        self.scores = Problem(scores, problem.classes)
        self.smooth = SmoothCount(self.scores, epsilon / 2 / self.spread)
        self.random = np.random.default_rng(0)
        self.fewest = len(scores) + 1
        self.best: Axis

    def run(self) -> Axis:
        n_samples = len(self.problem.values)
        population = int(np.clip(CELLS // n_samples, 2, MAX_POPULATION))
        models = self._first_models(population)
        for power, ridge in OPENING:
            models = self.smooth.step(models, power, ridge, np.float32(1))
        counts = self._count(models)
        for generation in range(GENERATIONS):
            ranked = np.argsort(counts, kind="stable")
            parents = ranked[: population if generation == 0 else max(1, population // 2)]
            models = models[np.resize(parents, population)]
            if generation:
                models.parameters[:] *= SHRINK / np.maximum(
                    1, np.linalg.norm(models.weights, axis=1, keepdims=True) / 6
                )
            emphasis = self.random.standard_exponential((population, n_samples), np.float32)
            counts = np.full(population, n_samples)
            for index, (power, ridge) in enumerate(SCHEDULE):
                if self.fewest == 0:
                    return self.best
                models = self.smooth.step(
                    models,
                    power,
                    ridge,
                    emphasis if index < NOISY and generation else np.float32(1),
                )
                if index >= NOISY and (len(SCHEDULE) - 1 - index) % COUNT_EVERY == 0:
                    counts = np.minimum(counts, self._count(models))
        return self.best

    def _first_models(self, population: int) -> Models:
        """Plausible orders, each with genes that rise or fall along it and no weight yet."""
        orders = neighbouring_orders(principal_order(self.scores))
        orders = np.unique(
            np.where(orders[:, :1] < orders[:, -1:], orders, orders[:, ::-1]), axis=0
        )
        orders = np.resize(orders, (max(population, len(orders)), orders.shape[1]))
        sizes = self.scores.class_sizes
        trend = np.abs(np.argsort(orders) * sizes @ self.scores.class_means())
        genes = np.argsort(-trend * self.random.uniform(0.3, 1, trend.shape))[:, : self.size]
        below = sizes[orders].cumsum(axis=1)[:, :-1]
        thresholds = np.log(below / (sizes.sum() - below))
        return Models(genes, np.hstack([np.zeros(genes.shape), thresholds]), orders)

    def _count(self, models: Models) -> Ints:
        """Each model's true count. The best so far is remembered."""
        weights = np.zeros((len(models.genes), len(self.spread)))
        np.put_along_axis(weights, models.genes, models.weights / self.spread[models.genes], axis=1)
        weights[~weights.any(axis=1), 0] = 1
        weights /= np.abs(weights).sum(axis=1, keepdims=True)
        return self._record(weights, models.orders)

    def _record(self, weights: Floats, orders: Ints) -> Ints:
        activity = weights @ self.problem.values.T
        counts, thresholds = fewest_outside(activity, self.problem.classes, orders, self.epsilon)
        if counts.min() < self.fewest:
            row = counts.argmin()
            self.fewest, self.best = counts[row], Axis(weights[row], orders[row], thresholds[row])
        return counts
