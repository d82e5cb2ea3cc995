"""A pretrained network against one that starts from scratch."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Choice, Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import metrics, network, softmax, transfer
from coursekit.models.types import Array
from coursekit.plots.parts import key, log_axis
from coursekit.plots.style import BLUE, FAINT, GRAY, ORANGE, styled

_COUNTS, _DRAWS, _ALPHA, _STEPS = (2, 5, 15, 50), 5, 0.2, 40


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


class _Task:
    """The new task: a pool of examples to draw a few from, and a validation set."""

    def __init__(self, X: ArrayLike, y: ArrayLike, X_val: ArrayLike, y_val: ArrayLike) -> None:
        self.X = inputs.matrix("X", X)
        self.classes = len(np.unique(inputs.targets("y", y, self.X)))
        self.y = inputs.labels("y", y, self.X, self.classes)
        self.X_val = inputs.matrix("X_val", X_val, columns=self.X.shape[1])
        self.y_val = inputs.labels("y_val", y_val, self.X_val, self.classes)
        self.counts = [count for count in _COUNTS if count <= np.bincount(self.y).min()]
        if len(self.counts) < 2:
            raise CourseError("This lab needs at least 5 examples of each class in y.")

    def scores(self, starts: Sequence[list[Array]], frozen: int, code: Code) -> Array:
        """The validation accuracy, with a row for each count and a column for each draw."""
        table = np.zeros((len(self.counts), _DRAWS))
        for row, seed in np.ndindex(table.shape):
            few = transfer.few_of_each(self.y, self.counts[row], np.random.default_rng(seed))
            start = code.swap_output_layer(starts[seed], self.classes)
            epochs = ceil(_STEPS / max(1, len(few) // 50))  # `adapt` takes batches of about 50
            weights = transfer.adapt(start, self.X[few], self.y[few], frozen, _ALPHA, epochs)
            table[row, seed] = metrics.accuracy(softmax.predict(weights, self.X_val), self.y_val)
        return table


def _random_starts(like: list[Array]) -> list[list[Array]]:
    sizes = [like[0].shape[1] - 1, *map(len, like)]
    return [network.initialize_scaled(sizes, np.random.default_rng(s)) for s in range(_DRAWS)]


def _frame(curves: Axes, counts: list[int], guessing: float) -> None:
    log_axis(curves.xaxis)
    curves.set(xlim=(0.85 * counts[0], 1.2 * counts[-1]), xticks=counts, ylim=(guessing - 0.1, 1))
    curves.set(xlabel="examples of each new class", ylabel="validation accuracy")
    curves.plot([], [], "--^", color=ORANGE, label="from scratch")
    curves.plot([], [], "-o", color=BLUE, label="pretrained")
    curves.axhline(guessing, color=GRAY, linestyle=":", label="guessing")


def _reading(frozen: int, adapted: Array, scratch: Array) -> Reading:
    wins = int(np.sum(adapted > scratch))
    what = ("all three matrices", "the last two matrices", "only the output layer")[frozen]
    measured = (
        f"Training {what}: {adapted.mean():.2f}, against {scratch.mean():.2f} from "
        f"scratch. Pretraining wins {wins} of the {_DRAWS} trials."
    )
    return Reading(
        measured, measured=measured, adapted=adapted.mean(), scratch=scratch.mean(), wins=wins
    )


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
    task = _Task(X, y, X_val, y_val)
    sources, counts = _networks(pretrained, task.X.shape[1]), task.counts

    @cache
    def scores(source: str | None, frozen: int, code: Code) -> Array:
        if source is None:
            return task.scores(_random_starts(next(iter(sources.values()))), frozen, code)
        return task.scores([sources[source]] * _DRAWS, frozen, code)

    lab = Lab(
        "Validation accuracy against the number of examples, from scratch and with pretraining.",
        code=lab_code(swap_output_layer=swap_output_layer),
    )
    (curves,) = lab.axes
    _frame(curves, counts, 1 / task.classes)
    key(lab.figure)

    @lab.draws(
        examples=Slider("examples", counts, start=counts[1]),
        frozen=Slider("frozen layers", range(3)),
        source=Choice("pretrained on", sources),
    )
    def draw(examples: int, frozen: int, source: str, code: Code) -> Reading:
        scratch, adapted = scores(None, 0, code), scores(source, frozen, code)
        curves.axvline(examples, color=FAINT, linewidth=8)
        curves.plot(counts, scratch.mean(axis=1), "--^", color=ORANGE)
        curves.plot(counts, adapted.mean(axis=1), "-o", color=BLUE)
        row = counts.index(examples)
        return _reading(frozen, adapted[row], scratch[row])

    return lab
