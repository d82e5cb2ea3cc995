"""A file as people save it reads like a clean one, or says why it cannot."""

from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursekit.errors import CourseError
from coursekit.tables.columns import read_columns
from coursekit.tables.numerals import Numerals
from coursekit.tables.read import read_bytes, read_table, without_strays
from tools.support.diagnoses import quickly
from tools.support.made_up_tables import flats

FLATS = flats()
CLEAN = FLATS.to_csv(index=False, lineterminator="\n")
HEADER, *LINES = CLEAN.splitlines()


def csv(sep=",", decimal=".", na_rep="", **spellings):
    table = FLATS.assign(**{n: FLATS[n].map(f, na_action="ignore") for n, f in spellings.items()})
    return table.to_csv(index=False, sep=sep, decimal=decimal, na_rep=na_rep, lineterminator="\n")


def german(value):
    return f"{value:,.2f}".translate(str.maketrans(",.", ".,"))


def dated(spelling):
    return csv(listed=lambda day: day.strftime(spelling))


def summary(**statistics):
    rows = ((label, FLATS[["rate", "price"]].agg(how)) for label, how in statistics.items())
    return "".join(f"{label},,,{row.rate:.1f},{row.price:.1f}\n" for label, row in rows)


SAVED = {
    "semicolons": csv(";"),
    "tabs": csv("\t"),
    "decimal commas": csv(";", ","),
    "decimal commas in quotes": csv(",", ","),
    "thousands commas": csv(price="{:,.0f}".format),
    "thousands dots": csv(";", ",", price=lambda v: german(v)[:-3]),
    "thousands spaces": csv(";", ",", price=lambda v: f"{v:,.0f}".replace(",", "\u202f")),
    "dollars and percent": csv(price="${:,.2f}".format, rate="{:.0f}%".format),
    "euros": csv(";", ",", price=lambda v: german(v) + " €").encode("cp1252"),
    "pounds": csv(price="£{:,.0f}".format).encode("cp1252"),
    "units": csv(area="{} m²".format),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": csv("\t").encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "title": "Flats for sale, spring 2024\n\n" + CLEAN,
    "padded title": "Flats;;;;\nExported:;2024-05-01;by me;;\n;;;;\n" + csv(";"),
    "sep line": "sep=;\n" + csv(";"),
    "empty rows": "\n\n" + "\n,,,,\n\n".join([HEADER, *LINES]) + "\n \n",
    "empty edge columns": "".join(f",{line},,\n" for line in [HEADER, *LINES]),
    "total and source": CLEAN + f"Total,,,,{FLATS.price.sum()}\nSource: made up\n",
    "statistics": CLEAN + summary(Min="min", Mean="mean", SD="std", Max="max", Count="count"),
    "mean and SD": CLEAN + summary(**{"Average": "mean", "St. dev.": "std"}),
    "subtotals": "\n".join(
        [HEADER, *LINES[:70], f"North Total,,,,{FLATS.price[:70].sum()}", *LINES[70:]]
        + [f"South Total,,,,{FLATS.price[70:].sum()}", summary(**{"Grand Total": "sum"})]
    ),
    "missing as -999": csv(na_rep="-999"),
    "header again": "\n".join([HEADER, *LINES[:70], HEADER, *LINES[70:]]),
    "spaces": CLEAN.replace(",", " , "),
    "letter case": "\n".join([HEADER.upper(), *LINES[:50], *map(str.upper, LINES[50:])]),
    **{f"missing as {mark}": csv(na_rep=mark) for mark in ("NA", "?", "n/a", "-", "#N/A", "None")},
    **{
        f"dates as {spelling}": dated(spelling)
        for spelling in (
            *("%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%m/%d/%y", "%Y/%m/%d", "%Y%m%d", "%d-%b-%y"),
            *("%d %B %Y", "%b %d, %Y", "%A, %B %d, %Y", "%Y-%m-%dT00:00:00Z", "%m/%d/%Y 12:00 AM"),
        )
    },
}


def contents(table, **options):
    columns = read_columns(table, table.columns, table.account, **options)
    return {
        column.name.lower(): (str(column.kind), [column.spell(v).lower() for v in column.values])
        for column in columns
    }


def from_text(text, **options):
    content = text if isinstance(text, bytes) else text.encode()
    return without_strays(read_bytes("t.csv", content, **options))


def column(cells, sep=",", beside="x", **options):
    text = pd.DataFrame({"a": cells, "b": beside}).to_csv(index=False, sep=sep)
    table = from_text(text)
    return read_columns(table, "ab", table.account, **options)[0], table.account.warnings


