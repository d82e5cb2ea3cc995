"""Files with no header, lined up with spaces, packed, or in another kind of workbook."""

import gzip
import pickle
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from openpyxl.styles import Font

from coursekit.errors import CourseError
from coursekit.tables import read, workbook
from coursekit.tables import table as tables
from coursekit.tables.columns import read_columns
from coursekit.tables.read import read_bytes, read_table
from coursekit.tables.table import told_apart
from tools.support.made_up_tables import flats, measured

FLATS = flats()
NUMBERS = measured(80, np.random.default_rng(0))
WORDS = FLATS[["city"]].assign(floor=["low", "mid", "top"] * 50, lift=["y", "n"] * 75)


def cells(table):
    columns = read_columns(table, table.columns, table.account)
    return [[column.spell(value) for value in column.values] for column in columns]


def from_text(text, **options):
    return read_bytes("t.txt", text.encode(), **options)


@pytest.mark.parametrize("frame", [FLATS, NUMBERS, WORDS], ids=["mixed", "numbers", "words"])
@pytest.mark.parametrize("start", range(3))
def test_a_first_row_of_data_is_kept_and_a_header_is_not(frame, start):
    frame = frame[start:]
    headless = from_text(frame.to_csv(index=False, header=False))
    assert list(headless.columns) == [str(j + 1) for j in range(frame.shape[1])]
    assert cells(headless) == cells(read_table(frame)) and headless.rows[0] == 1
    assert list(from_text(frame.to_csv(index=False)).columns) == list(frame)


@pytest.mark.parametrize("names", ["0,1,2,3", "2017,2019,2020,2024", "400,410,420,430", "1,5,9,y"])
def test_names_that_are_numbers_are_still_names(names):
    text = f"{names}\n" + NUMBERS.to_csv(index=False, header=False)
    assert list(from_text(text).columns) == names.split(",")


def test_the_header_option_settles_doubt():
    body = NUMBERS.to_csv(index=False, header=False)
    assert "--header yes" in from_text("5,10,25,50\n" + body).account.warnings[0]
    assert list(from_text("5,10,25,50\n" + body, header=True).columns) == ["5", "10", "25", "50"]
    assert len(from_text("0,1,2,3\n" + body, header=False).rows) == 81


SPACED = FLATS.replace({"Lyon": "Le Havre"}).rename(columns={"rate": "tax rate"})
LINED_UP = {
    "flush right": (NUMBERS, NUMBERS.to_string(index=False)),
    "no header": (NUMBERS, NUMBERS.to_string(index=False, header=False)),
    "single spaces": (NUMBERS, NUMBERS.to_csv(index=False, sep=" ")),
    "decimal commas": (NUMBERS, NUMBERS.to_string(index=False, decimal=",")),
    "title": (NUMBERS, "Trial 4, second run\n\n" + NUMBERS.to_string(index=False)),
    "spaces and gaps in cells": (SPACED, SPACED.to_string(index=False, na_rep="", col_space=12)),
    "quoted": (SPACED, SPACED.to_csv(index=False, sep=" ", na_rep="NA")),
    "a tab before the name": (
        NUMBERS.assign(car="ford torino"),
        "".join(
            f'{line}\t"ford torino"\n'
            for line in NUMBERS.to_string(index=False, header=False).splitlines()
        ),
    ),
    "flush left": (
        SPACED,
        "\n".join(
            "".join(f"{c!s:<22}" for c in row) for row in [SPACED.columns, *SPACED.to_numpy()]
        ),
    ),
}


@pytest.mark.parametrize("form", LINED_UP)
def test_columns_lined_up_with_spaces(form):
    frame, text = LINED_UP[form]
    table = from_text(text)
    assert cells(table) == cells(read_table(frame))
    assert not table.has_header or list(table.columns) == list(frame)


def test_gzip_is_unpacked_up_to_the_limit(monkeypatch):
    packed = gzip.compress(FLATS.to_csv(index=False).encode())
    assert cells(read_bytes("t.csv.gz", packed)) == cells(read_table(FLATS))
    with pytest.raises(CourseError, match="damaged gzip"):
        read_bytes("t.csv.gz", packed[:-30])
    monkeypatch.setattr(read, "MOST_BYTES", len(packed))
    with pytest.raises(CourseError, match="Unpacked, t.csv.gz is larger"):
        read_bytes("t.csv.gz", packed)


@pytest.mark.parametrize("name", ["flats.xls", "flats.ods"])
def test_older_and_open_workbooks(name):
    """Both hold the first ten flats on a sheet called Flats, after a smaller sheet."""
    table = read_table(Path(__file__).with_name(name))
    assert cells(table) == cells(read_table(FLATS[:10]))
    assert repr(table) == f"{name}, sheet 'Flats': 10 rows and 5 columns"


@pytest.mark.parametrize("place", ["XFD3", "A1048576", "XFD1048576"])
@pytest.mark.parametrize("sheet", ["Sheet1", "Notes"])
def test_a_stray_formatted_cell_changes_nothing(sheet, place):
    FLATS[:20].to_excel("t.xlsx", index=False)
    book = openpyxl.load_workbook("t.xlsx")
    book.create_sheet("Notes")["A1"] = "made up"
    book[sheet][place].font = Font(bold=True)
    book.save("t.xlsx")
    assert cells(read_table("t.xlsx")) == cells(read_table(FLATS[:20]))


