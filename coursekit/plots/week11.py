"""Pictures of scenes, windows and boxes."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from PIL import Image, ImageDraw
from scipy.ndimage import correlate1d

from coursekit.models import windows
from coursekit.models.types import Array
from coursekit.ocr import fonts
from coursekit.ocr.pipeline import WINDOW, edges
from coursekit.ocr.scenes import Scene
from coursekit.plots.output import still
from coursekit.plots.parts import literal, strokes
from coursekit.plots.style import BLUE, INK, ORANGE, RED, new_figure


def bare(ax: Axes, size: Sequence[float], title: str = "") -> None:
    """An axes measured in a picture's pixels, with row 0 at the top."""
    ax.set(xlim=(0, size[1]), ylim=(size[0], 0), aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    ax.set_title(literal(title), size=10)


def gray(ax: Axes, picture: Array, box: Sequence[float] | None = None) -> None:
    """Grays from 0 to 1, in a box. Ready-made colors spare Matplotlib a color map."""
    top, left, bottom, right = (0, 0, *picture.shape) if box is None else box
    shades = np.round(255 * np.clip(picture, 0, 1)).astype(np.uint8)
    rgba = np.dstack([shades, shades, shades, np.full_like(shades, 255)])
    ax.imshow(rgba, extent=(left, right, bottom, top), interpolation="nearest")


def outlines(ax: Axes, boxes: Any, color: str, **style: Any) -> None:
    """Any number of boxes, as a single artist."""
    top, left, bottom, right = np.reshape(boxes, (-1, 4)).T
    x, y = [left, right, right, left, left], [top, top, bottom, bottom, top]
    strokes(ax, np.transpose(x), np.transpose(y), color=color, **style)


@cache
def _shape_of(letter: str) -> Path:
    shape = TextPath((0, 0), letter, size=1)
    return shape.transformed(Affine2D().translate(-shape.get_extents().intervalx.mean(), 0))


def letters_at(ax: Axes, letters: Sequence[str], x: Any, y: Any, size: float) -> None:
    """Single letters centered on x and standing on y, as one artist, since text is slow."""
    places = np.column_stack(np.broadcast_arrays(x, y))
    shapes = [
        _shape_of(letter).transformed(Affine2D().scale(size, -size).translate(*place))
        for letter, place in zip(letters, places, strict=True)
        if letter
    ]
    if shapes:
        ax.add_artist(PathPatch(Path.make_compound_path(*shapes), facecolor=INK, linewidth=0))


def tiled(pictures: Array, columns: int) -> Array:
    """Small pictures (m, height, width) in a grid, with white lines between them."""
    framed = np.pad(pictures, ((0, 0), (0, 1), (0, 1)), constant_values=1)
    return np.vstack([np.hstack(list(row)) for row in np.split(framed, len(framed) // columns)])


@still
def gallery(
    scenes: Sequence[Scene],
    alt: str,
    titles: Sequence[str] | None = None,
    boxes: Sequence[Array] = (),
) -> tuple[Figure, str]:
    """Scenes three to a row, each with its boxes, under its title or else its true text."""
    rows, columns = -(-len(scenes) // 3), min(len(scenes), 3)
    figure = Figure((9, (1.9 if columns == 3 else 2.7) * rows), dpi=100, layout="constrained")
    for number, scene in enumerate(scenes):
        ax = figure.add_subplot(rows, columns, number + 1)
        gray(ax, scene.picture)
        if len(boxes):
            outlines(ax, boxes[number], RED, linewidth=1.2)
        bare(ax, scene.picture.shape, scene.text if titles is None else titles[number])
    return figure, alt


def _street(people: Sequence[tuple[int, int, int]]) -> Array:
    page = Image.new("L", (320, 240), 225)
    pen = ImageDraw.Draw(page)
    pen.rectangle((0, 105, 320, 240), fill=185)
    limbs = (((0, 0.2), (0, 0.58)), ((-0.15, 0.5), (0, 0.27), (0.15, 0.5)))
    for top, middle, height in people:
        for limb in (*limbs, ((-0.13, 0.94), (0, 0.56), (0.13, 0.94))):
            pen.line([(middle + x * height, top + y * height) for x, y in limb], 50, height // 16)
        head = (middle - 0.08 * height, top + 0.05 * height)
        pen.ellipse((*head, head[0] + 0.16 * height, head[1] + 0.16 * height), fill=50)
    return np.array(page) / 255


@still
def pedestrians() -> tuple[Figure, str]:
    """A drawn street at three sizes, and the one figure that the window fits in each."""
    people = ((50, 50, 82), (55, 140, 123), (45, 255, 184))
    levels = windows.image_pyramid(_street(people), 1.5, 3)
    figure, axes = new_figure([level.shape[1] for level in levels], height=3.5)
    for k, (ax, level, (top, middle, _)) in enumerate(zip(axes, levels, people, strict=True)):
        gray(ax, level)
        bare(ax, level.shape, f"Level {k}: {level.shape[0]} × {level.shape[1]}")
        corner = np.array([top, middle]) / 1.5**k - (0, 18)
        outlines(ax, [*corner, *(corner + (82, 36))], RED)
    return figure, (
        "Three drawn figures, in a picture shown at three sizes. "
        "The same 82 × 36 window fits a different figure in each."
    )


@still
def overlaps() -> tuple[Figure, str]:
    """Three pairs of boxes, with the area that each pair shares."""
    a, others = (0, 0, 4, 5), ((3, 6, 7, 11), (2, 1, 6, 6), (0, 1, 4, 6))
    figure, axes = new_figure(3, height=2.6)
    for ax, b in zip(axes, others, strict=True):
        ax.set(xlim=(-0.5, 11.5), ylim=(7.5, -0.5), aspect="equal", xlabel="column", ylabel="row")
        ax.set(xticks=range(0, 12, 2), yticks=range(0, 8, 2))
        ax.grid(alpha=0.3)
        ax.set_title(f"IoU = {windows.intersection_over_union(a, b):.2g}", size=11)
        outlines(ax, a, BLUE, linewidth=2.5)
        outlines(ax, b, RED, linewidth=2.5, linestyle="--")
        ax.text(0.2, 0.9, "a", color=BLUE, size=12)
        ax.text(b[3] - 0.75, b[2] - 0.3, "b", color=RED, size=12)
        if b[1] < a[3]:
            ax.fill_between([b[1], a[3]], b[0], a[2], color=ORANGE, alpha=0.35, linewidth=0)
            ax.text(
                (b[1] + a[3]) / 2,
                (b[0] + a[2]) / 2,
                "intersection",
                ha="center",
                va="center",
                size=9,
            )
    return figure, "Three pairs of boxes. The more of their area they share, the higher their IoU."


PEDESTRIAN_HITS = np.array(
    [(20, 40, 102, 76), (26, 34, 108, 70), (22, 70, 104, 106), (14, 75, 96, 111)]
)
PEDESTRIAN_SCORES = np.array([0.95, 0.9, 0.8, 0.7])


@still
def duplicate_hits() -> tuple[Figure, str]:
    """Four hits on two drawn figures, and the two that non-maximum suppression keeps."""
    street = _street(((20, 56, 82), (22, 89, 82)))[:122, :146]
    kept = windows.non_maximum_suppression(PEDESTRIAN_HITS, PEDESTRIAN_SCORES, 0.5)
    label_places = ((42, 17), (14, 66), (76, 113), (113, 50))
    figure, axes = new_figure(2, height=3.2)
    for ax, title, shown in zip(
        axes, ("Four hits", "After suppression"), (np.arange(4), kept), strict=True
    ):
        gray(ax, 0.45 + 0.55 * street)
        bare(ax, street.shape, title)
        for k in shown:
            color, line = (RED, "-") if k in kept else (BLUE, "--")
            outlines(ax, PEDESTRIAN_HITS[k], color, linestyle=line)
            ax.text(*label_places[k], f"{'ABCD'[k]}: {PEDESTRIAN_SCORES[k]}", color=color)
    return (
        figure,
        "Two people with two boxes each. After suppression, each has only the better box.",
    )


@still
def learning_curves(sizes: Sequence[int], errors: Mapping[str, Any]) -> tuple[Figure, str]:
    """A panel for each model, from its (training, validation) errors at each size."""
    figure, axes = new_figure(len(errors), height=3)
    highest = np.max(list(errors.values()))
    for ax, (model, pairs) in zip(axes, errors.items(), strict=True):
        training, validation = np.transpose(pairs)
        ax.plot(sizes, validation, "s--", color=RED, label="validation")
        ax.plot(sizes, training, "o-", color=BLUE, label="training")
        ax.set(xscale="log", ylim=(0, 1.1 * highest), title=literal(model))
        ax.set(xlabel="training windows (log scale)", ylabel="error (%)")
        ax.set_xticks(sizes, [f"{m:,}" for m in sizes])
        ax.minorticks_off()
        ax.legend(loc="upper right")
    return figure, "Each model's training and validation errors, as the training set grows."


@still
def typefaces(text: str) -> tuple[Figure, str]:
    """The same text in every font, sorted by the part of the data that the font belongs to."""
    families = {
        "Training: DejaVu": fonts.DEJAVU,
        "Validation: STIX": fonts.STIX,
        "Test: Computer Modern": fonts.COMPUTER_MODERN,
    }
    figure, axes = new_figure(3, height=3.1)
    for ax, (title, family) in zip(axes, families.items(), strict=True):
        for row, font in enumerate(family):
            ink, _ = fonts.typeset(text, font, gap=3)
            gray(ax, 1 - ink, (46 * row + 12, 0, 46 * row + 12 + fonts.LINE, ink.shape[1]))
            ax.text(3, 46 * row + 11, font, size=8)
        bare(ax, (280, 300), title)
    return figure, f"The letters {text} in six training, two validation and four test fonts."


@still
def window_rows(groups: Mapping[str, Array], alt: str) -> tuple[Figure, str]:
    """Sixteen examples from each named group of windows."""
    figure = Figure((9, 0.85 * len(groups)), dpi=100, layout="constrained")
    for number, (title, X) in enumerate(groups.items()):
        picked = X[np.linspace(0, len(X) - 1, 16).astype(int)]
        row = tiled(picked.reshape(-1, *WINDOW), 16)
        ax = figure.add_subplot(len(groups), 1, number + 1)
        gray(ax, row)
        bare(ax, row.shape, title)
    return figure, alt


def edge_maps(window: Array) -> Array:
    """The four kinds of edge at each inner pixel of a window, in the order of `edges`."""
    across, down = (correlate1d(window, [-1, 0, 1], axis)[1:-1, 1:-1] for axis in (1, 0))
    return np.maximum([across, -across, down, -down], 0)


@still
def edge_features(window: Array) -> tuple[Figure, str]:
    """One window, its four edge maps, and the features that are made from them."""
    window = window.reshape(WINDOW)
    maps, totals = edge_maps(window), edges(window.reshape(1, -1)).reshape(4, 7, 9)
    figure = Figure((9, 3.3), dpi=100, layout="constrained")
    grid = figure.add_gridspec(2, 5, width_ratios=(1.5, 1, 1, 1, 1))
    panels = [(grid[:, 0], window, "The window")]
    for k, side in enumerate(("to the right", "to the left", "below", "above")):
        for row, (kind, title) in enumerate(((maps, f"Lighter {side}"), (totals, "in blocks"))):
            shades = (kind[k] - kind.min()) / (np.ptp(kind) or 1)
            panels.append((grid[row, k + 1], shades, title))
    for place, picture, title in panels:
        ax = figure.add_subplot(place)
        gray(ax, picture)
        bare(ax, picture.shape, title)
    return figure, (
        "A letter and four maps of its edges, each bright along one side of its strokes. "
        "Under each map is a coarser copy, added up in blocks."
    )


@still
def window_steps(size: windows.Shape, shape: windows.Shape, stride: int) -> tuple[Figure, str]:
    """Every place that a window takes in a small picture, all in one row."""
    boxes = windows.window_boxes(size, shape, stride)
    figure, axes = new_figure(len(boxes), height=1.5)
    board = 0.85 + 0.1 * (np.indices(size).sum(axis=0) % 2)
    for ax, box in zip(axes, boxes, strict=True):
        gray(ax, board)
        bare(ax, size, f"top {box[0]}, left {box[1]}")
        outlines(ax, box, RED, clip_on=False)
    return figure, (
        f"The {len(boxes)} places of a {shape[0]} × {shape[1]} window in a "
        f"{size[0]} × {size[1]} picture, at a stride of {stride}."
    )


@still
def handwriting(line: Array, columns: Array, alt: str = "Handwriting.") -> tuple[Figure, str]:
    """The start of a line of ink, with a square that begins at each of these columns."""
    height, shown = len(line), line[:, :700]
    figure, (ax,) = new_figure(height=0.9)
    gray(ax, 1 - shown)
    outlines(ax, [(0, left, height, left + height) for left in np.ravel(columns)], RED)
    bare(ax, shown.shape)
    ax.set_xticks(range(0, shown.shape[1] + 1, 100))
    return figure, alt
