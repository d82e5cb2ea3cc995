"""The claims that week 7 makes."""

import re
from unittest.mock import patch

import numpy as np
import pytest
from pytest import approx

from coursekit.errors import CourseError
from coursekit.labs import week07 as labs
from coursekit.labs.week07.spam import LONGEST_MESSAGE
from coursekit.models import logistic, mail, svm, vocabulary
from coursekit.models.features import add_ones

PADDING = (
    " I wrote up my notes on the old version, but I think it still has a bug. "
    "What date suits? Thanks."
)


def test_turning_theta_by_hand_finds_the_solvers_street(lesson):
    lab = lesson.lab("projection")
    margins = {angle: lab.at(angle=angle)["margin"] for angle in lab.controls["angle"].values}
    assert [angle for angle in margins if margins[angle] > 0] == list(range(-70, 11, 5))
    assert max(margins, key=margins.get) == -25 and lab.at()["margin"] < 0
    assert margins[-25] == approx(1 / np.linalg.norm(lesson.widest[1:]), abs=0.005)
    assert (round(margins[-25], 2), round(lab.at(angle=-25)["length"], 1)) == (0.59, 1.7)


def test_the_support_vectors_alone_give_the_same_boundary(lesson):
    assert lesson.on_curb.sum() == 3
    assert lesson.from_few == approx(lesson.widest, abs=1e-3)
    assert round(1 / np.linalg.norm(lesson.widest.round(2)[1:]), 2) == 0.59


def test_a_large_c_serves_the_outlier_and_a_smaller_one_gives_up_on_it(lesson):
    lab = lesson.lab("margin")
    assert lab.at(outlier=0.2)["theta"] == approx(lesson.widest, abs=1e-3)
    hard, soft, slack = (lab.at(outlier=0.8, C=C) for C in (100, 1, 0.01))
    assert hard["outlier"] > 0 > soft["outlier"] and "given up" in soft.caption
    assert hard["margin"] < 0.1 and soft["margin"] > 0.6
    assert slack["support"].mean() > 0.5


def test_every_c_shows_and_the_lab_says_when_raising_it_is_idle(lesson):
    lab = lesson.lab("margin")
    frames = [lab.at(C=C) for C in lab.controls["C"].values]
    assert len({frame.pixels.tobytes() for frame in frames}) == len(frames)
    idle = [frame["theta"] == approx(frames[-1]["theta"], abs=1e-3) for frame in frames]
    assert ["raising C does nothing" in frame.caption for frame in frames] == idle
    assert not idle[0] and idle[-2]


def test_two_hills_join_before_either_reaches_the_midpoint(lesson):
    lab = lesson.lab("landmarks")
    assert lab.at(sigma=0.8)["between"] < 0 < lab.at(sigma=0.85)["between"]
    alone = [svm.gaussian_kernel(np.array([1.4]), np.zeros(1), sigma) for sigma in (1.15, 1.2)]
    assert alone[0] < 0.5 < alone[1]
    assert np.all(np.diff([lab.at(sigma=1.2, theta3=t)["area"] for t in (-1, 0, 1)]) > 0)


def test_the_hinge_alone_leaves_a_weight_on_every_landmark(lesson):
    assert lesson.kept["ours"] == (86, 200) and np.abs(lesson.plain[1:]).min() > 1e-4
    supports, nonzero = lesson.kept["library"]
    assert supports == nonzero < 120


def test_zero_weights_take_both_the_hinge_and_the_kernels_penalty(lesson):
    """With K = RRᵀ and w = Rᵀθ, the plain penalty on w is θᵀKθ, and the scores Rw are Kθ."""
    K, y, library = lesson.K, lesson.y_train, lesson.library
    values, vectors = np.linalg.eigh(K)
    R = add_ones(vectors * np.sqrt(values.clip(0)))
    theta = np.zeros(200)
    theta[library.support_] = library.dual_coef_[0]
    w = svm.fit_linear(R, y, C=1)
    assert w[1:] == approx(R[:, 1:].T @ theta, abs=0.01)
    clear = (2 * y - 1) * (R @ w) > 1.01
    assert clear.sum() > 80 and not theta[clear].any()

    w = logistic.fit(R, y, lam=1)
    pulls = y - logistic.sigmoid(R @ w)
    assert w[1:] == approx(R[:, 1:].T @ pulls, abs=0.01) and np.abs(pulls).min() > 0.01


