"""One kept figure, redrawn by blitting: the still part is painted once and copied under each frame.

What a frame adds to the axes is lifted above the still part, and removed before the next frame.
That makes the shortcut exact, and a frame independent of the frames before it.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure

from coursekit.models.types import Array

_LIFT = 100
_PACKED: tuple[Any, Any] = partial(zlib.compress, level=1), zlib.decompress


def on_top(*artists: Artist) -> None:
    """Repaint these kept artists with every frame, among the frame's own by their `zorder`.

    For data points that must not vanish under a shaded region, and for artists that are
    slow to create and so are changed in place.
    """
    for artist in artists:
        artist.set_zorder(artist.get_zorder() + _LIFT)


def _contents(ax: Axes) -> list[Artist]:
    legend = ax.get_legend()
    drawn = [*ax.images, *ax.collections, *ax.patches, *ax.lines, *ax.texts, *ax.artists]
    return drawn + ([legend] if legend else [])


def _framing(ax: Axes) -> list[Any]:
    """All that decides how an axes looks when it is empty."""
    scales = [
        (a.get_label_text(), a.get_scale(), a.get_major_locator(), a.get_major_formatter())
        for a in (ax.xaxis, ax.yaxis)
    ]
    return [ax.get_xlim(), ax.get_ylim(), ax.get_title(), scales]


@contextmanager
def _hidden(artists: list[Artist]) -> Iterator[None]:
    for artist in artists:
        artist.set_visible(False)
    try:
        yield
    finally:
        for artist in artists:
            artist.set_visible(True)


class Canvas:
    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self._agg = FigureCanvasAgg(figure)
        self._added: list[Artist] = []
        self._backgrounds: dict[int, bytes] = {}  # by density
        self._framing: list[Any] = []

    @contextmanager
    def new_frame(self) -> Iterator[None]:
        """Whatever is drawn inside this block replaces what was drawn in the last one."""
        self.clear()
        kept = {artist for ax in self.figure.axes for artist in _contents(ax)}
        for artist in kept:
            artist.stale = False
        try:
            yield
        finally:
            self._added = [a for ax in self.figure.axes for a in _contents(ax) if a not in kept]
            on_top(*self._added)
            if any(artist.stale and artist.get_zorder() < _LIFT for artist in kept):
                self._backgrounds = {}

    def clear(self) -> None:
        """Remove what the last frame added."""
        for artist in self._added:
            artist.remove()
        self._added = []
        for ax in self.figure.axes:
            ax.containers.clear()
            ax.set_prop_cycle(None)

    def blit(self, density: int = 1) -> Array:
        """The figure's RGBA pixels, repainting only what can have changed."""
        axes = self.figure.axes
        moving = [
            artist
            for ax in axes
            for artist in sorted(ax.get_children(), key=Artist.get_zorder)
            if artist.get_zorder() >= _LIFT and artist.get_visible()
        ]
        if not self._framing:
            self._fix_layout()
        if self._framing != (framing := [_framing(ax) for ax in axes]):
            self._backgrounds, self._framing = {}, framing
        # A dense background is large and seldom needed, so it is worth packing.
        pack, unpack = _PACKED if density > 1 else (bytes, bytes)
        with self._renderer(density) as renderer:
            pixels = np.asarray(renderer.buffer_rgba())
            if background := self._backgrounds.get(density):
                pixels.ravel()[:] = np.frombuffer(unpack(background), np.uint8)
            else:
                renderer.clear()
                with _hidden(moving):
                    self.figure.draw(renderer)
                self._backgrounds[density] = pack(pixels.tobytes())
            for artist in moving:
                artist.draw(renderer)
        return pixels.copy()

    def redraw(self, density: int = 1) -> Array:
        """The figure's RGBA pixels, painted from nothing in Matplotlib's ordinary way."""
        with self._renderer(density) as renderer:
            renderer.clear()
            self.figure.draw(renderer)
        return np.array(renderer.buffer_rgba())

    @contextmanager
    def _renderer(self, density: int) -> Iterator[RendererAgg]:
        if density == 1:
            yield self._agg.get_renderer()
            return
        dpi = self.figure.dpi
        try:
            self.figure.dpi = density * dpi
            yield RendererAgg(*self.figure.bbox.size, self.figure.dpi)
        finally:
            self.figure.dpi = dpi

    def _fix_layout(self) -> None:
        """Keep the first frame's margins and limits, so that the axes do not jump about."""
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")
        for ax in self.figure.axes:
            ax.set_autoscale_on(False)
