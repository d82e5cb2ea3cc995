"""Week 13 on your own: trees that fill in a photograph's lost pixels from their positions."""

from typing import Any

import numpy as np

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models import metrics, tree, windows
from coursekit.models.types import Array

MOST_RMSE = 17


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
        return f"{found}, where one deep tree on the row and the column has {one_tree:.1f}."
    if on_lost > gray.std():
        advice = (
            "One flat gray would do better. Keep the grays from 0 to 255, and the pixels in the "
            "order of `every_pixel`."
        )
    elif on_lost < 0.85 * one_tree:
        advice = (
            "That is close. Trees on the row and the column cut only horizontally and vertically. "
            "If yours do, add features that are constant along a diagonal. If you have those "
            "already, try more trees."
        )
    elif on_kept < 0.6 * on_lost and on_lost < 1.15 * one_tree:
        advice = "That gap suggests high variance. If this is one deep tree, average many."
    else:
        advice = (
            "Both are high, which suggests high bias. A tree of depth d draws at most 2ᵈ flat "
            "rectangles. Grow deeper trees, even if you are boosting them."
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
            '`ensemble.grow_forest(X, y, 25, "variance")` grows deep trees, and '
            "`ensemble.predict_forest` averages them. Boosting works too, at a depth of 8 or so.",
            "A threshold on row + column is a diagonal cut, and so is one on row − column. Add "
            "both as features, to `kept_pixels` and to `every_pixel`.",
        ),
    ),
)
