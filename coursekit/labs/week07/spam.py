"""A trained spam filter, at work on whatever is typed."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Lab, Reading, Text
from coursekit.live.code import Code
from coursekit.models import mail
from coursekit.models.types import Array
from coursekit.plots.parts import key, literal, number, padded
from coursekit.plots.style import BLUE, GRAY, INK, ORANGE, styled

LONGEST_MESSAGE = 20_000
_BARS, _TOKENS_SHOWN, _LETTERS_SHOWN = 7, 50, 24

# Made up for the course.
_EXAMPLES = (
    "Dear friend, you have been selected! Click www.example.com to receive a FREE $500 gift card.",
    "",
    "<p>Our <b>lowest</b> prices: <a href='https://example.com'>click here</a></p>",
    "Привет! 你好 مرحبا",
    "From: desk@example.com\nSubject: Lunch\n\nI wrote up the notes. Thanks!",
    "Note: the bug is fixed, but I think the old version still has it.",
)


def _cut(stem: str) -> str:
    return f"{stem[:_LETTERS_SHOWN]}…" if len(stem) > _LETTERS_SHOWN else stem


def _bracketed(stems: list[str], known: set[str]) -> str:
    """The learner's words go in the caption, where the browser has a font for every script."""
    shown = [stem if stem in known else f"[{_cut(stem)}]" for stem in stems[:_TOKENS_SHOWN]]
    more = len(stems) - len(shown)
    return " ".join(shown) + (f" … and {more:,} more" if more else "")


def _verdict(z: float, knows_a_word: bool) -> str:
    said = f"{'Spam' if z >= 0 else 'Not spam'}: z = {number(z)}."
    return said if knows_a_word else f"{said} The filter knows no word here, so that is just θ₀."


def _word_bars(ax: Axes, words: list[str], weights: Array) -> Callable[[Array], None]:
    reach = 1.1 * (np.abs(weights).max() or 1)
    ax.set(xlim=(-reach, reach), ylim=(_BARS - 0.4, -0.6), yticks=[])
    ax.set_xlabel("weight of the strongest words (spam to the right)")
    ax.spines["left"].set_visible(False)
    ax.axvline(0, color=GRAY, linewidth=0.8)

    def show(added: Array) -> None:
        strongest = np.argsort(-np.abs(added), kind="stable")[:_BARS]
        for row, j in enumerate(strongest[added[strongest] != 0]):
            color, side, gap = (ORANGE, "right", -1) if added[j] > 0 else (BLUE, "left", 1)
            ax.plot([0, added[j]], [row, row], color=color, lw=13, solid_capstyle="butt")
            ax.text(gap * reach / 40, row, literal(words[j][:18]), ha=side, va="center")

    return show


def _score_scale(ax: Axes, scores: Array, y: Array) -> Callable[[float], object]:
    edges = np.linspace(*padded(np.append(scores, 0)), 50)
    for k, (name, color) in enumerate((("ham", BLUE), ("spam", ORANGE))):
        ax.hist(scores[y == k], list(edges), color=color, alpha=0.55, label=name)
    ax.axvline(0, color=GRAY, linewidth=0.8)
    ax.plot([], [], color=INK, label="this message")
    ax.set(xlim=padded(edges, 0.02), xlabel="score z", ylabel="validation messages")
    return lambda z: ax.axvline(np.clip(z, edges[0], edges[-1]), color=INK)


@styled
def spam_filter(
    theta: ArrayLike,
    vocabulary: Sequence[str],
    scores: ArrayLike,
    y: ArrayLike,
    normalize_email: Function | None = None,
    email_features: Function | None = None,
) -> Lab:
    """Score a message with θ₀ and a weight for each stem, beside the scores of known messages."""
    parameters, words = inputs.vector("theta", theta), list(map(str, vocabulary))
    if len(parameters) != len(words) + 1 or not words:
        raise CourseError(
            f"theta needs θ₀ and a weight for each of the {len(words)} words, "
            f"but it has {len(parameters)} values."
        )
    others = inputs.vector("scores", scores)
    target = inputs.labels("y", y, others)
    bias, weights, known = parameters[0], parameters[1:], set(words)
    lab = Lab(
        "The weights of the message's strongest words, and its score among those of real mail.",
        panels=2,
        height=3.2,
        code=lab_code(normalize_email=normalize_email, email_features=email_features),
    )
    show_words = _word_bars(lab.axes[0], words, weights)
    show_score = _score_scale(lab.axes[1], others, target)
    key(lab.figure)

    @lab.draws(message=Text("message", _EXAMPLES, rows=5))
    def draw(message: str, code: Code) -> Reading:
        if len(message) > LONGEST_MESSAGE:
            return Reading(
                f"That is {len(message):,} characters, and this lab reads at most "
                f"{LONGEST_MESSAGE:,}. Paste a shorter part.",
                score=None,
                stems=[],
            )
        text = mail.strip_html(mail.strip_headers(message))
        stems = [mail.stem(word) for word in code.normalize_email(text)]
        added = code.email_features(stems, words) * weights
        z = bias + added.sum()
        show_words(added)
        show_score(z)
        tokens = _bracketed(stems, known)
        return Reading(
            _verdict(z, bool(known.intersection(stems)))
            + (tokens and f" Tokens, with unknown ones in brackets: {tokens}"),
            measured=f"z = {number(z)}, from {tokens or 'no tokens'}.",
            score=z,
            stems=stems,
        )

    return lab
