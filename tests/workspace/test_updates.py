"""`coursekit start` after the lessons have changed, on folders that a learner has worked in."""

import json
import os
import re
import shutil
import tempfile
from hashlib import sha256
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from coursekit import workspace
from coursekit.errors import CourseError
from coursekit.workspace import START_PAGE, copy_notebooks, last_worked_in
from tools.support.sources import SOURCES, read_source

FIRST_RELEASE = Path(__file__).with_name("start_page_of_first_release.ipynb")
GAP = "raise NotImplementedError"


def stub(name, about="As the lesson says."):
    return f'def {name}(x):\n    """{about}"""\n    {GAP}\n\n\ncheck({name})'


def solved(name, value):
    return stub(name).replace(GAP, f"return {value}")


def cell(source):
    """In these tests, prose starts with a capital or a star."""
    if not isinstance(source, str):
        return source
    return (new_markdown_cell if re.match(r"[A-Z*]", source) else new_code_cell)(source)


PENGUINS = "Penguins of three species live on the islands near Palmer Station."
SLOPES = "The slope of the cost tells gradient descent which way is downhill."
RATE = "alpha = 0.1\nsteps = 50\nprint(alpha * steps)"
LESSON = [PENGUINS, stub("double"), SLOPES, RATE, stub("halve"), "Summary of the week."]


class Course:
    def __init__(self, root):
        self.shipped, self.folder = root / "shipped", root / "mine"
        self.shipped.mkdir()
        self.path = self.folder / START_PAGE

    def ship(self, sources):
        nbformat.write(new_notebook(cells=list(map(cell, sources))), self.shipped / START_PAGE)

    def start(self, sources=None):
        if sources:
            self.ship(sources)
        return " ".join(copy_notebooks(self.folder, self.shipped))

    def read(self):
        notebook = nbformat.read(self.path, as_version=4)
        nbformat.validate(notebook)
        return notebook

    def sources(self):
        return [c.source for c in self.read().cells]

    def save(self, sources, path=None):
        """As JupyterLab would after Run All, and with new ids, as after cutting and pasting."""
        notebook = self.read()
        kept = {c.source: c.metadata for c in notebook.cells}
        notebook.cells = list(map(cell, sources))
        notebook.metadata["widgets"] = {"state": {}}
        for saved in notebook.cells:
            saved.metadata = {"scrolled": True, **kept.get(saved.source, {}), **saved.metadata}
            if saved.cell_type == "code":
                saved.update(execution_count=1, outputs=[new_output("stream", text="ran")])
        nbformat.write(notebook, path or self.path)
        return (path or self.path).read_bytes()

    def earlier(self):
        return sorted(path.read_bytes() for path in self.folder.glob("earlier/*"))

    def run_all(self, check=id):
        names = {"check": check}
        for code in (c for c in self.read().cells if c.cell_type == "code"):
            exec(code.source, names)
        return names


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path)
    course.start(LESSON)
    return course


def changed(sources, old, *new):
    place = sources.index(old)
    return [*sources[:place], *new, *sources[place + 1 :]]


CORRECTED = changed(LESSON, PENGUINS, PENGUINS.replace("three", "3"))


def test_an_untouched_notebook_is_simply_replaced(course):
    assert course.start() == ""
    assert course.start(CORRECTED) == f"Updated {START_PAGE}."
    assert (course.sources(), course.earlier()) == (CORRECTED, [])


def test_a_notebook_that_was_only_run_gets_the_correction_and_nothing_stale(course):
    before = course.save([*LESSON, ""])
    assert f"earlier/{START_PAGE}" in course.start(CORRECTED)
    assert course.start() == ""
    assert (course.sources(), course.earlier()) == (CORRECTED, [before])
    assert "widgets" not in course.read().metadata


def test_new_outputs_are_no_update(course):
    before = course.save([*LESSON[1:], "mine = 1"])
    printed = new_code_cell(RATE, outputs=[new_output("stream", text="5.0")])
    printed.metadata.tags = ["nbval-check-output"]
    assert course.start(changed(LESSON, RATE, printed)) == ""
    assert course.path.read_bytes() == before