def test_sigma_and_c_lead_from_variance_to_bias(lesson):
    lab = lesson.lab("kernel")
    narrow, middling, wide = (lab.at(sigma=sigma) for sigma in (0.03, 0.5, 10))
    verdicts = [frame["verdict"] for frame in (narrow, middling, wide)]
    assert verdicts == ["high variance", "good fit", "high bias"]
    assert (narrow["train"], round(narrow["validation"], 2), narrow["support"]) == (0, 0.30, 200)
    assert (wide["train"], wide["validation"]) == approx((0.2, 0.2), abs=0.03)
    assert lab.at(sigma=0.3, C=1000)["train"] < lab.at(sigma=0.3, C=1)["train"] - 0.1
    assert lab.at(sigma=0.03, C=0.1).caption.endswith("examples. Raise C.")
    best = lab.at(C=0.3, sigma=0.2)["validation"]
    assert (round(best, 3), round(lesson.straight_error, 3)) == (0.113, 0.188)


def test_the_kernel_labs_advice_always_leads_to_a_lower_error(lesson):
    lab = lesson.lab("kernel")
    Cs, sigmas = (lab.controls[name].values for name in ("C", "sigma"))
    frames = {(C, s): lab.at(C=C, sigma=s) for C in Cs for s in sigmas}
    suited = {"high bias": {"lower σ", "raise c"}, "high variance": {"raise σ", "lower c"}}
    for (C, sigma), frame in frames.items():
        ways = {
            "lower σ": [(C, s) for s in sigmas if s < sigma],
            "raise σ": [(C, s) for s in sigmas if s > sigma],
            "lower c": [(c, sigma) for c in Cs if c < C],
            "raise c": [(c, sigma) for c in Cs if c > C],
        }
        advised = {move for move in ways if move in frame.caption.lower()}
        assert advised <= suited.get(frame["verdict"], set())
        assert (bool(advised) != ("the star" in frame.caption)) == (frame["verdict"] in suited)
        for move in advised:
            assert any(frames[at]["validation"] < frame["validation"] for at in ways[move])
    assert lab.at()["verdict"] != "good fit"


@pytest.mark.parametrize("sigma", [0.03, 0.5, 10])
def test_the_kernel_lab_draws_the_solvers_own_scores(lesson, sigma):
    frame = lesson.lab("kernel").at(sigma=sigma)
    model = svm.fit_gaussian_svm(lesson.bills, lesson.y_train, 10, sigma)
    assert np.allclose(frame["scores"], model.decision_function(frame["points"]))


def test_scaling_halves_the_error(lesson):
    assert lesson.scaling_error["scaled"] < lesson.scaling_error["raw"] / 2
    assert np.ptp(lesson.raw[:, 0]) < 30


def test_the_invented_kernel_fails_mercers_condition(lesson):
    gaussian, invented = (lesson.signs @ K @ lesson.signs for K in lesson.tables.values())
    assert invented < 0 < gaussian


def test_the_most_telling_words(lesson):
    assert min(lesson.by_C, key=lesson.by_C.get) == 0.01
    assert {"click", "our", "MONEY", "remov", "sight"} <= set(lesson.ranked[-10:])
    assert {"wrote", "my", "but", "url", "date"} <= set(lesson.ranked[:10])


