"""The labs of week 17: similar words, sampled text, and attention that learns where to look."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from functools import lru_cache
from string import ascii_lowercase
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function, frozen
from coursekit.labs import inputs
from coursekit.live import Choice, Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import language
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, literal, padded, sticks, strokes
from coursekit.plots.style import BLUE, GRAY, ORANGE, RED, styled

_WORDS = ("sister", "morning", "two", "said", "london", "handsome", "good")
_TEMPERATURES = (0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.3, 1.6, 2, 3)
_LAM, _LENGTH = 2, 160


@styled
def word_neighbors(
    coordinates: ArrayLike, vocabulary: Sequence[str], cosine_similarities: Function | None = None
) -> Lab:
    """`coordinates` has a row for each word, with the most important columns first."""
    E, words = inputs.matrix("coordinates", coordinates)[:, :200].copy(), list(vocabulary)
    if len(words) != len(E) or len(E) < 9:
        raise CourseError("vocabulary needs one word for each row of coordinates, and at least 9.")
    alt = "The eight words that are most similar to the chosen one, with a bar for each."
    lab = Lab(alt, height=3.2, code=lab_code(cosine_similarities=cosine_similarities))
    (ax,) = lab.axes
    ax.set(xlim=(0, 1.15), xticks=np.arange(6) / 5, xlabel="cosine similarity")
    ax.set(ylim=(7.6, -0.6), yticks=[], ylabel="most similar words")
    sizes = [d for d in (2, 3, 5, 10, 20, 50, 100, 200) if d <= E.shape[1]]
    offered = [word for word in _WORDS if word in words]

    @lab.draws(
        word=Choice("word", offered if len(offered) > 1 else words[:50]),
        d=Slider("dimensions", sizes, 50 if 50 in sizes else None),
    )
    def draw(word: str, d: int, code: Code) -> Reading:
        similarity = code.cosine_similarities(E[:, :d], E[words.index(word), :d])
        top = [j for j in np.argsort(-similarity)[:9] if words[j] != word][:8]
        ends = np.c_[np.zeros(8), similarity[top]]
        strokes(ax, ends, np.arange(8)[:, None], color=BLUE, linewidth=13, solid_capstyle="butt")
        for row, j in enumerate(top):
            ax.text(np.clip(similarity[j], 0, 1) + 0.01, row, literal(words[j]), va="center")
        nearest = [words[j] for j in top]
        said = f'In {d} dimensions, the most similar to "{word}" are {", ".join(nearest[:3])}.'
        return Reading(said, nearest=nearest)

    return lab


def _is_drawable(text: str) -> bool:
    """Latin and Cyrillic, which the plots' font has. A browser can show any script."""
    return re.fullmatch("[ -~¡-žЀ-џ‘’“”–—…]*", text) is not None


