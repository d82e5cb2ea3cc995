"""The claims that week 7 makes."""

import math
import re
from unittest.mock import patch

import numpy as np
import pytest
from pytest import approx
from scipy import sparse
from scipy.optimize import minimize

from coursekit.errors import CourseError
from coursekit.labs import week07 as labs
from coursekit.labs.week07.spam import LONGEST_MESSAGE
from coursekit.models import logistic, mail, svm, vocabulary
from coursekit.models.features import add_ones, scale_features
from tools.support.answers.week07 import RIGHT

PADDING = (
    " I wrote up my notes on the old version, but I think it still has a bug. "
    "What date suits? Thanks."
)


def mistakes_on_new_birds(lesson, theta):
    return np.sum((lesson.X_new_birds @ theta >= 0) != lesson.is_gentoo[60:])


def test_turning_theta_by_hand_finds_the_largest_margin(lesson):
    lab, widest = lesson.lab("projection"), svm.fit_linear(lesson.X_birds, lesson.gentoo, 100)
    margins = {angle: lab.at(angle=angle)["margin"] for angle in lab.controls["angle"].values}
    assert max(margins, key=margins.get) == -25 and round(margins[-25], 2) == 0.59
    assert margins[-25] == approx(1 / np.linalg.norm(widest[1:]), abs=0.005)
    _, across, up = lesson.LINES["line 2"]
    assert lab.controls["angle"].start == round(np.degrees(np.arctan2(up, across)))
    support = lab.at(angle=-25)["nearest"]
    assert support.sum() == 3
    from_three = svm.fit_linear(lesson.X_birds[support], lesson.gentoo[support], 100)
    assert from_three == approx(widest, abs=1e-3)


def test_the_worked_examples():
    theta = np.array([0, 3, 4])
    X = add_ones(np.outer([2, 0.5, 1], [0.6, 0.8]) / 5)
    assert X @ theta == approx([2, 0.5, 1])
    assert svm.cost(theta, X, np.array([1, 1, 0]), 10) == approx(37.5)
    examples, w, x = np.array([[2, 1], [1, -2]]), np.array([2, -1]), np.ones(2)
    assert list(w @ examples) == [3, 4] and list(examples @ x) == [3, -1]
    lifted = np.array([np.outer(point, point).ravel() for point in (*examples, x, (1, 2), (3, 1))])
    assert (w @ lifted[:2] @ lifted[2], lifted[3] @ lifted[4]) == (17, 25)
    assert math.comb(105, 5) // 10**6 == 96
    assert round(svm.gaussian_kernel(np.array([3, 2]), np.array([1, 0]), 2), 2) == 0.37
    assert mail.normalize("€20/day") == ["MONEY", "NUMBER", "day"]
    assert mail.stem("claims") == mail.stem("claiming") == "claim"


@pytest.mark.parametrize("cost", [svm.cost, *RIGHT["svm_cost"]])
def test_any_right_cost_finds_the_line_that_is_best_on_new_birds(lesson, cost):
    found = minimize(cost, np.zeros(3), (lesson.X_birds, lesson.gentoo, 1), method="Nelder-Mead").x
    assert found == approx(lesson.best_line, abs=0.01)
    assert round(np.degrees(np.arctan2(found[2], found[1]))) == -25
    lines = [*lesson.LINES.values(), found]
    assert all(np.array_equal(lesson.X_birds @ line >= 0, lesson.gentoo) for line in lines)
    assert [mistakes_on_new_birds(lesson, line) for line in lines] == [2, 0, 15, 0]
    assert len(lesson.X_new_birds) == 205


def test_a_general_optimizer_can_stop_too_early(lesson):
    case = lesson.X_birds, lesson.gentoo, 100
    stopped = minimize(svm.cost, np.zeros(3), case, method="Nelder-Mead").fun
    assert stopped > 1.2 * svm.cost(svm.fit_linear(*case), *case)


@pytest.mark.parametrize("seed", range(5))
def test_the_largest_margin_beats_the_average_separating_line_on_other_birds(lesson, seed):
    rows = np.random.default_rng(seed).permutation(len(lesson.sizes))
    X, y = scale_features(lesson.sizes)[0][rows], lesson.is_gentoo[rows]
    margins, wrong = [], []
    for angle in np.radians(np.arange(-120, 60)):
        p = X @ [np.cos(angle), np.sin(angle)]
        low, high = p[:60][y[:60] == 0].max(), p[:60][y[:60] == 1].min()
        if low < high:
            margins.append(high - low)
            wrong.append(np.sum((p[60:] > (low + high) / 2) != y[60:]))
    assert wrong[np.argmax(margins)] < np.mean(wrong)


