"""A lab: controls, a figure, and a function that draws one setting. It needs no browser."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from coursekit.errors import CourseError, unknown
from coursekit.inspection import frozen
from coursekit.live.canvas import Canvas
from coursekit.live.code import CodeChoice, LearnerError
from coursekit.live.controls import Control, Switch
from coursekit.live.frames import Frame, Reading
from coursekit.live.view import View
from coursekit.plots.style import new_figure, styled

ATTEMPT = "my_attempt"
_INTERRUPTED = "Interrupted. Run the cell again to draw this setting."
Draw = Callable[..., Reading | str | None]


class _AttemptSwitch(Switch):
    def for_page(self) -> dict[str, Any]:
        """Never drawn ahead: failing code runs only when the learner asks for it."""
        return super().for_page() | {"notches": 0}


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
        self._interrupted: list[dict[str, Any]] = []

    def draws(self, **controls: Control) -> Callable[[Draw], Draw]:
        """Decorate the function that draws a frame. It gets each control's value by name."""

        def register(draw: Draw) -> Draw:
            self._draw, self.controls = draw, controls
            if self._code and self._code.attempt:
                self.controls[ATTEMPT] = _AttemptSwitch("run my failing attempt")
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
            return self._frame(self._read(values), credit="")
        trusted, attempt = self._code.trusted, self._code.attempt
        wants_attempt = values.pop(ATTEMPT, False)
        right = self._read(values | {"code": trusted})
        if not (wants_attempt and attempt):
            return self._frame(right, trusted.credit)
        own = self._read(values | {"code": attempt})
        yours = f"With your code: {own.measured} " if own.measured else ""
        caption = f"{yours}With correct code you would see: {right.caption}"
        return self._frame(Reading(caption, **own.numbers), attempt.credit)

    def _read(self, values: dict[str, Any]) -> Reading:
        assert self._draw
        with self.canvas.new_frame():
            said = self._draw(**values)
        return said if isinstance(said, Reading) else Reading(str(said or ""))

    def _frame(self, reading: Reading, credit: str) -> Frame:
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
        self._moved.clear()
        self._interrupted.clear()
        try:
            first = self.at()
        except LearnerError as error:
            first = self._blank(str(error))
        sharp = replace(first, pixels=styled(self.canvas.blit)(density=2))
        View(self.controls, self._paint, self._moved.update).open(self.figure, sharp, self.alt)

    @styled
    def _paint(self, settings: dict[str, Any], density: int) -> Frame:
        """A frame whatever happens, since the old picture must not pass for the new one."""
        try:
            is_shunned = settings in self._interrupted  # its sharp copy would hang in the same way
            frame = self._blank(_INTERRUPTED) if is_shunned else self.at(**settings)
        except LearnerError as error:
            frame = self._blank(str(error))
        except KeyboardInterrupt:
            self._interrupted.append(settings)
            frame = self._blank(_INTERRUPTED)
        except Exception as error:
            frame = self._blank(f"This setting could not be drawn. {type(error).__name__}: {error}")
        return replace(frame, pixels=self.canvas.blit(density)) if density > 1 else frame

    @styled
    def _blank(self, message: str) -> Frame:
        self.canvas.clear()
        return self._frame(Reading(message), credit="")

    def __repr__(self) -> str:
        return "<a lab: add .show() to see it>"
