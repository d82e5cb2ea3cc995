"""Right answers: verdicts known by construction, scikit-learn's scores, and no leaks."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics as library_metrics
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from coursekit import datasets, diagnose, diagnosis
from coursekit.diagnosis import fitting, prepare
from coursekit.diagnosis.prepare import Task
from coursekit.diagnosis.scoring import signal_strength
from coursekit.models import metrics
from support import made_up_tables
from support.made_up_tables import TASKS, flats, table_from
from support.references import library_logistic, tuned_pipeline_score


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("verdict", ["good fit", "high bias", "high variance", "no signal"])
def test_a_table_built_for_a_verdict_gets_it(verdict, task, seed):
    build = getattr(made_up_tables, verdict.replace(" ", "_"))
    result = diagnose(build(task, np.random.default_rng(seed)), "y")
    assert (result.task, result.verdict) == (task, verdict)


def test_the_learners_level_replaces_the_trees():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 50))
    wide = table_from(X, X.sum(axis=1) + rng.normal(0, 7, 300), "regression")
    assert diagnose(wide, "y").verdict == "high variance"
    assert diagnose(wide, "y", baseline=0.95).verdict == "both"
    narrow = made_up_tables.good_fit("binary", rng)
    assert diagnose(narrow, "y", baseline=0.999).verdict == "high bias"
    assert diagnose(narrow, "y", baseline=0.85).verdict == "good fit"


def test_a_curve_is_met_with_its_own_degree():
    rng = np.random.default_rng(0)
    X = rng.uniform(-2, 2, (800, 3))
    for degree, amount in [(1, X[:, 0]), (2, X[:, 0] * X[:, 1]), (3, X[:, 0] ** 3 - X[:, 0])]:
        table = table_from(X, amount + rng.normal(0, 0.3, 800), "regression")
        assert diagnose(table, "y").study.search.degree == degree


@pytest.mark.parametrize(
    ("name", "target"),
    [("houses", "price"), ("tumors", "malignant"), ("penguins", "species"), ("diamonds", "price")],
)
def test_the_score_is_a_tuned_pipelines_or_better(name, target):
    table = datasets.load(name)
    result = diagnose(table, target)
    rival = tuned_pipeline_score(table, target, result.split, result.task == "regression")
    assert result.scores["test"] >= rival - 0.02


@pytest.mark.parametrize("shape", [(200, 6), (30, 60)], ids=["tall", "wide"])
@pytest.mark.parametrize("task", list(Task))
def test_the_fits_are_scikit_learns(task, shape):
    rng = np.random.default_rng(0)
    X = rng.normal(size=shape) @ rng.normal(size=(shape[1], shape[1])) + 50
    y = X[:, 0] + rng.normal(0, 3, len(X))
    classes = {Task.BINARY: 2, Task.MULTICLASS: 3}.get(task, 0)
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


@pytest.mark.parametrize("task", list(Task))
def test_signal_strength_is_in_standard_deviations_of_chance(task):
    rng = np.random.default_rng(0)
    shape, classes = ((60, 3), 3) if task is Task.MULTICLASS else (60, 2)
    by_chance = [
        signal_strength(task, [(rng.random(shape), rng.integers(classes, size=60))])
        for _ in range(300)
    ]
    assert (np.mean(by_chance), np.std(by_chance)) == approx((0, 1), abs=0.15)


def with_spoiled(part, monkeypatch):
    """Diagnose with the same split, but nonsense in one part's features and targets."""

    def spoil(*arguments):
        examples = prepare.examples_from(*arguments)
        rows = getattr(examples, part)

        def spoiled(column):
            values = column.values.copy()
            values[rows] = values[rows[::-1]] * (1 if column.labels else 1.5)
            return replace(column, values=values)

        features = list(map(spoiled, examples.features))
        return replace(examples, features=features, target=spoiled(examples.target))

    monkeypatch.setattr(diagnosis, "examples_from", spoil)
    return diagnose(flats(), "price")


