"""Class intervals on the activity axis."""

import numpy as np
from numpy.typing import ArrayLike

from pathmark.arrays import Floats, Ints


def distance_outside(activity: Floats, lower: Floats, upper: Floats) -> Floats:
    """How far each activity lies from an interval; 0 inside it."""
    return np.maximum(np.maximum(lower - activity, activity - upper), 0)


def nearest_class(activity: ArrayLike, lower: ArrayLike, upper: ArrayLike) -> Ints:
    """The index of the interval that holds each activity, or else lies nearest to it."""
    points = np.asarray(activity, dtype=float)[..., None]
    return distance_outside(points, np.asarray(lower), np.asarray(upper)).argmin(axis=-1)


def intervals_between(
    thresholds: Floats, order: Ints, activity: Floats, epsilon: float
) -> tuple[Floats, Floats]:
    """Each class's lower and upper end, given the middles of the gaps between neighbours.

    `order` lists the classes from left to right. The outer two reach the extreme activities.
    """
    offsets = 2 * epsilon * np.arange(len(thresholds))
    # Solvers keep the spacing only to within their tolerance.
    thresholds = np.maximum.accumulate(thresholds - offsets) + offsets
    first = min(activity.min(), thresholds[0] - 1.5 * epsilon)
    last = max(activity.max(), thresholds[-1] + 1.5 * epsilon)
    position = np.argsort(order)
    lower = np.append(first, thresholds + epsilon / 2)
    upper = np.append(thresholds - epsilon / 2, last)
    return lower[position], upper[position]
