"""Reading a learner's own photo: upright, in 8-bit RGB, and small enough to experiment on."""

import os
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from coursekit.errors import CourseError
from coursekit.models.types import Array

LONGEST_SIDE = 600
MOST_MEGAPIXELS = 80


@dataclass(frozen=True, eq=False)
class Photo:
    pixels: Array
    """(height, width, 3), from 0 to 255."""
    note: str
    """What was shrunk or filled in, as sentences for the learner. Empty if nothing was."""


def read(path: str | os.PathLike[str]) -> Photo:
    """A JPEG or PNG file, shrunk if a side is longer than `LONGEST_SIDE`."""
    name = repr(os.fspath(path))
    file = Path(os.path.expanduser(path))
    if not os.path.isfile(file):
        raise CourseError(
            f"There is no file called {name}; drag your photo into JupyterLab's file list, "
            "beside this notebook, and give its name with the ending, such as 'holiday.jpg'."
        )
    try:
        # Pillow warns of damaged metadata, which does no harm, and of sizes that are refused here.
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(file, formats=("JPEG", "PNG")) as image,
        ):
            if image.width * image.height <= MOST_MEGAPIXELS * 1e6:
                return prepare(image)
    except Image.DecompressionBombError:
        pass
    except UnidentifiedImageError:
        raise CourseError(f"{name} is not a JPEG or PNG picture; export it as one.") from None
    except PermissionError:
        raise CourseError(f"You do not have permission to read {name}.") from None
    except (OSError, SyntaxError, ValueError):
        raise CourseError(f"{name} is damaged or incomplete; try copying it again.") from None
    raise CourseError(
        f"{name} is over the limit of {MOST_MEGAPIXELS} megapixels; use a smaller copy."
    )


def prepare(image: Image.Image) -> Photo:
    """The same, for a picture that is already open."""
    width, height = image.size
    image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))  # a JPEG can skip detail while it is decoded
    if image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8):
        width, height = height, width
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        image = _eight_bit_gray(image)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode != mode:
        image = image.convert(mode)
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))

    notes = []
    if image.size != (width, height):
        notes.append(f"Shrunk from {width:,} × {height:,} to {image.width} × {image.height}.")
    if mode == "RGBA":
        if np.asarray(image)[..., 3].min() < 255:
            notes.append("The transparent parts are filled with white.")
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return Photo(np.array(image.convert("RGB")), " ".join(notes))


def _eight_bit_gray(image: Image.Image) -> Image.Image:
    """Pillow's own conversion would turn every 16-bit value above 255 white."""
    values = np.asarray(image)
    gray = Image.fromarray((values >> 8).astype(np.uint8))
    if "transparency" in image.info:
        gray.putalpha(Image.fromarray(values != image.info["transparency"]))
    return gray
