"""A diagnosis's curves, each with its description."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from coursekit.diagnosis.preparing.examples import Goal
from coursekit.diagnosis.reporting.lettering import Lettering
from coursekit.diagnosis.reporting.outcome import Outcome
from coursekit.diagnosis.training.study import LAMBDAS
from coursekit.models import metrics
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, literal, log_axis, number, padded
from coursekit.plots.style import BLUE, COLORS, GRAY, GREEN, INK, RED, new_figure, styled

_CLASSES_DRAWN = 6


def both_curves(ax: Axes, x: Array, train: Array, val: Array) -> None:
    ax.plot(x, train, "--", color=BLUE, marker=".", label="training")
    ax.plot(x, val, color=RED, marker=".", label="validation")


def cost_axis(ax: Axes, outcome: Outcome) -> None:
    """Up to a model that ignores the features, or less if that would flatten the good models."""
    search = outcome.search
    featureless = 1.25 * max(search.train_cost.max(), search.val_cost[0, -1])
    top = np.clip(5 * search.val_cost.min(axis=1).max(), featureless / 50, featureless)
    loss = "log loss" if outcome.examples.classes else "half the squared error"
    ax.set(ylim=(0, top), ylabel=f"cost J ({loss})")
    ax.yaxis.set_major_formatter(lambda value, _: number(value) if top < 1e9 else f"{value:.3g}")


def lambda_axis(ax: Axes) -> None:
    log_axis(ax.xaxis)
    ax.set(xlabel="λ", xlim=(LAMBDAS[0] / 2, LAMBDAS[-1] * 2), xticks=[0.01, 1, 100, 10_000])


def actual_against_predicted(ax: Axes, y: Array, name: str) -> None:
    span, name = padded(y), literal(name)
    ax.plot(span, span, color=GRAY, linewidth=1)
    ax.set(xlim=span, ylim=span, xlabel=f"actual {name}", ylabel=f"predicted {name}")
    for axis in (ax.xaxis, ax.yaxis):
        axis.get_major_locator().set_params(nbins=5)  # type: ignore[call-arg]


@styled
def validation_curves(outcome: Outcome) -> tuple[Figure, str]:
    search = outcome.search
    figure, (by_degree, by_lambda) = new_figure(2, 3.3)
    row, rung = search.degrees.index(search.degree), LAMBDAS.index(search.lam)
    at_best = np.arange(len(search.degrees)), search.val_cost.argmin(axis=1)
    degrees = np.array(search.degrees)
    both_curves(by_degree, degrees, search.train_cost[at_best], search.val_cost[at_best])
    by_degree.set(xlabel="degree (each at its best λ)", xticks=search.degrees)
    both_curves(by_lambda, np.array(LAMBDAS), search.train_cost[row], search.val_cost[row])
    lambda_axis(by_lambda)
    by_lambda.set_xlabel(f"λ (at degree {search.degree})")
    for ax, x in ((by_degree, search.degree), (by_lambda, search.lam)):
        dots(ax, x, search.val_cost[row, rung], GREEN, "*", markersize=15, label="chosen")
        cost_axis(ax, outcome)
    by_degree.set_ylim(0, 1.5 * np.max([search.val_cost[at_best], search.train_cost[at_best]]))
    key(figure)
    return figure, (
        "The course's model: its cost against the degree and against λ. The star is the choice, "
        f"degree {search.degree} with λ = {search.lam:,g}. A higher degree is taken only if it "
        "wins by more than luck. In a near tie, the larger λ wins."
    )


@styled
def learning_curve(outcome: Outcome) -> tuple[Figure, str]:
    curve, task = outcome.curve, outcome.examples.task
    figure, (learning, errors) = new_figure(2, 3.5)
    both_curves(learning, curve.sizes, 1 - curve.train, 1 - curve.val)
    floor = 1 - outcome.baseline
    learning.axhline(floor, color=GREEN, linewidth=1.2, label="baseline")
    log_axis(learning.xaxis)
    ticks = (1, 3) if curve.sizes[-1] > 100 else (1, 2, 5)
    learning.xaxis.set_major_locator(LogLocator(subs=ticks))
    highest = max(min(1 - curve.val.min(), 1.5), 1 - curve.val[-1], 1 - curve.train.min(), floor)
    learning.set(xlabel="training rows m", ylabel=f"error (1 − {outcome.metric.spelled})")
    learning.set_ylim(padded(np.array([0, max(highest, 0.01)])))
    learning.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)
    lettering = Lettering()
    beside = (_residuals if task is Goal.REGRESSION else _tradeoff)(errors, outcome, lettering)
    return figure, f"Left: the learning curve of the course's model. Right: {beside}{lettering.key}"


def _residuals(ax: Axes, outcome: Outcome, lettering: Lettering) -> str:
    examples = outcome.examples
    y, h = examples.y[examples.held], outcome.chosen.h
    actual_against_predicted(ax, np.append(y, h), *lettering([examples.target.name], 24))
    dots(ax, y, h, BLUE, markersize=4 if len(y) < 1000 else 2, alpha=0.6)
    return "your model's predictions for validation rows. Perfect ones would lie on the diagonal."


def _tradeoff(ax: Axes, outcome: Outcome, lettering: Lettering) -> str:
    examples, h = outcome.examples, outcome.chosen.h
    y, labels = examples.y[examples.held], examples.target.labels
    drawn = [1] if h.ndim == 1 else np.argsort(-np.bincount(y), kind="stable")[:_CLASSES_DRAWN]
    drawn, lines = [k for k in drawn if np.any(y == k)], []
    for k, color in zip(drawn, COLORS, strict=False):
        _, P, R, f1 = metrics.precision_recall_curve(h if h.ndim == 1 else h[:, k], y == k)
        lines += ax.plot(np.append(R, 0), np.append(P, P[-1]), color=color, linewidth=1.6)
        dots(ax, R[f1.argmax()], P[f1.argmax()], INK, "*", markersize=11)
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.05), xlabel="recall", ylabel="precision")
    if h.ndim == 1:
        (target,), shown = lettering([examples.target.name], 20), lettering(labels, 20)
        names = [literal(f"{target}: {shown[1]}")]
    else:
        names = list(map(literal, lettering([labels[k] for k in drawn], 12)))
    ax.legend(lines, names, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)
    which = f", for the {len(drawn)} largest classes" if len(labels) > _CLASSES_DRAWN else ""
    return f"your model's precision and recall on validation rows{which}. A star marks the best F₁."
