"""Turning figures and text into notebook outputs."""

import base64
import io
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

import numpy as np
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from coursekit.markup import as_text
from coursekit.models.types import Array
from coursekit.plots.style import styled

P = ParamSpec("P")


def as_png(pixels: Array) -> bytes:
    """Opaque RGBA pixels as a PNG. Pillow's default level takes 1.6 times as long, to save 11%."""
    png = io.BytesIO()
    Image.fromarray(pixels).convert("RGB").save(png, "PNG", compress_level=3)
    return png.getvalue()


@styled
def sharp_png(figure: Figure) -> bytes:
    """The figure at twice its size on the page, for high-density screens."""
    canvas, dpi = FigureCanvasAgg(figure), figure.dpi
    figure.set_dpi(2 * dpi)
    canvas.draw()  # savefig would draw twice
    png = as_png(np.asarray(canvas.buffer_rgba()))
    figure.set_dpi(dpi)
    return png


def image_output(
    figure: Figure, mime: str, encoded: bytes, alt: str
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The data and metadata of an output that shows an encoded picture at the figure's size."""
    width, height = (round(side) for side in figure.bbox.size)
    data = {mime: base64.b64encode(encoded).decode(), "text/plain": alt}
    return data, {mime: {"width": width, "height": height, "alt": alt}}


def still(draw: Callable[P, tuple[Figure, str]]) -> Callable[P, None]:
    """Make a function that returns a figure and its description show them both."""

    @wraps(draw)
    def show(*args: P.args, **kwargs: P.kwargs) -> None:
        figure, alt = styled(draw)(*args, **kwargs)
        data, metadata = image_output(figure, "image/png", sharp_png(figure), alt)
        display(data, metadata=metadata, raw=True)
        # JupyterLab drops an image's alt text, so it is shown as a caption.
        caption = f'<div style="max-width:900px;opacity:0.7;font-size:90%">{as_text(alt)}</div>'
        display({"text/html": caption, "text/plain": alt}, raw=True)

    return show