@styled
def sampling(
    text: str,
    table: Function,
    start: str,
    ngram_probabilities: Function | None = None,
    generate_text: Function | None = None,
) -> Lab:
    """Continue `start`. `table(context)` counts what follows in `text`, with a row for each n."""
    if not isinstance(text, str) or not isinstance(start, str) or not 7 <= len(start) <= 60:
        raise CourseError("text and start must be strings, and start needs 7 to 60 characters.")
    alphabet, known, table = sorted(set(text)), set(text.split()), frozen(table)
    first = language.ngram_probabilities(table(start), _LAM)
    if first.shape[1] != len(alphabet):
        raise CourseError("table was counted on another text. Count this one with count_ngrams.")
    code = lab_code(ngram_probabilities=ngram_probabilities, generate_text=generate_text)
    lab = Lab("The probabilities of the next character, and a sampled text.", (1, 1), 3.2, code)
    bars, page = lab.axes
    top = np.argsort(-first.mean(axis=0), kind="stable")[:8]
    places, shown = np.arange(len(top)), [alphabet[j] for j in top]
    names = [literal(c) if _is_drawable(c) else f"#{i}" for i, c in enumerate(shown, 1)]
    legend = "".join(f" #{i} is {c}" for i, c in enumerate(shown, 1) if not _is_drawable(c))
    bars.set_xticks(places, [name.replace(" ", "space") for name in names])
    bars.set(xlim=(-0.6, 7.6), ylim=(0, 1.03), xlabel="first new character", ylabel="probability")
    dots(bars, [], [], BLUE, "s", label="at this temperature")
    dots(bars, [], [], ORANGE, "_", label="at temperature 1", markersize=12, markeredgewidth=2)
    key(lab.figure)
    page.set_axis_off()

    @lru_cache(maxsize=200_000 // (len(alphabet) + 10))
    def predicted(context: str, code: Code) -> Array:
        return code.ngram_probabilities(table(context), _LAM)

    @lab.draws(
        n=Slider("n", range(1, len(first) + 1), min(6, len(first))),
        temperature=Slider("temperature", _TEMPERATURES, 0.7),
        seed=Slider("sample", range(1, 6)),
    )
    def draw(n: int, temperature: float, seed: int, code: Code) -> Reading:
        def model(so_far: str) -> Array:
            return predicted(so_far[1 - len(first) :], code)[n - 1].copy()

        p, rng = model(start), np.random.default_rng(seed)
        changed = p ** (1 / temperature) / np.sum(p ** (1 / temperature))
        sticks(bars, places, 0, changed[top], color=BLUE, linewidth=18)
        dots(bars, places, p[top], ORANGE, "_", markersize=22, markeredgewidth=2)
        sample = str(code.generate_text(model, alphabet, start, _LENGTH, temperature, rng))
        real = np.mean([word in known for word in sample[len(start) :].split() or [""]])
        said = f"{real:.0%} of the new words occur in the training text."
        drawn = sample[:300] if _is_drawable(sample) else "The sample is below the picture."
        lines = textwrap.fill(drawn, 36)
        page.text(0.03, 1, lines, va="top", family="monospace", size=12, parse_math=False)
        said += "" if drawn == sample else f" Sample: {sample}"
        said += f" (In the bars:{legend})" if legend else ""
        return Reading(said, sample=sample, real=real)

    return lab


@styled
def lookup_attention(
    puzzle: ArrayLike, history: Sequence[Any], looks_at: Function, accuracies: Mapping[str, Any]
) -> Lab:
    """`looks_at(weights, puzzles)` gives the attention on each pair. `history` is by epoch."""
    rows = inputs.matrix("puzzle", puzzle, columns=36)
    letters = [ascii_lowercase[j] for j in rows[:-1, :26].argmax(axis=1)]
    pairs = [f"{c}{j}" for c, j in zip(letters, rows[:-1, 26:].argmax(axis=1), strict=True)]
    places, asked = np.arange(len(pairs)), np.tile(rows, (len(pairs), 1, 1))
    asked[:, -1] = rows[:-1] * (np.arange(36) < 26)
    seen = [looks_at(weights, asked).value[:, 0] for weights in history]
    scores = {name: inputs.vector(name, values) for name, values in accuracies.items()}
    lab = Lab("Attention on each pair of a puzzle, and the accuracy at each epoch.", 2, 3.2)
    bars, curves = lab.axes
    bars.set_xticks(places, pairs)
    bars.set(xlim=padded(places, 0.08), ylim=(0, 1.12), xlabel="pair", ylabel="attention weight")
    dots(bars, [], [], RED, "v", label="the pair that is asked for")
    for i, (name, values) in enumerate(scores.items()):
        curves.plot(values, "--" if i else "-", color=GRAY if i else BLUE, label=literal(name))
    curves.set(ylim=(0, 1.05), xlabel="epoch", ylabel="accuracy on new puzzles")
    key(lab.figure)

    @lab.draws(
        epoch=Slider("epoch", range(len(seen)), min(3, len(seen) - 1), plays=True),
        query=Slider("query", places, 2, readout=letters.__getitem__),
    )
    def draw(epoch: int, query: int) -> Reading:
        weights = seen[epoch][query]
        sticks(bars, places, 0, weights, color=BLUE, linewidth=18)
        dots(bars, [query], [1.06], RED, "v")
        dots(curves, [epoch] * len(scores), [s[epoch] for s in scores.values()], ORANGE)
        said = (
            f"Asked for {letters[query]}, it gives {pairs[query]} the weight {weights[query]:.2f}."
        )
        right = ", ".join(f"{name} {values[epoch]:.0%}" for name, values in scores.items())
        return Reading(f"{said} Accuracy: {right}.", weights=weights)

    return lab
