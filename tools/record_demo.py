"""Record the README's animation from real JupyterLab: `python tools/record_demo.py`."""

import io
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import FloatRect, Locator

from tools.support.jupyterlab_driver import PICTURE, Notebook, browser, started_course

DOCS = Path(__file__).resolve().parents[1] / "docs"
# Cure high variance with more examples, go back, and cure it with λ until that goes too far.
MOVES = [("m", "ArrowRight", 7), ("m", "ArrowLeft", 7), ("λ", "ArrowRight", 16)]


def frames(notebook: Notebook) -> Iterator[Image.Image]:
    index = next(i for i in notebook.labs() if "learning_curves" in notebook.code()[i])
    notebook.run_from(index + 1, "above")
    lab = notebook.cell(index).locator(".jp-Cell-outputArea")
    lab.locator(".noUi-handle").first.wait_for()
    for label, key, presses in [("", "", 1), *MOVES]:
        for _ in range(presses):
            if key:
                named = notebook.page.get_by_text(label, exact=True)
                lab.locator(".widget-slider", has=named).locator(".noUi-handle").press(key)
            notebook.page.wait_for_timeout(300)
            lab.locator('.coursekit-screen[aria-busy="false"]').wait_for()
            yield Image.open(io.BytesIO(notebook.page.screenshot(clip=_around(lab)))).convert("RGB")


def _around(lab: Locator) -> FloatRect:
    """From the sliders down to the foot of the picture."""
    top, picture = (lab.locator(part).bounding_box() for part in (".coursekit-lab", PICTURE))
    assert top and picture
    height = picture["y"] + picture["height"] - top["y"]
    return {"x": picture["x"] - 6, "y": top["y"], "width": picture["width"] + 12, "height": height}


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as home,
        started_course(Path(home)) as address,
        browser() as chromium,
    ):
        shots = list(frames(Notebook(chromium, address, "week06_diagnosing_models.ipynb", 1400)))
    # With one palette and no dithering, the file has to store only what changes.
    palette = Image.fromarray(np.vstack(shots)).quantize(64, Image.Quantize.FASTOCTREE)
    first, *rest = (shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots)
    durations = [1500, *[260] * (len(rest) - 1), 1500]
    first.save(DOCS / "demo.gif", save_all=True, append_images=rest, duration=durations, loop=0)
