"""The elbow lab on a learner's own table, and what the other labs of week 8 refuse."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.metrics import adjusted_rand_score

from coursekit.errors import CourseError
from coursekit.labs import week08 as labs
from coursekit.models import kmeans


def groups(m, n):
    rng, truth = np.random.default_rng(0), np.arange(m) % 3
    return 30 * rng.permuted(np.tile([[0], [1], [2]], n), axis=0)[truth] + rng.normal(size=(m, n))


def sweep(lab):
    return [lab.at(K=K) for K in lab.controls["K"].values]


@pytest.mark.parametrize("columns", [1, 2, 3, 200])
def test_the_elbow_is_found_in_any_number_of_columns(columns):
    frames = sweep(labs.elbow(groups(45, columns)))
    assert [K for K, frame in enumerate(frames, 1) if frame["elbow"]] == [3]
    assert adjusted_rand_score(np.arange(45) % 3, frames[2]["clusters"]) == 1
    assert frames[0]["cost"] == approx(columns)
    assert np.all(np.diff([frame["cost"] for frame in frames]) < 0)


def test_columns_beyond_the_second_count():
    X = np.column_stack([np.random.default_rng(0).normal(size=(30, 2)), np.arange(30) % 2 * 50])
    assert adjusted_rand_score(X[:, 2] > 0, labs.elbow(X, scale=False).at(K=2)["clusters"]) == 1


def test_an_untidy_table_is_used_as_far_as_it_can_be():
    table = pd.DataFrame(
        {
            "cost $ in $^": [1.0, 2, 3, np.inf, 5],
            "count": pd.array([4, None, 1, 2, 9], dtype="Int64"),
            "member": [True, False, True, True, False],
            "constant": 7,
            "name": list("abcde"),
            "blank": [np.nan, np.nan, 1, np.nan, 2],
            "day": pd.date_range("2020-01-01", periods=5),
        }
    )
    *_, last = sweep(labs.elbow(table))
    assert last.caption == (
        "J = 0: every row sits on its own centroid. Columns left out as not numeric, or mostly "
        "empty: name, blank and day. Rows left out for missing or infinite values: 2."
    )
    assert last["rows"].tolist() == [0, 2, 4]


@pytest.mark.parametrize(
    "table", [[0.1, 0.1, 0.1, 5], pd.Series([1, 2]), [[1, 7], [2, 7], [1, 7]], np.eye(2, 9)]
)
def test_k_stops_at_the_number_of_different_rows(table):
    assert [frame["cost"] > 1e-20 for frame in sweep(labs.elbow(table))] == [True, False]


@pytest.mark.slow
def test_a_long_table_is_sampled():
    assert "a random 2,000 of the 90,000 rows" in labs.elbow(groups(90_000, 3)).at().caption


def with_strays(distance):
    """Two groups, 10 apart, and three rows that a sample of 2,000 misses."""
    x = np.random.default_rng(0).normal(size=90_000) + np.arange(90_000) % 2 * 10
    x[:3] = distance
    return x


@pytest.mark.slow
def test_a_rare_group_that_dominates_the_distortion_gets_its_centroid():
    x = with_strays(5000)
    lab = labs.elbow(x, scale=False)
    one, two = lab.at(K=1), lab.at(K=2)
    assert "and 3 rows far outside that sample" in two.caption
    assert np.array_equal(two["clusters"] != two["clusters"][0], two["rows"] < 3)
    assert [one["cost"], two["cost"]] == approx([x.var(), x[3:].var()], rel=0.02)


@pytest.mark.slow
def test_rare_rows_count_for_no_more_than_they_do_in_the_whole_table():
    x = with_strays(300)  # as 3 rows in 2,000, these would outweigh the two groups
    two = labs.elbow(x, scale=False).at(K=2)
    assert adjusted_rand_score(x[two["rows"]] > 5, two["clusters"]) > 0.99
    assert two["cost"] == approx((x[x > 5].var() + x[x <= 5].var()) / 2, rel=0.05)


def test_a_long_table_whose_only_difference_is_rare():
    frames = sweep(labs.elbow(np.arange(90_000) == 0))
    assert [frame["cost"] for frame in frames] == approx([1, 0])


def test_the_elbow_lab_opens_on_an_elbow_if_there_is_one():
    two_groups = labs.elbow(groups(45, 2)[np.arange(45) % 3 > 0])
    assert two_groups.settings["K"] == 2 and "This is an elbow" in two_groups.at().caption
    no_groups = labs.elbow(np.random.default_rng(0).normal(size=(60, 3)))
    assert no_groups.settings["K"] == 3 and "elbow" not in no_groups.at().caption


def test_a_bend_too_small_to_see_is_not_called_an_elbow():
    centers = np.repeat([0, 1, 1000], 15)
    frames = sweep(labs.elbow(centers + np.random.default_rng(0).normal(0, 0.01, 45)))
    assert frames[2]["cost"] < frames[1]["cost"] / 100 < frames[0]["cost"] / 1e6
    assert [K for K, frame in enumerate(frames, 1) if frame["elbow"]] == [2]


@pytest.mark.parametrize("angle", [0, 70, 132])
def test_the_projection_lab_never_opens_on_the_best_line(angle):
    turn = np.exp(1j * np.radians(angle)) * np.array([3, -3, 1j, -1j])
    lab = labs.projection(np.column_stack([turn.real, turn.imag]))
    best = lab.at(angle=angle)
    assert "No angle on the slider" in best.caption and lab.at()["kept"] < 0.9 * best["kept"]


def test_no_line_through_a_round_cloud_is_praised():
    lab = labs.projection([[1, 0], [-1, 0], [0, 1.001], [0, -1.001]])
    assert "is round" in lab.at(angle=90).caption and "No angle" not in lab.at(angle=90).caption


def test_the_learners_function_does_the_clustering():
    def first_start_only(X, starts):
        return kmeans.run(X, starts[0])[1]

    lab = labs.elbow(np.random.default_rng(0).normal(size=(40, 2)), first_start_only)
    assert lab.at(K=8, my_attempt=True)["cost"] > lab.at(K=8)["cost"]


@pytest.mark.parametrize(
    ("make", "phrase"),
    [
        (lambda: labs.elbow("table.csv"), "DataFrame"),
        (lambda: labs.elbow([[1, 2], [3]]), "rows of numbers"),
        (lambda: labs.elbow(pd.DataFrame({"name": ["a", "b"]})), "mostly numbers"),
        (lambda: labs.elbow([[1, np.nan], [np.nan, 2]]), "no complete rows"),
        (lambda: labs.elbow(np.ones((5, 3))), "two different rows"),
        (lambda: labs.elbow(np.ones((2, 2, 2))), "shape"),
        (lambda: labs.elbow([1, 1e200]), "too large"),
        (lambda: labs.elbow(np.eye(3), labels=["a"]), "1 labels for 3 columns"),
        (lambda: labs.kmeans_steps(np.eye(3)), "shape"),
        (lambda: labs.projection(np.ones((4, 2))), "never varies"),
        (lambda: labs.reconstruction(np.eye(10), np.eye(10)), "square picture"),
        (lambda: labs.reconstruction(np.eye(4), np.eye(4)), "at least 9"),
        (lambda: labs.reconstruction(np.ones((9, 9)), np.eye(9)), "different pictures"),
    ],
)
def test_bad_input_gets_a_sentence(make, phrase):
    with pytest.raises(CourseError, match=phrase):
        make()


def test_the_step_lab_shows_an_empty_cluster():
    lab = labs.kmeans_steps([[0, 0]] * 6 + [[1, 1], [5, 2]])
    assert "left with no examples" in lab.at(K=4, step=2).caption
    assert lab.at(K=4, step=16)["costs"][-1] == 0
