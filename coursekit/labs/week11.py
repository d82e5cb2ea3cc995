"""Photo OCR: making examples, sliding a window, reading a word, and finding the weakest stage."""

from functools import cache
from itertools import combinations, product

import numpy as np
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Choice, Lab, Reading, Slider, Switch, Text, on_top, progress_bar
from coursekit.live.code import Code
from coursekit.models import distortion, windows
from coursekit.models.ceiling import edit_distance
from coursekit.models.types import Array
from coursekit.ocr import examples, fonts, pipeline, scenes, signs
from coursekit.ocr.pipeline import HEIGHT, WIDTH, WINDOW, Reader, Strip, Weights
from coursekit.ocr.scoring import STAGES, Exam
from coursekit.plots.parts import dots, key, sticks, strokes
from coursekit.plots.style import BLUE, COLORS, FAINT, GRAY, INK, ORANGE, RED, SKY, styled
from coursekit.plots.week11 import bare, gray, letters_at, outlines, tiled
from coursekit.words import counted


def _network(name: str, weights: Weights, outputs: int = 1) -> Weights:
    """A checked copy of the weights of a network that looks at one window."""
    if not isinstance(weights, list) or not weights:
        raise CourseError(f"{name} must be a network's list of weight matrices.")
    layers, units = [], pipeline.FEATURES
    for number, Theta in enumerate(weights):
        layers.append(inputs.matrix(f"{name}[{number}]", Theta, columns=units + 1))
        units = len(Theta)
    if units != outputs:
        raise CourseError(f"The last layer of {name} must have size {outputs}, not {units}.")
    return layers


@styled
def synthesis(distort_image: Function | None = None) -> Lab:
    """Three clean letters, and new examples made from each by warping and by noise."""
    lab = Lab(
        "Three clean letters, six altered copies of each, and the bent grid behind the first.",
        panels=(1, 6, 2.4),
        height=2.9,
        code=lab_code(distort_image=distort_image),
    )
    originals, copies, mesh = lab.axes
    shown, count = [fonts.ALPHABET.index(letter) for letter in "AGR"], 6
    clean = {font: examples.clean_letters([font])[0][shown] for font in fonts.DEJAVU}
    rng = np.random.default_rng(4)
    warps = np.array([distortion.random_warp(WINDOW, 1, rng) for _ in range(3 * count)])
    grain = rng.normal(size=(3 * count, *WINDOW))
    bare(originals, (3 * (HEIGHT + 1), WIDTH + 1), "Clean")
    bare(copies, (3 * (HEIGHT + 1), count * (WIDTH + 1)), "New examples")
    bare(mesh, WINDOW, "Where the first copy\ntook its pixels from")
    mesh.set(xlim=(-6, WIDTH + 6), ylim=(HEIGHT + 6, -6))
    outlines(mesh, [0, 0, HEIGHT - 1, WIDTH - 1], FAINT)

    @lab.draws(
        warp=Slider.linear("warp", 0, 2, 0.1, start=0.6),
        noise=Slider.linear("noise", 0, 0.5, 0.025),
        font=Choice("font", fonts.DEJAVU),
    )
    def draw(warp: float, noise: float, font: str, code: Code) -> Reading:
        letters = np.repeat(clean[font], count, axis=0)
        bent = [code.distort_image(a, *(warp * w)) for a, w in zip(letters, warps, strict=True)]
        made = np.array(bent) + noise * grain
        gray(originals, tiled(0.1 + 0.8 * clean[font], 1))
        gray(copies, tiled(0.1 + 0.8 * made, count))
        sources = np.indices(WINDOW) + warp * warps[0]
        for y, x in (sources[:, ::3], sources.transpose(0, 2, 1)[:, np.r_[0:17:4, WIDTH - 1]]):
            strokes(mesh, x, y, color=BLUE, linewidth=1)
        moved = warp * np.hypot(warps[:, 0], warps[:, 1]).mean()
        shapes = (
            f"The warp reaches {moved:.1f} pixels on average, and each copy has its own shape."
            if warp
            else "With no warp, every copy has exactly the shape of its original."
        )
        specks = f" The noise changes each gray by about {noise:g}." if noise else ""
        return Reading(shapes + specks, made=made, clean=letters)

    return lab


