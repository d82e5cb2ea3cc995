"""A lab: controls, a figure, and a function that draws one setting. It needs no browser."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from coursekit.errors import CourseError, unknown
from coursekit.inspection import frozen
from coursekit.live.canvas import Canvas
from coursekit.live.code import CodeChoice
from coursekit.live.controls import Control, Switch
from coursekit.live.view import ATTEMPT, View
from coursekit.models.types import Array
from coursekit.plots.style import new_figure, styled


class Reading:
    """What a draw function returns: the line under the picture, and the numbers behind it."""

    def __init__(self, caption: str, **numbers: Any) -> None:
        self.caption = caption
        self.numbers = numbers

    def __getitem__(self, name: str) -> Any:
        return self.numbers[name]


Draw = Callable[..., Reading | str | None]


@dataclass(frozen=True, eq=False)
class Frame:
    """A lab at one setting. `frame["cost"]` is one of the numbers behind the picture."""

    pixels: Array
    caption: str
    credit: str
    numbers: dict[str, Any]

    def __getitem__(self, name: str) -> Any:
        return self.numbers[name]


class Lab:
    """What you draw on `axes` beforehand stays; what the `draws` function adds lasts one frame.

    `alt` describes the picture for someone who cannot see it. `panels` is the number of axes
    side by side, or their relative widths. With `code`, the draw function gets an argument of
    that name, which holds the exercise functions to run.
    """

    def __init__(
        self,
        alt: str,
        panels: int | Sequence[float] = 1,
        height: float = 3.8,
        code: CodeChoice | None = None,
    ) -> None:
        self.alt = alt
        self.figure, self.axes = new_figure(panels, height)
        self.canvas = Canvas(self.figure)
        self.controls: dict[str, Control] = {}
        self._code = code
        self._draw: Draw | None = None
        self._started = False
        self._moved: dict[str, Any] = {}

    def draws(self, **controls: Control) -> Callable[[Draw], Draw]:
        """Decorate the function that draws a frame. It gets each control's value by name."""

        def register(draw: Draw) -> Draw:
            self._draw, self.controls = draw, controls
            if self._code and self._code.attempt:
                self.controls[ATTEMPT] = Switch("run my failing attempt")
            return draw

        return register

    @styled
    def at(self, **settings: Any) -> Frame:
        """Draw one setting; controls that are not named stay at their starting values."""
        if self._draw is None:
            raise CourseError("This lab has nothing to draw: put @lab.draws(...) on a function.")
        start = {name: control.start for name, control in self.controls.items()}
        values = dict(start)
        for name, value in settings.items():
            if name not in self.controls:
                raise unknown("control", name, self.controls)
            values[name] = self.controls[name].accept(value)
        if not self._started and values != start:
            self.at()  # the first frame fixes the layout, so it is always the same one
        if not self._started:
            self._draw, self._started = frozen(self._draw), True

        if self._code is None:
            return self._frame(values, credit="")
        wants_attempt = values.pop(ATTEMPT, False)
        right = self._frame(values | {"code": self._code.trusted}, self._code.trusted.credit)
        if not (wants_attempt and self._code.attempt):
            return right
        own = self._frame(values | {"code": self._code.attempt}, self._code.attempt.credit)
        # A lab's verdicts presume right code: on a wrong gradient they would blame α.
        return replace(own, caption=f"With correct code you would see: {right.caption}")

    def _frame(self, values: dict[str, Any], credit: str) -> Frame:
        assert self._draw
        with self.canvas.new_frame():
            said = self._draw(**values)
        reading = said if isinstance(said, Reading) else Reading(str(said or ""))
        return Frame(self.canvas.blit(), reading.caption, credit, reading.numbers)

    @property
    def settings(self) -> dict[str, Any]:
        """What the controls are at."""
        return {name: control.start for name, control in self.controls.items()} | self._moved

    @property
    def reading(self) -> Reading:
        """The caption and the numbers behind the picture that the controls are at."""
        frame = self.at(**self.settings)
        return Reading(frame.caption, **frame.numbers)

    def show(self) -> None:
        """Put the controls and the picture in the notebook."""
        View(self).open()

    def __repr__(self) -> str:
        return "<a lab: add .show() to see it>"