def test_test_rows_affect_nothing_but_the_test_score(monkeypatch):
    clean, spoiled = (
        diagnose(flats(), "price").to_dict(),
        with_spoiled("test", monkeypatch).to_dict(),
    )
    assert clean["scores"].pop("test") != spoiled["scores"].pop("test")
    assert {key for key in clean if clean[key] != spoiled[key]} == {"test_uncertainty"}


def test_validation_rows_affect_no_fit(monkeypatch):
    clean, spoiled = diagnose(flats(), "price"), with_spoiled("val", monkeypatch)
    train = clean.examples.train
    assert np.array_equal(clean.encoded.X[train], spoiled.encoded.X[train])
    assert np.array_equal(clean.study.search.train_cost, spoiled.study.search.train_cost)
    assert not np.allclose(clean.study.search.val_cost, spoiled.study.search.val_cost)


def test_the_split_is_60_20_20_and_holds_every_row_once():
    split = diagnose(flats(200), "price").split
    assert [len(rows) for rows in split.values()] == [120, 40, 40]
    assert sorted(sum(split.values(), [])) == list(range(200))


@pytest.mark.parametrize("numbered", [False, True])
def test_copies_of_noise_cannot_pass_for_signal(numbered):
    noise = made_up_tables.no_signal("binary", np.random.default_rng(0))[:100]
    table = pd.concat([noise] * 5, ignore_index=True)
    result = diagnose(table.assign(id=table.index) if numbered else table, "y")
    assert (result.rows, result.verdict) == (100, "no signal")
    assert result.account.dropped_rows == {"as duplicates of earlier ones": list(range(100, 500))}


def test_rows_that_must_coincide_are_kept():
    rng = np.random.default_rng(0)
    X = rng.integers(2, size=(1000, 3))
    result = diagnose(pd.DataFrame(X).assign(y=X[:, 0] ^ (rng.random(1000) < 0.2)), "y")
    assert (result.rows, result.verdict) == (1000, "good fit")
    assert result.scores["test"] == approx(0.8, abs=0.06)
    assert any("separate observations" in warning for warning in result.warnings)


@pytest.mark.parametrize("seed", range(3))
def test_ignoring_a_column_neither_makes_duplicates_nor_moves_the_split(seed):
    rng = np.random.default_rng(seed)
    answers = pd.DataFrame(rng.integers(10, size=(300, 2))).assign(age=rng.normal(40, 9, 300))
    answers["y"] = answers[0] + rng.integers(8, size=300)
    table = pd.concat([answers, answers[:5]], ignore_index=True)
    whole, narrow = diagnose(table, "y"), diagnose(table, "y", ignore="age")
    assert whole.rows == 300 and narrow.split == whole.split


def test_an_ignored_column_does_not_hide_copies():
    table = pd.concat([flats()] * 2, ignore_index=True).assign(exported=np.sqrt(range(300)))
    assert diagnose(table, "price", ignore="exported").rows == 150


def test_a_column_that_gives_the_target_away_is_named():
    table = flats().assign(dear=lambda t: np.where(t.price > t.price.median(), "yes", "no"))
    leaks = {
        "price": {"tax": np.log(table.price)},
        "dear": {"code": table.dear.map({"yes": "A", "no": "B"}), "on": table.listed},
    }
    leaks["dear"]["on"] = table.listed.where(table.dear == "yes")
    for target, columns in leaks.items():
        honest = table[["area", "city", "rate", target]]
        warnings = diagnose(honest.assign(**columns), target).warnings
        assert [w.split("'")[1] for w in warnings if "gives the target away" in w] == list(columns)


def test_identifiers_are_dropped_and_measurements_are_not():
    rng = np.random.default_rng(0)
    dropped = {
        "CustomerID": rng.integers(10**6, size=150),
        "ticket": np.arange(5001, 5151),
        "Employee No": rng.permutation(10**4)[:150],
        "name": [f"flat {i}" for i in range(150)],
        "country": "DE",
        "notes": None,
    }
    kept = {"year": np.arange(1870, 2020), "humid": rng.permutation(10**4)[:150]}
    kept |= {name: rng.integers(100, size=150) for name in ("GRID", "cell number", "order_norm")}
    result = diagnose(flats().assign(**dropped, **kept), "price")
    assert [name for name, kind in result.columns.items() if kind == "dropped"] == list(dropped)
    assert all(any(f"'{name}'" in w for w in result.warnings) for name in dropped)