@styled
def window(
    detector: Weights,
    picture: ArrayLike,
    sliding_windows: Function | None = None,
    image_pyramid: Function | None = None,
) -> Lab:
    """Move one window over a picture, among the hits and merged boxes of a whole scan."""
    detector, image = _network("detector", detector), pipeline.gray_picture(picture)
    levels = windows.image_pyramid(image, pipeline.FACTOR, pipeline.LEVELS)
    if not windows.count_windows(levels[-1].shape, WINDOW, 1):
        raise CourseError("This lab needs a picture at least 32 pixels high and 40 wide.")
    choice = lab_code(sliding_windows=sliding_windows, image_pyramid=image_pyramid)
    lab = Lab(
        "A window on a scene, the windows that were called text, and the boxes merged from them.",
        panels=(10, 2.6, 0.5),
        code=choice,
    )
    scene, patch, meter = lab.axes
    gray(scene, image)
    bare(scene, image.shape)
    bare(patch, WINDOW, "The window's\n16 × 20 pixels")
    meter.set(xlim=(-1, 1), ylim=(0, 1), xticks=[], ylabel="probability of text")
    dots(scene, [], [], ORANGE, label="middle of a hit at this scale")
    outlines(scene, [], SKY, label="merged from the hits at all scales")
    outlines(scene, [], RED, label="the window")
    meter.plot([], [], color=INK, linewidth=1.5, label="threshold")
    key(lab.figure)
    strides = (2, 3, 4, 5, 6, 8, 10, 12)
    thresholds = (0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.997, 0.999)

    @cache
    def scanned(stride: int, code: Code) -> tuple[Array, Array]:
        return pipeline.scan(detector, image, stride, code.sliding_windows, code.image_pyramid)

    @cache
    def merged(stride: int, threshold: float, code: Code) -> Array:
        return pipeline.merge(*scanned(stride, code), threshold)

    for ahead in product(strides, thresholds):
        merged(*ahead, choice.trusted)
    best, scores = scanned(pipeline.STRIDE, choice.trusted)
    top, left, bottom, right = best[np.argmax(scores)]
    sizes = [len(image) / len(level) * HEIGHT for level in levels]

    def position(label: str, length: int, start: float) -> Slider:
        places = np.arange(8, length - 7, 2)
        return Slider(label, places, places[np.argmin(np.abs(places - start))])

    @lab.draws(
        across=position("position across", image.shape[1], (left + right) / 2),
        down=position("position down", image.shape[0], (top + bottom) / 2),
        stride=Slider("stride", strides),
        scale=Slider(
            "scale",
            range(len(levels)),
            start=np.argmin(np.abs(np.subtract(sizes, bottom - top))),
            readout=lambda k: f"{pipeline.FACTOR**k:.2f}",
        ),
        threshold=Slider("threshold", thresholds, start=pipeline.THRESHOLD),
    )
    def draw(
        across: int, down: int, stride: int, scale: int, threshold: float, code: Code
    ) -> Reading:
        boxes, scores = scanned(stride, code)
        counts = [windows.count_windows(level.shape, WINDOW, stride) for level in levels]
        own = slice(sum(counts[:scale]), sum(counts[: scale + 1]))
        middles = (boxes[own, :2] + boxes[own, 2:]) / 2
        nearest = np.argmin(np.sum((middles - (down, across)) ** 2, axis=1))
        h, words = scores[own][nearest], merged(stride, threshold, code)
        rows, columns = middles[scores[own] >= threshold].T
        dots(scene, columns, rows, ORANGE, markersize=3.5)
        outlines(scene, words, SKY)
        outlines(scene, boxes[own][nearest], RED, linewidth=2.5)
        dots(scene, across, down, RED, "P", markersize=8)
        row, column = windows.window_boxes(levels[scale].shape, WINDOW, stride)[nearest, :2]
        gray(patch, levels[scale][row : row + HEIGHT, column : column + WIDTH])
        sticks(meter, np.zeros(1), 0, h, color=ORANGE if h >= threshold else GRAY, linewidth=14)
        meter.plot([-1, 1], [threshold] * 2, color=INK, linewidth=1.5)
        hits = int(np.sum(scores >= threshold))
        return Reading(
            f"The window nearest to the cross gets {h:.3f}: {'a' if h >= threshold else 'no'} hit. "
            f"The scan tries {len(scores):,} windows at {len(levels)} scales, and its "
            f"{counted(hits, 'hit')} merged into {counted(len(words), 'box', 'boxes')}.",
            h=h,
            windows=len(scores),
            hits=hits,
            boxes=len(words),
        )

    return lab


