"""A lab in a notebook: its controls, and the kernel's end of `page/screen.js`.

Only the page knows which frames it holds. It sends a list of wishes, which replaces the last one,
and gets frames back in batches.
"""

import io
from collections import deque
from collections.abc import Callable
from html import escape
from time import perf_counter
from typing import Any

import anywidget
import ipywidgets
import traitlets
from matplotlib.figure import Figure
from PIL import Image

from coursekit.live.cells import Link, how_to_run, page_file, reference, show_widget
from coursekit.live.controls import Control, Slider, Switch
from coursekit.live.frames import Frame
from coursekit.live.turns import kernel_turns
from coursekit.markup import as_text
from coursekit.models.types import Array
from coursekit.plots.output import as_png, image_output

# The frame for some settings at a density: 0 is quick, 1 clean, and 2 for dense screens.
Paint = Callable[[dict[str, Any], int], Frame]

_SLICE_SECONDS = 0.025
_SLOW_SECONDS = 0.5
_BATCHES_IN_FLIGHT = 50


class _Screen(anywidget.AnyWidget):
    _esm, _css = page_file("screen.js"), page_file("screen.css")
    link = traitlets.Unicode().tag(sync=True)
    controls = traitlets.List(traitlets.Dict()).tag(sync=True)


class View:
    def __init__(
        self, controls: dict[str, Control], paint: Paint, moved: Callable[[dict[str, Any]], None]
    ) -> None:
        self._controls, self._paint, self._moved = controls, paint, moved
        self.link = Link()
        self._turns = kernel_turns()
        self._now: list[Any] = []
        self._wishes: deque[dict[str, Any]] = deque()
        self._seen = self._batch = 0
        self._is_slow = False
        self._sent: deque[tuple[int, list[dict[str, Any]]]] = deque(maxlen=_BATCHES_IN_FLIGHT)

    def open(self, figure: Figure, first: Frame, alt: str) -> None:
        """Show the controls, over the double-density frame for their starting values."""
        picture, about = image_output(figure, "image/png", as_png(first.pixels), alt)
        source = f"data:image/png;base64,{picture['image/png']}"
        start = [control.position(control.start) for control in self._controls.values()]
        words = self._words(first, start)
        self.link.shown = {"setting": start, "density": 2, "src": source} | words
        self.link.picture = about["image/png"]
        self.link.on_msg(self._receive)
        rows = [_row(n, control) for n, control in enumerate(self._controls.values())]
        screen = _Screen(link=reference(self.link), controls=[described for _, described in rows])
        controls = ipywidgets.HBox([row for row, _ in rows], layout={"flex_flow": "row wrap"})
        image = f'<img src="{source}" width="{about["image/png"]["width"]}" alt="{escape(alt)}">'
        still = picture | words["still"] | {"text/html": image + words["still"]["text/html"]}
        box = ipywidgets.VBox([controls, screen]).add_class("coursekit-lab")
        show_widget(box, still, about, link=self.link, on_close=self._close)

    def _words(self, frame: Frame, setting: list[Any]) -> dict[str, Any]:
        """A frame's text. Its `still` is shown with no controls, so it says what they were at."""
        pairs = zip(self._controls.values(), setting, strict=True)
        controls = "; ".join(_in_words(control, position) for control, position in pairs)
        html = (
            f'<div style="max-width:900px">{as_text(frame.caption)}'
            f'<div style="opacity:0.7;font-size:90%"><div>{as_text(controls)}</div>'
            f"{as_text(frame.credit)}"
            f"{how_to_run('Run the cells down to this one to get its controls.')}</div></div>"
        )
        still = {"text/html": html, "text/plain": f"{frame.caption}\n{frame.credit}".strip()}
        return {"caption": frame.caption, "credit": frame.credit, "still": still}

    def _close(self) -> None:
        self._wishes = deque()
        self.link.on_msg(self._receive, remove=True)

    def _settings(self, setting: list[Any]) -> dict[str, Any]:
        pairs = zip(self._controls.items(), setting, strict=True)
        return {name: control.value_at(position) for (name, control), position in pairs}

    def _receive(self, _link: Link, message: dict[str, Any], _buffers: Any) -> None:
        self._now, self._seen = message["now"], message["seen"]
        self._wishes = deque(message["wishes"])
        self._moved(self._settings(self._now))
        if self._wishes and self._turns:
            self._turns.add(self.draw_slice)

    def draw_slice(self) -> bool:
        """Send the first few frames that the page wished for, and say whether any are left."""
        on_the_way = [wish for batch, sent in self._sent if batch > self._seen for wish in sent]
        wishes, granted, frames, jpegs = self._wishes, [], [], []
        if not wishes:
            return False
        began = perf_counter()
        while wishes and perf_counter() - began < _SLICE_SECONDS:
            wish = wishes.popleft()
            if wish in on_the_way or (self._is_slow and wish["setting"] != self._now):
                continue
            frame = self._paint(self._settings(wish["setting"]), wish["density"])
            granted.append(wish)
            words = self._words(frame, wish["setting"])
            frames.append(wish | words | {"current": wish["setting"] == self._now})
            jpegs.append(_jpeg(frame.pixels, quality=95 if wish["density"] else 85))
            if frames[-1]["current"]:
                break
        # Slow code would hold up the learner's cells, so it only draws what is asked to be seen.
        # A sharp copy is quick even then, since the lab has just computed that setting.
        slow = perf_counter() - began > _SLOW_SECONDS
        self._is_slow = slow = slow or (self._is_slow and all(w["density"] for w in granted))
        if slow:
            wishes.clear()
        self._batch += 1
        self._sent.append((self._batch, granted))
        message = {"batch": self._batch, "frames": frames, "slow": slow, "done": not wishes}
        self.link.send(message, jpegs)
        return bool(wishes)


def _row(number: int, control: Control) -> tuple[ipywidgets.Widget, dict[str, Any]]:
    """A control's widgets, and what the page needs to know about them."""
    row = widget = control.widget()
    described = {"widget": reference(widget)} | control.for_page()
    if isinstance(control, Slider):
        buttons = []
        if control.plays:
            look = {"width": "32px", "padding": "0", "flex": "none"}
            buttons = [ipywidgets.Button(icon="play", tooltip="Play", layout=look)]
            described["button"] = reference(buttons[0])
        # Two fit side by side on a laptop, and so leave room for the picture.
        place = {"flex": "1 1 380px", "max_width": "420px", "margin": "0 14px 0 0"}
        row = ipywidgets.HBox([widget, *buttons], layout=place)
    return row.add_class(f"coursekit-control-{number}"), described


def _in_words(control: Control, position: Any) -> str:
    value = control.value_at(position)
    if isinstance(control, Slider):
        value = control.readout(value)
    elif isinstance(control, Switch):
        value = "on" if value else "off"
    return f"{control.label}: {value}"


def _jpeg(pixels: Array, quality: int) -> bytes:
    encoded = io.BytesIO()
    image = Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)
    image.save(encoded, "JPEG", quality=quality, subsampling=0)
    return encoded.getvalue()
