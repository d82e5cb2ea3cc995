"""K-means, one move at a time."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
from numpy.typing import ArrayLike

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs.plane import FEATURES, two_features
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import kmeans
from coursekit.models.types import Array
from coursekit.plots.parts import dots, frame_points, links, log_axis, number
from coursekit.plots.style import FAINT, GRAY, INK, RED, styled
from coursekit.plots.week08 import cluster_dots, crosses

_STEPS = 24


def _history(X: Array, K: int, seed: int, code: Code) -> tuple[Array, Array, Array]:
    """The start's centroids and each step's; then each step's clusters and distortion."""
    path, clusters = [kmeans.random_start(X, K, np.random.default_rng(seed))], []
    J: list[float] = []
    for _ in range(_STEPS // 2):
        nearest = code.assign_clusters(X, path[-1])
        path += [path[-1], code.move_centroids(X, nearest, K)]
        clusters += [nearest, nearest]
        J += [code.cluster_distortion(X, nearest, centroids) for centroids in path[-2:]]
    return np.array(path), np.array(clusters), np.array(J)


@styled
def kmeans_steps(
    X: ArrayLike,
    assign_clusters: Function | None = None,
    move_centroids: Function | None = None,
    cluster_distortion: Function | None = None,
    labels: Sequence[str] = FEATURES,
) -> Lab:
    """Step 0 is the start. After it, odd steps assign and even steps move."""
    points = two_features(X)
    lab = Lab(
        "Examples tied to their centroids, and the distortion after each step of K-means.",
        panels=(5, 3.4),
        code=lab_code(
            assign_clusters=assign_clusters,
            move_centroids=move_centroids,
            cluster_distortion=cluster_distortion,
        ),
    )
    plane, costs = lab.axes
    frame_points(plane, points, labels)
    plane.set_aspect("equal")
    spread = points.var(axis=0).sum()
    floor, ceiling = spread / 40, spread * 5
    log_axis(costs.yaxis)
    costs.set(xlim=(0, _STEPS + 1), ylim=(floor, ceiling), xlabel="step")
    costs.set_ylabel("distortion J (log scale)")

    history = lru_cache(maxsize=32)(partial(_history, points))
    most = min(8, len(points))

    @lab.draws(
        K=Slider("K", range(1, most + 1), start=min(5, most)),
        step=Slider("step", range(_STEPS + 1), start=1, plays=True),
        seed=Slider("seed", range(20)),
    )
    def draw(K: int, step: int, seed: int, code: Code) -> Reading:
        path, clusters, J = history(K, seed, code)
        crosses(plane, path[step])
        if step == 0:
            dots(plane, points[:, 0], points[:, 1], GRAY)
            return Reading("The start: each centroid sits on an example picked at random.")
        own = clusters[step - 1]
        links(plane, points, path[step][own], color=FAINT, linewidth=0.5)
        cluster_dots(plane, points, own)
        links(
            plane, *(p.reshape(-1, 2) for p in (path[:step], path[1 : step + 1])), color=INK, lw=1
        )
        shown = np.clip(J[:step], floor, ceiling)
        costs.plot(np.arange(1, step + 1), shown, ".-", color=GRAY, linewidth=1.2)
        dots(costs, step, shown[-1], RED, markersize=8)
        measured = f"J = {number(J[step - 1])}."
        return Reading(
            f"{_describe(step, clusters, K)} {measured}",
            measured=measured,
            costs=J[:step],
            centroids=path[step],
        )

    return lab


def _describe(step: int, clusters: Array, K: int) -> str:
    if step == 1:
        return "Assign: every example joins its nearest centroid."
    own = clusters[step - 1]
    changed = np.count_nonzero(own != clusters[step - 3]) if step > 2 else len(own)
    if not changed:
        return "Converged: no example changes cluster, so no centroid has a reason to move."
    unfinished = " This run has not converged yet." if step == _STEPS else ""
    if step % 2:
        return f"Assign: {changed} of the {len(own)} examples changed cluster."
    if len(np.unique(own)) < K:
        return f"Move: a centroid was left with no examples, and starts again on one.{unfinished}"
    return f"Move: each centroid goes to the mean of its cluster.{unfinished}"
