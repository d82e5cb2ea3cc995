"""The model that is taken away: what it predicts, how it is stored, and its scikit-learn twin."""

import csv
import hashlib
import json
import pickle
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics

from coursekit import load_model
from coursekit.cli import main
from coursekit.diagnosis.training.trees import Boosted
from coursekit.errors import CourseError
from tools.support.diagnoses import of_flats, quickly
from tools.support.made_up_tables import flats, table_from

VERSION_1 = Path(__file__).with_name("version_1")
CASES = {
    "line": ("regression", "polynomial"),
    "curve": ("regression", "polynomial"),
    "rare": ("binary", "polynomial"),
    "three": ("multiclass", "polynomial"),
    "steps": ("regression", "trees"),
    "two stripes": ("binary", "trees"),
    "three stripes": ("multiclass", "trees"),
}


@cache
def case(name):
    rng = np.random.default_rng(0)
    table = flats(500 if name == "rare" else 300).rename(columns={"price": "y"})
    X, noise = table[["area"]], rng.normal(size=len(table))
    stripes = np.sin(table.area / 6) + noise / 20
    if name == "curve":
        table["y"] += (table.area - 110) * (table.city == "Lyon") * 900 + 30 * (
            table.area - 90
        ) ** 2
    elif name == "rare":
        table["y"] = (table.y > table.y.quantile(0.88)).astype(int)
    elif name != "line":
        table["y"] = table_from(X, table.y if name == "three" else stripes, CASES[name][0]).y
    return table, quickly(table, "y")


def score(result, truth, predicted):
    measure = {"r2": metrics.r2_score, "accuracy": metrics.accuracy_score, "f1": metrics.f1_score}
    return measure[result.metric](truth, predicted)


@pytest.mark.parametrize("name", CASES)
def test_the_better_model_is_handed_over_having_seen_every_row(name):
    table, result = case(name)
    said, test = result.to_dict(), table.loc[result.split["test"]]
    assert (result.task, said["model"]["kind"]) == CASES[name]
    model = load_model(result.save("m.json"))
    assert np.array_equal(model.predict(test), result.predict(test))
    assert model.contents.encoder.medians["area"] == table.area.median()
    assert score(result, test.y, model.predict(test)) > said["model"]["test"] - 0.05
    if said["model"]["kind"] == "trees":
        assert said["model"]["test"] > result.scores["test"] + 0.1
        assert "Your model is boosted trees" in repr(result)
    else:
        assert said["model"]["test"] == result.scores["test"]


@pytest.mark.parametrize("name", ["line", "curve"])
def test_the_test_score_is_that_of_the_pipeline_on_rows_that_it_never_saw(name):
    (_, result), scope = case(name), {}
    exec(result.pipeline_code, scope)
    theirs = scope["pipeline"].fit(*result.data("train")).score(*result.data("test"))
    assert theirs == approx(result.scores["test"], abs=0.01)


@pytest.mark.parametrize("name", CASES)
def test_the_printed_pipeline_does_the_same(name):
    table, result = case(name)
    printed = repr(result).split("does the same:\n")[1]
    scope = {}
    exec("if True:" + printed, scope)
    X = table.drop(columns="y")
    theirs, ours = scope["pipeline"].fit(X, table.y).predict(X), result.predict(X)
    if name == "line":
        assert theirs == approx(ours, rel=1e-6)
    agreement = metrics.r2_score if result.task == "regression" else metrics.accuracy_score
    assert agreement(ours, theirs) > 0.96
    assert name != "curve" or "PolynomialFeatures" in printed


def test_trees_that_cannot_be_stored_give_way_to_the_courses_model(monkeypatch):
    monkeypatch.setattr(Boosted, "as_numbers", lambda self: self.estimator.renamed_since)
    result = quickly(case("steps")[0], "y")
    assert result.to_dict()["model"]["kind"] == "polynomial" and "hides them" in result.evidence[1]


def test_rows_come_in_any_shape_and_order():
    table, result = flats()[:5], of_flats()
    right = result.predict(table)
    shuffled = table.iloc[:, ::-1].drop(columns="price").rename(columns=str.upper).assign(more=1)
    shuffled.to_csv("new.csv", index=False, sep=";", decimal=",")
    shuffled.to_excel("new.xlsx", index=False)
    for rows in (
        shuffled,
        "new.csv",
        Path("new.xlsx"),
        table.to_dict("records"),
        table.to_dict("list"),
    ):
        assert result.predict(rows) == approx(right)
    for row in (table.iloc[3], table.iloc[3].to_dict()):
        assert result.predict(row) == approx(right[[3]])


