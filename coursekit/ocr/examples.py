"""Labeled windows for each of the three classifiers, cut from scenes whose truth is known.

X holds the windows' features or, with `raw`, their pixels.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from coursekit.errors import CourseError
from coursekit.models import windows
from coursekit.models.types import Array
from coursekit.ocr import fonts
from coursekit.ocr.pipeline import (
    FACTOR,
    HEIGHT,
    LEVELS,
    SYMBOLS,
    WIDTH,
    WINDOW,
    Strip,
    in_batches,
    quick_edges,
)
from coursekit.ocr.scenes import Scene, Word

Examples = tuple[Array, Array]


def _random_rows(chosen: Array, count: int, rng: np.random.Generator) -> Array:
    return rng.permutation(np.flatnonzero(chosen))[:count]


def _gathered(batches: Sequence[Examples], raw: bool) -> Examples:
    if not batches:
        raise CourseError("These scenes hold no words to cut examples from.")
    pixels, labels = zip(*batches, strict=True)
    X = np.vstack(pixels, dtype=None if raw else np.float32)
    if not raw:
        # Training picks out rows, which is quicker when each lies in one piece.
        X = np.vstack([np.ascontiguousarray(quick_edges(part)) for part in in_batches(X)])
    return X, np.hstack(labels).astype(int)


def _framing_error(boxes: Array, word: Word) -> Array:
    """How badly each window frames a stretch of the word: at most 1 where it frames it well.

    The boxes come as the grid that they form, so that each row and column is judged only once.
    """
    top, bottom = boxes[:, :1, 0], boxes[:, :1, 2]
    height, middle = bottom[0] - top[0], (boxes[0, :, 1] + boxes[0, :, 3]) / 2
    off_line = np.abs(top + bottom - word.top - word.bottom) / 2 / (0.1 * height)
    off_scale = np.abs(np.log(height / (word.bottom - word.top))) / 0.14
    off_end = 1 + np.maximum(word.cuts[0] - middle, middle - word.cuts[-1]) / (0.3 * height)
    return np.maximum(np.maximum(off_line, off_scale), off_end).ravel()


def for_detector(scenes: Sequence[Scene], rng: np.random.Generator, raw: bool = False) -> Examples:
    """y = 1 for windows that frame text well, and 0 for near misses and for bare background."""
    batches, layouts = [], {}
    for scene in scenes:
        for k, level in enumerate(windows.image_pyramid(scene.picture, FACTOR, LEVELS)):
            if (sizes := (scene.picture.shape, level.shape)) not in layouts:
                boxes = windows.window_boxes(level.shape, WINDOW, 2)
                rows = len(np.unique(boxes[:, 0]))
                layouts[sizes] = boxes[:, :2], (boxes * FACTOR**k).reshape(rows, -1, 4)
            corners, boxes = layouts[sizes]
            misfits = (_framing_error(boxes, word) for word in scene.words)
            misfit = np.min([np.full(len(corners), 9), *misfits], axis=0)
            kinds = (
                (misfit <= 1, 8),
                ((misfit > 1.6) & (misfit < 4), 8),
                ((misfit >= 4) & (misfit < 9), 6),
                (misfit >= 9, 4),
            )
            picked = np.concatenate([_random_rows(kind, count, rng) for kind, count in kinds])
            tops, lefts = corners[picked].T
            patches = np.lib.stride_tricks.sliding_window_view(level, WINDOW)[tops, lefts]
            batches.append((patches.reshape(len(picked), -1), misfit[picked] <= 1))
    return _gathered(batches, raw)


def _strips(
    scenes: Sequence[Scene], rng: np.random.Generator
) -> Iterator[tuple[Strip, Array, str]]:
    """Each word with its cuts and text, in a box that is a little off, as a detector's will be."""
    for scene in scenes:
        for word in scene.words:
            slip = rng.normal([0, -0.3, 0, 0.3], [0.04, 0.2, 0.04, 0.2]) * (word.bottom - word.top)
            strip = Strip(scene.picture, word.box + slip)
            yield strip, strip.columns(word.cuts), word.text


def for_segmenter(scenes: Sequence[Scene], rng: np.random.Generator, raw: bool = False) -> Examples:
    """y = 1 for windows centered on a gap beside a letter, and 0 for windows that are not."""
    batches = []
    for strip, cuts, _ in _strips(scenes, rng):
        distance = np.abs(np.arange(strip.width + 1)[:, None] - cuts).min(axis=1)
        picked = np.append(
            _random_rows(distance < 0.7, 6, rng), _random_rows(distance > 2, 18, rng)
        )
        batches.append((strip.windows[picked], distance[picked] < 0.7))
    return _gathered(batches, raw)


def for_recognizer(
    scenes: Sequence[Scene], rng: np.random.Generator, raw: bool = False, blanks: bool = True
) -> Examples:
    """y is the place of the letter in the alphabet, or 26 for the blank beside a word."""
    batches = []
    for strip, cuts, text in _strips(scenes, rng):
        cuts, symbols = cuts + rng.normal(0, 0.5, len(cuts)), list(text)
        if blanks:
            before, after = rng.uniform(2, 16, 2)
            cuts = np.array([max(0, cuts[0] - before), *cuts, min(strip.width, cuts[-1] + after)])
            symbols = ["", *symbols, ""]
        labels = np.array([SYMBOLS.index(symbol) for symbol in symbols])
        batches.append((strip.pieces(cuts[:-1], cuts[1:]), labels))
    return _gathered(batches, raw)


def clean_letters(names: Sequence[str]) -> Examples:
    """Each capital of each font once, black on white: pictures (m, 16, 20), and their classes."""
    pictures = []
    for font in names:
        for glyph in fonts.glyphs(font).values():
            line = np.pad(glyph, ((0, 0), (fonts.LINE, fonts.LINE)))
            middle, half = line.shape[1] / 2, fonts.LINE * WIDTH / HEIGHT / 2
            box = np.array([0, middle - half, fonts.LINE, middle + half])
            pictures.append(1 - windows.resize(line, WINDOW, box))
    return np.array(pictures), np.tile(np.arange(len(fonts.ALPHABET)), len(names))
