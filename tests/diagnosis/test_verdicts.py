"""Right answers: verdicts known by construction, scikit-learn's scores, and no leaks."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics as library_metrics
from sklearn.inspection import permutation_importance
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from coursekit import datasets, diagnose, diagnosis
from coursekit.diagnosis.judging.scoring import signal_strength
from coursekit.diagnosis.preparing import prepare
from coursekit.diagnosis.preparing.examples import Goal
from coursekit.diagnosis.training import fitting
from coursekit.models import metrics
from tools.support import made_up_tables
from tools.support.diagnoses import of_flats, quickly
from tools.support.made_up_tables import TASKS, flats, measured, reviews, table_from
from tools.support.references import library_logistic, tuned_pipeline_score


@pytest.mark.parametrize(("seed", "task"), list(enumerate(TASKS)))
@pytest.mark.parametrize("verdict", ["good fit", "high bias", "high variance", "no signal"])
def test_a_table_built_for_a_verdict_gets_it(verdict, task, seed):
    build = getattr(made_up_tables, verdict.replace(" ", "_"))
    result = diagnose(build(task, np.random.default_rng(seed)), "y")
    assert (result.task, result.verdict) == (task, verdict)


def test_the_learners_level_replaces_the_trees():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 50))
    wide = table_from(X, X.sum(axis=1) + rng.normal(0, 7, 300), "regression")
    assert diagnose(wide, "y", baseline=0.95).verdict == "both"
    narrow = made_up_tables.good_fit("binary", rng)
    assert quickly(narrow, "y", baseline=0.999).verdict == "high bias"
    assert quickly(narrow, "y", baseline=0.85).verdict == "good fit"


def test_a_curve_is_met_with_its_own_degree():
    rng = np.random.default_rng(0)
    X = rng.uniform(-2, 2, (800, 3))
    for degree, amount in [(1, X[:, 0]), (2, X[:, 0] * X[:, 1]), (3, X[:, 0] ** 3 - X[:, 0])]:
        table = table_from(X, amount + rng.normal(0, 0.3, 800), "regression")
        assert quickly(table, "y").search.degree == degree


@pytest.mark.parametrize(
    ("name", "target", "earned"),
    [("houses", "price", 0.867), ("tumors", "malignant", 0.991), ("penguins", "species", 1)],
)
def test_the_bundled_tables_keep_their_scores_which_are_a_tuned_pipelines(name, target, earned):
    table = datasets.load(name)
    result = quickly(table, target)
    rival = tuned_pipeline_score(table, target, result.split, result.task == "regression")
    assert result.scores["test"] >= max(rival - 0.02, earned - 0.01)


@pytest.mark.parametrize("shape", [(200, 6), (30, 60)], ids=["tall", "wide"])
@pytest.mark.parametrize("task", list(Goal))
def test_the_fits_are_scikit_learns(task, shape):
    rng = np.random.default_rng(0)
    X = rng.normal(size=shape) @ rng.normal(size=(shape[1], shape[1])) + 50
    y = X[:, 0] + rng.normal(0, 3, len(X))
    classes = {Goal.BINARY: 2, Goal.MULTICLASS: 3}.get(task, 0)
    y = pd.qcut(y, classes, labels=False) if classes else y
    for lambdas in ([3], [0.3, 3, 30]):
        for lam, ours in zip(lambdas, fitting.fit(task, X, y, lambdas, classes), strict=True):
            model = library_logistic(lam, tol=1e-10, max_iter=9999) if classes else Ridge(lam)
            theirs = make_pipeline(StandardScaler(), model).fit(X, y)
            h = theirs.predict_proba(X + 1) if classes else theirs.predict(X + 1)
            assert ours.predict(X + 1) == approx(h[:, 1] if classes == 2 else h, abs=5e-3)


def test_the_precision_recall_curve_is_scikit_learns():
    rng = np.random.default_rng(0)
    h, y = rng.random(200).round(1), rng.integers(2, size=200)
    thresholds, P, R, f1 = metrics.precision_recall_curve(h, y)
    their_P, their_R, their_thresholds = library_metrics.precision_recall_curve(y, h)
    assert np.array([thresholds, P, R]) == approx(
        np.array([their_thresholds, their_P[:-1], their_R[:-1]])
    )
    assert thresholds[f1.argmax()] == metrics.best_threshold(h, y)


@pytest.mark.parametrize("task", list(Goal))
def test_signal_strength_is_in_standard_deviations_of_chance(task):
    rng = np.random.default_rng(0)
    shape, classes = ((60, 3), 3) if task is Goal.MULTICLASS else (60, 2)
    by_chance = [
        signal_strength(task, [(rng.random(shape), rng.integers(classes, size=60), np.arange(60))])
        for _ in range(200)
    ]
    assert (np.mean(by_chance), np.std(by_chance)) == approx((0, 1), abs=0.2)


def with_spoiled(part, monkeypatch, table):
    """Diagnose with the same split, but nonsense in one part's features and targets."""

    def spoil(*arguments):
        examples, _ = prepare.examples_from(*arguments)
        rows = getattr(examples.split, part)

        def spoiled(column):
            values = column.values.copy()
            values[rows] = values[rows[::-1]] * (1 if column.labels else 1.01)
            return replace(column, values=values)

        features = list(map(spoiled, examples.features))
        return replace(examples, features=features, target=spoiled(examples.target)), None

    monkeypatch.setattr(diagnosis, "examples_from", spoil)
    return quickly(table, "price")


