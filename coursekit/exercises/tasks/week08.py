"""Week 8 on your own: how many kinds of wine there are, and a map of them."""

from typing import Any

import numpy as np

from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models import features, kmeans, linear, pca
from coursekit.models.types import Array

LEAST_RIGHT = 0.9


def _wines() -> tuple[Any, Array]:
    from sklearn.datasets import load_wine  # slow to import, and every task's check loads this file

    table = load_wine(as_frame=True).frame.sample(frac=1, random_state=0, ignore_index=True)
    return table, table.pop("target").to_numpy()


def load() -> Any:
    """A table with a row for each bottle, and a column for each of 13 measurements."""
    return _wines()[0]


def _majority_count(groups: Array, grapes: Array) -> int:
    """How many bottles are of the commonest grape in their group."""
    return sum(np.bincount(grapes[groups == group]).max() for group in np.unique(groups))


def _judge_groups(groups: Array, raw: Array, scaled: Array, grapes: Array) -> str:
    K, right = groups.max() + 1, _majority_count(groups, grapes)
    left_over = np.mean((scaled - kmeans.move(scaled, groups, K)[groups]) ** 2, axis=0)
    if left_over[raw.std(axis=0).argmax()] < 0.4 * np.median(left_over) and left_over.mean() > 0.65:
        raise NotYet(
            "Your groups differ sharply in proline, and much less in anything else. Compare the "
            "spread of that column with the others'."
        )
    if grapes.max() + 1 != K:
        trouble = (
            "mixes different grapes" if grapes.max() >= K else "lacks some bottles of its grape"
        )
        raise NotYet(
            f"You have {K} groups, and at least one of them {trouble}. Draw the distortion "
            "against K. After which K does it fall only slowly?"
        )
    if right < LEAST_RIGHT * len(grapes):
        raise NotYet(
            f"The number of groups is right, but only {right} of {len(grapes)} bottles are with "
            "their own kind. If you used K-means, check that you standardized the features and "
            "kept the best of several restarts."
        )
    return (
        f"There were {K} grapes, and {right} of the {len(grapes)} bottles are with their own kind."
    )


def _judge_map(places: Array, scaled: Array) -> str:
    if places.shape != (len(scaled), 2):
        raise NotYet(
            f"The groups are right. The map needs two numbers for each bottle, the shape "
            f"({len(scaled)}, 2), and yours has {places.shape}."
        )
    design = features.add_ones(places)  # any turn, shift or stretch of a map is as good
    kept = 1 - np.mean((design @ linear.least_squares(design, scaled) - scaled) ** 2)
    _, S = pca.fit(scaled)
    most = S[:2].sum() / S.sum()
    if kept < 0.97 * most:
        raise NotYet(
            f"The groups are right. Of the standardized measurements, your map explains "
            f"{kept:.0%} of the variance, where two numbers can explain {most:.0%}. If you used "
            "PCA, check that you standardized first, and took the first two columns of U."
        )
    return f"Your map explains {kept:.0%} of the variance, in 2 numbers out of {scaled.shape[1]}."


def _assess(result: Any) -> str:
    handed_in, places = results.parts(result, "wine_groups", "wine_map")
    table, grapes = _wines()
    numbers = results.predictions(handed_in, len(table), "bottles")
    if (numbers != numbers.round()).any():
        raise NotYet("The groups come first, as each bottle's cluster number: a whole number.")
    raw = table.to_numpy()
    scaled, groups = features.scale_features(raw)[0], np.unique(numbers, return_inverse=True)[1]
    on_groups = _judge_groups(groups, raw, scaled, grapes)
    return f"{on_groups} {_judge_map(results.array(places, 'the map'), scaled)}"


TASKS = (
    Task(
        "wine_cellar",
        "week08_clustering_and_pca",
        _assess,
        hints=(
            "Look at `cellar.std()` before anything else. Both methods add up squares across the "
            "columns, so which column would decide the result?",
            "Draw the distortion for K from 1 to 8, or give the table to `labs.elbow`. For the "
            "map, project on the first two principal components.",
            "`find_clusters(X, K)` gives the labels first. With `U, S = "
            "my.principal_components(X)`, the map is `X @ U[:, :2]`. Use the standardized table "
            "for both, since it is centered too.",
        ),
    ),
)