def test_a_large_c_follows_the_outlier_and_a_smaller_one_accepts_its_loss(lesson):
    lab = lesson.lab("margin")
    assert lab.at(outlier=0.2)["theta"] == approx(lab.at(outlier=0)["theta"], abs=1e-3)
    hard, soft, tiny = (lab.at(outlier=0.8, C=C) for C in (100, 1, 0.01))
    assert hard["outlier"] > 0 > soft["outlier"] and "accepting its loss" in soft.caption
    assert hard["margin"] < 0.1 and soft["margin"] > 0.6
    assert mistakes_on_new_birds(lesson, soft["theta"]) < mistakes_on_new_birds(
        lesson, hard["theta"]
    )
    assert np.sum((lesson.X_birds @ tiny["theta"] >= 0) != lesson.gentoo) > 1


def test_every_c_shows_and_the_lab_says_when_raising_it_does_nothing(lesson):
    lab = lesson.lab("margin")
    frames = [lab.at(C=C, outlier=0) for C in lab.controls["C"].values]
    assert len({frame.pixels.tobytes() for frame in frames}) == len(frames)
    idle = [frame["theta"] == approx(frames[-1]["theta"], abs=1e-3) for frame in frames]
    assert ["raising C does nothing" in frame.caption for frame in frames] == idle
    assert not idle[0] and idle[-2]


def test_the_landmarks_regions_grow_and_join(lesson):
    lab = lesson.lab("landmarks")
    assert lab.at()["between"] < 0 < lab.at(sigma=0.85)["between"]
    assert np.all(np.diff([lab.at(sigma=sigma)["area"] for sigma in (0.6, 0.85, 1.2)]) > 0)
    assert np.all(np.diff([lab.at(sigma=1.2, w3=w)["area"] for w in (-1, 0, 1)]) > 0)


@pytest.mark.parametrize("search", RIGHT["choose_c_and_sigma"])
def test_any_right_search_gives_the_errors_in_the_text(lesson, search):
    sets = lesson.bills, lesson.y_train, lesson.bills_val, lesson.y_val
    model = svm.fit_gaussian_svm(*sets[:2], *search(*sets, lesson.Cs, lesson.sigmas))
    assert (round(1 - model.score(*sets[2:]), 2), round(lesson.straight_error, 2)) == (0.12, 0.19)


def test_the_sum_over_support_vectors_is_the_librarys_score(lesson):
    assert lesson.bird_score == approx(lesson.curved.decision_function(lesson.bills_val)[0])


def test_sigma_and_c_lead_from_variance_to_bias(lesson):
    lab = lesson.lab("kernel")
    assert [list(lab.controls[name].values) for name in ("C", "sigma")] == [
        lesson.Cs,
        lesson.sigmas,
    ]
    narrow, middling, wide = (lab.at(sigma=sigma) for sigma in (0.03, 1, 10))
    verdicts = [frame["verdict"] for frame in (narrow, middling, wide)]
    assert verdicts == ["high variance", "good fit", "high bias"]
    assert (narrow["train"], narrow["support"]) == (0, 200)
    usual, large = (lab.at(sigma=0.3, C=C) for C in (10, 1000))
    assert large["train"] < usual["train"] and large["validation"] > usual["validation"]


def test_the_kernel_and_the_scaling_help_on_other_splits(lesson):
    def lowest(X, y, sigmas):
        sets = X[:200], y[:200], X[200:], y[200:]
        pair = svm.choose_c_and_sigma(*sets, [1, 10, 100], sigmas)
        return 1 - svm.fit_gaussian_svm(*sets[:2], *pair).score(*sets[2:])

    ratios, widths = [], [0.3, 3, 30, 100, 300]
    for seed in range(1, 5):
        rows = np.random.default_rng(seed).permutation(len(lesson.male))
        raw, y = lesson.raw[rows], lesson.male[rows]
        X = (raw - raw[:200].mean(axis=0)) / raw[:200].std(axis=0)
        ratios.append(lowest(X, y, widths) / lowest(raw, y, widths))
        errors = [
            1 - svm.fit_gaussian_svm(X[:200, :2], y[:200], 10, sigma).score(X[200:, :2], y[200:])
            for sigma in (0.05, 1, 10)
        ]
        assert np.argmin(errors) == 1
    ratios.append(lesson.scaling_error["scaled"] / lesson.scaling_error["raw"])
    assert ratios == approx([0.5] * 5, abs=0.1)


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