def test_work_keeps_its_place_through_repeated_updates(course):
    def with_work(lesson):
        lesson = changed(
            lesson, stub("double"), "two = 2", solved("double", "two * x"), "double(4)"
        )
        return changed(changed(lesson, RATE, RATE.replace("0.1", "0.3")), SLOPES, SLOPES, "Why?")

    course.save(with_work(LESSON))
    for lesson in (CORRECTED, ["Welcome.", *LESSON], [*LESSON[2:5], *LESSON[:2]]):
        assert "5 cells of yours" in course.start(lesson)
        assert course.sources() == with_work(lesson)
        assert not any(c.get("outputs") for c in course.read().cells)
    assert len(course.earlier()) == 3


def test_a_note_follows_its_paragraph_when_that_is_reworded_and_moved(course):
    course.save(changed(LESSON, SLOPES, SLOPES, "Ask about this."))
    reworded = "Which way is downhill? Gradient descent reads it from the slope."
    course.start([reworded, "New section.", *changed(LESSON, SLOPES)])
    assert course.sources()[:3] == [reworded, "Ask about this.", "New section."]


def test_a_cell_that_both_changed_is_there_in_both_versions(course):
    mine, theirs = RATE.replace("0.1", "0.3"), RATE.replace("50", "80")
    course.save(changed(LESSON, RATE, mine))
    course.start(changed(LESSON, RATE, theirs))
    new, note, old = course.read().cells[3:6]
    assert (new.source, old.source, old.metadata.tags) == (theirs, mine, ["raises-exception"])
    assert "Your version follows" in note.source
    course.save(course.sources())
    course.start(changed(CORRECTED, RATE, theirs))
    assert course.sources() == changed(CORRECTED, RATE, theirs, mine)


def test_an_answer_gets_the_corrected_wording_of_its_exercise(course):
    course.save(changed(LESSON, stub("halve"), solved("halve", "x / 2")))
    course.start(changed(LESSON, stub("halve"), stub("halve", "Now with shapes.")))
    wording, answer = course.read().cells[4:6]
    assert wording.cell_type == "markdown" and "Now with shapes." in wording.source
    assert answer.source == solved("halve", "x / 2")


def test_an_answer_keeps_an_import_that_the_lesson_has_dropped(course):
    imports = "import math as m, os\nfrom operator import mul, truediv as over"
    course.start([imports, *LESSON])
    course.save([imports, *changed(LESSON, stub("halve"), solved("halve", "m.fabs(over(x, 2))"))])
    for lesson in (LESSON, CORRECTED):
        course.start(lesson)
        names = course.run_all()
        assert names["halve"](-7) == 3.5 and not {"os", "mul"} & names.keys()
        assert sum("import" in source for source in course.sources()) == 1


def test_a_cell_that_uses_a_dropped_variable_is_told_so_and_stops_nothing(course):
    local = "def mine(alpha):\n    return alpha"
    course.save([*LESSON, local, "print(alpha, halve)"])
    course.start(changed(LESSON, RATE))
    *_, untouched, note, told = course.read().cells
    assert (untouched.source, untouched.metadata.get("tags")) == (local, None)
    assert "uses `alpha`, now gone" in note.source and told.metadata.tags == ["raises-exception"]


@pytest.mark.parametrize("other", ["0_before.ipynb", "week16.ipynb"])
@pytest.mark.parametrize("exists", [False, True])
def test_an_answer_follows_its_exercise_to_another_notebook(course, other, exists):
    def ship_other(sources):
        nbformat.write(new_notebook(cells=list(map(cell, sources))), course.shipped / other)

    imports, answer = "from operator import truediv", solved("halve", "truediv(x, two)")
    if exists:
        ship_other(["Another week."])
    course.start([imports, *LESSON])
    worked = changed(LESSON, stub("halve"), answer, "halve(8)", "Why not //?")
    course.save([imports, "two = 2", *worked, "Stays here."])
    ship_other(["Another week.", stub("halve"), "The end."])
    course.start(changed(LESSON, stub("halve")))
    assert course.sources() == ["two = 2", *changed(LESSON, stub("halve")), "Stays here."]
    assert course.start() == ""
    course.path = course.folder / other
    assert course.sources()[-4:] == [answer, "halve(8)", "Why not //?", "The end."]
    assert course.run_all()["halve"](7) == 3.5


