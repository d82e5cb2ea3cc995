"""Controls in, picture out. The only part of the course that knows about widgets and frames."""

from coursekit.live.canvas import on_top
from coursekit.live.controls import Choice, Slider, Switch, Text
from coursekit.live.frames import Frame, Reading
from coursekit.live.lab import Lab
from coursekit.live.waiting import progress_bar

__all__ = [
    "Choice",
    "Frame",
    "Lab",
    "Reading",
    "Slider",
    "Switch",
    "Text",
    "on_top",
    "progress_bar",
]
