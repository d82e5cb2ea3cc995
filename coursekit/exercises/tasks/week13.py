"""Week 13 on your own: trees that fill in a photograph's lost pixels from their positions."""

from typing import Any

import numpy as np

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models import metrics, tree, windows
from coursekit.models.types import Array

MOST_RMSE = 21


def _photo() -> tuple[Array, Array]:
    gray = windows.resize(datasets.load("photo").mean(axis=2), (120, 180))
    return gray, np.random.default_rng(0).random(gray.shape) < 0.15


def load() -> tuple[Array, Array, Array]:
    """The row and column of each pixel that is left, its gray, and those of every pixel."""
    gray, kept = _photo()
    return np.argwhere(kept).astype(float), gray[kept], np.argwhere(gray >= 0).astype(float)


def _one_tree_error(gray: Array, kept: Array) -> float:
    deep = tree.grow(np.argwhere(kept), gray[kept], criterion="variance")
    return metrics.rmse(tree.predict(deep, np.argwhere(~kept)), gray[~kept])


def _assess(result: Any) -> str:
    gray, kept = _photo()
    values = results.array(result, "the picture")
    flat = values.ravel() if values.shape == gray.shape else values
    picture = results.predictions(flat, gray.size, "pixels").reshape(gray.shape)
    on_kept, on_lost = (metrics.rmse(picture[where], gray[where]) for where in (kept, ~kept))
    one_tree = _one_tree_error(gray, kept)
    found = f"On the lost pixels your RMSE is {on_lost:.1f}"
    if on_lost <= MOST_RMSE:
        return (
            f"{found}, where one full-grown tree has {one_tree:.1f}. Do you see streaks along the "
            "rows and columns? Add row + column and row − column as features, so that the trees "
            "can cut on a slant, and look again."
        )
    if on_lost > gray.std():
        advice = (
            "One flat gray would do better. Keep the grays from 0 to 255, and the pixels in the "
            "order of `every_pixel`."
        )
    elif on_kept < 0.6 * on_lost and on_lost < 1.15 * one_tree:
        advice = (
            "That gap is variance. A single deep tree gives each lost pixel the gray of one "
            "neighbor. Could several trees, which picked different neighbors, do better?"
        )
    else:
        advice = (
            "The model is too coarse for a picture. A tree of depth d paints at most 2ᵈ flat "
            "rectangles, and linear regression paints one smooth slope. Grow deeper trees, even if "
            "you are boosting them."
        )
    raise NotYet(f"{found}, and on those that you were given {on_kept:.1f}. {advice}")


TASKS = (
    Task(
        "lost_pixels",
        "week13_trees_and_ensembles",
        _assess,
        hints=(
            'A gray is an amount, so this is regression, with the criterion `"variance"`. Hold '
            "back a fifth of the pixels that you have, to compare models on.",
            "Neither the row nor the column says much alone, so the model is nearly all "
            "interaction. The depths of 3 and 5 that boosted the diamonds are too small here.",
            '`ensemble.grow_forest(X, y, 15, "variance")` grows deep trees, and '
            "`ensemble.predict_forest` averages them. Boosting works too, at a depth of 8 or so.",
        ),
    ),
)
