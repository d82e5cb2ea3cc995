"""One kept figure, redrawn by blitting: the still part is painted once and copied under each frame.

What a frame adds to the axes is lifted above the still part, and removed before the next frame.
That makes the shortcut exact, and a frame independent of the frames before it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure

from coursekit.models.types import Array

_LIFT = 100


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


class Canvas:
    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self._agg = FigureCanvasAgg(figure)
        self._added: list[Artist] = []
        self._background: Any = None
        self._background_state: list[Any] = []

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
                self._background = None

    def clear(self) -> None:
        """Remove what the last frame added."""
        for artist in self._added:
            artist.remove()
        self._added = []
        for ax in self.figure.axes:
            ax.containers.clear()
            ax.set_prop_cycle(None)

    def blit(self) -> Array:
        """The figure's RGBA pixels, repainting only what can have changed."""
        axes = self.figure.axes
        moving = [
            artist
            for ax in axes
            for artist in sorted(ax.get_children(), key=Artist.get_zorder)
            if artist.get_zorder() >= _LIFT and artist.get_visible()
        ]
        if self._background is None or self._background_state != [_framing(ax) for ax in axes]:
            self._paint_background(moving)
        self._agg.restore_region(self._background)
        for artist in moving:
            self.figure.draw_artist(artist)
        return np.array(self._agg.buffer_rgba())

    def redraw(self, density: int = 1) -> Array:
        """The figure's RGBA pixels, painted from nothing in Matplotlib's ordinary way."""
        dpi = self.figure.dpi
        try:
            self.figure.dpi = density * dpi
            renderer = RendererAgg(*self.figure.bbox.size, self.figure.dpi)
            self.figure.draw(renderer)
        finally:
            self.figure.dpi = dpi
        return np.array(renderer.buffer_rgba())

    def _paint_background(self, moving: list[Artist]) -> None:
        if not self._background_state:
            self._fix_layout()
        for artist in moving:
            artist.set_visible(False)
        self._agg.draw()
        for artist in moving:
            artist.set_visible(True)
        self._background = self._agg.copy_from_bbox(self.figure.bbox)
        self._background_state = [_framing(ax) for ax in self.figure.axes]

    def _fix_layout(self) -> None:
        """Keep the first frame's margins and limits, so that the axes do not jump about."""
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")
        for ax in self.figure.axes:
            ax.set_autoscale_on(False)
