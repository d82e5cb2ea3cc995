"""The held-out rows are like the rows that come next."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursekit import datasets, diagnose
from coursekit.diagnosis.preparing import prepare
from coursekit.diagnosis.splitting.plan import By, Plan
from coursekit.errors import CourseError
from tools.support.diagnoses import parts, prepared, quickly
from tools.support.made_up_tables import (
    checkups,
    districts,
    flats,
    measured,
    no_signal,
    passengers,
    prices,
    voice_study,
)


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def is_kept_apart(keys, examples):
    sides = [set(keys.loc[rows]) for rows in parts(examples)]
    return all(a.isdisjoint(b) for a, b in combinations(sides, 2))


def is_in_order(times, examples):
    train, val, test = (times.loc[rows] for rows in parts(examples))
    return train.max() < val.min() and val.max() < test.min()


@pytest.mark.parametrize("name", ["patient", "CustomerID", "device_id", "Proband"])
@pytest.mark.parametrize("build", [checkups, voice_study])
def test_an_entity_stays_on_one_side_whatever_it_is_called(build, name, rng):
    table = build(rng, name)
    examples, _ = prepared(table)
    assert (examples.plan.by, examples.plan.columns) == ("group", (name,))
    assert is_kept_apart(table[name], examples)
    assert name not in [column.name for column in examples.features]


def test_animals_that_grow_are_known_by_their_traits(rng):
    who, week = np.divmod(np.arange(400), 10)
    traits = {name: rng.normal(size=40).round(2)[who] for name in ("start", "feed")}
    table = pd.DataFrame({"Ferkel": who, "week": week, **traits, "y": week + rng.normal(size=400)})
    assert prepared(table)[0].plan.columns == ("Ferkel",)


def test_a_day_of_the_year_and_of_the_week_are_no_year_and_week(rng):
    day = (table := prices(rng)).day.dt
    table = table.assign(day_of_year=day.day_of_year, day_of_week=day.day_of_week)
    assert prepared(table.drop(columns="day"))[0].plan.by == "random"


def test_an_ignored_entity_still_decides_the_split(rng):
    table = checkups(rng)
    assert parts(prepared(table, ignore="patient")[0]) == parts(prepared(table)[0])


def test_coin_tosses_per_person_are_no_signal_and_the_gap_is_shown(rng):
    table = checkups(rng)
    result = diagnose(table, "y")
    assert (result.verdict, result.to_dict()["split_by"]) == ("no signal", "group")
    assert result.random_split_score > 0.9 > 0.8 > result.scores["test"]
    assert f"{result.random_split_score:.3f}, against" in " ".join(repr(result).split())


@pytest.mark.parametrize(
    ("name", "count"), [("neighborhood", 60), ("region_id", 30), ("Viertel", 30), ("subject", 8)]
)
def test_an_ordinary_category_is_no_entity(name, count, rng):
    table = districts(rng, name, count)
    if name == "subject":
        table[name] = table[name].map(lambda place: "abcdefgh"[int(place[-1])] + "ology")
    assert prepared(table)[0].plan.by == "random"


def test_a_measurement_that_repeats_is_no_entity(rng):
    table = measured(400, rng).assign(age=np.sort(rng.integers(20, 70, 400)))
    table = table.assign(born=2024 - table.age, decade=table.age // 10, y=table.y + table.age / 5)
    assert prepared(table)[0].plan.by == "random"


@pytest.mark.parametrize(
    ("name", "target"),
    [
        *[("houses", "price"), ("penguins", "species"), ("countries", "life_expectancy")],
        *[("bodies", "weight"), ("census", "high_income"), ("flights", "arr_delay")],
    ],
)
def test_the_bundled_tables_are_split_at_random(name, target):
    table = datasets.load(name)
    assert prepared(table[:: len(table) // 4000 + 1], target)[0].plan.by == "random"


SPELLINGS = {
    "dates": lambda day: {"day": day},
    "parts": lambda day: {"Day": day.dt.day, "Month": day.dt.month, "Year": day.dt.year},
    "named months": lambda day: {
        "sale_year": day.dt.year,
        "sale_month": day.dt.month_name(),
        "sale_day_of_month": day.dt.day,
    },
    "seconds": lambda day: {"timestamp": (day - pd.Timestamp(0)).dt.total_seconds()},
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_wandering_level_is_tested_on_its_latest_rows(spelling, rng):
    table = prices(rng)
    examples, _ = prepared(table.drop(columns="day").assign(**SPELLINGS[spelling](table.day)))
    assert examples.plan.by == "time" and is_in_order(table.day, examples)
    assert list(map(len, parts(examples))) == [240, 80, 80]


def test_a_wandering_level_scores_nothing_and_the_random_score_is_the_real_one():
    table = prices(np.random.default_rng(0))
    result, shuffled = quickly(table, "y"), quickly(table, "y", split="random")
    assert result.scores["test"] < 0.1 and result.verdict != "good fit"
    assert "previous value of 'y'" in result.advice[0]
    assert result.random_split_score == shuffled.scores["test"] > 0.5
    assert (shuffled.split_by, shuffled.random_split_score) == ("random", None)


def test_an_effect_that_turns_around_in_time_counts_as_drift(rng):
    table = measured(400, rng).assign(day=pd.date_range("2020-01-01", periods=400))
    table["y"] += table.x0 * np.linspace(-3, 3, 400)
    assert prepared(table)[0].plan.by == "time"


@pytest.mark.parametrize("by_target", [False, True])
def test_a_date_that_tells_nothing_leaves_the_split_as_it_was(by_target, rng):
    table = measured(400, rng)
    table = table.sort_values("y") if by_target else table
    dated = table.assign(
        joined=pd.Timestamp("2021-01-01") + pd.to_timedelta(rng.integers(40, size=400), "D")
    )
    assert parts(prepared(dated)[0]) == parts(prepared(table)[0])


def test_shops_that_stay_are_split_in_time_and_people_by_person(rng):
    day, who = np.divmod(np.arange(750), 25)
    table = measured(750, rng).assign(day=pd.Timestamp("2022-01-01") + pd.to_timedelta(day, "D"))
    table["y"] += day / 3 + rng.normal(0, 2, 25)[who]
    shops, _ = prepared(table.assign(shop_id=who))
    assert shops.plan.by == "time" and is_in_order(table.day, shops)
    assert prepared(table.assign(patient_id=who))[0].plan.by == "group"


def test_the_learner_can_overrule_the_split(rng):
    table = districts(rng).assign(season=[f"Q{q % 4 + 1} {2000 + q // 4}" for q in range(50)] * 10)
    assert is_kept_apart(table.neighborhood, prepared(table, group="Neighborhood")[0])
    assert is_in_order(pd.Series(list(range(50)) * 10), prepared(table, time="season")[0])
    assert prepared(checkups(rng), split="random")[0].plan.by == "random"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"group": "city"}, "needs at least 5"),
        ({"group": "price"}, "by the target"),
        ({"time": "city"}, "cannot be put in order"),
        ({"time": "listed", "split": "random"}, "only one way"),
        ({"split": "time"}, "no split called"),
    ],
)
def test_a_split_that_cannot_be_made_is_refused(options, cause):
    with pytest.raises(CourseError, match=cause):
        diagnose(flats(), "price", **options)


def test_a_class_that_only_the_latest_rows_have_rules_out_a_good_fit_and_is_learned_in_the_end():
    table = flats(200).sort_values("listed")
    table.iloc[-25:, 1] = "Oslo"
    result = quickly(table, "city")
    assert result.split_by == "time" and result.model.probabilities(table).Oslo.max() > 0.3
    assert result.verdict != "good fit" and "Oslo" in result._repr_html_()


def test_where_time_leaves_nothing_to_test_on_it_asks():
    table = flats().assign(y=lambda t: t.listed > t.listed.median())
    with pytest.raises(CourseError, match="without two different values.*--split random"):
        prepared(table)
    assert prepared(table, split="random")[0].plan.by == "random"


@pytest.mark.parametrize("named", [False, True])
def test_look_alikes_are_all_kept_and_on_one_side(named, rng):
    table = passengers(rng)
    keys = table.drop(columns="y").map(str).agg(" ".join, axis=1)
    assert table.duplicated().sum() > 50
    examples, _ = prepared(table.assign(name=[f"P{i}" for i in table.index]) if named else table)
    assert len(examples.rows) == len(table) and is_kept_apart(keys, examples)


def test_people_who_gave_the_same_answers_to_the_census_all_count():
    table = datasets.load("census")[:6000]
    assert table.duplicated().sum() > 100
    assert len(prepared(table, "high_income")[0].rows) == 6000


def test_pasted_copies_are_dropped_and_numbered_ones_kept_together(rng):
    noise = no_signal("binary", rng)[:100]
    table = pd.concat([noise] * 5, ignore_index=True)
    assert prepared(table)[1].dropped_rows == {"as duplicates of earlier ones": [*range(100, 500)]}
    for examples, _ in (
        prepared(table.assign(id=table.index)),
        prepared(table.assign(exported=np.sqrt(table.index)), ignore="exported"),
    ):
        assert len(examples.rows) == 500 and is_kept_apart(table.x0, examples)


def test_rows_that_must_coincide_are_dealt_freely():
    rng = np.random.default_rng(0)
    X = rng.integers(2, size=(1000, 3))
    result = diagnose(pd.DataFrame(X).assign(y=X[:, 0] ^ (rng.random(1000) < 0.2)), "y")
    assert (result.rows, result.verdict) == (1000, "good fit")
    assert result.scores["test"] == pytest.approx(0.8, abs=0.06)


def test_ignoring_a_column_moves_only_the_rows_that_it_told_apart(rng):
    table = measured(300, rng)
    table.loc[290:, ["x0", "x1"]] = table.loc[:9, ["x0", "x1"]].to_numpy()
    for whole, narrow in zip(
        *(parts(prepared(table, ignore=c)[0]) for c in ((), "x2")), strict=True
    ):
        assert {row for row in whole if row < 290} == {row for row in narrow if row < 290}


def test_the_split_is_60_20_20_and_holds_every_row_once():
    split = parts(prepared(flats(200), "price")[0])
    assert list(map(len, split)) == [120, 40, 40] and sorted(sum(split, [])) == list(range(200))


def test_a_sample_is_announced_and_keeps_a_rare_class(monkeypatch):
    monkeypatch.setattr(prepare, "MOST_ROWS", 200)
    examples, account = prepared(flats(1000).assign(y=[1] * 12 + [0] * 988))
    assert (len(examples.rows), examples.y.sum()) == (208, 10)
    assert "Used a random sample of 208 of the 1,000 rows, for speed." in account.warnings


@given(st.lists(st.integers(5, 30), min_size=6, max_size=25), st.sampled_from([By.GROUP, By.TIME]))
def test_no_split_ever_parts_a_unit_or_trains_on_the_future(sizes, by):
    units = np.repeat(np.arange(len(sizes)), sizes)
    plan, rng, strata = Plan(by, units, ""), np.random.default_rng(0), np.zeros(len(units))
    split = plan.deal(rng.random(len(units)), strata, 3, rng)
    assert sorted([*split.train, *split.val, *split.test]) == list(range(len(units)))
    assert all(set(split.test).isdisjoint(np.append(*fold)) for fold in split.folds)
    for seen, held in [(split.train, split.val), *split.folds, *split.test_folds]:
        assert set(units[seen]).isdisjoint(units[held])
        assert by is By.GROUP or np.all(units[seen].max() < units[held])