def test_test_rows_affect_nothing_but_the_test_score(monkeypatch):
    clean, spoiled = (
        quickly(flats(), "price").to_dict(),
        with_spoiled("test", monkeypatch, flats()).to_dict(),
    )
    assert clean["scores"].pop("test") != spoiled["scores"].pop("test")
    assert clean["model"]["pipeline"] == spoiled["model"]["pipeline"]
    changed = {key for key in clean if clean[key] != spoiled[key]}
    assert changed <= {"test_uncertainty", "model", "naive", "verdict", "borderline"}


def test_validation_rows_affect_no_fit(monkeypatch):
    table = flats().drop(columns="listed")  # the validation rows do choose a date's features
    clean, spoiled = quickly(table, "price"), with_spoiled("val", monkeypatch, table)
    assert np.array_equal(clean.search.train_cost, spoiled.search.train_cost)
    assert not np.allclose(clean.search.val_cost, spoiled.search.val_cost)


def test_a_rare_class_is_the_positive_one_and_is_scored_by_f1():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1000, 2))
    table = pd.DataFrame(X).assign(
        y=np.where(X[:, 0] + rng.normal(0, 0.5, 1000) > 1.8, "bad", "ok")
    )
    result = quickly(table, "y")
    assert (result.metric, result.best_threshold()["positive"]) == ("f1", "bad")
    assert result.best_threshold()["f1"] == approx(result.scores["validation"])
    assert any("skewed" in warning for warning in result.warnings)


def test_the_settings_in_the_report_typed_back_give_its_scores():
    result = quickly(datasets.load("thyroid"), "hypothyroid")
    text = " ".join(repr(result).split())
    best, f1, used = re.search(
        r"threshold (\S+): precision .* F₁ (\S+)\. .* use (\S+)\. ", text
    ).groups()
    h, y = result.chosen.h, result.examples.y[result.examples.held]
    assert f"{library_metrics.f1_score(y, h >= float(best)):.2f}" == f1
    assert float(used) == result.chosen.threshold and len(used) <= 6
    assert np.array_equal(h >= float(best), h >= metrics.best_threshold(h, y))


def test_a_large_lambda_is_reported_as_python_reads_it():
    result = quickly(made_up_tables.no_signal("regression", np.random.default_rng(0)), "y")
    shown = re.search(r"λ = (\S+)", " ".join(repr(result).split()))[1]
    assert float(shown) == result.search.lam >= 1000


def test_the_worst_errors_are_the_validation_rows_that_it_misses_most():
    table = flats()
    victim = of_flats().split["validation"][3]
    table.loc[victim, "price"] *= 10
    worst = quickly(table, "price").worst_errors()[0]
    assert (worst["row"], worst["actual"]) == (victim, table.price[victim])


@pytest.mark.parametrize("seed", range(2))
def test_a_long_tailed_feature_is_bias_and_wants_a_logarithm(seed):
    rng = np.random.default_rng(seed)
    a, b, noise = rng.normal(size=(3, 600))
    result = diagnose(pd.DataFrame({"a": np.exp(3 * a), "b": b, "y": 2 * a + b + noise / 3}), "y")
    assert result.verdict == "high bias"
    assert "logarithm of 'a'" in result.advice[0]
    promised = float(result.advice[0].split()[-1][:-1])
    assert promised == approx(5 / (5 + 1 / 9), abs=0.01)


@pytest.mark.parametrize("table_seed", range(3))
def test_seeds_that_disagree_say_that_the_rows_are_too_few(table_seed):
    rng = np.random.default_rng(table_seed)
    X = rng.normal(size=(400, 7))
    amount = X[:, :3].sum(axis=1) + X[:, 0] ** 2 / 3 + rng.standard_t(4, 400) / 2
    results = [diagnose(table_from(X, amount, "regression"), "y", seed=split) for split in range(5)]
    assert len({result.verdict for result in results if not result.finding.runner_up}) <= 1
    for result in results:
        assert ("too few to tell" in result.finding.meaning) == bool(result.finding.runner_up)