def test_a_few_new_rows_are_read_with_the_training_files_habits():
    table = flats().assign(shop=[7, 12, 30] * 50, weight=[f"{i % 40} kg" for i in range(150)])
    table["area"] *= 100.5
    table["price"] += 200 * (table.listed - table.listed.min()).dt.days  # or no date is needed
    saved = {"sep": ";", "decimal": ",", "na_rep": "-555", "date_format": "%m/%d/%Y"}
    table = table.rename(columns={"rate": "ставка"}).replace({"Köln": "Омск", "Málaga": "Уфа"})
    table.to_csv("t.csv", index=False, encoding="cp1251", **saved)
    quickly("t.csv", "price", categories="shop", encoding="cp1251").save("m")
    lines = "area;city;listed;ставка;shop;weight\n4.500;уфа;03/04/2023;-555;7.0;{}\n"
    for encoding in ("cp1251", "utf-8"):
        Path("new.csv").write_text(lines.format("12"), encoding)
        row = load_model("m").read("new.csv").iloc[0]
        assert row.dropna().tolist() == [4500, "Уфа", pd.Timestamp("2023-03-04"), "7", 12]
    Path("new.csv").write_text(lines.format("12 lb"), "utf-8")
    with pytest.raises(CourseError, match="held numbers in 'kg' in training.*'12 lb'"):
        load_model("m").predict("new.csv")


def test_without_a_header_the_target_may_be_there_or_not():
    table = flats()[["price", "area", "city"]]
    table.to_csv("t.csv", index=False, header=False)
    table[:1].drop(columns="price").to_csv("new.csv", index=False, header=False)
    result = quickly("t.csv", "1")
    right = result.predict("t.csv")
    assert metrics.r2_score(table.price, right) > 0.7
    assert result.predict("new.csv") == approx(right[:1])
    assert result.predict(pd.read_csv("t.csv", header=None)) == approx(right)


def test_a_file_of_one_column_is_enough_for_a_model_of_one():
    result = quickly(flats(60)[["area", "price"]], "price")
    Path("new.csv").write_text("area\n50\n120.5\n")
    assert result.predict("new.csv") == approx(result.predict({"area": [50, 120.5]}))


def test_version_1_files_still_predict_what_they_did():
    """Small enough to work out by hand from the format's description."""
    rows = pd.DataFrame(
        {
            "size": ["11,0", "-99", "3,5"],
            "town": ["b", "A", "z"],
            "on": ["03/02/2024", "05/02/2024", ""],
        }
    )
    # The features are (size − 2) / 2, size missing, town is B, and weekend.
    assert load_model(VERSION_1 / "polynomial.json").predict(rows) == approx(
        [10 + 2 * 4.5 + 4 + 8 + 4.5**2, 10 + 2 * 1 - 3 + 1, 10 + 2 * 0.75 + 0.75**2]
    )
    trees = load_model(VERSION_1 / "trees.json")
    assert trees.probabilities(rows)["yes"].tolist() == approx(1 / (1 + np.exp([-3.5, -1.5, 1.5])))
    assert trees.predict(rows).tolist() == ["yes", "no", "no"]


@pytest.mark.parametrize("name", ["line", "curve", "steps"])
def test_models_that_the_last_release_saved_predict_as_they_did(name):
    """That release wrote these files, and the predictions for twelve of their training rows."""
    rows = pd.read_csv(VERSION_1 / "flats_predicted.csv")
    model, expected = load_model(VERSION_1 / f"flats_{name}.json"), rows[name].tolist()
    in_percent = rows.assign(off=rows.off.map("{:.0%}".format))  # as a workbook now reads
    for each in (model, load_model(model.save("again.json"))):
        assert each.predict(rows).tolist() == each.predict(in_percent).tolist() == approx(expected)
    assert pd.isna(model.predict(rows.assign(area=-9999))).all()


def test_a_model_of_another_table_or_target_is_never_replaced():
    for name in ("north.csv", "south.csv"):
        flats(60).to_csv(name, index=False)
    for _ in range(2):
        content = quickly("north.csv", "price").save("m").read_bytes()
    for other in (quickly("south.csv", "price"), quickly("north.csv", "area")):
        with pytest.raises(CourseError, match="holds a model of 'price' from north.csv"):
            other.save("m")
    assert Path("m").read_bytes() == content


