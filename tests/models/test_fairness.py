"""Rates by group and the choice of thresholds, against scikit-learn and brute force."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.calibration import calibration_curve
from sklearn.metrics import confusion_matrix

from coursekit.errors import CourseError
from coursekit.models import fairness


@given(st.integers(0, 10_000), st.integers(1, 4), st.integers(4, 40))
def test_rates_match_scikit_learn(seed, count, m):
    rng = np.random.default_rng(seed)
    predictions, y, groups = *rng.integers(2, size=(2, m)), np.arange(m) % count
    for group, row in enumerate(fairness.rates_by_group(predictions, y, groups)):
        own = groups == group
        shares = confusion_matrix(y[own], predictions[own], labels=[0, 1], normalize="true")
        assert row == approx([predictions[own].mean(), shares[1, 1], shares[0, 1]])


@pytest.mark.parametrize("rate", range(3))
def test_no_pair_of_thresholds_within_the_tolerance_is_more_accurate(rate):
    rng = np.random.default_rng(rate)
    groups = rng.integers(2, size=200)
    h = rng.beta(1 + 2 * groups, 2)
    y = (rng.random(200) < h).astype(int)
    among = [y >= 0, y == 1, y == 0][rate]

    def judged(a, b):
        chosen = h >= np.where(groups, b, a)
        gap = chosen[among & (groups == 0)].mean() - chosen[among & (groups == 1)].mean()
        return abs(gap) <= 0.03, np.sum(chosen == y)

    best = max(judged(*pair) for pair in product(np.arange(1, 50) / 50, repeat=2))
    assert best[0] and judged(*fairness.equalize(h, y, groups, rate, 0.03)) == best


def test_a_score_on_the_threshold_is_selected():
    chosen = fairness.decide(np.array([0.3, 0.3, 0.6]), np.array([0, 1, 1]), np.array([0.3, 0.6]))
    assert list(chosen) == [True, False, True]


@pytest.mark.parametrize(("groups", "said"), [([0, 1], "raise the tolerance"), ([0, 0], "both")])
def test_an_impossible_request_is_explained(groups, said):
    with pytest.raises(CourseError, match=said):
        fairness.equalize(
            np.array([0.0, 1]), np.array([0, 1]), np.array(groups), fairness.SELECTION
        )


@given(st.integers(0, 10_000), st.integers(1, 10), st.integers(2, 60))
def test_calibration_matches_scikit_learn(seed, slices, m):
    rng = np.random.default_rng(seed)
    h, y = np.append(rng.random(m), [0, 1]), np.append(rng.integers(2, size=m), [0, 1])
    said, happened, people = fairness.calibration(h, y, slices)
    assert np.array([happened, said]) == approx(np.array(calibration_curve(y, h, n_bins=slices)))
    assert people @ happened == approx(y.sum()) and people.sum() == len(y)


@given(st.integers(0, 10_000), st.floats(0.01, 1))
def test_each_threshold_reaches_the_target_and_no_higher_one_does(seed, target):
    rng = np.random.default_rng(seed)
    h, y, groups = rng.random(36).round(1), np.arange(36) % 2, np.arange(36) % 3
    found = fairness.thresholds_for_tpr(h, y, groups, target)
    assert np.all(fairness.rates_by_group(h >= found[groups], y, groups)[:, 1] >= target)
    assert np.all(fairness.rates_by_group(h > found[groups], y, groups)[:, 1] < target)