@pytest.mark.parametrize(
    ("scores", "verdict", "runner_up"),
    [
        ((0.9, 0.89, 0.89), "good fit", None),
        ((0.9, 0.6, 0.62), "high variance", None),
        ((0.9, 0.8, 0.9), "high variance", "good fit"),
        ((0.9, 0.89, 0.5), "high variance", "good fit"),
        ((0.9, 0.872, 0.88), "good fit", "high variance"),
    ],
)
def test_a_verdict_agrees_with_its_three_scores_or_says_that_it_may_not(scores, verdict, runner_up):
    result = quickly(measured(5000, np.random.default_rng(0)), "y")
    train, unseen, test = scores
    figures = replace(result.ours, train=train, unseen=unseen, test=test, luck=0.005)
    found = replace(result.judge, rival=0.5).finding(figures)
    assert (found.verdict, found.runner_up) == (verdict, runner_up)


def test_the_summary_leads_with_the_model_that_is_handed_over():
    result = diagnose(made_up_tables.high_bias("regression", np.random.default_rng(0)), "y")
    said, summary = result.to_dict()["model"], " ".join(repr(result).split())
    assert (result.verdict, said["kind"], said["verdict"]) == ("high bias", "trees", "good fit")
    assert "Verdict: good fit for the trees that you get; high bias for the course's" in summary
    assert f"expect an R² of {said['expected']:.2f}" in summary and "may be luck" not in summary


@pytest.mark.parametrize("seed", range(2))
def test_a_faint_pattern_is_no_good_fit(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(4000, 2))
    result = diagnose(table_from(X, X[:, 0] + rng.normal(0, 8, 4000), "regression"), "y")
    assert result.verdict != "good fit"


def test_a_model_that_fails_the_test_rows_is_no_good_fit():
    table = flats()
    table.loc[of_flats().split["test"], "area"] = table.area[
        of_flats().split["test"][::-1]
    ].to_numpy()
    result = diagnose(table, "price")
    assert of_flats().verdict == "good fit" and result.scores["test"] < 0
    assert result.verdict == "high variance" and "on the test rows" in result.finding.meaning


def test_a_class_that_is_never_found_rules_out_a_good_fit():
    rng = np.random.default_rng(0)
    table = measured(300, rng)
    table["y"] = np.where(rng.random(300) < 0.07, "odd", np.where(table.x0 > 0, "up", "down"))
    result = diagnose(table, "y")
    assert min(each["recall"] for each in result.classes()) == 0
    assert result.verdict == "high bias" and "'odd'" in result.finding.meaning


def test_twenty_right_of_twenty_is_still_partly_luck():
    x = np.append(np.linspace(-3, -1, 50), np.linspace(1, 3, 50))
    result = quickly(pd.DataFrame({"x": x, "y": x > 0}), "y")
    assert (
        result.scores["test"] == 1 and 0.1 < 2 * result.ours.test_luck < 0.17
    )  # exactly: 0.83 to 1


@pytest.mark.parametrize("seed", range(2))
def test_unread_text_is_never_no_signal_and_its_words_are_tried(seed):
    result = diagnose(reviews(np.random.default_rng(seed)), "y")
    assert result.verdict == "high bias" and "'review'" in result.finding.meaning
    assert re.search(r"word of 'review'.* to (1\.000|0\.9)", result.advice[0])


@pytest.mark.parametrize("seed", range(2))
def test_columns_matter_by_what_they_add_and_no_useful_one_is_advised_away(seed):
    rng = np.random.default_rng(seed)
    size, year = rng.normal(size=(2, 150))
    table = pd.DataFrame(rng.normal(size=(150, 40))).add_prefix("noise")
    table = table.assign(size=size, year=year, y=3 * size + 1.5 * year + rng.normal(0, 1.5, 150))
    result = diagnose(table, "y")
    assert list(result.importance)[:2] == ["size", "year"]
    advice = " ".join(result.advice)
    assert "leaving out" in advice and "'year'" not in advice


def test_importance_is_scikit_learns_by_permutation():
    result, scope = quickly(flats(600).drop(columns="listed"), "price"), {}
    (X, y), (X_val, y_val) = result.data("train"), result.data("validation")
    exec(result.pipeline_code, scope)
    fitted = scope["pipeline"].fit(X, y)
    theirs = permutation_importance(fitted, X_val, y_val, n_repeats=25, random_state=0)
    ours = [result.importance[name] for name in X]
    assert ours == approx(theirs.importances_mean, rel=0.2, abs=0.04)


def test_advice_that_does_not_help_is_not_given():
    rng = np.random.default_rng(0)
    table = measured(300, rng).assign(income=rng.lognormal(0, 1, 300))
    advice = diagnose(table.assign(y=table.y + 2 * table.income), "y").advice
    assert [line[:6] for line in advice if "logarithm of 'income'" in line] == ["Tried,"]


@pytest.mark.parametrize("unit", [1e-50, 1e50])
def test_the_targets_unit_does_not_matter(unit):
    rescaled = quickly(flats().assign(price=lambda t: t.price * unit), "price")
    assert rescaled.scores == approx(quickly(flats(), "price").scores)
