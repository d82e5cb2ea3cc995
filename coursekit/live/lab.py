"""A lab: controls, a figure, and a function that draws one setting. It needs no browser."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from coursekit.errors import CourseError, unknown
from coursekit.inspection import frozen
from coursekit.live.canvas import Canvas
from coursekit.live.code import CodeChoice, LearnerError
from coursekit.live.controls import Control, Slider, Switch
from coursekit.live.frames import Frame, Reading
from coursekit.live.view import View
from coursekit.plots.style import new_figure, styled

ATTEMPT = "my_attempt"
_INTERRUPTED = "Interrupted. Run the cell again to draw this setting."
Draw = Callable[..., Reading | str | None]


class _AttemptSwitch(Switch):
    def for_page(self) -> dict[str, Any]:
        """Never drawn ahead: failing or slow code runs only when the learner asks for it."""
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
            self._offer_attempt()
            return draw

        return register

    def _offer_attempt(self) -> None:
        if self._code and self._code.limit.too_slow:
            self.controls[ATTEMPT] = _AttemptSwitch("run my slow code")
        elif self._code and self._code.has_failing:
            self.controls[ATTEMPT] = _AttemptSwitch("run my failing attempt")

    @styled
    def at(self, **settings: Any) -> Frame:
        """Draw one setting; controls that are not named stay at their starting values."""
        if self._draw is None:
            raise CourseError("This lab has nothing to draw: put @lab.draws(...) on a function.")
        if not self._started:
            self._draw, self._started = frozen(self._draw), True
            if settings or self._code:
                self._start()
        values = {name: control.start for name, control in self.controls.items()}
        for name, value in settings.items():
            if name not in self.controls:
                raise unknown("control", name, self.controls)
            values[name] = self.controls[name].accept(value)
        return self._drawn(values)

    def _start(self) -> None:
        """Fix the layout, by always the same frame, and settle whose code draws all the others."""
        start = {name: control.start for name, control in self.controls.items()}
        try:
            self._drawn(dict(start))
            if self._code and self._code.has_passing:
                self._try_the_ends(self._code, start)
        finally:
            if self._code:
                self._code.limit.end()
                self._offer_attempt()

    def _try_the_ends(self, code: CodeChoice, start: dict[str, Any]) -> None:
        """A drag needs all of a slider's frames, and the two at its ends stand for those."""
        start.pop(ATTEMPT, None)
        for name, control in self.controls.items():
            if isinstance(control, Slider) and not code.limit.too_slow:
                code.limit.restart(repeats=len(control.values) / 2)
                for value in (control.values[0], control.values[-1]):
                    with suppress(Exception):  # it is shown if the learner goes to that setting
                        self._read(start | {name: value, "code": code.trusted})

    def _drawn(self, values: dict[str, Any]) -> Frame:
        if self._code is None:
            return self._frame(self._read(values), credit="")
        code = self._code.attempt() if values.pop(ATTEMPT, False) else self._code.trusted
        if not code.fails:
            return self._frame(self._read(values | {"code": code}), code.credit)
        right = self._read(values | {"code": self._code.trusted})
        own = self._read(values | {"code": code})
        yours = f"With your code: {own.measured} " if own.measured else ""
        caption = f"{yours}With correct code you would see: {right.caption}"
        return self._frame(Reading(caption, **own.numbers), code.credit)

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
            was_interrupted = settings in self._interrupted  # its sharp copy would hang too
            frame = self._blank(_INTERRUPTED) if was_interrupted else self.at(**settings)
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
