"""Finding films, rating them and getting a list, through the widgets but with no browser."""

import json
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ipywidgets.widgets.widget import _instances

from coursekit import check, storage
from coursekit.errors import CourseError
from coursekit.labs.week09 import Titles, own_list, rate_films
from coursekit.labs.week09.own_list import OwnList, SavedRatings
from coursekit.live import cells
from coursekit.live.rater import Rater
from tools.support.lesson_runner import run_lesson
from tools.support.notebook_code import cell

pytestmark = pytest.mark.xdist_group("week09")


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("week09")


@pytest.fixture
def run_cell(lesson, monkeypatch):
    """Run the lab's cell, and give the view that it shows."""
    shown = []
    monkeypatch.setattr(Rater, "show", lambda view: shown.append(view))

    def run():
        rate_films(lesson.titles, lesson.X_all, lesson.all_means, lesson.LAM)
        return shown[-1]

    return run


def first_stars(view):
    return view.found.children[0].children[0]


def rate(view, text, stars):
    view.query.value = text
    first_stars(view).value = stars


def small_list(folder, title="Heat"):
    titles = Titles([title, "Fargo"], [1995, 1996], [2, 1])
    return OwnList(titles, [[1], [1]], [3, 3], 1, SavedRatings(folder))


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("The Matrix", "The Matrix (1999)"),
        ("  matrix, THE ", "The Matrix (1999)"),
        ("matr", "The Matrix (1999)"),
        ("AMÉLIE", "Amelie (2001)"),
        ("leon", "Léon: The Professional (1994)"),
        ("Le\u0301on", "Léon: The Professional (1994)"),
        ("la vita e bella", "Life Is Beautiful (1997)"),
        ("oceans eleven", "Ocean's Eleven (2001)"),
        ("spiderman", "Spider-Man (2002)"),
        ("star wars 5", "Star Wars: Episode V - The Empire Strikes Back (1980)"),
        ("king kong 1933", "King Kong (1933)"),
        ("King Kong (2005)", "King Kong (2005)"),
        ("500 days", "(500) Days of Summer (2009)"),
        ("m", "M (1931)"),
    ],
)
def test_a_film_is_found_however_it_is_typed(lesson, typed, title):
    assert lesson.titles[lesson.titles.find(typed)] == title


def test_films_are_found_by_the_title_shown(lesson):
    titles = lesson.titles
    assert [titles[i] for i in range(0, len(titles), 9) if titles.find(titles[i]) != i] == []


@given(st.text(max_size=30))
def test_any_text_can_be_searched_for(lesson, text):
    for found in (lesson.titles.search(text), lesson.titles.near(text)):
        assert len(set(found)) == len(found)


def test_a_near_miss_is_offered_and_no_match_is_said(lesson, run_cell):
    view = run_cell()
    view.query.value = "shawshenk redemtion"
    assert (
        "Did you mean" in view.status.value
        and "Shawshank" in view.found.children[0].children[1].value
    )
    for text in ("qqqzzz", "(*"):
        view.query.value = text
        assert "No match" in view.status.value
    with pytest.raises(CourseError, match=r"did you mean The Godfather \(1972\)"):
        lesson.titles.find("godfater")
    with pytest.raises(CourseError, match="No film here"):
        lesson.titles.find("")


def test_the_lists_follow_the_ratings_and_leave_out_what_was_rated(lesson, tmp_path):
    family, gritty = ["aladdin", "lion king", "mary poppins"], ["pulp fiction", "taxi driver"]
    titles, shares = lesson.titles, []
    mine = OwnList(titles, lesson.X_all, lesson.all_means, lesson.LAM, SavedRatings(tmp_path))
    assert mine.lists()[1]["Highest predicted"][0][0] == titles[np.argmax(lesson.all_means)]
    for loved, hated in ((family, gritty), (gritty, family)):
        for name in loved + hated:
            mine.rate(titles[titles.find(name)], 5 if name in loved else 1)
        highest, personal, rated = (dict(rows) for rows in mine.lists()[1].values())
        assert len(highest) == 10 and len(rated) == 5 and not rated.keys() & (highest | personal)
        genres = lesson.films["genres"].iloc[[titles.find(title) for title in personal]]
        shares.append(genres.str.contains("Children").mean())
    assert shares[0] >= 0.3 > shares[1]


def test_ratings_outlast_the_cell_and_the_kernel(run_cell):
    view = run_cell()
    rate(view, "fargo", 5)
    rate(view, "heat", 2)
    view.query.value = "alien"
    assert first_stars(view).value == 0 and "From your 2 ratings." in view.lists.value
    assert run_cell().lists.value == view.lists.value
    own_list._saved_in.cache_clear()
    again = run_cell()
    again.query.value = "fargo"
    assert first_stars(again).value == 5 and again.lists.value == view.lists.value
    first_stars(again).value = 0
    assert "From your 1 rating." in run_cell().lists.value


