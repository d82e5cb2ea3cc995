"""Pictures as small files, named by their content so that equal ones are stored once."""

import hashlib
import io
from html import escape
from pathlib import Path

from PIL import Image

ENLARGE = '<label class="enlarge"><input type="checkbox"> Enlarge the picture</label>'


def save(image: Image.Image, folder: Path) -> str:
    """Write the picture into the folder, and give its file's name."""
    encoded = io.BytesIO()
    image.convert("RGB").save(encoded, "WEBP", quality=75, method=2)
    name = f"{hashlib.sha256(encoded.getvalue()).hexdigest()[:16]}.webp"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(encoded.getvalue())
    return name


def picture_html(address: str, width: int, height: int, alt: str) -> str:
    return (
        f'<img class="coursekit-picture" src="{address}" width="{width}" height="{height}" '
        f'alt="{escape(alt)}" loading="lazy">'
    )