def test_an_answer_that_was_only_pasted_into_another_notebook_stays_there(course):
    nbformat.write(new_notebook(cells=[cell(stub("third"))]), course.shipped / "week03.ipynb")
    course.start()
    before = (course.folder / "week03.ipynb").read_bytes()
    course.save([*LESSON, solved("third", "x / 3")])
    course.start(CORRECTED)
    assert course.sources() == [*CORRECTED, solved("third", "x / 3")]
    assert (course.folder / "week03.ipynb").read_bytes() == before


def test_a_moved_answer_also_stays_where_other_cells_use_it(course):
    course.save([*changed(LESSON, stub("halve"), solved("halve", "x / 2")), "four = halve(8)"])
    nbformat.write(new_notebook(cells=[cell(stub("halve"))]), course.shipped / "week16.ipynb")
    course.start(changed(LESSON, stub("halve")))
    assert course.run_all()["four"] == 4
    course.path = course.folder / "week16.ipynb"
    assert course.sources() == [solved("halve", "x / 2")]


@pytest.mark.parametrize("between", ["\n", None])
def test_a_reworded_task_does_not_blank_the_learners_result(course, between):
    call = 'check("prices", guess)'
    course.start([*LESSON, f"guess = None\n{call}"])
    work = ["rows = [1, 2]\nguess = sum(rows) / len(rows)", call]
    course.save([*LESSON, *([between.join(work)] if between else work)])
    course.start([*LESSON, "Now a task.", f"guess = None  # one price for all the houses\n{call}"])
    checked = []
    course.run_all(check=lambda *arguments: checked.append(arguments))
    assert checked[2:] == [("prices", 1.5)]


ANSWER = "def halve(x):\n    return x / 2"


@pytest.mark.parametrize("about", ["As the lesson says.", "Reworded."])
@pytest.mark.parametrize(
    "worked",
    [
        [ANSWER, *LESSON],
        [*LESSON, ANSWER],
        changed(LESSON, stub("halve"), ANSWER, stub("halve")),
        changed(LESSON, stub("halve"), solved("halve", "0"), ANSWER),
        changed(LESSON, stub("halve"), ANSWER, stub("halve", "To try again.")),
        changed(LESSON, stub("halve"), "halve = lambda x: x / 2\ncheck(halve)"),
        changed(LESSON, stub("halve"), f"{ANSWER}\n    {GAP}"),
        changed(
            changed(LESSON, PENGUINS, PENGUINS, "from operator import truediv as over"),
            stub("halve"),
            "halve = lambda x, f=over: f(x, 2)\ncheck(halve)",
        ),
    ],
)
def test_run_all_uses_the_answer_wherever_it_was_written(course, worked, about):
    course.save(worked)
    course.start([stub("halve", about), *changed(LESSON, stub("halve"))])
    assert course.run_all()["halve"](7) == 3.5
    course.start([*changed(LESSON, stub("halve")), stub("halve", about)])
    assert course.run_all()["halve"](7) == 3.5


def test_attachments_tags_and_notebook_settings_are_work(course):
    picture = {"sketch.png": {"image/png": "AAAA"}}
    drawn_on = new_markdown_cell(PENGUINS, attachments=picture)
    course.save(
        [drawn_on, *changed(LESSON[1:], RATE, new_code_cell(RATE, metadata={"tags": ["ask"]}))]
    )
    notebook = course.read()
    notebook.metadata.authors = [{"name": "Ada"}]
    nbformat.write(notebook, course.path)
    course.start(CORRECTED)
    notebook = course.read()
    assert [c.attachments for c in notebook.cells if "attachments" in c] == [picture]
    assert [c.metadata.get("tags") for c in notebook.cells if c.source == RATE] == [["ask"]]
    assert notebook.metadata.authors == [{"name": "Ada"}]