def test_the_clean_file_holds_what_was_written():
    table = from_text(CLEAN)
    area, city, listed, rate, _ = read_columns(table, table.columns, table.account)
    assert area.values.tolist() == FLATS.area.tolist()
    assert [city.spell(value) for value in city.values] == FLATS.city.tolist()
    assert listed.values.tolist() == [(d.date() - date(1970, 1, 1)).days for d in FLATS.listed]
    assert np.array_equal(rate.values, FLATS.rate, equal_nan=True)
    assert table.account.warnings == []


@pytest.mark.parametrize("form", SAVED)
def test_a_saved_form_reads_like_the_clean_file(form):
    assert contents(from_text(SAVED[form])) == contents(from_text(CLEAN))


def test_a_workbook_and_a_dataframe_read_like_the_clean_file():
    with pd.ExcelWriter("t.xlsx") as book:
        pd.DataFrame({"about": ["flats"]}).to_excel(book, sheet_name="Cover", index=False)
        FLATS.to_excel(book, sheet_name="Data", index=False, startrow=3, startcol=1)
        book.sheets["Data"]["A1"] = "Flats for sale"
        FLATS[:40].to_excel(book, sheet_name="Few", index=False)
    table = read_table("t.xlsx")
    assert contents(table) == contents(read_table(FLATS)) == contents(from_text(CLEAN))
    assert table.rows[0] == 5
    assert "'Data', was read, and not 'Cover' and 'Few'" in table.account.warnings[-1]
    assert len(read_table("t.xlsx", sheet="few").rows) == 40


def test_the_whole_diagnosis_is_the_same_for_a_messy_file():
    Path("clean.csv").write_bytes(CLEAN.encode())
    messy = csv(";", ",", "?", price=lambda v: german(v) + " €", city=str.upper)
    Path("messy.csv").write_bytes(
        ("Flats\n\n" + messy).replace("price", " Price ").encode("utf-16")
    )
    for target in ("price", "city"):
        assert quickly("messy.csv", target).scores == quickly("clean.csv", target).scores


def test_other_code_pages_are_read_when_named_and_the_error_says_to():
    content = CLEAN.replace("price", "цена").encode("cp1251", errors="replace")
    assert from_text(content, encoding="cp1251").find("ЦЕНА") == "цена"
    with pytest.raises(CourseError, match="give its encoding"):
        from_text(content).find("цена")


@pytest.mark.parametrize("task", [None, "regression"])
def test_a_target_that_another_code_page_garbles_says_so(task):
    Path("yen.csv").write_bytes(csv(city=len, price="{:.0f} 円".format).encode("cp932"))
    with pytest.raises(CourseError, match="give its encoding"):
        quickly("yen.csv", "price", task=task)
    assert quickly("yen.csv", "price", encoding="cp932").to_dict()["task"] == "regression"


@given(st.lists(st.integers(-(10**11), 10**11), min_size=3, max_size=8), st.data())
def test_money_survives_any_way_of_writing_it(cents, data):
    marks = data.draw(st.sampled_from([",.", ".,", " ,", "'.", "\xa0,"]))
    form = data.draw(st.sampled_from(["{}", "${}", "{} €", "CHF {}", "{}%"]))
    cells = [form.format(f"{c / 100:,.2f}".translate(str.maketrans(",.", marks))) for c in cents]
    assert column(cells, ";")[0].values.tolist() == [c / 100 for c in cents]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[("(1,200.50)", -1200.5), ("-$3", -3), ("$-3", -3), ("−2", -2), ("7-", -7), ("+4", 4)],
        *[
            ("1.5e-3", 0.0015),
            (".5", 0.5),
            ("12,34,567", 1234567),
            ("0,123", 0.123),
            ("１３．５", 13.5),
        ],
    ],
)
def test_unusual_numbers(cell, value):
    assert column([cell, "1", "2"])[0].values[0] == value


@given(st.lists(st.text("0123456789.,- \n", max_size=6) | st.floats(-99, 99).map("{:.2f}".format)))
def test_a_cell_reads_the_same_whatever_is_beside_it(cells):
    alone = Numerals.of(np.array(cells, dtype=object))
    mixed = Numerals.of(np.array([*cells, None], dtype=object))
    assert np.array_equal(alone.with_point, mixed.with_point[:-1], equal_nan=True)
    assert np.array_equal(alone.with_comma, mixed.with_comma[:-1], equal_nan=True)


