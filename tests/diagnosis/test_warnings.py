"""Leaks, slips and columns that are not what they seem are named, and honest ones are not."""

import re

import numpy as np
import pytest

from coursekit.diagnosis.preparing.cautions import caution
from coursekit.diagnosis.preparing.leaks import name_leaks
from tools.support.diagnoses import prepared
from tools.support.made_up_tables import flats, measured, prices


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def warnings_for(table, target="y", about="", **options):
    examples, account = prepared(table, target, **options)
    name_leaks(examples, account)
    caution(examples, account)
    return [warning for warning in account.warnings if about in warning]


def leaks_in(table, target="y"):
    said = (w.split("the target away")[0] for w in warnings_for(table, target, "the target away"))
    return re.findall("'(.*?)'", " ".join(said))


def test_a_column_that_gives_the_target_away_is_named():
    table = flats()
    assert leaks_in(table.assign(tax=np.log(table.price)), "price") == ["tax"]
    dear = table.pop("price") > 180_000
    table = table.assign(
        y=dear, code=dear.map({True: "A", False: "B"}), on=table.listed.where(dear)
    )
    assert leaks_in(table) == ["code", "on"]


def test_a_leak_through_being_blank_is_named(rng):
    table = measured(500, rng)
    left = table.y > 0.5
    mostly = left ^ (rng.random(500) < 0.04)
    table = table.assign(
        y=left,
        boat=np.where(mostly, rng.integers(1, 17, 500), np.nan),
        refund=np.where(left & (rng.random(500) < 0.4), rng.random(500), np.nan),
        patchy=np.where(rng.random(500) < 0.3 + 0.3 * left, rng.random(500), np.nan),
    )
    assert leaks_in(table) == ["boat", "refund"]


def test_a_blank_can_give_away_one_class_of_several_or_an_amount(rng):
    table = measured(400, rng)
    claim = np.where(table.y > 1, rng.choice(["fire", "flood"], 400), None)
    assert leaks_in(table.assign(claim=claim, y=np.digitize(table.y, [-1, 1]))) == ["claim"]
    assert leaks_in(table.assign(claim=claim, y=table.y.where(table.y > 1, 0))) == ["claim"]


FORMULAS = {
    "a + b": "ab",
    "a + b - c": "abc",
    "a * b": "ab",
    "100 * a / b ** 2": "ab",
    "a * b * c": "abc",
    "a * b + 20 * c": "abc",
}


@pytest.mark.parametrize("formula", FORMULAS)
def test_the_parts_of_a_sum_or_product_are_named(formula, rng):
    table = measured(300, rng, n=8).assign(**{n: rng.uniform(5, 40, 300).round(1) for n in "abc"})
    table["y"] = table.eval(formula).round(2)
    table.loc[::50, "y"] *= 1.5
    table.loc[::33, "a"] = np.nan
    assert leaks_in(table) == list(FORMULAS[formula])


def test_a_leak_in_a_rising_series_is_named_and_a_fellow_riser_is_not(rng):
    table = prices(rng).sort_values("day")
    table["y"] += np.arange(400)
    other = np.arange(400) + rng.normal(0, 10, 400)
    assert "other" not in (found := leaks_in(table.assign(taxed=1.2 * table.y, other=other)))
    assert found == ["taxed"]


@pytest.mark.parametrize("target", ["total", "fare"])
def test_a_total_and_its_main_part_give_each_other_away_despite_small_extras(target, rng):
    fare = rng.gamma(4, 3, 600).round(1)
    tip, tolls = rng.choice([0, 2, 5], 600), rng.choice([0, 6], 600, p=[0.8, 0.2])
    table = measured(600, rng).drop(columns="y").assign(fare=fare, tip=tip, tolls=tolls)
    table["total"] = fare + tip + tolls + rng.choice([0, 0.5, 1], 600)  # a charge with no column
    assert ({"total", "fare"} - {target}) <= set(leaks_in(table, target))


def test_a_strong_honest_pattern_is_no_leak(rng):
    table = measured(300, rng)
    assert leaks_in(table.assign(y=table.x0 + table.x1 + rng.normal(0, 0.1, 300))) == []


def test_a_pile_of_zeros_is_pointed_out_only_in_a_measurement_far_from_zero(rng):
    table = measured(400, rng).assign(
        pressure=np.where(np.arange(400) < 17, 0, rng.normal(72, 12, 400).round()),
        children=rng.poisson(4, 400),
        rain=rng.exponential(5, 400).round(1) * (rng.random(400) < 0.5),
    )
    (warning,) = warnings_for(table)
    assert "'pressure' is 0 in 17 rows" in warning


def test_a_coded_target_is_left_out_unless_it_is_kept(rng):
    table = measured(300, rng)
    table.loc[::10, "y"] = -77
    assert len(prepared(table)[0].rows) == 270
    assert len(prepared(table, keep="y")[0].rows) == 300


def test_mistyped_values_are_pointed_out_with_all_their_rows():
    table = flats()
    table.loc[[17, 40], "price"] = 10**8
    assert warnings_for(table, "price", "100000000 in rows 17 and 40")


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
    _, account = prepared(flats().assign(**dropped, **kept), "price")
    assert list(account.dropped_columns) == list(dropped)
    assert all(any(f"'{name}'" in w for w in account.warnings) for name in dropped)


def test_the_learner_can_overrule_how_a_column_is_taken():
    def kinds(**options):
        table = flats().assign(dose=range(150), store=[3, 5, 8] * 50)
        return {c.name: c.kind for c in prepared(table, "price", **options)[0].features[4:]}

    assert kinds() == {"store": "number"}
    assert kinds(keep="dose", categories="store") == {"dose": "number", "store": "category"}


def test_few_whole_values_are_classes_unless_told_otherwise():
    table = flats().assign(y=[1, 2, 3, 4, 5] * 30)
    assert prepared(table)[0].task == "multiclass"
    assert prepared(table, task="regression")[0].task == "regression"