def test_a_dataframe_may_grow_but_another_does_not_replace_its_model():
    for rows in (50, 60):
        quickly(flats(60)[:rows], "price").save("m")
    with pytest.raises(CourseError, match="choose another name"):
        quickly(flats(60, seed=1), "price").save("m")


def resealed(change):
    stored = json.loads((VERSION_1 / "trees.json").read_bytes())
    change(stored["model"])
    text = json.dumps(stored["model"], sort_keys=True, separators=(",", ":"))
    return json.dumps(stored | {"sha256": hashlib.sha256(text.encode()).hexdigest()}).encode()


def spoiled_files():
    good = (VERSION_1 / "trees.json").read_bytes()
    yield good.replace(b'"version": 1', b'"version": 3'), "newer coursekit"
    yield good[:-40], "damaged"
    yield good.replace(b"0.9", b"0.8"), "damaged"
    yield resealed(lambda model: model["ensemble"]["trees"][0].update(left=[0, 0, 0])), "damaged"
    yield resealed(lambda model: model["features"].pop(0) and model["features"].clear()), "damaged"
    yield resealed(lambda model: model.update(classes=["no"])), "damaged"
    yield resealed(lambda model: model.pop("columns")), "damaged"
    for other in (pickle.dumps([1]), b"", b"[1]", b"a,b\n1,2\n"):
        yield other, "not a model"


def test_a_newer_damaged_or_foreign_file_is_refused_in_one_sentence(capsys):
    Path("m").write_bytes(resealed(len))
    assert "'rain'" in repr(load_model("m"))
    for content, cause in spoiled_files():
        Path("m").write_bytes(content)
        assert main(["predict", "m", "new.csv", "--out", "out.csv"]) == 1
        error = capsys.readouterr().err
        assert cause in error and error.count("\n") == 1


def test_a_loaded_model_needs_no_scikit_learn():
    table, result = case("steps")
    result.save("m")
    table[:3].to_csv("new.csv", index=False)
    script = (
        "import sys; sys.modules['sklearn'] = None; import coursekit; "
        "print(coursekit.load_model('m').predict('new.csv').tolist())"
    )
    printed = subprocess.check_output([sys.executable, "-c", script])
    assert json.loads(printed) == approx(result.predict(table[:3]))


def test_the_command_adds_predictions_and_keeps_text_as_text():
    table, result = case("three")
    result.save("m")
    notes = ["=1+1", "@SUM(A1)", "-2+3", "+cmd", "-4.5", "plain, ünï"]
    table[:6].assign(**{"=note": notes}).to_csv("new.csv", index=False)
    for _ in range(2):  # its own earlier output may be replaced
        assert main(["predict", "m", "new.csv", "--out", "out.csv"]) == 0
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["'=note"] for row in rows] == [f"'{note}" for note in notes[:4]] + notes[4:]
    assert [row["prediction"] for row in rows] == result.predict(table[:6]).tolist()
    for row in rows:
        chances = {k: float(row[f"probability_{k}"]) for k in ("low", "middle", "high")}
        assert max(chances, key=chances.get) == row["prediction"]
        assert sum(chances.values()) == approx(1, abs=1e-5)


@pytest.mark.parametrize(
    ("file", "out", "cause"),
    [
        ("new.csv", "new.csv", "never replaced"),
        ("out.csv", "./out.csv", "never replaced"),
        ("new.csv", "link.csv", "never replaced"),
        ("new.csv", "short.csv", "not an earlier prediction file"),
        ("new.csv", "m", "must end in .csv"),
        ("short.csv", "out.csv", "lacks the columns 'area' and 'rate'"),
    ],
)
def test_the_command_refuses_in_one_sentence_and_loses_nothing(file, out, cause, capsys):
    of_flats().save("m")
    flats()[:3].to_csv("new.csv", index=False)
    flats()[["city", "listed"]].to_csv("short.csv", index=False)
    Path("link.csv").symlink_to("new.csv")
    assert main(["predict", "m", "new.csv", "--out", "out.csv"]) == 0
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert main(["predict", "m", file, "--out", out]) == 1
    error = capsys.readouterr().err
    assert cause in error and error.count("\n") == 1
    assert before == {path: path.read_bytes() for path in Path().iterdir()}