@pytest.mark.parametrize(
    "broken", ["", '{"cells": [ no longer', "[]", '{"cells": [{"source": 1}], "metadata": {}}']
)
def test_a_file_that_does_not_parse_stays_until_it_is_repaired(course, broken):
    whole = course.save([*LESSON, "first = 1"])
    course.path.write_text(broken)
    assert f"Left {START_PAGE} alone" in course.start(CORRECTED)
    course.start()
    assert (course.path.read_text(), course.earlier()) == (broken, [])
    beside = course.path.with_suffix(".new.ipynb")
    assert sorted(course.folder.glob("*.ipynb")) == [course.path, beside]
    beside.write_text(beside.read_text().replace("0.1", "0.7"))
    course.path.write_bytes(whole)
    course.start()
    assert course.sources() == [*changed(CORRECTED, RATE, RATE.replace("0.1", "0.7")), "first = 1"]
    assert not beside.exists()


def test_a_deleted_notebook_comes_back_fresh(course):
    course.save([*LESSON, "mine = 1"])
    course.path.unlink()
    assert course.start() == f"Copied {START_PAGE}."
    assert course.sources() == LESSON


def test_an_open_tab_that_saves_the_old_lesson_back_is_updated_again(course):
    in_the_tab = course.save([*LESSON, "mine = 1"])
    course.start(CORRECTED)
    course.path.write_bytes(in_the_tab.replace(b"mine = 1", b"mine = 2"))
    course.start()
    assert course.sources() == [*CORRECTED, "mine = 2"]


def test_a_save_during_the_update_is_not_overwritten(course, monkeypatch):
    def save_meanwhile(copies, lesson):
        course.save([*LESSON, "just_typed = 1"])
        return lesson

    monkeypatch.setattr(workspace, "carry_over", save_meanwhile)
    assert "for next time" in course.start(CORRECTED)
    assert course.sources() == [*LESSON, "just_typed = 1"]


def test_nothing_is_replaced_unless_the_earlier_file_could_be_kept(course):
    before = course.save([*LESSON, "mine = 1"])
    (course.folder / "earlier").touch()
    with pytest.raises(CourseError, match="Cannot write"):
        course.start(CORRECTED)
    assert course.path.read_bytes() == before


def test_the_courses_own_folder_is_left_alone(course):
    before = (course.shipped / START_PAGE).read_bytes()
    copy_notebooks(course.shipped, course.shipped)
    assert (course.shipped / START_PAGE).read_bytes() == before


@pytest.fixture
def old_course(tmp_path):
    """A folder as the first release made it, and today's start page ready to go into it."""
    course = Course(tmp_path)
    (course.folder / ".coursekit").mkdir(parents=True)
    shutil.copy(FIRST_RELEASE, course.path)
    entries = {START_PAGE: sha256(FIRST_RELEASE.read_bytes()).hexdigest()}
    course.record = course.folder / ".coursekit/notebooks.json"
    course.record.write_text(json.dumps({"version": 1, "entries": entries}))
    course.lesson = [c.source for c in read_source(SOURCES[0]).cells]
    course.ship(read_source(SOURCES[0]).cells)
    return course


def work_in_old_copy(course, name, saved_at, answer=GAP, note=None):
    notebook = nbformat.read(FIRST_RELEASE, as_version=4)
    for old in notebook.cells:
        old.source = old.source.replace(GAP, answer) if old.cell_type == "code" else old.source
    notebook.cells[2:2] = [new_markdown_cell(note)] if note else []
    notebook.metadata.language_info.version = "3.11"
    path = course.path.with_suffix(f"{name}.ipynb")
    nbformat.write(notebook, path)
    os.utime(path, (saved_at, saved_at))
    return path.read_bytes()


@pytest.mark.parametrize("record", ["kept", "missing", "damaged"])
@pytest.mark.parametrize("was_run", [False, True])
def test_a_first_release_folder_gets_the_new_lesson_and_nothing_stale(old_course, record, was_run):
    assert any(source.startswith("# hint(") for source in old_course.sources())
    before = work_in_old_copy(old_course, "", 1) if was_run else old_course.path.read_bytes()
    if record == "missing":
        old_course.record.unlink()
    if record == "damaged":
        old_course.record.write_text("{")
    assert ("notebooks.json was damaged" in old_course.start()) == (record == "damaged")
    assert old_course.sources() == old_course.lesson
    assert old_course.earlier() == ([] if record == "kept" and not was_run else [before])


