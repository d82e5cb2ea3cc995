"""What a learner can set. Each control lists its values, so that tests can try them all."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from math import isclose, isfinite
from numbers import Real
from typing import Any, Self

import ipywidgets
import numpy as np
import traitlets

from coursekit.errors import CourseError

_NUMBER = re.compile(r"-?[0-9]*\.?[0-9]+(e[-+]?[0-9]+)?")


class _QuietSlider(ipywidgets.SelectionSlider):  # type: ignore[misc]
    """Does not echo each move back to the browser, which would handle that before the picture."""

    index = traitlets.Int(0).tag(sync=True, echo_update=False)


class Control:
    """A label, the values on offer and the one to start from (the first, unless given)."""

    def __init__(self, label: str, values: Iterable[Any], start: Any = None) -> None:
        self.label = label
        self.values = tuple(v.item() if isinstance(v, np.generic) else v for v in values)
        if len(self.values) < 2:
            raise CourseError(f"The control {label!r} needs at least two values.")
        self.start = self.values[0] if start is None else self.accept(start)

    def accept(self, value: Any) -> Any:
        """The control's own value that equals this one, give or take rounding."""
        for own in self.values:
            numbers = isinstance(own, Real) and isinstance(value, Real)
            if own == value or (numbers and isclose(own, value)):
                return own
        raise CourseError(
            f"The control {self.label!r} cannot be set to {value!r}: its {len(self.values)} values "
            f"run from {self.values[0]!r} to {self.values[-1]!r}."
        )

    def position(self, value: Any) -> Any:
        """How the page refers to a value."""
        return self.values.index(value)

    def value_at(self, position: Any) -> Any:
        return self.values[position]

    def for_page(self) -> dict[str, Any]:
        """The widget's trait that holds its position, and how many notches to draw ahead."""
        return {"trait": "index", "notches": len(self.values)}

    def widget(self) -> ipywidgets.Widget:
        """A new widget whose `value` is this control's value."""
        raise NotImplementedError


class Slider(Control):
    """Slides through the given values. `readout` turns a value into the text beside the slider.

    One that stands for time, such as a step or an epoch, `plays`: it gets a play button.
    """

    def __init__(
        self,
        label: str,
        values: Iterable[Any],
        start: Any = None,
        readout: Callable[[Any], str] = "{:g}".format,
        plays: bool = False,
    ) -> None:
        super().__init__(label, values, start)
        self.readout, self.plays = readout, plays

    @classmethod
    def linear(
        cls,
        label: str,
        low: float,
        high: float,
        step: float,
        start: float | None = None,
        plays: bool = False,
    ) -> Self:
        """From low to high in equal steps."""
        if step <= 0:
            raise CourseError(f"The step of the slider {label!r} must be above zero.")
        count = int((high - low) / step + 1e-9) + 1
        return cls(label, [round(low + i * step, 12) for i in range(count)], start, plays=plays)

    @classmethod
    def log(cls, label: str, low: float, high: float, start: float | None = None) -> Self:
        """From low to high through 1, 2, 3 and 5 times the powers of ten."""
        ladder = [float(f"{digit}e{power}") for power in range(-15, 16) for digit in (1, 2, 3, 5)]
        return cls(label, [value for value in ladder if low <= value <= high], start)

    def for_page(self) -> dict[str, Any]:
        return super().for_page() | {"numbers": self._numbers()}

    def _numbers(self) -> list[float | None]:
        """What a typed number is compared with: the one in each readout, or else the value."""
        numbers: list[float | None] = []
        for value in self.values:
            shown = _NUMBER.search(self.readout(value).replace("−", "-").replace(",", ""))
            is_number = isinstance(value, Real) and isfinite(value)
            numbers.append(float(shown[0]) if shown else float(value) if is_number else None)
        return numbers

    def widget(self) -> ipywidgets.Widget:
        return _QuietSlider(
            description=self.label,
            options=[(self.readout(value), value) for value in self.values],
            value=self.start,
            style={"description_width": "initial"},
            layout={"flex": "1"},
        )


class Switch(Control):
    """Off or on."""

    def __init__(self, label: str, start: bool = False) -> None:
        super().__init__(label, (False, True), start)

    def for_page(self) -> dict[str, Any]:
        return {"trait": "value", "notches": 2}

    def widget(self) -> ipywidgets.Widget:
        return ipywidgets.Checkbox(
            description=self.label,
            value=self.start,
            indent=False,
            layout={"width": "auto", "margin": "2px 16px 2px 2px"},
        )


class Choice(Control):
    """One of a few named alternatives."""

    def widget(self) -> ipywidgets.Widget:
        return ipywidgets.Dropdown(
            description=self.label,
            options=self.values,
            value=self.start,
            style={"description_width": "initial"},
            layout={"width": "max-content", "margin": "2px 16px 2px 2px"},
        )


class Text(Control):
    """Anything typed or pasted. It starts on the first of the examples, and tests try them all."""

    def __init__(self, label: str, examples: Iterable[str], rows: int = 1) -> None:
        super().__init__(label, examples)
        self.rows = rows

    def accept(self, value: Any) -> str:
        if not isinstance(value, str):
            raise CourseError(f"The control {self.label!r} takes text, not {value!r}.")
        return value

    def position(self, value: Any) -> Any:
        return value

    def value_at(self, position: Any) -> Any:
        return position

    def for_page(self) -> dict[str, Any]:
        return {"trait": "value", "notches": 0}

    def widget(self) -> ipywidgets.Widget:
        box = ipywidgets.Text if self.rows == 1 else partial(ipywidgets.Textarea, rows=self.rows)
        return box(
            description=self.label,
            value=self.start,
            style={"description_width": "initial"},
            layout={"width": "420px" if self.rows == 1 else "860px", "margin": "2px 16px 2px 2px"},
        )
