"""Scoring the whole pipeline, with the truth standing in for any of its stages."""

from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np

from coursekit.errors import CourseError, unknown
from coursekit.models.ceiling import character_accuracy
from coursekit.models.types import Array
from coursekit.ocr.pipeline import Reader, Strip, merge, recognize, scan, segment
from coursekit.ocr.scenes import Scene, Word

STAGES = ("detection", "segmentation", "recognition")


def _word_in(scene: Scene, strip: Strip) -> Word | None:
    top, _, bottom, _ = strip.box
    return next((w for w in scene.words if w.top < (top + bottom) / 2 < w.bottom), None)


def _true_cuts(word: Word | None, strip: Strip) -> Array:
    """The word's cuts, as far as the strip reaches."""
    cuts = strip.columns(word.cuts) if word else np.empty(0)
    return np.unique(np.clip(cuts, 0, strip.width))


def _true_letters(word: Word | None, strip: Strip, cuts: Array) -> list[str]:
    """For each piece, the first letter of which it holds over half, if there is one."""
    if word is None:
        return []
    edges, letters = strip.columns(word.cuts), []
    for start, end in pairwise(cuts):
        share = (np.minimum(edges[1:], end) - np.maximum(edges[:-1], start)) / np.diff(edges)
        letters.append(word.text[np.argmax(share > 0.5)] if share.max() > 0.5 else "")
    return letters


class Exam:
    """A reader and some scenes. Detection and segmentation are slow, so each is done once."""

    def __init__(self, reader: Reader, scenes: Sequence[Scene]) -> None:
        if not any(scene.words for scene in scenes):
            raise CourseError("These scenes hold no words, so there is nothing to score.")
        self.reader, self.scenes = reader, tuple(scenes)
        self._found = [merge(*scan(reader.detector, scene.picture)) for scene in scenes]
        self._cut: dict[tuple[int, bool, bool], list[tuple[Strip, Array]]] = {}
        self._readings: dict[frozenset[str], list[str]] = {}

    def _strips(self, number: int, true_boxes: bool, true_cuts: bool) -> list[tuple[Strip, Array]]:
        """Each strip of one scene, with its cuts."""
        if (asked := (number, true_boxes, true_cuts)) not in self._cut:
            scene = self.scenes[number]
            if true_cuts:
                strips = [strip for strip, _ in self._strips(number, true_boxes, False)]
                cuts = [_true_cuts(_word_in(scene, strip), strip) for strip in strips]
            else:
                boxes = [w.box for w in scene.words] if true_boxes else self._found[number]
                strips = [Strip(scene.picture, box) for box in boxes]
                cuts = [segment(self.reader.segmenter, strip)[0] for strip in strips]
            self._cut[asked] = list(zip(strips, cuts, strict=True))
        return self._cut[asked]

    def trace(self, number: int, perfect: Collection[str] = ()) -> list[tuple[Strip, Array, str]]:
        """The strip, the cuts and the text of each word that is read in one scene."""
        for stage in perfect:
            if stage not in STAGES:
                raise unknown("stage", stage, STAGES)
        scene, steps = self.scenes[number], []
        for strip, cuts in self._strips(number, "detection" in perfect, "segmentation" in perfect):
            if "recognition" in perfect:
                letters = _true_letters(_word_in(scene, strip), strip, cuts)
            else:
                letters = recognize(self.reader.recognizer, strip, cuts)
            steps.append((strip, cuts, "".join(letters)))
        return steps

    def readings(self, perfect: Collection[str] = ()) -> list[str]:
        """The text that is read in each scene."""
        if (given := frozenset(perfect)) not in self._readings:
            traces = (self.trace(number, perfect) for number in range(len(self.scenes)))
            self._readings[given] = [" ".join(t for *_, t in steps if t) for steps in traces]
        return list(self._readings[given])

    def accuracy(self, perfect: Collection[str] = ()) -> float:
        """The share of letters right, by edit distance. Spaces earn nothing."""
        readings = [text.replace(" ", "") for text in self.readings(perfect)]
        return character_accuracy(readings, [s.text.replace(" ", "") for s in self.scenes])
