"""Still pictures for anomaly detection and recommenders."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coursekit.models import anomaly, features, logistic
from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import Grid, dots, frame_points, key, literal, number, padded
from coursekit.plots.style import (
    BLUE,
    COLORS,
    FAINT,
    GRAY,
    INK,
    MARKERS,
    ORANGE,
    RED,
    SKY,
    new_figure,
)


def _gaussian(x: Array, mu: float, sigma: float) -> Array:
    return np.exp(anomaly.log_density(x[:, None], np.array([mu]), np.array([sigma**2])))


@still
def low_density(x: Array, epsilon: float, label: str) -> tuple[Figure, str]:
    """A histogram of whole numbers, its Gaussian, and where that is below ε."""
    figure, (ax,) = new_figure(height=3.4)
    mu, sigma = float(x.mean()), float(x.std())
    along = mu + sigma * np.linspace(-4.5, 4.5, 400)
    p = _gaussian(along, mu, sigma)
    edges = np.arange(round(along[0]) - 0.5, along[-1], 3)
    ax.hist(x, list(edges), density=True, color=SKY, alpha=0.6)
    ax.plot(along, p, color=INK)
    ax.axhline(epsilon, color=RED, linestyle="--", linewidth=1.2)
    ax.text(along[3], epsilon + p.max() / 40, f"ε = {number(epsilon)}", color=RED)
    low, high = along[p >= epsilon][[0, -1]]
    for side in ((along[0], low), (high, along[-1])):
        ax.axvspan(*side, color=RED, alpha=0.1, linewidth=0)
        ax.text(sum(side) / 2, p.max(), "p(x) < ε\nflagged", color=RED, ha="center")
    ax.text(along[245], 1.1 * p[245], "p(x)")
    ax.set(xlim=along[[0, -1]], xlabel=literal(label), ylabel="density")
    return figure, "A reading is flagged if the Gaussian's height there is below ε."


@still
def two_densities(
    x: Sequence[float], mu: Sequence[float], sigma: Sequence[float]
) -> tuple[Figure, str]:
    figure, axes = new_figure(2, height=2.9)
    heights = []
    for ax, name, value, mean, spread in zip(axes, ("x₁", "x₂"), x, mu, sigma, strict=True):
        along = mean + spread * np.linspace(-6.5, 6.5, 200)
        (p,) = _gaussian(np.array([value]), mean, spread)
        heights.append(p)
        ax.plot(along, _gaussian(along, mean, spread), color=INK)
        dots(ax, value, p, RED, markersize=9, zorder=3)
        offset = (8, 4) if value > mean else (-72, 22)
        words = f"p({number(value)}) = {number(p, digits=2)}"
        ax.annotate(words, (value, p), offset, textcoords="offset points", color=RED)
        ax.set(title=f"μ = {number(mean)}, σ = {number(spread)}", xlabel=f"feature {name}")
        ax.set_xlim(mean - 6.5 * spread, mean + 6.5 * spread)
    axes[0].set_ylabel("density")
    product = " × ".join(number(p, digits=2) for p in heights)
    return figure, f"This reading's density is {product}, or about {np.prod(heights):.5f}."


@still
def classifier_and_detector(
    X_train: Array, X_val: Array, y_val: Array, new: Array, labels: Sequence[str]
) -> tuple[Figure, str]:
    """What logistic regression and a multivariate Gaussian flag. Neither has seen `new`."""
    scaled, center, scale = features.scale_features(X_val)
    theta = logistic.fit(features.add_ones(scaled), y_val, lam=0.1)
    fitted = anomaly.fit_multivariate(X_train)
    log_epsilon, _ = anomaly.select_epsilon(anomaly.multivariate_log_density(X_val, *fitted), y_val)

    def scores(X: Array) -> tuple[Array, Array]:
        return (
            features.add_ones((X - center) / scale) @ theta,
            log_epsilon - anomaly.multivariate_log_density(X, *fitted),
        )

    figure, axes = new_figure(2, height=3.6)
    caught = [int(np.sum(score > 0)) for score in scores(new)]
    for k, (ax, name) in enumerate(zip(axes, ("Classifier", "Anomaly detector"), strict=True)):
        frame_points(ax, np.vstack([X_val, new]), labels)
        grid = Grid(ax)
        grid.shade(scores(grid.points)[k], RED, alpha=0.12)
        grid.outline(scores(grid.points)[k], linewidth=1.2)
        dots(ax, X_val[y_val == 0, 0], X_val[y_val == 0, 1], BLUE, markersize=3, label="healthy")
        dots(ax, X_val[y_val == 1, 0], X_val[y_val == 1, 1], ORANGE, "^", label="known fault")
        dots(ax, new[:, 0], new[:, 1], INK, "s", label="new fault")
        ax.set_title(name)
    key(figure)
    return figure, (
        f"Each method flags the shaded region. Of the {len(new)} new faults, the classifier "
        f"flags {caught[0]}, and the detector {caught[1]}."
    )


def _matrix(ax: Axes, values: Array, left: float, top: float, marked: Array) -> None:
    for (i, j), value in np.ndenumerate(values):
        ax.bar(left + j, 0.92, 0.92, top + i - 0.46, color="#F8DCC8" if marked[i, j] else "#E8E8E8")
        ax.text(left + j, top + i, f"{value:g}", ha="center", va="center")


@still
def factors(
    X: Array, Theta: Array, names: Sequence[str], film: int, user: int
) -> tuple[Figure, str]:
    """X times Θᵀ for romance and action, with one prediction and its two vectors marked."""
    figure, (ax,) = new_figure(height=3.1)
    row, column = np.indices((len(X), len(Theta)))
    predictions, right = (X @ Theta.T).round(2), 6 + len(Theta)
    _matrix(ax, X, 0, 0, row == film)
    _matrix(ax, Theta.T, 4.7, 1.5, column == user)
    _matrix(ax, predictions, right, 0, (row == film) & (column == user))
    for i, name in enumerate(names):
        ax.text(-0.7, i, literal(name), ha="right", va="center")
    for k, name in enumerate(("romance", "action")):
        ax.text(k, len(X) - 0.4, name, rotation=35, ha="right", va="top", color=GRAY)
        ax.text(4.1, 1.5 + k, name, ha="right", va="center", color=GRAY, size=9)
    for j in range(len(Theta)):
        ax.text(4.7 + j, 0.9, str(j + 1), ha="center", color=GRAY)
        ax.text(right + j, -0.6, str(j + 1), ha="center", color=GRAY)
    for x, title in ((0.5, "films: X"), (6.2, "users: Θᵀ"), (right + 1.5, "predictions: XΘᵀ")):
        ax.text(x, -1.3, title, ha="center", weight="bold")
    for x, sign in ((1.95, "×"), (right - 1.15, "=")):
        ax.text(x, 2, sign, ha="center", va="center", size=16)
    ax.set(xlim=(-3.8, right + len(Theta)), ylim=(len(X) + 0.9, -1.9))
    ax.set_axis_off()
    terms = " + ".join(f"{x:g} × {t:g}" for x, t in zip(X[film], Theta[user], strict=True))
    return figure, (
        f"The prediction for {names[film]} and user {user + 1} is {terms} = "
        f"{predictions[film, user]:g} stars."
    )


def _name_in_a_column(ax: Axes, points: Array, names: Sequence[str], extent: Array) -> None:
    """Names to the right of a tight group of points, each with a line to its own."""
    left, middle = points[:, 0].max() + extent[0] / 8, points[:, 1].mean()
    for rank, i in enumerate(np.argsort(points[:, 1])):
        place = left, middle + (rank - (len(points) - 1) / 2) * extent[1] / 11
        line = {"arrowstyle": "-", "color": FAINT, "relpos": (0, 0.5), "shrinkB": 5}
        ax.annotate(literal(names[i]), points[i], place, va="center", size=9, arrowprops=line)


@still
def embeddings(
    X: Array, names: Sequence[str], predicted: Array, kinds: Sequence[str]
) -> tuple[Figure, str]:
    """Films with two factors, listed in equal groups of each kind, and one user's predictions."""
    figure, (plane, bars) = new_figure((5, 3), height=3.9)
    groups = np.split(np.arange(len(X)), len(kinds))
    for kind, films, color, marker in zip(kinds, groups, COLORS, MARKERS, strict=False):
        dots(plane, X[films, 0], X[films, 1], color, marker, markersize=8, label=literal(kind))
        bars.bar_label(bars.barh(films, predicted[films], color=color), fmt="%.1f", padding=3)
        _name_in_a_column(plane, X[films], [names[i] for i in films], np.ptp(X, axis=0))
    plane.set(xlim=(padded(X[:, 0])[0], padded(X[:, 0], 0.85)[1]), ylim=padded(X[:, 1], 0.12))
    plane.set(xlabel="latent factor 1", ylabel="latent factor 2", title="The films' embeddings")
    bars.set_yticks(range(len(X)), map(literal, names), size=9)
    bars.set(xlim=(0, 6), xticks=range(6), xlabel="stars", title="Predictions for me")
    bars.invert_yaxis()
    key(figure)
    return figure, "The colors were added after training. Films of one kind lie close together."
