import numpy as np
from pytest import approx
from sklearn.metrics import f1_score

from coursekit.diagnosis.training.study import LAMBDAS


def test_the_thyroid_records_have_high_bias(lesson):
    result = lesson.result
    assert result.verdict == "high bias"
    assert (result.ours.train, result.ours.unseen) == approx((0.83, 0.81), abs=0.005)
    trees = result.chosen
    assert (trees.unseen, trees.test, 2 * trees.test_luck) == approx((0.93, 0.84, 0.1), abs=0.005)
    assert result.examples.y[result.examples.split.test].sum() == 28
    first, second, third, *_ = result.importance.items()
    assert {first[0], second[0]} == {"FTI", "TSH"} and second[1] > 10 * third[1]
    assert len(result.useful) == 25
    assert len(LAMBDAS) == 15


def test_a_higher_degree_wants_a_larger_lambda_and_does_not_win(lesson):
    search, lab = lesson.result.search, lesson.lab("regularization")
    assert [LAMBDAS[search.val_cost[row].argmin()] for row in (0, 3)] == [3, 100]
    assert search.val_cost.min(axis=1).argmin() == 0
    assert search.term_counts[3] == 490 == search.term_counts[0] + 456
    assert lab.at(degree=4, lam=0.001)["train"] < 0.002
    assert np.median(search.pictured[3, -1]) == approx(0.05, abs=0.01)


def test_four_more_patients_cost_22_false_alarms(lesson):
    lab = lesson.lab("threshold")
    assert lab.at(threshold=0.5)["counts"].tolist() == [[2350, 7], [10, 103]]
    assert lab.at(threshold=0.083)["counts"].tolist() == [[2328, 29], [6, 107]]


def test_there_is_no_elbow(lesson):
    frames = [lesson.lab("clusters").at(K=K) for K in range(1, 8)]
    assert not any(frame["elbow"] for frame in frames)
    costs = np.array([frame["cost"] for frame in frames])
    assert 1 - costs[1:] / costs[:-1] == approx(1 / 7, abs=0.035)


def test_the_gaussian_is_behind_the_classifier(lesson):
    lab = lesson.lab("anomalies")
    best = max(lab.at(log_epsilon=v)["f1"] for v in lab.controls["log_epsilon"].values)
    assert (best, lesson.result.best_threshold()["f1"]) == approx((0.77, 0.93), abs=0.005)


def test_a_step_cures_the_bias(lesson):
    assert lesson.raised < 19 and lesson.thyroid.TSH.max() == 530
    assert lesson.after.scores["validation"] == approx(lesson.before.trees.unseen, abs=0.015)
    assert lesson.after.split == lesson.before.split
    assert lesson.after.verdict == "good fit"
    assert lesson.after.scores["validation"] > lesson.before.scores["validation"] + 0.05


def test_logarithms_were_tried_in_vain(lesson):
    assert "no clear gain: the logarithm" in lesson.before.advice[-1]


def test_coin_tosses_look_learnable_only_when_dealt_at_random(lesson):
    clinic = lesson.clinic
    assert (clinic.split_by, clinic.verdict) == ("group", "no signal")
    assert clinic.random_split_score > 0.95 and clinic.scores["test"] < 0.7


def test_two_blood_tests_turn_the_trees_answer(lesson):
    assert lesson.before.chosen is lesson.before.trees and lesson.someone["hypothyroid"] == 0
    assert lesson.before.predict([lesson.someone, lesson.changed]).tolist() == [0, 1]


def test_the_pipeline_can_be_edited_as_the_lesson_says(lesson):
    def scored(old, new):
        scope = {}
        assert old in lesson.result.pipeline_code
        exec(lesson.result.pipeline_code.replace(old, new), scope)
        fitted = scope["pipeline"].fit(lesson.X_train, lesson.y_train)
        return f1_score(lesson.y_val, fitted.predict(lesson.X_val))

    whole = f1_score(lesson.y_val, lesson.pipeline.predict(lesson.X_val))
    assert whole == approx(lesson.result.trees.unseen, abs=0.06)
    assert lesson.result.importance["FTI"] == approx(0.79, abs=0.005)
    assert whole - scored("'FTI',", "") < 0.15
    assert scored("max_leaf_nodes=31", "max_leaf_nodes=2") > 0.8
