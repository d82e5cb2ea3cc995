"""Pictures of word weights, word vectors, n-gram counts and attention."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coursekit.models.softmax import softmax
from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import dots, literal
from coursekit.plots.style import BLUE, GRAY, GREEN, ORANGE, new_figure


def _arrow(ax: Axes, start: Sequence[float], end: Sequence[float], **style: object) -> None:
    style = {"arrowstyle": "-|>", "color": GRAY, "shrinkA": 0, "shrinkB": 0} | style
    ax.annotate("", (end[0], end[1]), (start[0], start[1]), arrowprops=style)


def _box(ax: Axes, x: float, y: float, text: str, color: str = BLUE) -> None:
    box = {"boxstyle": "round,pad=0.5", "facecolor": "white", "edgecolor": color}
    ax.text(x, y, text, ha="center", va="center", bbox=box)


@still
def idf_curve(counts: Array, marked: Mapping[str, int]) -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=3.2)
    shares = np.linspace(0.01, 1, 200)
    ax.plot(100 * shares, -np.log(shares), color=BLUE)
    for word, j in marked.items():
        share = np.mean(counts[:, j] > 0)
        place = 100 * share, -np.log(share)
        dots(ax, *place, ORANGE, markersize=8)
        ax.annotate(literal(word), place, (2, 8), textcoords="offset points")
    ax.set(xlabel="training passages that have the word (%)", ylabel="weight of the word (idf)")
    return figure, "The more passages have a word, the lower its weight. At 100%, the weight is 0."


@still
def word_arrows() -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=3.2)
    words = {"morning": (12, 5), "evening": (4, 3), "sister": (0, 5)}
    for (word, tip), color in zip(words.items(), (BLUE, GREEN, ORANGE), strict=True):
        _arrow(ax, (0, 0), tip, color=color, linewidth=2)
        ax.text(tip[0] - 0.3, tip[1] + 0.25, f"{word} {tip}")
    ax.set(xlim=(-1, 15), ylim=(0, 6), aspect=1, xlabel='near "next"', ylabel='near "her"')
    return figure, "Morning and evening point in nearly the same direction. Sister does not."


@still
def next_characters(
    table: Callable[[str], Array], alphabet: Sequence[str], context: str
) -> tuple[Figure, str]:
    figure, axes = new_figure(3, height=2.8)
    for ax, n in zip(axes, (1, 3, 6), strict=True):
        counts, ending = table(context)[n - 1], context[len(context) - n + 1 :]
        top = [j for j in np.argsort(-counts, kind="stable")[:6] if counts[j]]
        ax.bar([literal(alphabet[j]).replace(" ", "space") for j in top], counts[top], color=BLUE)
        title = f'after "{literal(ending)}"' if ending else "no context"
        ax.set(title=f"n = {n}: {title}", xlabel="next character", xlim=(-0.6, 5.6))
    axes[0].set_ylabel("count")
    return figure, "The most common next characters. After a longer context, fewer are likely."


@still
def soft_lookup() -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=2.8)
    figure.set_figwidth(8)
    query, keys = (2, 0, 1, 0), [(2, 1, 0, 0), (0, 1, 0, 2), (0, 0, 2, 1)]
    scores, values = np.dot(keys, query) / 2, (10, 50, 20)
    weights = softmax(scores[None])[0]
    for x, title in enumerate(("query", "keys", "scores", "weights", "values", "answer")):
        ax.text(x, 1.7, title, ha="center", fontweight="bold")
    for y, key, score, weight, value in zip((1, 0, -1), keys, scores, weights, values, strict=True):
        _arrow(ax, (0.36, 0.2 * y), (0.64, y))
        _arrow(ax, (1.4, y), (1.82, y))
        _arrow(ax, (2.18, y), (2.74, y))
        _arrow(ax, (4.16, y), (4.76, 0.2 * y), color=ORANGE, linewidth=7 * weight)
        for x, text in enumerate((str(key), f"{score:g}", f"{weight:.3f}", str(value)), 1):
            _box(ax, x, y, text, ORANGE if x == 3 else BLUE)
        ax.text(1.6, y + 0.15, f"{2 * score:g} ÷ 2", ha="center")
        ax.text(3.53, y, "×", ha="center", va="center")
    ax.text(2.46, 1.2, "softmax", ha="center")
    _box(ax, 0, 0, str(query), GREEN)
    _box(ax, 5, 0, f"{weights @ values:.2f}", GREEN)
    ax.set(xlim=(-0.5, 5.4), ylim=(-1.5, 2.1))
    ax.set_axis_off()
    return figure, "The first key matches the query best, so its value has the largest weight."


@still
def causal_mask() -> tuple[Figure, str]:
    figure, axes = new_figure(2, height=3.2)
    scores = np.array([[2, 0, 1, 1], [1, 1, 3, 0], [0, 2, 1, 2], [1, 0, 2, 1]])
    weights = softmax(np.where(np.tri(4), scores, -np.inf))
    titles = "Scores", "Weights, with the mask"
    for ax, grid, title in zip(axes, (scores, weights), titles, strict=True):
        ax.imshow(np.tri(4), cmap="Blues", vmax=3)
        for (row, column), entry in np.ndenumerate(grid):
            ax.text(column, row, f"{round(entry, 2):g}", ha="center", va="center")
        ax.set_xticks(range(4), list("dear"))
        ax.set_yticks(range(4), list("dear"))
        ax.set(title=title, xlabel="key", ylabel="query")
        ax.grid(False)
    return figure, 'Self-attention on "dear". Each row may use only its blue squares.'


@still
def transformer_block() -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=2.2)
    figure.set_figwidth(8)
    steps = "1. character\n+ position", "2. masked\nself-attention", "3. dense\nnetwork"
    for x, text in zip((0, 2, 5, 7.8), (*steps, "4. logits of the\nnext character"), strict=True):
        _box(ax, x, 0, text)
    for start, end in (0.65, 1.3), (2.7, 3.25), (3.6, 4.48), (5.52, 6.1), (6.45, 7.05):
        _arrow(ax, (start, 0), (end, 0))
    for start, end in (0.9, 3.42), (3.95, 6.27):
        _box(ax, end, 0, "+", ORANGE)
        ax.plot([start, start, end], [0, 0.8, 0.8], color=ORANGE, linewidth=1.2)
        _arrow(ax, (end, 0.8), (end, 0.2), color=ORANGE, linewidth=1.2)
        ax.text((start + end) / 2, 0.9, "residual connection", ha="center")
    ax.set(xlim=(-0.8, 8.7), ylim=(-0.6, 1.3))
    ax.set_axis_off()
    return figure, "Embeddings pass through attention and a dense network, and then give logits."