def _verdict(sign: signs.Sign, read: str, boxes: int, capitals: int) -> str:
    if not sign.text:
        seen = f"imagined {read}" if read else "rightly read nothing"
        return f"There is nothing to paint, so the wall is bare. The pipeline {seen}."
    edits = edit_distance(read.replace(" ", ""), sign.text)
    if not boxes:
        result = f"Painted {sign.text}, but the detector found no text."
    else:
        score = f"{counted(edits, 'edit')} from the truth" if edits else "every letter right"
        result = f"Painted {sign.text} and read {read or 'nothing'}: {score}."
    if not scenes.LINE_HEIGHTS[0] <= round(capitals * 4 / 3) <= scenes.LINE_HEIGHTS[1]:
        result += " No training scene had letters of this size."
    if len(sign.text) < 3 and not boxes:
        result += " So short a word gives few hits."
    return result


@styled
def type_a_word(
    reader: Reader, sliding_windows: Function | None = None, image_pyramid: Function | None = None
) -> Lab:
    """Paint a word on a wall, and show each stage at work on it."""
    if not isinstance(reader, Reader):
        raise CourseError("This lab needs a Reader, made from the three trained networks.")
    detector = _network("detector", reader.detector)
    segmenter = _network("segmenter", reader.segmenter)
    recognizer = _network("recognizer", reader.recognizer, len(pipeline.SYMBOLS))
    lab = Lab(
        "A painted word with its detected box, the cuts between its letters, and the letters read.",
        code=lab_code(sliding_windows=sliding_windows, image_pyramid=image_pyramid),
    )
    lab.figure.set_size_inches(9, 3.8)
    # The layout misjudges the margin beside axes of a fixed shape, so place them by hand.
    lab.figure.set_layout_engine("none")
    (ax,) = lab.axes
    ax.set_position((0.11, 0.02, 0.88, 0.96))
    floor, rise = 76, 24
    bare(ax, (100, signs.SIZE[1]))
    ax.set_yticks(
        [22, 64, 89], ["1. detect", "2. segment\n(probability\nof a gap)", "3. recognize"]
    )
    ax.tick_params(length=0)
    ax.axhline(floor, color=FAINT, linewidth=1)
    ax.axhline(floor - rise * pipeline.GAP_THRESHOLD, color=FAINT, linewidth=1, linestyle="--")

    @lab.draws(
        word=Text("word", ["PIPELINE", "", "café 24", "Привет 你好 $x$", "W" * 500]),
        font=Choice("font", [*fonts.STIX, *fonts.DEJAVU], start="STIX Bold"),
        wall=Choice("wall", scenes.SOURCES["validation"].textures),
        size=Choice("height in pixels", (6, 12, 15, 18, 22, 32), start=18),
    )
    def draw(word: str, font: str, wall: str, size: int, code: Code) -> Reading:
        sign, words = signs.make(word, font, wall, size), []
        gray(ax, sign.picture)
        functions = code.sliding_windows, code.image_pyramid
        boxes = pipeline.merge(*pipeline.scan(detector, sign.picture, pipeline.STRIDE, *functions))
        outlines(ax, boxes, SKY)
        for box in boxes:
            strip = Strip(sign.picture, box)
            cuts, gaps = pipeline.segment(segmenter, strip)
            letters = pipeline.recognize(recognizer, strip, cuts)
            x = strip.in_picture(cuts)
            ax.plot(strip.in_picture(np.arange(len(gaps))), floor - rise * gaps, color=BLUE, lw=1.5)
            sticks(ax, x[1:-1], box[0], 97, color=RED, linewidth=1)
            letters_at(ax, letters, (x[:-1] + x[1:]) / 2, 94, size=min(13, size))
            words.append("".join(letters))
        read = " ".join(filter(None, words))
        caption = " ".join([*sign.notes, _verdict(sign, read, len(boxes), size)])
        return Reading(caption, painted=sign.text, read=read)

    return lab


