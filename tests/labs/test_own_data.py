"""The form and the four labs of the notebook, on tables other than its own."""

from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

from coursekit import load_model
from coursekit.diagnosis.reporting.lettering import can_draw
from coursekit.errors import CourseError
from coursekit.labs import own_data as labs
from coursekit.live.picker import Picker
from tools.support.diagnoses import of_flats, quickly
from tools.support.made_up_tables import flats, prices

WORDS = pd.DataFrame(np.random.default_rng(0).choice(["a", "b", "c"], (120, 7))).add_prefix("w")
TABLES = {
    "amounts": (flats().rename(columns={"price": r"$\bad{$", "area": "面積"}), r"$\bad{$"),
    "three classes": (flats().replace({"Lyon": r"$\a$"}), "city"),
    "smallest": (flats(30)[["area", "price"]], "price"),
    "only categories": (WORDS, "w0"),
    "a rising series": (prices(np.random.default_rng(0), 90).eval("y = y + day.rank()"), "y"),
    "one flag": (pd.DataFrame({"on": [0, 1, 1] * 40, "y": np.sin(range(120))}), "y"),
}


@pytest.mark.parametrize("case", TABLES)
def test_every_lab_opens_and_draws_both_ends(case):
    result = quickly(*TABLES[case])
    for make in (labs.regularization, labs.threshold, labs.clusters, labs.anomalies):
        lab = make(result)
        low, high = (
            lab.at(**{n: c.values[end] for n, c in lab.controls.items()}) for end in (0, -1)
        )
        assert not np.array_equal(low.pixels, high.pixels)
        assert "nan" not in low.caption + high.caption and "(Your table" in low.caption
        drawn = "".join(text.get_text() for text in lab.figure.findobj(Text))
        assert can_draw(drawn.replace("\n", ""))


def test_the_lambda_lab_starts_on_the_diagnosed_model():
    result = of_flats()
    assert labs.regularization(result).at()["score"] == pytest.approx(result.scores["validation"])


def test_the_positive_rows_are_the_ones_named():
    table = flats()
    for target, positive, wanted in (
        ("city", " LYON", table.city == "Lyon"),
        ("price", 200_000, table.price >= 200_000),
    ):
        result = of_flats(target)
        counts = labs.threshold(result, positive).at()["counts"]
        rows = result.split["validation"] + (result.split["train"] if target == "city" else [])
        assert counts[1].sum() == wanted[rows].sum()
    with pytest.raises(CourseError, match="all on one side"):
        labs.threshold(result, 10**9)
    with pytest.raises(CourseError, match="'city' does not hold varying numbers"):
        labs.clusters(result, ["area", "city"])


@pytest.fixture
def run_cell():
    """Nothing but files carries over from one run to the next, as after a restart."""

    def run(*arguments, **options):
        with patch.object(Picker, "show", autospec=True) as show:
            return labs.choose_table(*arguments, **options), show.call_args.args[0]

    return run


def test_the_form_takes_a_path_and_keeps_it_through_run_all(run_cell):
    flats().to_csv("flats.csv", index=False)
    choice, form = run_cell()
    assert (choice.target, form.path.options) == ("hypothyroid", ("flats.csv",))
    form.path.value = '"flats.csv"'
    with pytest.raises(CourseError, match="Pick the target"):
        quickly(choice.table, choice.target)
    form.target.value = "city"
    flats(60).to_csv("flats.csv", index=False)
    again, form = run_cell()
    assert (len(again.table.rows), again.target, form.target.value) == (60, "city", "city")


def test_an_upload_is_kept_and_replaces_no_other_file(run_cell):
    Path("flats.csv").write_text("my,own\n1,2\n")
    content = flats().to_csv(index=False).encode()
    for _ in range(2):
        choice, form = run_cell()
        choice.upload("flats.csv", content)
        choice.chosen = "price"
    assert sorted(map(str, Path().glob("*.csv"))) == ["flats (2).csv", "flats.csv"]
    assert Path("flats.csv").read_text() == "my,own\n1,2\n"
    again, form = run_cell()
    assert (len(again.table.rows), again.target, form.path.value) == (150, "price", "flats (2).csv")
    assert run_cell(target="city")[0].target == "city"
    assert run_cell("flats (2).csv", "area")[0].target == "area"
    assert run_cell()[0].target == "hypothyroid"


def test_the_top_tenth_of_a_rising_series_is_a_tenth():
    table = prices(np.random.default_rng(0)).eval("y = y + day.rank()")
    counts = labs.threshold(quickly(table, "y")).at()["counts"]
    assert counts[1].sum() / counts.sum() == pytest.approx(0.1, abs=0.02)


@pytest.mark.parametrize("positive", [None, "low"])
def test_a_threshold_from_the_lab_goes_into_the_model(positive):
    table = flats(300).assign(price=lambda t: np.where(t.price > 200_000, "high", "low"))
    result = quickly(table, "price")
    sought, lab = positive or "high", labs.threshold(result, positive)
    h = result.chosen.h if sought == "high" else 1 - result.chosen.h
    assert lab.at(threshold=0.5)["counts"][:, 1].sum() == np.sum(h >= 0.5)
    model = load_model(result.model.with_threshold(0.1, positive).save("m"))
    flagged = model.predict(table) == sought
    assert np.array_equal(flagged, result.model.probabilities(table)[sought] >= 0.1)
    assert flagged.sum() > np.sum(result.predict(table) == sought)
    with pytest.raises(CourseError, match="from 0 to 1"):
        model.with_threshold(10)


def test_a_failed_choice_never_leaves_the_last_table_in_place(run_cell):
    choice, form = run_cell()
    form.path.value = "<b>gone.csv"
    assert "&lt;b&gt;gone.csv" in form.status.value
    with pytest.raises(CourseError, match="no file"):
        quickly(choice.table, choice.target)


def test_a_table_written_into_the_cell(run_cell):
    flats().to_csv("flats.csv", index=False)
    assert run_cell(Path("flats.csv"), "PRICE")[0].target == "price"


def test_adding_a_sheet_or_an_encoding_keeps_the_upload(run_cell):
    with pd.ExcelWriter("book.xlsx") as book:
        flats(60).to_excel(book, sheet_name="2023", index=False)
        flats(40).to_excel(book, sheet_name="2024", index=False)
    choice, form = run_cell()
    choice.upload("book.xlsx", Path("book.xlsx").read_bytes())
    choice.chosen = "price"
    assert "book.xlsx, sheet '2023': 60 rows" in choice.status()
    choice, form = run_cell(sheet="2024")
    assert "2024" in form.status.value and (len(choice.table.rows), choice.target) == (40, "price")
    choice.upload("t.csv", "цена,вес\n1,2\n".encode("cp1251"))
    assert run_cell(encoding="cp1251")[0].columns() == ["цена", "вес"]


@pytest.mark.parametrize(
    ("labels", "drawn", "key"),
    [
        (["Customer kept the item", "Customer returned the item"], ["…kept…", "…returned…"], ""),
        (["保留", "返品"], ["[A]", "[B]"], " [A] is '保留', [B] is '返品'."),
    ],
)
def test_classes_can_be_told_apart_in_the_picture_of_a_named_file(labels, drawn, key):
    table = flats(60)[["area"]].assign(y=[labels[0]] * 35 + [labels[1]] * 25)
    table.to_csv("shop.csv", index=False)
    lab = labs.threshold(quickly("shop.csv", "y"))
    assert [text.get_text() for text in lab.axes[1].get_xticklabels()] == drawn
    assert lab.at().caption.endswith(f"{key} (shop.csv)")
