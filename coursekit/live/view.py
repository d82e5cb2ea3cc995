"""A lab in a notebook: widgets above, then the picture and its caption as ordinary outputs.

Ordinary outputs are saved with the notebook, so they still show where there is no kernel.
"""

from __future__ import annotations

import asyncio
import gc
import io
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle
from PIL import Image

from coursekit.live.ahead import next_notch, waiting_picture
from coursekit.live.cells import close_widget, close_with_cell
from coursekit.live.code import LearnerError
from coursekit.live.controls import Slider
from coursekit.models.types import Array
from coursekit.plots.output import as_text, image_output, sharp_png
from coursekit.plots.style import styled

if TYPE_CHECKING:
    from coursekit.live.lab import Lab

ATTEMPT = "my_attempt"
_PAUSE_SECONDS = 0.02
_REST_SECONDS = 0.5
_SPOKEN_ONLY = "height:1px;width:1px;overflow:hidden"


class View:
    """A move gets a quick JPEG, a pause the next notch's, and a rest a double-density PNG."""

    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self.widgets = {name: control.widget() for name, control in lab.controls.items()}
        self._waiting = ipywidgets.HTML(layout={"display": "none"})
        self._box = ipywidgets.HBox(
            [*self.widgets.values(), self._waiting], layout={"flex_flow": "row wrap"}
        ).add_class("coursekit-lab")
        self._picture, self._caption = DisplayHandle(), DisplayHandle()
        self._timers: list[asyncio.TimerHandle] = []

    def open(self) -> None:
        close_with_cell(self.close)
        try:
            frame = self._lab.at()
            words = self._words(frame.caption, frame.credit)
        except LearnerError as error:
            words = self._words(str(error))
        DisplayHandle().display(self._box)
        self._picture.display(**self._image("image/png", sharp_png(self._lab.figure)))
        self._caption.display(words, raw=True)
        for name, widget in self.widgets.items():
            widget.observe(partial(self._refresh, name), "value")
        if get_ipython():
            _settle_garbage()

    def close(self) -> None:
        self._cancel_timers()
        close_widget(self._box)

    def _refresh(self, moved: str, change: Any) -> None:
        self._cancel_timers()
        settings = {name: widget.value for name, widget in self.widgets.items()}
        try:
            frame = self._lab.at(**settings)
        except LearnerError as error:
            self._show_failure(str(error))
        except Exception as error:
            # Widgets swallow exceptions, and the old picture would pass for the new one.
            self._show_failure(f"This setting could not be drawn. {type(error).__name__}: {error}")
            if not settings.get(ATTEMPT):
                raise
        else:
            self._show(frame.pixels, self._words(frame.caption, frame.credit))
            self._after(_PAUSE_SECONDS, partial(self._look_ahead, settings, moved, change.old))
            self._after(_REST_SECONDS, partial(self._sharpen, settings))

    @styled
    def _show_failure(self, message: str) -> None:
        self._lab.canvas.clear()
        self._show(self._lab.canvas.blit(), self._words(message))
        self._waiting.value = ""

    def _show(self, pixels: Array, words: dict[str, str]) -> None:
        self._picture.update(**self._image("image/jpeg", _jpeg(pixels)))
        self._caption.update(words, raw=True)

    def _look_ahead(self, settings: dict[str, Any], moved: str, old: Any) -> None:
        control, waiting = self._lab.controls[moved], ""
        if isinstance(control, Slider):
            values = control.values
            notch = next_notch(values.index(old), values.index(settings[moved]), len(values))
            with suppress(Exception):  # reported by _refresh if the learner really goes there
                pixels = self._lab.at(**settings | {moved: values[notch]}).pixels
                waiting = waiting_picture(_jpeg(pixels), list(self.widgets).index(moved), notch)
        self._waiting.value = waiting

    def _sharpen(self, settings: dict[str, Any]) -> None:
        self._lab.at(**settings)
        self._picture.update(**self._image("image/png", sharp_png(self._lab.figure)))

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        """Do this later, unless a control moves first."""
        with suppress(RuntimeError):  # outside a kernel there is no event loop to wait on
            self._timers.append(asyncio.get_running_loop().call_later(seconds, action))

    def _cancel_timers(self) -> None:
        while self._timers:
            self._timers.pop().cancel()

    def _image(self, mime: str, encoded: bytes) -> dict[str, Any]:
        data, metadata = image_output(self._lab.figure, mime, encoded, self._lab.alt)
        return {"obj": data, "metadata": metadata, "raw": True}

    def _words(self, caption: str, credit: str = "") -> dict[str, str]:
        # JupyterLab drops an image's alt text, so screen readers get it here. The minimum
        # height keeps the page still when a caption wraps.
        html = (
            f'<div style="{_SPOKEN_ONLY}">{as_text(self._lab.alt)}</div>'
            f'<div style="max-width:900px;min-height:4.8em">{as_text(caption)}'
            f'<div style="opacity:0.7;font-size:90%">{as_text(credit)}</div></div>'
        )
        return {"text/html": html, "text/plain": f"{caption}\n{credit}".strip()}


def _settle_garbage() -> None:
    """Collect now, and skip the survivors until the next lab opens.

    Otherwise a full collection, which walks every imported library, now and then stalls a drag.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def _jpeg(pixels: Array) -> bytes:
    encoded = io.BytesIO()
    image = Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)
    image.save(encoded, "JPEG", quality=85, subsampling=0)
    return encoded.getvalue()
