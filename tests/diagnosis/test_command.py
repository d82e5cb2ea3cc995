"""`coursekit diagnose`: what it prints, writes and refuses."""

import json
import os
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from coursekit import load_model
from coursekit.cli import main
from coursekit.tables.table import MOST_BYTES
from tools.support.diagnoses import on_one_split, quickly
from tools.support.made_up_tables import flats, prices


@on_one_split
def run(table, *options, target="price"):
    if isinstance(table, pd.DataFrame):
        table.to_csv("t.csv", index=False)
    elif table is not None:
        Path("t.csv").write_bytes(table)
    return main(["diagnose", "t.csv", "--target", target, *options])


def test_json_has_the_documented_keys_and_the_file_is_untouched(capsys):
    content = flats().assign(id=range(150)).to_csv(index=False).encode()
    assert run(content, "--json", "--report", "r.html", "--ignore", "RATE", "--save", "m") == 0
    said = json.loads(capsys.readouterr().out)
    assert (said["task"], said["rows"], said["metric"]) == ("regression", 150, "r2")
    assert said["columns"] == {
        **{"area": "number", "city": "category", "listed": "date"},
        **{"rate": "dropped", "price": "number", "id": "dropped"},
    }
    direct = quickly("t.csv", "price", ignore="rate")
    assert (said["scores"], said["verdict"]) == (direct.scores, direct.verdict)
    assert any("'id'" in w for w in said["warnings"])
    assert all(w.endswith(".") for w in said["warnings"])
    assert Path("t.csv").read_bytes() == content
    assert sorted(os.listdir()) == ["m", "r.html", "t.csv"]
    assert said["split_by"] == "random" and len(load_model("m").predict("t.csv")) == 150


def test_the_summary_prints_on_a_terminal_without_greek_and_keeps_its_minus_signs():
    prices(np.random.default_rng(0), 150).to_csv("t.csv", index=False)
    script = "import sys, coursekit.cli; sys.exit(coursekit.cli.main())"
    done = subprocess.run(
        [sys.executable, "-c", script, "diagnose", "t.csv", "--target", "y"],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert b"Verdict: " in done.stdout and b"?" not in done.stdout and b"lambda = " in done.stdout
    assert re.search(rb"(?s)R2 .* -\d\.\d{3}\s", done.stdout)
    assert done.stderr == b""  # no progress bar in a pipe


WIDE = (",".join(f"c{j}" for j in range(2001)) + "\n" + "1," * 2000 + "1\n").encode()
REFUSED = {
    "no file": (None, "There is no file"),
    "empty": (b"", "is empty"),
    "blank": (b"\n ,,\n", "is empty"),
    "header only": (b"area,price\n", "no rows under them"),
    "one column": (b"price\n1\n2\n", "only one column"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0", "is a picture"),
    "unknown bytes": (b"\1\0\0\7" * 9, "neither CSV"),
    "broken workbook": (b"PK\x03\x04 and no more", "damaged workbook"),
    "old workbook": (b"\xd0\xcf\x11\xe0", "damaged workbook"),
    "no header": (b"1.5,2\n7,3\n" * 25, "are called 1, 2"),
    "unquoted commas": (b"area,price\n" + b"1,5,2\n" * 50, "more cells than the header"),
    "too wide": (WIDE, "limit is 2,000"),
    "near miss": (flats().rename(columns={"price": "Prices"}), "did you mean 'Prices'?"),
    "constant": (flats().assign(price=3), "constant"),
    "ticked or blank": (flats().assign(price=["x", ""] * 75), "if a blank is the other class"),
    "nearly constant": (flats().assign(price=[1.5, 2.5] + [0] * 148), "nearly every row"),
    "empty target": (flats().assign(price=None), "empty in every row"),
    "date target": (flats().assign(price=lambda t: t.listed), "holds dates"),
    "few rows": (flats(29), "too few rows"),
    "few distinct rows": (pd.concat([flats(10)] * 5), "besides duplicates"),
    "small class": (flats().assign(price=["a", "b"] * 74 + ["c"] * 2), "'c' (2 rows; see row 150)"),
    "text target": (flats().assign(price=[f"a {i}" for i in range(150)]), "50 classes"),
    "no features": (flats()[["price"]].assign(id=range(150)), "No column is left"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_bad_input_gets_one_sentence(case, capsys):
    table, cause = REFUSED[case]
    assert run(table) == 1
    printed = capsys.readouterr()
    assert cause in printed.err and printed.err.count("\n") == 1 and not printed.out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--baseline", "90"], "such as 0.9"),
        (["--ignore", "price"], "cannot be ignored"),
        (["--encoding", "klingon"], "cannot be read in the encoding"),
        (["--report", "t.csv"], "must end in .html"),
        (["--save", "t.csv"], "not an earlier model"),
        (["--report", "nowhere/r.html"], "no folder"),
        (["--report", "mine.html"], "not an earlier report"),
    ],
)
def test_bad_options_are_refused_and_lose_nothing(options, cause, capsys):
    Path("mine.html").write_text("my own page")
    assert run(flats(), *options) == 1
    assert cause in capsys.readouterr().err
    assert Path("mine.html").read_text() == "my own page"


def test_input_past_the_limits_is_refused_unread(capsys):
    with open("t.csv", "wb") as file:
        file.truncate(MOST_BYTES + 1)
    assert run(None) == 1
    assert "limit of 500 MB" in capsys.readouterr().err
    book = openpyxl.Workbook()
    book.active["A1"], book.active["ZZ1000000"] = "price", "stray"
    book.save("t.csv")
    assert run(None) == 1
    assert "50,000,000 cells" in capsys.readouterr().err


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.sources, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("target", ["price", "city"])
def test_the_report_stands_alone_and_names_stay_text(target):
    names = {"price": r"$\bad{$ <i>", "city": "<script>x</script>", "area": "面積 <b>"}
    table = flats().replace({"Lyon": r"<u>$\a$", "Köln": "_東京"}).rename(columns=names)
    Path("r.html").write_text("<!doctype html><title>Diagnosis</title>")  # an earlier one
    assert run(table, "--report", "r.html", target=names[target]) == 0
    page = Page(Path("r.html").read_text(encoding="utf-8"))
    assert page.tags.isdisjoint({"script", "i", "b", "u", "link"})
    assert all(name in page.text for name in names.values())
    assert len(page.sources) == 2 and all(s.startswith("data:image/png") for s in page.sources)
    assert target == "price" or "is '_東京'" in page.text