def test_format_1_opens_whole(run_cell, tmp_path):
    written = (
        b'{"version": 1, "entries": {"Fargo (1996)": "5", "Heat (1995)": "4", "Alien (1979)": "3",'
        b' "L\\u00e9on: The Professional (1994)": "2", "The Matrix (1999)": "1",'
        b' "Gone (1900)": "4"}}'
    )
    file = tmp_path / ".coursekit" / "film_ratings.json"
    file.parent.mkdir()
    file.write_bytes(written)
    view = run_cell()
    for text, stars in {"fargo": 5, "heat": 4, "alien": 3, "leon": 2, "matrix": 1}.items():
        view.query.value = text
        assert first_stars(view).value == stars
    assert "From your 5 ratings.<" in view.lists.value and file.read_bytes() == written
    rate(view, "aladdin", 3)
    entries = json.loads(written)["entries"] | {"Aladdin (1992)": "3"}
    assert json.loads(file.read_bytes()) == {"version": 1, "entries": entries}


@pytest.mark.parametrize("started_in", ["course", "course/drafts"])
def test_ratings_and_progress_stay_in_the_course_after_a_cd(
    run_cell, tmp_path, monkeypatch, started_in
):
    (tmp_path / started_in).mkdir(parents=True)
    (tmp_path / "course/.coursekit").mkdir()
    shell = SimpleNamespace(starting_dir=str(tmp_path / started_in))
    monkeypatch.setattr(storage, "get_ipython", lambda: shell)
    rate(run_cell(), "fargo", 5)
    check(cell("def predict(theta, X): return X @ theta")["predict"])
    assert sorted(tmp_path.rglob("*.json")) == [
        tmp_path / "course/.coursekit" / name for name in ("film_ratings.json", "progress.json")
    ]


@pytest.mark.parametrize(
    ("title", "stars", "sentence"),
    [("Heat", 3, "No film here"), *(("Heat (1995)", s, "whole stars") for s in (7, 4.5, -1, "4"))],
)
def test_a_bad_rating_is_refused_and_the_old_one_kept(tmp_path, title, stars, sentence):
    mine = small_list(tmp_path)
    mine.rate("Heat (1995)", 4.0)
    with pytest.raises(CourseError, match=sentence):
        mine.rate(title, stars)
    assert SavedRatings(tmp_path).read() == {"Heat (1995)": 4}


def test_the_warning_goes_once_the_file_is_repaired(tmp_path):
    file = tmp_path / ".coursekit" / "film_ratings.json"
    file.parent.mkdir()
    file.write_text("{")
    mine = small_list(tmp_path)
    assert "damaged" in mine.lists()[0]
    file.write_text('{"version": 1, "entries": {"Heat (1995)": "5"}}')
    assert mine.lists()[0] == "From your 1 rating."


def test_ratings_that_cannot_be_saved_outlast_the_cell(run_cell, tmp_path):
    (tmp_path / ".coursekit").write_text("a file in the folder's place")
    rate(run_cell(), "fargo", 4)
    said = run_cell().lists.value
    assert "From your 1 rating." in said and "until the kernel stops" in said


def test_two_kernels_keep_each_others_ratings(tmp_path):
    one, other = small_list(tmp_path), small_list(tmp_path)
    one.rate("Heat (1995)", 5)
    other.rate("Fargo (1996)", 1)
    assert one.lists()[1]["You rated"] == [("Heat (1995)", "5★"), ("Fargo (1996)", "1★")]


def test_a_damaged_file_is_reported_and_set_aside(tmp_path):
    (tmp_path / ".coursekit").mkdir()
    (tmp_path / ".coursekit" / "film_ratings.json").write_text("{")
    mine = small_list(tmp_path)
    assert "damaged" in mine.lists()[0]
    mine.rate("Heat (1995)", 5)
    spare = tmp_path / ".coursekit" / "film_ratings.damaged-1.json"
    assert spare.read_text() == "{"
    said = f"From your 1 rating. Your ratings file was damaged, and is kept as {spare}."
    assert mine.lists()[0] == said
    assert small_list(tmp_path).lists()[0] == "From your 1 rating."


def test_titles_and_searches_stay_text(tmp_path):
    view = Rater(small_list(tmp_path, "<i>Heat</i> & $5 or $6"))
    title = view.found.children[0].children[1]
    view.query.value = "<i>qqq"
    for html in (title.value, view.status.value, view.lists.value):
        assert "&lt;i&gt;" in html and "<i>" not in html and "$5" not in html


def test_a_rerun_leaks_no_widget_and_a_reader_sees_the_list(tmp_path, monkeypatch):
    outputs, counts = [], []
    monkeypatch.setattr(cells, "display", lambda bundle, **_: outputs.append(bundle))
    for run in "abc":
        request = {
            "metadata": {"cellId": "rater"},
            "header": {"msg_id": run},
            "content": {"code": ""},
        }
        monkeypatch.setattr(
            cells, "get_ipython", lambda r=request: SimpleNamespace(parent_header=r)
        )
        Rater(small_list(tmp_path)).show()
        counts.append(len(_instances))
    assert len(set(counts)) == 1
    assert "Fargo (1996)" in outputs[-1]["text/html"]