@styled
def ceiling(exam: Exam, ceiling_gains: Function | None = None) -> Lab:
    """Hand the truth to any of the stages, and score the whole pipeline again."""
    if not isinstance(exam, Exam):
        raise CourseError("This lab needs an Exam, made from a reader and some scenes.")
    lab = Lab(
        "One scene with its boxes, cuts and letters, and the accuracy gained by each true stage.",
        panels=(3, 2),
        code=lab_code(ceiling_gains=ceiling_gains),
    )
    view, bars = lab.axes
    subsets = [chosen for k in range(4) for chosen in combinations(STAGES, k)]
    accuracy = {chosen: exam.accuracy(chosen) for chosen in progress_bar(subsets, "scoring")}
    shown = range(min(12, len(exam.scenes)))
    traces = {
        (n, chosen): [(s.box, s.in_picture(cuts), text) for s, cuts, text in exam.trace(n, chosen)]
        for n, chosen in product(shown, subsets)
    }
    pictures, texts = zip(*((s.picture.copy(), s.text) for s in exam.scenes[:12]), strict=True)
    bare(view, scenes.SIZE, "One of the scenes")
    lowest = np.floor(100 * min(accuracy.values())) - 2
    bars.set(xlim=(-0.6, 2.6), ylim=(lowest, 100.5), ylabel="letters right (%)")
    bars.set_title(f"All {len(exam.scenes)} scenes", size=10)
    bars.set_xticks(range(3), STAGES, size=9)
    on_top(bars.axhline(100 * accuracy[()], color=GRAY, linewidth=1, label="the real pipeline"))
    bars.plot([], [], "--", color=INK, linewidth=1, label="with the ticked stages true")
    outlines(view, [], SKY, label="boxes")
    outlines(view, [], RED, linewidth=1.2, label="cuts")
    key(lab.figure)

    @lab.draws(
        detection=Switch("true boxes", start=True),
        segmentation=Switch("true cuts"),
        recognition=Switch("true letters"),
        scene=Slider("scene", shown),
    )
    def draw(scene: int, code: Code, **switches: bool) -> Reading:
        chosen = tuple(stage for stage in STAGES if switches[stage])
        ladder = 100 * np.array([accuracy[chosen[:k]] for k in range(len(chosen) + 1)])
        gains = code.ceiling_gains(ladder)
        for stage, start, gain in zip(chosen, ladder, gains, strict=False):
            k = STAGES.index(stage)
            sticks(bars, np.array([k]), start, start + gain, color=COLORS[k], linewidth=48)
        bars.axhline(ladder[-1], color=INK, linewidth=1, linestyle="--")
        gray(view, pictures[scene])
        steps = traces[scene, chosen]
        outlines(view, [box for box, *_ in steps], SKY)
        for (top, _, bottom, _), cuts, _ in steps:
            sticks(view, cuts, top, bottom, color=RED, lw=1.2)
        read = " ".join(text for *_, text in steps if text)
        added = ", ".join(f"{s} {g:+.1f}" for s, g in zip(chosen, gains, strict=True))
        return Reading(
            f"{ladder[-1]:.1f}% of the letters are right"
            + (f". Points gained: {added}. " if chosen else " with no help. ")
            + f"This scene says {texts[scene] or 'nothing'}, and is read as {read or 'nothing'}.",
            accuracy=ladder[-1] / 100,
            gains=gains,
        )

    return lab
