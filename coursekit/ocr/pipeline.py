"""Picture in, text out: detection, segmentation and recognition, each with its own network."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.models import network, windows
from coursekit.models.logistic import sigmoid
from coursekit.models.types import Array
from coursekit.ocr.fonts import ALPHABET

WINDOW = HEIGHT, WIDTH = 16, 20
FEATURES = 4 * (HEIGHT // 2 - 1) * (WIDTH // 2 - 1)
FACTOR, LEVELS, STRIDE = 1.25, 4, 2
# Chosen on the validation scenes.
THRESHOLD, IOU_LIMIT, FEWEST_HITS = 0.95, 0.6, 4
GAP_THRESHOLD, CUT_WIDTH = 0.5, 6
SYMBOLS = (*ALPHABET, "")
"""The recognizer's classes. The last is for a piece with no letter in it."""

Weights = list[Array]


def edges(X: Array) -> Array:
    """The features of each window: how much edge faces each way, in each block of 2 × 2 pixels."""
    gray = X.reshape(-1, HEIGHT, WIDTH)
    across = gray[:, 1:-1, 2:] - gray[:, 1:-1, :-2]  # the right-hand neighbor minus the left-hand
    down = gray[:, 2:, 1:-1] - gray[:, :-2, 1:-1]
    totals = []
    for change in (across, -across, down, -down):
        blocks = np.maximum(change, 0).reshape(-1, 7, 2, 9, 2)  # 7 × 9 blocks, each 2 × 2
        totals.append(blocks.sum(axis=(2, 4)).reshape(len(X), -1))
    F = np.hstack(totals)
    mu, sigma = F.mean(axis=1, keepdims=True), F.std(axis=1, keepdims=True)
    return (F - mu) / (sigma + 0.04)  # the 0.04 keeps a blank window blank


def scan(
    detector: Weights,
    picture: Array,
    stride: int = STRIDE,
    image_pyramid: Callable[..., list[Array]] = windows.image_pyramid,
    scan_picture: Callable[..., tuple[Array, Array]] = windows.scan_picture,
) -> tuple[Array, Array]:
    """The box of every window at every scale, and the probability that it holds text."""
    levels = [
        level.astype(np.float32)
        for level in image_pyramid(picture, FACTOR, LEVELS)
        if windows.count_windows(level.shape, WINDOW, stride)
    ]
    return scan_picture(lambda X: probability(detector, X), levels, FACTOR, WINDOW, stride)


def merge(
    boxes: Array,
    scores: Array,
    non_maximum_suppression: Callable[..., Array] = windows.non_maximum_suppression,
    merge_hits: Callable[..., Array] = windows.merge_hits,
) -> Array:
    """One box for each word."""
    hits = scores >= THRESHOLD
    if not hits.any():
        return np.empty((0, 4))
    boxes, scores = boxes[hits], scores[hits]
    kept = non_maximum_suppression(boxes, scores, IOU_LIMIT)
    return merge_hits(boxes[kept], scores[kept], FEWEST_HITS).reshape(-1, 4)