def test_rare_words_add_nothing_and_common_ones_are_not_enough(lesson):
    wrong = {cutoff: count for cutoff, (_, count) in lesson.sweep.items()}
    assert wrong[30] <= min(wrong[1], wrong[10])
    assert wrong[30] < wrong[100] < wrong[300] < wrong[1000]
    assert lesson.sweep[30][0] == len(lesson.vocab) == 1900


def test_punctuation_and_headers_add_to_the_words(lesson):
    clues, words, both = (np.array(errors) for errors in lesson.evidence.values())
    assert np.all(both < words) and np.all(clues > 3 * words)
    assert (words[0] * 1142, both[0] * 1142) == approx((30, 26))
    shares = np.array(
        [lesson.clues[rows].mean(axis=0) for rows in (lesson.spam_rows, lesson.ham_rows)]
    )
    assert np.all(shares.max(axis=0) > 5 * shares.min(axis=0))


def test_stemming_shortens_the_list_and_hardly_changes_the_errors(lesson):
    assert mail.stem("universe") == mail.stem("university")
    assert mail.stem("deal") != mail.stem("dealer")
    gains = [wrong - lesson.sweep[cutoff][1] for cutoff, (_, wrong) in lesson.unstemmed.items()]
    assert gains == approx([-1, 1, 5, 0], abs=1)
    assert (round(lesson.sweep[1][0], -2), round(lesson.unstemmed[1][0], -2)) == (5900, 10_000)


def test_logistic_regression_matches_the_svm_but_needs_every_landmark(lesson):
    (logistic_accuracy, every), (svm_accuracy, few) = lesson.race.values()
    assert logistic_accuracy == approx(svm_accuracy, abs=0.01) and svm_accuracy > 0.94
    assert every == 1000 and 170 < few < 250


def test_the_filter_on_held_out_mail(lesson):
    assert not set(lesson.test_set) & {*lesson.train, *lesson.val}
    assert (lesson.X_mail[lesson.train].sum(axis=0) >= 30).all()
    assert lesson.test_accuracy >= 0.965 and round(lesson.test_accuracy, 2) == 0.97
    assert 2.5 < (1 - lesson.later_accuracy) / (1 - lesson.test_accuracy) < 3.5


def test_the_filter_does_as_well_on_average_over_other_splits(lesson):
    scores = []
    for seed in range(8):
        rows = np.random.default_rng(seed).permutation(len(lesson.is_spam))
        chosen = vocabulary.choose(lesson.counts[rows[:3426]], lesson.stems, 30)
        X, test = vocabulary.presence(lesson.counts, lesson.stems, chosen), rows[4568:]
        scores.append(lesson.train_filter(X, rows[:4568]).score(X[test], lesson.is_spam[test]))
    assert np.mean(scores) >= 0.965


def test_the_luck_of_the_split(lesson):
    assert lesson.test_accuracy == approx(0.971, abs=0.0015)
    assert (min(lesson.deals), max(lesson.deals)) == approx((0.961, 0.989), abs=0.002)
    assert round(np.mean(lesson.deals), 2) == 0.97
    assert 1 - min(lesson.deals) > 3 * (1 - max(lesson.deals))


def test_the_share_of_spam_explains_over_half_of_the_drop_on_later_mail(lesson):
    later, y = lesson.later, lesson.is_spam
    assert np.array_equal(np.bincount(y[lesson.at_random]), np.bincount(y[later]))
    drops = lesson.test_accuracy - np.array([lesson.random_accuracy, lesson.later_accuracy])
    assert 0.5 < drops[0] / drops[1] < 0.85
    chosen = vocabulary.choose(lesson.counts[~later], lesson.stems, 30)
    X = vocabulary.presence(lesson.counts, lesson.stems, chosen)
    wrong = lesson.train_filter(X, ~later).predict(X[later]) != y[later]
    assert y[later][wrong].mean() > 0.95


@pytest.fixture
def inbox(lesson):
    return lesson.lab("spam_filter")


