"""K-means, one move at a time."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
from matplotlib.ticker import LogLocator, MultipleLocator
from numpy.typing import ArrayLike

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs.plane import FEATURES, two_features
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import kmeans
from coursekit.models.types import Array
from coursekit.plots.parts import dots, frame_points, links, log_axis, number
from coursekit.plots.style import BLUE, FAINT, GRAY, INK, RED, styled
from coursekit.plots.week08 import cluster_dots, crosses

_STEPS = 16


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
        "Examples joined to their centroids, and the distortion after each step of K-means.",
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
    floor, ceiling = spread / 40, spread * 3
    log_axis(costs.yaxis)
    costs.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    costs.xaxis.set_major_locator(MultipleLocator(2))
    costs.set(xlim=(0, _STEPS + 1), ylim=(floor, ceiling), xlabel="step")
    costs.set_ylabel("distortion J (log scale)")

    history = lru_cache(maxsize=32)(partial(_history, points))
    most = min(8, len(points))

    @lab.draws(
        K=Slider("K", range(1, most + 1), start=min(4, most)),
        step=Slider("step", range(_STEPS + 1), start=2, plays=True),
        seed=Slider("seed", range(20)),
    )
    def draw(K: int, step: int, seed: int, code: Code) -> Reading:
        path, clusters, J = history(K, seed, code)
        crosses(plane, path[step])
        steps, shown = np.arange(1, _STEPS + 1), np.clip(J, floor, ceiling)
        costs.plot(steps, shown, ".-", color=BLUE, alpha=0.3)
        if step == 0:
            dots(plane, points[:, 0], points[:, 1], GRAY)
            return Reading("The start: each centroid sits on an example picked at random.")
        own = clusters[step - 1]
        links(plane, points, path[step][own], color=FAINT, linewidth=0.8)
        cluster_dots(plane, points, own)
        links(
            plane, *(p.reshape(-1, 2) for p in (path[:step], path[1 : step + 1])), color=INK, lw=1
        )
        costs.plot(steps[:step], shown[:step], ".-", color=BLUE)
        dots(costs, step, shown[step - 1], RED, markersize=9)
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
        return "Converged: no example changes cluster, so no centroid moves."
    unfinished = " This run has not converged yet." if step == _STEPS else ""
    if step % 2:
        return f"Assign: {changed} of the {len(own)} examples changed cluster."
    if len(np.unique(own)) < K:
        return f"Move: a centroid was left with no examples, and starts again on one.{unfinished}"
    return f"Move: each centroid goes to the mean of its cluster.{unfinished}"