class Strip:
    """A box cut out of a picture, and resized to the height of a window."""

    def __init__(
        self,
        picture: Array,
        box: Array,
        sliding_windows: Callable[..., Array] = windows.sliding_windows,
    ) -> None:
        self.box = np.clip(box, 0, np.tile(picture.shape, 2))
        top, self._left, bottom, right = self.box
        self.width = max(1, round((right - self._left) * HEIGHT / (bottom - top)))
        self._scale = (right - self._left) / self.width
        self.pixels = windows.resize(picture, (HEIGHT, self.width), self.box)
        self._paper = np.quantile(self.pixels, 0.65)
        margin = np.full((HEIGHT, WIDTH // 2), self._paper)
        padded = np.hstack([margin, self.pixels, margin], dtype=np.float32)
        self.windows = sliding_windows(padded, WINDOW, 1)
        """Row c is the window whose middle is at column c."""

    def columns(self, in_picture: Array) -> Array:
        return (in_picture - self._left) / self._scale

    def in_picture(self, columns: Array) -> Array:
        return self._left + columns * self._scale

    def pieces(self, starts: Array, ends: Array) -> Array:
        """For each stretch of columns, a window centered on it with all else painted out."""
        middles = np.clip(np.round((starts + ends) / 2), 0, self.width).astype(int)
        columns = middles[:, None] + np.arange(WIDTH) - WIDTH / 2 + 0.5
        inside = (starts[:, None] < columns) & (columns < ends[:, None])
        return np.where(np.tile(inside, HEIGHT), self.windows[middles], self._paper)


def segment(segmenter: Weights, strip: Strip) -> tuple[Array, Array]:
    """The columns to cut at, both ends included, and the probability of a gap at every column."""
    gaps = probability(segmenter, strip.windows)
    hits = np.flatnonzero(gaps >= GAP_THRESHOLD)
    boxes = np.outer(hits, [0, 1, 0, 1]) + [0, 0, HEIGHT, CUT_WIDTH]
    kept = windows.non_maximum_suppression(boxes, gaps[hits], limit=0)
    return np.unique([0, *hits[kept], strip.width]), gaps


def recognize(recognizer: Weights, strip: Strip, cuts: Array) -> list[str]:
    """The letter between each cut and the next, or "" where there is none."""
    pieces = strip.pieces(cuts[:-1], cuts[1:])
    return [SYMBOLS[k] for k in network.predict(recognizer, quick_edges(pieces))]


def gray_picture(picture: ArrayLike) -> Array:
    """A checked copy."""
    wanted = "The picture must be a 2-D array of grays from 0 to 1"
    try:
        gray = np.array(picture, dtype=float)
    except (TypeError, ValueError):
        raise CourseError(f"{wanted}, but it is not an array of numbers.") from None
    if gray.ndim != 2:
        raise CourseError(f"{wanted}, but it has shape {gray.shape}.")
    if not np.all((gray >= 0) & (gray <= 1)):
        raise CourseError(f"{wanted}; if yours go up to 255, divide by 255.")
    if not windows.count_windows(gray.shape, WINDOW, 1):
        raise CourseError(f"The picture must be at least {HEIGHT} pixels high and {WIDTH} wide.")
    if gray.size > 250_000:
        raise CourseError("The picture has over 250,000 pixels; crop or shrink it first.")
    return gray


@dataclass(frozen=True, eq=False)
class Reader:
    detector: Weights
    segmenter: Weights
    recognizer: Weights

    def read(self, picture: ArrayLike) -> str:
        """The words in a gray picture, from the top down."""
        picture, words = gray_picture(picture), []
        for box in merge(*scan(self.detector, picture)):
            strip = Strip(picture, box)
            cuts, _ = segment(self.segmenter, strip)
            words.append("".join(recognize(self.recognizer, strip, cuts)))
        return " ".join(filter(None, words))


# Below is only speed: the answers of `edges` and of the networks, to single precision.


def quick_edges(X: Array) -> Array:
    """`edges`, in single precision and with the windows along the last axis."""
    gray = X.T.astype(np.float32, order="C").reshape(HEIGHT, WIDTH, -1)
    across = gray[1:-1, 2:] - gray[1:-1, :-2]
    down = gray[2:, 1:-1] - gray[:-2, 1:-1]
    maps = []
    for change in (across, down):
        rising = _block_sums(np.maximum(change, 0))
        maps += [rising, rising - _block_sums(change)]  # max(−c, 0) = max(c, 0) − c
    F = np.reshape(maps, (FEATURES, -1))
    F -= F.mean(axis=0)
    return (F / (np.sqrt(np.mean(F**2, axis=0)) + 0.04)).T


def _block_sums(edge: Array) -> Array:
    edge = edge[::2] + edge[1::2]
    return edge[:, ::2] + edge[:, 1::2]


def in_batches(X: Array) -> list[Array]:
    """The windows, in batches small enough for the processor's cache."""
    return np.array_split(X, 1 + len(X) // 250)


def probability(weights: Weights, X: Array) -> Array:
    """What a network with one output says about each window."""
    # The first layer is most of the work, and single precision does it in half the time.
    first, hidden = weights[0].astype(np.float32), []
    for batch in in_batches(X):
        hidden.append(sigmoid(quick_edges(batch) @ first[:, 1:].T + first[:, 0]))
    return network.forward(weights[1:], np.vstack(hidden))[-1][:, 0]
