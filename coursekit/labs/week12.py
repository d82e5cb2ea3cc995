"""Softmax, the choice of activation, and transfer learning."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Choice, Lab, Reading, Slider, on_top, progress_bar
from coursekit.live.code import Code
from coursekit.models import metrics, network, softmax, transfer
from coursekit.models.activations import LINEAR, SIGMOID, Activation
from coursekit.models.types import Array
from coursekit.plots.parts import Grid, class_dots, dots, key, log_axis, number, sticks
from coursekit.plots.style import BLUE, COLORS, FAINT, GRAY, ORANGE, RED, styled


@styled
def shares(stable_softmax: Function | None = None, cross_entropy: Function | None = None) -> Lab:
    """Three logits, their probabilities, and the loss when the first class is the true one."""
    lab = Lab(
        "Three logits as bars, the probabilities that softmax makes of them, and the loss as a "
        "curve over the logit of the true class.",
        panels=3,
        height=3.3,
        code=lab_code(stable_softmax=stable_softmax, cross_entropy=cross_entropy),
    )
    scores, chances, losses = lab.axes
    for ax in (scores, chances):
        ax.set_xticks(range(3), ["A (true)", "B", "C"])
        ax.set(xlim=(-0.6, 2.6), xlabel="class")
    scores.set(ylim=(-5.3, 5.3), ylabel="logit z")
    scores.axhline(0, color=FAINT, linewidth=1)
    chances.set(ylim=(0, 1.03), ylabel="probability")
    losses.set(xlim=(-5.3, 5.3), ylim=(-0.4, 11.4), xlabel="logit of A", ylabel="cross-entropy")
    sweep, truth = np.linspace(-5, 5, 21), np.array([[1.0, 0.0, 0.0]])

    @lab.draws(
        a=Slider.linear("logit of A", -5, 5, 0.5, start=2),
        b=Slider.linear("logit of B", -5, 5, 0.5, start=1),
        c=Slider.linear("logit of C", -5, 5, 0.5, start=-1),
        temperature=Slider("temperature", (0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 30), 1),
    )
    def draw(a: float, b: float, c: float, temperature: float, code: Code) -> Reading:
        def loss_at(logit: float) -> float:
            return code.cross_entropy(np.array([[logit, b, c]]) / temperature, truth)

        z = np.array([a, b, c])
        p, loss = code.stable_softmax(z[None] / temperature)[0], loss_at(a)
        for k in range(3):
            sticks(scores, np.array([k]), 0, z[k], color=COLORS[k], linewidth=32)
            sticks(chances, np.array([k]), 0, p[k], color=COLORS[k], linewidth=32)
        losses.plot(sweep, [loss_at(logit) for logit in sweep], color=GRAY)
        dots(losses, a, min(loss, 11), RED, "o" if loss <= 11 else "^", markersize=9)
        beyond = ", which is off the top of the picture" if loss > 11 else ""
        return Reading(
            f"The probabilities are {p[0]:.3f}, {p[1]:.3f} and {p[2]:.3f}. "
            f"The loss is {abs(loss):.3f}{beyond}.",
            p=p,
            loss=loss,
        )

    return lab


def _spirals(rng: np.random.Generator) -> tuple[Array, Array]:
    y, radius = np.repeat(range(3), 60), np.tile(np.linspace(0.3, 2, 60), 3)
    angle = 2 * radius + 2 * np.pi * y / 3 + rng.normal(0, 0.15, len(y))
    return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), y


@styled
def depth(relu: Function | None = None, relu_gradient: Function | None = None) -> Lab:
    """Networks of each activation and depth, trained on three generated spirals."""
    X, y = _spirals(np.random.default_rng(0))
    depths, rates = range(1, 9), {"sigmoid": 1, "ReLU": 0.1, "linear": 0.005}
    lab = Lab(
        "Three spirals with the regions that the trained network gives to each, and the size of "
        "the gradient for each matrix before the first step.",
        panels=(4, 5),
        code=lab_code(relu=relu, relu_gradient=relu_gradient),
    )
    plane, bars = lab.axes
    plane.set(xlim=(-2.2, 2.2), ylim=(-2.2, 2.2), xlabel="x₁", ylabel="x₂", title="After training")
    on_top(*class_dots(plane, X, y, "ABC", markersize=4.5))
    grid = Grid(plane, 70)
    log_axis(bars.yaxis)
    bars.set(xlim=(0.4, 9.6), ylim=(1e-6, 20), xticks=range(1, 10), title="Before the first step")
    bars.set_yticks([1e-6, 1e-4, 0.01, 1], ["0.000001", "0.0001", "0.01", "1"])
    bars.set(xlabel="matrix Θ, counted from the input", ylabel="typical size of its slopes")

    def trained(name: str, layers: int, code: Code) -> tuple[Array, Array, float]:
        own = Activation(code.relu, code.relu_gradient)
        hidden = {"sigmoid": SIGMOID, "ReLU": own, "linear": LINEAR}[name]
        start = network.initialize_scaled([2, *[16] * layers, 3], np.random.default_rng(0))
        with np.errstate(all="ignore"):  # a failing attempt may diverge
            slopes = softmax.gradient(start, X, network.one_hot(y, 3), 0, hidden)
            weights = softmax.fit(start, X, y, rates[name], 150, hidden, batch_size=60)
            return (
                np.array([np.sqrt(np.mean(D**2)) for D in slopes]),
                network.forward_pass(weights, grid.points, hidden)[-1],
                metrics.accuracy(softmax.predict(weights, X, hidden), y),
            )

    @cache
    def runs(code: Code) -> dict[tuple[str, int], tuple[Array, Array, float]]:
        settings = progress_bar(list(product(rates, depths)), "Training")
        return {setting: trained(*setting, code) for setting in settings}

    @lab.draws(activation=Choice("activation", rates), layers=Slider("depth", depths, start=2))
    def draw(activation: str, layers: int, code: Code) -> Reading:
        sizes, Z, accuracy = runs(code)[activation, layers]
        for k in range(3):
            grid.shade(Z[:, k] - np.delete(Z, k, axis=1).max(axis=1), COLORS[k])
        sticks(bars, np.arange(len(sizes)) + 1, 1e-6, sizes, color=GRAY, linewidth=20)
        ratio = sizes[-1] / max(sizes[0], 1e-12)
        if activation == "linear":
            remark = "Every boundary is straight."
        elif accuracy < 0.4:
            remark = "It has learned nothing."
        else:
            remark = "It follows the spirals." if accuracy > 0.95 else "It is still on its way."
        return Reading(
            f"With α = {rates[activation]:g}, training accuracy {accuracy:.2f}. {remark} The "
            f"last matrix began with slopes {number(float(f'{ratio:.2g}'))} times the first's.",
            accuracy=accuracy,
            ratio=ratio,
        )

    lab.at()  # so that the training happens, under its progress bar, before the controls appear
    return lab


_COUNTS, _DRAWS, _ALPHA, _EPOCHS = (1, 2, 5, 10, 20, 50, 100, 250), 5, 0.2, 40


def _networks(given: Mapping[str, Sequence[ArrayLike]], n: int) -> dict[str, list[Array]]:
    """Checked copies of two or more networks, alike in their two hidden layers, on n inputs."""
    if not isinstance(given, Mapping) or len(given) < 2:
        raise CourseError("pretrained must be a dictionary of two or more networks, by name.")
    copies = {name: [inputs.matrix("Each Θ", T) for T in given[name]] for name in given}
    hidden = [len(Theta) for Theta in next(iter(copies.values()))[:2]]
    for weights in copies.values():
        shapes = [Theta.shape for Theta in weights]
        if len(shapes) != 3 or shapes != network.weight_shapes([n, *hidden, shapes[-1][0]]):
            raise CourseError(
                f"Each network must have {n} inputs, and two hidden layers of the same sizes as "
                "the others'."
            )
    return copies


@styled
def head_start(
    pretrained: Mapping[str, Sequence[ArrayLike]],
    X: ArrayLike,
    y: ArrayLike,
    X_val: ArrayLike,
    y_val: ArrayLike,
    swap_output_layer: Function | None = None,
) -> Lab:
    """Adapt pretrained ReLU networks to a new task, and train one from scratch beside them."""
    pool = inputs.matrix("X", X)
    classes = len(np.unique(inputs.targets("y", y, pool)))
    labels = inputs.labels("y", y, pool, classes)
    held = inputs.matrix("X_val", X_val, columns=pool.shape[1])
    truth = inputs.labels("y_val", y_val, held, classes)
    sources = _networks(pretrained, pool.shape[1])
    counts = [count for count in _COUNTS if count <= np.bincount(labels).min()]
    if len(counts) < 2:
        raise CourseError("This lab needs at least 2 examples of each class in y.")
    sizes = [pool.shape[1], *(len(Theta) for Theta in next(iter(sources.values())))]

    def scores(starts: Sequence[list[Array]], frozen: int, code: Code) -> Array:
        """The validation accuracy, with a row for each count and a column for each draw."""
        table = np.zeros((len(counts), _DRAWS))
        for row, seed in np.ndindex(table.shape):
            few = transfer.few_of_each(labels, counts[row], np.random.default_rng(seed))
            start = code.swap_output_layer(starts[seed], classes)
            weights = transfer.adapt(start, pool[few], labels[few], frozen, _ALPHA, _EPOCHS)
            table[row, seed] = metrics.accuracy(softmax.predict(weights, held), truth)
        return table

    @cache
    def runs(code: Code) -> dict[tuple[str | None, int], Array]:
        starts: dict[str | None, list[list[Array]]] = {
            None: [
                network.initialize_scaled(sizes, np.random.default_rng(s)) for s in range(_DRAWS)
            ]
        }
        starts |= {name: [weights] * _DRAWS for name, weights in sources.items()}
        settings = progress_bar([(None, 0), *product(sources, range(3))], "Training")
        return {(name, frozen): scores(starts[name], frozen, code) for name, frozen in settings}

    lab = Lab(
        "Validation accuracy against the number of examples, from scratch and with pretraining, "
        "and the two compared on each of five random draws of the examples.",
        panels=(3, 2),
        code=lab_code(swap_output_layer=swap_output_layer),
    )
    curves, pairs = lab.axes
    log_axis(curves.xaxis)
    curves.set(xlim=(0.85, 1.2 * counts[-1]), xticks=counts, ylim=(0.2, 1))
    curves.set(xlabel="examples of each new class", ylabel="validation accuracy")
    curves.set_title("The average of five draws")
    curves.plot([], [], "--^", color=ORANGE, label="from scratch")
    curves.plot([], [], "-o", color=BLUE, label="pretrained")
    pairs.set(xlim=(0.5, _DRAWS + 0.5), xticks=range(1, _DRAWS + 1), ylim=(0.2, 1))
    pairs.set(xlabel="draw", title="Each draw")
    key(lab.figure)

    @lab.draws(
        examples=Slider("examples", counts, start=counts[min(2, len(counts) - 1)]),
        frozen=Slider("frozen layers", range(3)),
        source=Choice("pretrained on", sources),
    )
    def draw(examples: int, frozen: int, source: str, code: Code) -> Reading:
        scratch, adapted = runs(code)[None, 0], runs(code)[source, frozen]
        row, place = counts.index(examples), np.arange(_DRAWS) + 1
        curves.plot([examples] * 2, [0, 1], color=FAINT, linewidth=1)
        curves.plot(counts, scratch.mean(axis=1), "--^", color=ORANGE)
        curves.plot(counts, adapted.mean(axis=1), "-o", color=BLUE)
        sticks(pairs, place, scratch[row], adapted[row], color=FAINT)
        dots(pairs, place, scratch[row], ORANGE, "^", markersize=9)
        dots(pairs, place, adapted[row], BLUE, markersize=8)
        wins = int(np.sum(adapted[row] > scratch[row]))
        what = ("all three matrices", "the last two matrices", "only the output layer")[frozen]
        return Reading(
            f"Training {what}: {adapted[row].mean():.2f}, against {scratch[row].mean():.2f} from "
            f"scratch. Pretraining wins {wins} of the {_DRAWS} draws.",
            adapted=adapted[row].mean(),
            scratch=scratch[row].mean(),
            wins=wins,
        )

    lab.at()  # as in `depth`
    return lab
