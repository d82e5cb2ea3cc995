"""A trained spam filter, at work on whatever is typed."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Lab, Reading, Text
from coursekit.live.code import Code
from coursekit.models import mail
from coursekit.plots.parts import key, literal, padded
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


def _bracketed(stems: list[str], known: set[str]) -> str:
    """The learner's words go in the caption, where the browser has a font for every script."""
    shown = [
        stem if stem in known else f"[{stem[:_LETTERS_SHOWN]}{'…' * (len(stem) > _LETTERS_SHOWN)}]"
        for stem in stems[:_TOKENS_SHOWN]
    ]
    more = len(stems) - len(shown)
    return " ".join(shown) + (f" … and {more:,} more" if more else "")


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
        "The weights of the message's most telling words, and its score among those of real mail.",
        panels=2,
        height=3.2,
        code=lab_code(normalize_email=normalize_email, email_features=email_features),
    )
    bars, scale = lab.axes
    reach = 1.1 * (np.abs(weights).max() or 1)
    bars.set(xlim=(-reach, reach), ylim=(_BARS - 0.4, -0.6), yticks=[])
    bars.set_xlabel("weight of the strongest words (spam to the right)")
    bars.spines["left"].set_visible(False)
    bars.axvline(0, color=GRAY, linewidth=0.8)
    edges = np.linspace(*padded(np.append(others, 0)), 50)
    for k, (name, color) in enumerate((("ham", BLUE), ("spam", ORANGE))):
        scale.hist(others[target == k], list(edges), color=color, alpha=0.55, label=name)
    scale.axvline(0, color=GRAY, linewidth=0.8)
    scale.plot([], [], color=INK, label="this message")
    scale.set(xlim=padded(edges, 0.02), xlabel="score z", ylabel="messages")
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
        x = code.email_features(stems, words)
        pushes = x * weights
        z = bias + pushes.sum()
        strongest = np.argsort(-np.abs(pushes), kind="stable")[:_BARS]
        for row, j in enumerate(strongest[pushes[strongest] != 0]):
            color, side, gap = (ORANGE, "right", -1) if pushes[j] > 0 else (BLUE, "left", 1)
            bars.plot([0, pushes[j]], [row, row], color=color, lw=13, solid_capstyle="butt")
            bars.text(gap * reach / 40, row, literal(words[j][:18]), ha=side, va="center")
        scale.axvline(np.clip(z, edges[0], edges[-1]), color=INK)

        verdict = f"{'Spam' if z >= 0 else 'Not spam'}: z = {z:.2f}.".replace("-", "−")
        if not known.intersection(stems):
            verdict += " The filter knows no word here, so that is just θ₀."
        tokens = (
            f" Tokens, with unknown ones in brackets: {_bracketed(stems, known)}" if stems else ""
        )
        return Reading(verdict + tokens, score=z, stems=stems)

    return lab