def with_sheet(rows):
    """A workbook whose sheet holds this XML, and does not declare its size."""
    FLATS[:2].to_excel("t.xlsx", index=False)
    with zipfile.ZipFile("t.xlsx") as old, zipfile.ZipFile("new.xlsx", "w") as new:
        for part in old.namelist():
            sheet = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
            new.writestr(part, sheet if part.endswith("sheet1.xml") else old.read(part))
    return "new.xlsx"


@pytest.mark.parametrize(
    "rows",
    [
        f"<row>{'<c><v>1</v></c>' * 60}</row>" * 100,
        '<row r="1"><c r="A1"><v>1</v></c></row><row r="900"><c r="Z900"><v>1</v></c></row>',
    ],
    ids=["full", "one far cell"],
)
def test_a_large_sheet_is_refused_unread_whatever_size_it_declares(rows, monkeypatch):
    for module in (workbook, tables):
        monkeypatch.setattr(module, "MOST_CELLS", 5000)
    monkeypatch.delattr(workbook.calamine, "load_workbook")
    with pytest.raises(CourseError, match="the limit is 5,000 cells"):
        read_table(with_sheet(rows))


def test_running_out_of_memory_gets_a_sentence(monkeypatch):
    monkeypatch.setattr(workbook, "_BYTES_A_CELL", 2**58)
    with pytest.raises(CourseError, match="does not fit in the memory"):
        read_table(with_sheet("<row><c><v>1</v></c></row>"))


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("t.json", NUMBERS.to_json(orient="split").encode(), "a JSON file"),
        ("t.csv", NUMBERS.to_json(orient="records").encode(), "a JSON file"),
        ("t.jsonl.gz", gzip.compress(b'{"a": 1, "b": 2}\n' * 40), "a JSON file"),
        ("t.xls", FLATS.to_html().encode(), "a web page"),
        ("t.pkl", pickle.dumps(FLATS), "a pickle"),
        ("t", b"PAR1\x15\x04\0", "a Parquet file"),
        ("t.txt", b"% Iris\n\n@RELATION iris\n", "an ARFF file"),
        ("t.db", b"SQLite format 3\0", "an SQLite database"),
        ("t.pdf", b"%PDF-1.7", "a PDF"),
        ("t.dta", b"r\x02\x01", "a Stata file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_format_is_refused_by_its_name(name, content, kind):
    with pytest.raises(CourseError, match=f"{name} is {kind}, which cannot be read"):
        read_bytes(name, content)


@pytest.mark.parametrize(("name", "kind"), [("t.zip", "an archive"), ("t.docx", "a document")])
def test_a_zip_that_is_no_workbook_is_refused_by_its_name(name, kind):
    with zipfile.ZipFile(name, "w") as archive:
        archive.writestr("t.csv", "a,b\n1,2\n")
    with pytest.raises(CourseError, match=kind):
        read_table(name)


def read_with(values, **added):
    extra = [float(code) for code, count in added.items() for _ in range(count)]
    table = from_text("a,b\n" + "".join(f"{value},x\n" for value in [*values, *extra]))
    (column,) = read_columns(table, "a", table.account)
    return int(np.isnan(column.values).sum()), table.account.warnings


@pytest.mark.parametrize("seed", range(3))
def test_a_far_value_that_recurs_means_missing_and_is_counted(seed):
    rng = np.random.default_rng(seed)
    usual, long_tailed = rng.normal(20, 4, 300).round(1), rng.lognormal(5, 1, 300).round()
    for values, code in ((usual, "-200"), (usual, "7777"), (usual, "-1"), (long_tailed, "-200")):
        missing, (warning,) = read_with(values, **{code: 23})
        assert missing == 23 and f"{code} is far" in warning and "(23 cells)" in warning
    assert read_with(usual, **{"-999": 5, "-99": 4, "888": 3})[0] == 12
    assert read_with(rng.integers(1, 6, 300), **{"99": 8})[0] == 8


@pytest.mark.parametrize("seed", range(3))
def test_true_values_that_recur_are_not_taken_for_codes(seed):
    rng = np.random.default_rng(seed)
    for values in (
        rng.normal(size=300).clip(-1.5, 1.5).round(2),
        rng.choice([0.1, 1, 10, 100], 300),
        rng.integers(-1, 40, 300),
        np.where(rng.random(300) < 0.3, 0, rng.normal(500, 10, 300).round()),
        np.append(rng.normal(20, 4, 300).round(1), 700),
        np.append(rng.normal(60, 20, 300).round(1), [499] * 20),
        np.append(rng.normal(60, 9, 300).round(1), [-35.5] * 20),
    ):
        assert read_with(values) == (0, [])


def test_shortened_names_stay_different():
    names = ["Customer returned the item", "Customer kept the item"]
    assert told_apart(names, 11) == ["…returned…", "…kept…"]
    assert told_apart(names, 40) == names
    twins = ["measurement_left_side_in_mm", "measurement_right_side_in_mm"]
    assert told_apart(twins, 11) == twins