@pytest.mark.parametrize("sigma", [0.03, 0.3, 10])
def test_the_kernel_lab_draws_the_solvers_own_scores(lesson, sigma):
    frame = lesson.lab("kernel").at(sigma=sigma)
    model = svm.fit_gaussian_svm(lesson.bills, lesson.y_train, 10, sigma)
    assert np.allclose(frame["scores"], model.decision_function(frame["points"]))


def test_the_strongest_tokens_and_the_made_up_message(lesson):
    assert {"click", "MONEY", "sight", "deathtospam" * 3} <= set(lesson.ranked[-8:])
    assert {"wrote", "url", "date"} <= set(lesson.ranked[:8])
    assert lesson.message_score > 0


def test_the_vocabulary_sweep(lesson):
    sizes, wrong = zip(*lesson.sweep.values(), strict=True)
    assert wrong[1] - wrong[0] == approx(3, abs=1) and wrong[1] < wrong[2] < wrong[3] < wrong[4]
    assert sizes[:2] == (3418, 1900) and lesson.X_mail[lesson.train].shape == (3426, 1900)
    assert lesson.X_mail.shape[0] == 5710


def test_the_spam_conclusions_hold_on_other_splits(lesson):
    def mistakes(X, C=0.03):
        return np.sum(lesson.train_filter(X, train, C).predict(X[val]) != lesson.is_spam[val])

    def features_from(cutoff):
        chosen = vocabulary.choose(lesson.counts[train], lesson.stems, cutoff)
        return vocabulary.presence(lesson.counts, lesson.stems, chosen)

    by_C, clues_help = [], []
    for seed in range(1, 5):
        train, val = np.split(np.random.default_rng(seed).permutation(4568), [3426])
        X = features_from(30)
        usual = mistakes(X)
        assert mistakes(features_from(10)) == approx(usual, abs=4)
        assert min(mistakes(features_from(300), C) for C in (0.03, 0.3)) > usual
        clues_help.append(mistakes(sparse.hstack([X, lesson.spam["clues"]], "csr")) < usual)
        by_C.append([mistakes(X, 0.01), usual, mistakes(X, 0.1)])
    assert np.mean(clues_help) > 0.5
    assert np.ptp(np.mean(by_C, axis=0)) < 0.01 * len(val)


def test_logistic_regression_does_about_as_well_as_the_linear_svm(lesson):
    X, y = add_ones(lesson.bills), lesson.y_train
    said = add_ones(lesson.bills_val) @ logistic.fit(X, y, lam=1) >= 0
    assert np.mean(said != lesson.y_val) == approx(lesson.straight_error, abs=0.02)


def test_the_clues_help_more_than_uncommon_stems(lesson):
    assert lesson.with_clues < lesson.sweep[10][1]


def test_stemming_hardly_changes_the_errors(lesson):
    assert mail.stem("offering") == "offer" and mail.stem("universe") == mail.stem("university")
    assert mail.stem("deal") != mail.stem("dealer")
    gains = [wrong - lesson.sweep[cutoff][1] for cutoff, (_, wrong) in lesson.unstemmed.items()]
    assert -6 < min(gains) < 0 < max(gains) < 6


def test_logistic_regression_matches_the_svm_but_needs_every_landmark(lesson):
    assert lesson.race[0] == approx(lesson.race[1], abs=0.01) and lesson.race[1] > 0.94
    assert np.all(lesson.weights != 0) and 170 < len(lesson.machine.support_) < 250


def test_the_filter_on_held_out_and_on_later_mail(lesson):
    assert not set(lesson.test_set) & {*lesson.train, *lesson.val}
    assert (lesson.X_mail[lesson.train].sum(axis=0) >= 30).all()
    assert round(lesson.test_accuracy, 2) == 0.97
    later, y = lesson.later, lesson.is_spam
    assert np.array_equal(np.bincount(y[lesson.at_random]), np.bincount(y[later]))
    assert lesson.later_accuracy + 0.01 < lesson.random_accuracy < lesson.test_accuracy - 0.01


def test_a_test_set_as_large_with_the_usual_share_of_spam_is_easier(lesson):
    shuffled = np.random.default_rng(0).permutation(lesson.later)
    assert lesson.accuracy_on(shuffled) > lesson.random_accuracy + 0.01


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


def test_padding_fools_the_filter_and_repeating_changes_nothing(inbox):
    def score(message):
        return inbox.at(message=message)["score"]

    sample = inbox.controls["message"].start
    assert score(sample + PADDING) < 0 < score(sample) == score(sample + " free" * 10)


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
