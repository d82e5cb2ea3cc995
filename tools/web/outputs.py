"""A cell's saved outputs, as Markdown."""

import base64
import io
import re
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup
from nbformat import NotebookNode
from PIL import Image

from coursekit.exercises.judge import Status
from coursekit.exercises.learners_code import NOTE_KIND
from tools.web import pictures

INSTALL = '<a href="index.html#install">install the course</a>'
_YOUR_TURN = f"<b>Your turn.</b> This needs the lesson's data. To work on it, {INSTALL}."
_NOT_YOURS = "On this page, this result comes from the course's code, not from yours."
_FORM = f"In the notebook this is a form: to use it, {INSTALL}. The page goes on with an example."
_FILES = f"This project's files come with the notebook. To work on them, {INSTALL}."


def fenced(kind: str, text: str, css_class: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    attributes = f"{{.{css_class}}}" if css_class else ""
    return f"{attributes}\n{fence}{kind}\n{text.rstrip()}\n{fence}"


def raw(html: str) -> str:
    return fenced("{raw} html", html)


def shown(outputs: list[NotebookNode], site: Path) -> Iterator[str]:
    """Pictures are written into `site`."""
    alt = None
    for output in outputs:
        data = output.get("data", {})
        if "image/png" in data:
            about = output.metadata["image/png"]
            image = Image.open(io.BytesIO(base64.b64decode(data["image/png"])))
            address, alt = f"pictures/{pictures.save(image, site / 'pictures')}", about["alt"]
            size = about.get("width", image.width), about.get("height", image.height)
            picture = pictures.picture_html(address, *size, alt)
            yield raw(f'<div class="still"><div>{picture}</div>{pictures.ENLARGE}</div>')
        elif "text/html" in data:
            html = _without_kernel(data["text/html"], output.metadata.get("kind"))
            is_heard_already = alt and data.get("text/plain") == alt
            extra = ' aria-hidden="true"' if is_heard_already else ""
            extra += ' tabindex="0"' if "<table" in html else ""  # so that keys can scroll it
            yield raw(f'<div class="result"{extra}>{html}</div>')
        elif "text/markdown" in data:
            yield data["text/markdown"]
        else:
            yield fenced("text", data.get("text/plain") or output.text, "printed")


def _without_kernel(html: str, kind: str | None) -> str:
    """Hints stay, but not the verdict on a task that nobody has had the chance to try."""
    soup = BeautifulSoup(html, "html.parser")
    if soup.div and kind == Status.NOT_ATTEMPTED:
        folds = "".join(map(str, soup.div.find_all("details", recursive=False)))
        return f'<div class="your-turn">{_YOUR_TURN}{folds}</div>'
    if kind == NOTE_KIND:
        return f'<p class="aside">{_NOT_YOURS}</p>'
    if kind == "project files":
        return f'<p class="aside">{_FILES}</p>'
    if soup.p and kind == "widget":  # its first paragraph says how to bring it to life
        soup.p.decompose()
        return f'<p class="aside">{_FORM}</p>{soup}'
    return html
