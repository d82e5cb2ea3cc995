import numpy as np
from pytest import approx

from coursekit import datasets
from coursekit.diagnosis.study import LAMBDAS
from support.diagnoses import quickly


def test_the_thyroid_records_have_high_bias(lesson):
    result = lesson.result
    assert result.verdict == "high bias"
    assert result.scores["train"] == approx(0.85, abs=0.01)
    assert result.finding.baseline > 0.9
    assert 2 * result.test_luck == approx(0.12, abs=0.005)
    assert result.examples.y[result.examples.test].sum() == 28
    first, second, third, *_ = result.importance.items()
    assert {first[0], second[0]} == {"FTI", "TSH"} and second[1] > 10 * third[1]
    assert len(result.useful) == 25
    assert len(LAMBDAS) == 15


def test_a_higher_degree_wants_a_larger_lambda_and_does_not_win(lesson):
    search, lab = lesson.result.study.search, lesson.lab("regularization")
    assert [LAMBDAS[search.val_cost[row].argmin()] for row in (0, 3)] == [1, 100]
    assert search.val_cost.min(axis=1).argmin() == 0
    assert search.term_counts[3] == 490 == search.term_counts[0] + 456
    assert lab.at(degree=4, lam=0.001)["train"] < 0.001
    assert np.median(search.pictured[3, -1]) == approx(0.05, abs=0.01)


def test_catching_everyone_costs_25_false_alarms(lesson):
    lab = lesson.lab("threshold")
    assert lab.at(threshold=0.5)["counts"].tolist() == [[587, 2], [7, 21]]
    assert lab.at(threshold=0.057)["counts"].tolist() == [[564, 25], [0, 28]]


def test_there_is_no_elbow(lesson):
    frames = [lesson.lab("clusters").at(K=K) for K in range(1, 8)]
    assert not any(frame["elbow"] for frame in frames)
    costs = np.array([frame["cost"] for frame in frames])
    assert 1 - costs[1:] / costs[:-1] == approx(1 / 7, abs=0.035)


def test_the_gaussian_is_behind_the_classifier(lesson):
    lab = lesson.lab("anomalies")
    best = max(lab.at(log_epsilon=v)["f1"] for v in lab.controls["log_epsilon"].values)
    assert (best, lesson.result.best_threshold()["f1"]) == approx((0.77, 0.84), abs=0.005)


def test_the_missed_patients_suggest_a_step_that_cures_the_bias(lesson):
    missed = [e["values"] for e in lesson.before.worst_errors() if e["actual"] == "1"]
    assert missed and all(6 < float(v["TSH"]) < 35 and 60 <= float(v["FTI"]) < 80 for v in missed)
    assert lesson.after.split == lesson.before.split
    assert lesson.after.verdict == "good fit"
    assert lesson.after.scores["validation"] > lesson.before.scores["validation"] + 0.05


def test_logarithms_were_tried_in_vain(lesson):
    assert "no clear gain: the logarithm" in lesson.before.finding.advice[-1]


def test_coin_tosses_look_learnable_only_when_dealt_at_random(lesson):
    clinic = lesson.clinic
    assert (clinic.split_by, clinic.verdict) == ("group", "no signal")
    assert clinic.random_split_score > 0.95 and clinic.scores["test"] < 0.7


def test_two_blood_tests_turn_the_trees_answer(lesson):
    assert lesson.before.handover.is_trees and lesson.someone["hypothyroid"] == 0
    assert lesson.before.predict([lesson.someone, lesson.changed]).tolist() == [0, 1]


def test_the_step_gains_nothing_on_some_split():
    table = datasets.load("thyroid")
    before = quickly(table, "hypothyroid", seed=1)
    sick = table.loc[before.split["train"]].query("hypothyroid == 1")
    table["step"] = (sick.TSH.quantile(0.05) <= table.TSH) & (sick.FTI.quantile(0.95) >= table.FTI)
    after = quickly(table, "hypothyroid", seed=1)
    assert after.scores["validation"] < before.scores["validation"] + 0.01