def test_the_lab_gives_the_trained_models_score(lesson, inbox):
    x = vocabulary.features(lesson.tokens, lesson.vocab)
    expected = lesson.spam_filter.decision_function([x])[0]
    assert inbox.at(message=lesson.message)["score"] == approx(expected)


def test_spam_with_no_blank_line_after_its_subject_is_still_spam(inbox):
    head, body = "From: a@example.com\nSubject: Hello\n", "URGENT: click here\nhttp://example.com"
    without, proper = (inbox.at(message=head + gap + body)["score"] for gap in ("", "\n"))
    assert without == proper > 0


def test_padding_and_misspelling_fool_the_filter_and_repeating_does_not(inbox):
    def score(message):
        return inbox.at(message=message)["score"]

    sample = inbox.controls["message"].start
    assert score(sample + PADDING) < 0 < score(sample) == score(sample + " free" * 10)
    assert score("cl1ck") < 0 < score("click")


@pytest.mark.parametrize(
    "message", ["", " \n", "Привет", "你好世界", "مرحبا", "नमस्ते 🙂", "\ud800\0"]
)
def test_an_unreadable_message_scores_theta_0_and_says_so(lesson, inbox, message):
    frame = inbox.at(message=message)  # a missing glyph would warn, and warnings are errors
    assert frame["score"] == lesson.theta[0] and "knows no word" in frame.caption


def test_an_unknown_word_is_shown_in_brackets_in_any_script(inbox):
    assert inbox.at(message="Привет 你好 free").caption.endswith("[привет] [你好] free")


@pytest.mark.parametrize(
    ("message", "stems"),
    [
        ("<div>Free <b>offers</b><script>hidden()</script></div>", "free offer"),
        ("From: a@example.com\r\nSubject: Lunch\r\nX-Spam: money\r\n\r\nToday", "lunch todai"),
        ("Warning: free money\n\nclick", "warn free monei click"),
        ("Subject: lunch", "subject lunch"),
    ],
)
def test_html_and_headers_are_read_and_lookalikes_are_kept(inbox, message, stems):
    assert inbox.at(message=message)["stems"] == stems.split()


def test_a_long_paste_is_cut_short_in_the_caption(inbox):
    for message in ("x" * LONGEST_MESSAGE, "free " * (LONGEST_MESSAGE // 5)):
        frame = inbox.at(message=message)
        assert frame["score"] is not None and len(frame.caption) < 400


def test_a_paste_past_the_limit_is_refused_unread(inbox):
    inbox.at()
    with patch.object(mail, "strip_headers") as reader:
        frame = inbox.at(message="x" * (LONGEST_MESSAGE + 1))
    assert not reader.called and frame["score"] is None and "at most 20,000" in frame.caption


@pytest.mark.parametrize(
    "message", [r"$\frac{1}{$ \(x\) **free**", "&lt;i&gt; <blink>free</blink>"]
)
def test_no_markup_or_math_in_a_message_reaches_the_caption(inbox, message):
    caption = inbox.at(message=message).caption
    assert "free" in caption and not re.search(r"[$\\*<>&]", caption)


@pytest.mark.parametrize(
    ("build", "advice"),
    [
        (lambda s: labs.projection(s.bills, s.y_train), "straight line can separate"),
        (lambda s: labs.projection(s.raw[:200, :2], s.y_train), "scale X first"),
        (lambda s: labs.projection(s.birds, s.gentoo, names=["one"]), "two class names"),
        (lambda s: labs.margin(s.birds, s.gentoo, [(0, 0)]), "two points"),
        (lambda s: labs.kernel(s.bills, s.y_train, s.bills_val, s.y_train), "y_val has 200"),
        (lambda s: labs.spam_filter(s.theta[1:], s.vocab, [0, 1, 2], [0, 1, 1]), "needs θ₀"),
    ],
)
def test_labs_refuse_unsuitable_data(lesson, build, advice):
    with pytest.raises(CourseError, match=advice):
        build(lesson)