def three_old_copies(course):
    return [
        work_in_old_copy(course, "", 1, "return 'first'", "My note."),
        work_in_old_copy(course, ".new-2", 2, "return 'latest'", "My note."),
        work_in_old_copy(course, ".new", 3, f"same = predictions == y\n    {GAP}", "Another."),
    ]


def test_the_copies_that_the_first_release_left_beside_a_lesson_are_merged(old_course):
    before = three_old_copies(old_course)
    old_course.start()
    assert list(old_course.folder.glob("*.ipynb")) == [old_course.path]
    assert old_course.earlier() == sorted(before)
    assert last_worked_in(old_course.folder) == START_PAGE
    sources = old_course.sources()
    assert [sources.count(note) for note in ("My note.", "Another.")] == [1, 1]
    code = [c.source for c in old_course.read().cells if c.cell_type == "code"]
    answers = [source.split('"""')[-1].split()[:2] for source in code if "def accuracy" in source]
    assert answers == [["same", "="], ["return", "'first'"], ["return", "'latest'"]]


def test_after_a_kill_at_any_step_the_next_start_ends_the_same_way(old_course, monkeypatch):
    def files(folder):
        paths = (p for p in folder.rglob("*") if p.is_file() and p.suffix != ".lock")
        contents = {path.relative_to(folder): path.read_bytes() for path in paths}
        return contents | {Path(".coursekit/bookmark.json"): last_worked_in(folder)}

    def left_by_a_kill_before(step):
        def watched(*arguments, **options):
            killed.append(shutil.copytree(old_course.folder, Path(f"killed{len(killed)}")))
            return step(*arguments, **options)

        return watched

    three_old_copies(old_course)
    killed = []
    with monkeypatch.context() as patch:
        for owner, name in ((os, "fsync"), (Path, "replace"), (Path, "unlink")):
            patch.setattr(owner, name, left_by_a_kill_before(getattr(owner, name)))
        old_course.start()
    assert any(list(folder.glob("earlier/.*.tmp")) for folder in killed)
    for folder in killed:
        copy_notebooks(folder, old_course.shipped)
        assert files(folder) == files(old_course.folder)


PIECES = [*LESSON, *CORRECTED[:1], stub("double", "New."), RATE + "\nprint(steps)", "import math"]
lessons = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8)
moves = st.sampled_from(["add", "edit", "answer", "paste", "move", "delete", "retype"])
sittings = st.lists(st.tuples(moves, st.integers(0, 20), st.text(max_size=5)), max_size=6)


@given(st.booleans(), st.lists(st.tuples(sittings, lessons), min_size=1, max_size=3))
def test_no_text_that_the_learner_wrote_is_ever_missing(from_first_release, history):
    def written(cells):
        return {(c.cell_type, c.source) for c in cells if "‹mine›" in c.source}

    with tempfile.TemporaryDirectory() as root:
        course = Course(Path(root))
        course.start(LESSON)
        if from_first_release:
            shutil.copy(FIRST_RELEASE, course.path)
        for sitting, lesson in history:
            cells = course.read().cells
            for move, place, words in sitting:
                place, words = place % len(cells), f"‹mine›{words}"
                old = cells[place]
                cells[place : place + 1] = {
                    "add": [old, cell(words)],
                    "edit": [old | {"source": old.source + words}],
                    "answer": [old | {"source": old.source.replace(GAP, f"return {words}")}],
                    "paste": [old, old | {"source": words + old.source, "id": cell("").id}],
                    "retype": [new_markdown_cell(old.source + words)],
                }.get(move, [cell("")])
                cells += [old] if move == "move" else []
                cells = list(map(nbformat.from_dict, cells))
            before = course.save(cells)
            if course.start(lesson):
                assert course.earlier().count(before) == 1
                assert {s for s in course.sources() if "‹mine›" not in s and s[:1] != "*"} <= {
                    *lesson
                }
            assert written(course.read().cells) == written(cells)
            assert course.start() == ""