def test_a_doubtful_mark_is_settled_by_other_cells_or_asked_about():
    cells = ["950", "1.234", "12.500"]
    assert column(cells, ";", beside="0,5")[0].values.tolist() == [950, 1234, 12500]
    assert column(cells, ";", beside="0.5")[0].values.tolist() == [950, 1.234, 12.5]
    assert column(cells, ";", decimal=",")[0].values.tolist() == [950, 1234, 12500]
    with pytest.raises(CourseError, match="'a' has '1.234' in row 3.*--decimal"):
        column(cells, ";")


def test_a_doubtful_date_is_settled_by_other_cells_or_asked_about():
    def first(**options):
        found, _ = column(["01/02/2024", "03/04/2024"], **options)
        return found.spell(found.values[0])

    assert first(beside="25/12/2024") == first(order="dmy") == "2024-02-01"
    assert first(beside="12/25/2024") == first(order="mdy") == "2024-01-02"
    with pytest.raises(CourseError, match="'01/02/2024' in row 2.*--dates"):
        first()


@pytest.mark.parametrize("stray", ["ask", "1O5", "12..5", "inf", "1e999"])
def test_a_stray_cell_does_not_turn_numbers_into_categories(stray):
    found, (warning,) = column([*range(40), stray, *range(110)])
    assert (found.kind, np.isnan(found.values).nonzero()[0].tolist()) == ("number", [40])
    assert f"'{stray}' in row 42" in warning


def test_numbers_among_labels_become_categories_only_with_a_warning():
    found, (warning,) = column(["1", "2", "3+"] * 10)
    assert found.labels == ("1", "2", "3+")
    assert "read as categories" in warning and "'3+'" in warning


@pytest.mark.parametrize(
    "units", [("${}", "€{}"), ("{} kg", "{} lb"), ("{}%", "0.{}"), ("{}k", "{}")]
)
def test_mixed_units_are_never_taken_as_one_scale(units):
    found, _ = column([units[i % 2].format(i) for i in range(1, 60)])
    assert found.kind == "dropped" and "mixes units" in found.fault


def test_a_spreadsheets_day_counts_are_dates_where_the_name_says_so():
    found = contents(from_text("Sale date,update\n45292,45292\n45323,45323\n"))
    assert found["sale date"] == ("date", ["2024-01-01", "2024-02-01"])
    assert found["update"][0] == "number"


def test_a_bound_among_numbers_is_that_number_but_two_bounds_are_labels():
    found, (warning,) = column(["<0.5", "40+", *range(40)])
    assert found.values[:2].tolist() == [0.5, 40] and "'<0.5' in row 2" in warning
    assert column(["<=50K", ">50K"] * 9)[0].labels == ("<=50K", ">50K")


def test_amounts_that_cannot_be_read_are_pointed_out():
    _, (warning,) = column([f"5'{inches}\"" for inches in range(12)])
    assert "cannot be read as numbers" in warning
    assert "cannot be read as numbers" in column(["1/2", "3/4", "1 1/2"] * 9)[1][0]
    tickets, _ = column([*range(100), *(f"A/5 {i}" for i in range(30))])
    assert "many other codes" in tickets.fault


def test_yes_and_y_are_one_label():
    assert column(["Yes", "y", "N", "no", "yes"])[0].values.tolist() == [1, 1, 0, 0, 1]


def test_a_dataframes_own_types_and_index_are_honored():
    frame = pd.DataFrame(
        {
            "store": pd.Categorical([7, 12]),
            "zip": [2134, 10001],
            "wait": pd.to_timedelta([90, 30], "min"),
            "month": ["Jan-23", "Feb-23"],
        },
        index=pd.Index(["north", "south"], name="region"),
    )
    assert contents(read_table(frame)) == {
        "region": ("category", ["north", "south"]),
        "store": ("category", ["7", "12"]),
        "zip": ("category", ["2134", "10001"]),
        "wait": ("number", ["1.5", "0.5"]),
        "month": ("date", ["2023-01-01", "2023-02-01"]),
    }


def test_times_of_day_are_hours():
    assert column(["13:45", "1:30 pm", "12:15 AM"])[0].values.tolist() == [13.75, 13.5, 0.25]


@pytest.mark.parametrize(
    ("cells", "minutes"),
    [
        (["56:45", "1:06:30", "9:15"], [56.75, 66.5, 9.25]),
        (["56:45", "0:06:30"], [56.75, 6.5]),
        (["13:45", "24:00", "13:45:30"], [825, 1440, 825.5]),
        (["59:22.5", "1:00:00"], [59.375, 60]),
        (["123:45", "99:10"], [7425, 5950]),
        (["3:45", "3:50:30"], [225, 230.5]),
        (["36:30", "40:00:30"], [2190, 2400.5]),
    ],
)
def test_times_with_and_without_a_third_part_are_on_one_scale(cells, minutes):
    assert (60 * column(cells)[0].values).tolist() == pytest.approx(minutes)


