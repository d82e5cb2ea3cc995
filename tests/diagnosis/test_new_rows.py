"""Every new row gets one answer, which is right, marked, or no number with its reason."""

import csv
from functools import cache
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pytest import approx

from coursekit.cli import main
from coursekit.errors import CourseError
from tools.support.diagnoses import quickly

HEADER = "state,off,area,weight,member\n"
ROW = {"state": "Good", "off": "30%", "area": 1250, "weight": 2.5, "member": True}  # y is 600


def shop(m=300):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"state": rng.choice(["Good", "Average", "Poor"], m)})
    table = table.assign(off=rng.integers(0, 41, m), area=rng.integers(400, 3000, m))
    table = table.assign(weight=rng.uniform(1, 9, m).round(2), member=rng.random(m) < 0.6)
    return table.eval("y = 200 + 5 * off + area / 10 + 10 * weight + 100 * member").assign(
        y=lambda t: t.y + rng.normal(size=m), off=lambda t: t.off.map("{}%".format)
    )


@cache
def shop_model(member="truth"):
    spelled = {"truth": (False, True), "words": ("no", "yes"), "numbers": (0, 1)}[member]
    return quickly(shop().assign(member=lambda t: t.member.map(spelled.__getitem__)), "y").model


def typed(text):
    Path("new.csv").write_text(text, encoding="utf-8")
    return "new.csv"


def of_one_column(cells, y):
    return quickly(pd.DataFrame({"x": cells, "y": y}), "y", split="random").model


def test_every_row_gets_one_row_out_with_its_note():
    shop_model().save("m")
    good = "Good,30%,1250,2.5,True\n"
    odd = ["Average,30%,1250,2.5,True", "Total,30%,1250,2.5,True", "Good,30%,1250,10,True"]
    odd += ["Good,30%,1250,-999,True", "Good,30%,1,250,2.5,True", "Good,30%,,2.5,True"]
    typed(HEADER + good * 30 + "\n".join(odd))
    for _ in range(2):  # its own earlier output may be replaced
        assert main(["predict", "m", "new.csv", "--out", "out.csv"]) == 0
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        rows = [(row["prediction"], row["prediction_note"]) for row in csv.DictReader(file)][29:]
    numbers, notes = zip(*rows, strict=True)
    right = [600, 600, 600, 675, np.nan, np.nan, 645]
    assert [float(n or "nan") for n in numbers] == approx(right, abs=10, nan_ok=True)
    assert notes[:2] == ("", "")
    causes = ["label that is new", "is outside", "far outside", "more or fewer", "no value"]
    assert all(cause in note for cause, note in zip(causes, notes[2:], strict=True))


def test_a_class_is_withheld_as_an_amount_is(capsys):
    model = quickly(shop().assign(y=lambda t: t.y > 600), "y").model
    rows = [ROW | {"area": 2900}, ROW | {"area": 90_000}, dict.fromkeys(ROW)]
    assert model.predict(rows).tolist() == [True, None, None]
    assert model.probabilities(rows).isna().all(axis=1).tolist() == [False, True, True]
    assert "No prediction for row 1: 'area' is far outside" in capsys.readouterr().err


def test_a_gap_is_quiet_only_where_training_had_gaps_and_the_column_is_not_all_blank(capsys):
    model = quickly(shop().assign(area=lambda t: t.area.mask(t.index % 9 == 0)), "y").model
    model.predict([ROW, ROW | {"area": None}])
    assert not capsys.readouterr().err
    model.predict([ROW | {"area": None}] * 2)
    assert "rows 0 and 1: 'area' has no value" in capsys.readouterr().err


@pytest.mark.parametrize("training", ["truth", "words", "numbers"])
def test_yes_is_yes_however_it_is_spelled(training, capsys):
    spellings = ["yes", "Y", "1", "TRUE", True, 1.0, "no", "0", False]
    found = shop_model(training).predict([ROW | {"member": each} for each in spellings])
    assert found == approx([600] * 6 + [500] * 3, abs=2) and not capsys.readouterr().err


def test_a_blank_or_new_one_of_two_labels_counts_as_the_commoner():
    assert shop().member.mean() > 0.5
    rows = [ROW | {"member": cell} for cell in ("yes", "", "ja")]
    assert shop_model("words").predict(rows) == approx([600] * 3, abs=2)


def test_one_date_in_the_other_order_does_not_turn_the_others_around():
    days = pd.date_range("2024-01-01", periods=366)
    model = of_one_column(days.strftime("%d/%m/%Y"), days.day_of_year + 0.5)
    assert model.predict({"x": ["01/02/2024", "13/02/2024"]}) == approx([32.5, 44.5], abs=0.5)
    with pytest.raises(CourseError, match="'01/02/2024'.*--dates"):
        model.predict({"x": ["01/02/2024", "02/13/2024"]})


def test_a_percentage_is_the_same_in_a_workbook_and_in_text():
    shop().assign(off=lambda t: t.off.str[:-1].astype(int) / 100).to_excel("t.xlsx", index=False)
    book = openpyxl.load_workbook("t.xlsx")
    for cell in book.active["B"]:
        cell.number_format = "0.0%"
    book.save("t.xlsx")
    for model in (shop_model(), quickly("t.xlsx", "y").model):
        assert model.predict("t.xlsx") == approx(shop().y, abs=4)
        assert model.predict([ROW, ROW | {"off": 30}]) == approx([600, 600], abs=2)
    assert quickly(pd.read_excel("t.xlsx", engine="openpyxl"), "y").predict(ROW) == approx(
        [600], abs=2
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER.replace(",", ";") + "Good;30%;1.250;2,375;True", "--decimal"),
        (HEADER + "Good,20,1250,2.5,True\nGood,0.3,1250,2.5,True", "a percentage or a fraction"),
    ],
)
def test_a_cell_with_two_readings_is_asked_about(text, cause):
    with pytest.raises(CourseError, match=cause):
        shop_model().predict(typed(text))


def test_the_mark_that_was_asked_for_settles_it():
    typed(HEADER.replace(",", ";") + "Good;30%;1.250;2,375;True")
    assert shop_model().predict("new.csv", decimal="comma") == approx([599], abs=2)


@pytest.mark.parametrize("form", ["{}:{:02}", "0:{}:{:02}"])
def test_a_duration_is_the_same_with_or_without_its_hours(form):
    seconds = np.random.default_rng(0).integers(12 * 60, 58 * 60, 200)
    model = of_one_column([form.format(*divmod(s, 60)) for s in seconds], seconds / 60)
    cells = ["45:30", "0:45:30", pd.Timedelta(minutes=45.5)]
    assert model.predict({"x": cells}) == approx([45.5] * 3, abs=0.1)


def test_a_date_is_read_in_the_training_century_and_its_order_is_asked_about():
    born = pd.date_range("1940-01-01", "1995-01-01", periods=200).normalize()
    model = of_one_column(born, born.year + born.day_of_year / 365)
    cells = ["30/06/55", "30-Jun-55", "1955-06-30"]
    assert model.predict({"x": cells}) == approx([1955.5] * 3, abs=0.1)
    with pytest.raises(CourseError, match="--dates"):
        model.predict({"x": "1/7/1974"})


def test_a_curve_goes_on_a_little_and_is_never_held_at_its_edge():
    rng = np.random.default_rng(0)
    speed = rng.uniform(30, 150, 300).round()
    model = of_one_column(speed, 0.3 * speed + 0.006 * speed**2 + rng.normal(0, 3, 300))
    found = model.predict({"x": [150, 170, 250]})
    assert found == approx([180, 224, np.nan], abs=6, nan_ok=True)