def test_a_rare_class_is_the_positive_one_and_is_scored_by_f1():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1000, 2))
    table = pd.DataFrame(X).assign(
        y=np.where(X[:, 0] + rng.normal(0, 0.5, 1000) > 1.8, "bad", "ok")
    )
    result = diagnose(table, "y")
    assert (result.metric, result.best_threshold()["positive"]) == ("f1", "bad")
    assert result.best_threshold()["f1"] == approx(result.scores["validation"])
    assert any("skewed" in warning for warning in result.warnings)


def test_the_settings_in_the_report_typed_back_give_its_scores():
    result = diagnose(datasets.load("thyroid"), "hypothyroid")
    text = " ".join(repr(result).split())
    best, f1, used = re.search(r"is (\S+): precision .* F₁ (\S+)\. .* use (\S+)\. ", text).groups()
    h, y = result.study.h_val, result.examples.y[result.examples.val]
    assert f"{library_metrics.f1_score(y, h >= float(best)):.2f}" == f1
    assert float(used) == result.study.threshold and len(used) <= 6
    assert np.array_equal(h >= float(best), h >= metrics.best_threshold(h, y))


def test_a_large_lambda_is_reported_as_python_reads_it():
    result = diagnose(made_up_tables.no_signal("regression", np.random.default_rng(0)), "y")
    shown = re.search(r"λ = (\S+),", " ".join(repr(result).split()))[1]
    assert float(shown) == result.study.search.lam >= 1000


def test_the_worst_errors_are_the_validation_rows_that_it_misses_most():
    table = flats()
    victim = diagnose(table, "price").split["validation"][3]
    table.loc[victim, "price"] *= 10
    worst = diagnose(table, "price").worst_errors()[0]
    assert (worst["row"], worst["actual"]) == (victim, table.price[victim])


def test_a_sample_is_announced_and_keeps_a_rare_class(monkeypatch):
    monkeypatch.setattr(prepare, "MOST_ROWS", 200)
    table = flats(1000).assign(sold=[1] * 12 + [0] * 988)
    result = diagnose(table, "sold")
    assert (result.rows, result.examples.y.sum()) == (208, 10)
    assert "Used a random sample of 208 of the 1,000 rows, for speed." in result.warnings


def test_few_whole_values_are_classes_unless_told_otherwise():
    table = flats().assign(stars=lambda t: pd.qcut(t.pop("price"), 5, labels=False))
    assert diagnose(table, "stars").task == "multiclass"
    assert diagnose(table, "stars", task="regression").task == "regression"


@pytest.mark.parametrize("seed", range(3))
def test_a_long_tailed_feature_is_bias_and_wants_a_logarithm(seed):
    rng = np.random.default_rng(seed)
    a, b, noise = rng.normal(size=(3, 600))
    result = diagnose(pd.DataFrame({"a": np.exp(3 * a), "b": b, "y": 2 * a + b + noise / 3}), "y")
    assert result.verdict == "high bias"
    assert "logarithm of 'a'" in result.finding.advice[0]


def test_one_mistyped_value_is_pointed_out():
    table = flats()
    table.loc[17, "price"] = 10**8
    assert any("100000000 in row 17" in w for w in diagnose(table, "price").warnings)


def test_the_learner_can_overrule_how_a_column_is_taken():
    table = flats().assign(dose=range(150), store=[3, 5, 8] * 50)
    usual, told = (
        diagnose(table, "price"),
        diagnose(table, "price", keep="dose", categories="store"),
    )
    assert (usual.columns["dose"], usual.columns["store"]) == ("dropped", "number")
    assert (told.columns["dose"], told.columns["store"]) == ("number", "category")


@pytest.mark.parametrize("unit", [1e-50, 1e50])
def test_the_targets_unit_does_not_matter(unit):
    rescaled = diagnose(flats().assign(price=lambda t: t.price * unit), "price")
    assert rescaled.scores == approx(diagnose(flats(), "price").scores)