def test_times_that_may_be_hours_or_minutes_are_not_guessed():
    assert "may start with hours or with minutes" in column(["5:30", "12:10", "1:02:10"])[0].fault


def test_a_banks_debits_are_negative():
    assert column(["1,200.50 CR", "85.25 DR", "3.00Dr"])[0].values.tolist() == [1200.5, -85.25, -3]
    assert column(["£20.00", "£7.50 DR"])[0].values.tolist() == [20, -7.5]
    assert column(["5 IDR", "7 IDR"])[0].values.tolist() == [5, 7]
    assert "mixes units" in column(["20.00", "7.50 CR"])[0].fault


def test_a_person_called_max_is_no_statistic():
    table = from_text("name,age\nAnn,31\nBo,45\nMax,52\nTotal,128\n")
    assert table.columns["name"].tolist() == ["Ann", "Bo", "Max"]


@pytest.mark.parametrize("seed", range(3))
def test_a_row_is_no_total_unless_its_numbers_are_one(seed):
    rng = np.random.default_rng(seed)
    names = rng.choice(["Mint Total", "Total Wash", "Soap", "Comb", "Brush", "Average"], 200)
    goods = pd.DataFrame({"product": [*names, "Total"], "count": rng.integers(1, 6, 201)})
    assert len(from_text(goods.to_csv(index=False)).rows) == 201


def test_two_digit_years_stay_together():
    born, _ = column(["30/06/55", "01/02/68", "03/04/70", "05/06/99", "07/08/04"])
    assert [born.spell(day)[:4] for day in born.values] == ["1955", "1968", "1970", "1999", "2004"]
    assert column(["30/06/55", "01/02/60"])[0].values.max() < 0


def test_yes_true_and_1_are_one_label():
    assert column(["1", "0", "1", "1", "yes", "FALSE"])[0].values.tolist() == [1, 0, 1, 1, 1, 0]


def test_a_merged_cell_speaks_for_all_its_rows_and_blanks_are_asked_about():
    by_city = FLATS.sort_values("city", ignore_index=True)
    with pd.ExcelWriter("t.xlsx") as book:
        by_city.to_excel(book, sheet_name="Data", index=False, startrow=2, startcol=1)
        for rows in by_city.groupby("city").groups.values():
            book.sheets["Data"].merge_cells(f"C{rows[0] + 4}:C{rows[-1] + 4}")
    assert contents(read_table("t.xlsx")) == contents(read_table(by_city))

    headed = by_city.assign(city=by_city.city.mask(by_city.city.duplicated()))
    assert "'city' is missing in 147 of 150 rows. If a" in quickly(headed, "price").warnings[0]


def test_every_row_of_the_file_is_used_or_accounted_for():
    lines = ["Flats", HEADER, *LINES[:50], "", LINES[0], "1,2,3,4,5,6", "7,Lyon", *LINES[50:]]
    lines += ["50.5,Lyon,2024-01-01,3,NA", f"Total,,,,{FLATS.price.sum() + FLATS.price[0]}"]
    Path("t.csv").write_text("\n".join(lines), encoding="utf-8")
    result = quickly("t.csv", "price")
    assert result.account.dropped_rows == {
        "above the header": [1],
        "with no content": [53],
        "with more or fewer cells than the header": [55, 56],
        "holding totals": [158],
        "with no value for 'price'": [157],
        "as duplicates of earlier ones": [54],
    }
    assert sorted(sum(result.split.values(), [])) == [*range(3, 53), *range(57, 157)]


def test_a_quoted_cell_may_span_lines_but_an_unclosed_one_is_refused():
    assert from_text('a,b,c\n1,"two\nlines",3\n4,x,6\n').columns["b"][0] == "two\nlines"
    with pytest.raises(CourseError, match="Row 3 opens a quotation mark"):
        from_text('a,b,c\n1,x,3\n1,"y,3\n4,x,6\n7,x,9\n')


def test_a_repeated_name_is_told_apart_by_its_place():
    table = from_text("a,b,A\n1,2,3\n")
    assert list(table.columns) == ["a [1]", "b", "A [3]"]
    with pytest.raises(CourseError, match="Several columns"):
        table.find("a")
