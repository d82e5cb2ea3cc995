"""`coursekit start` on a folder that holds what "Download my work" gave."""

import json
import shutil
from collections import Counter
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coursekit.storage import Record
from coursekit.workspace import copy_notebooks

GAP = "raise NotImplementedError"
RECORDS = {"progress": {"double": "correct", "halve": "incorrect"}, "quiz_answers": {"q": "web"}}


def cell(name, body=GAP):
    return f"def {name}(x):\n    {body}\n\n\ncheck({name})"


def answered(path, **bodies):
    notebook = nbformat.read(path, as_version=4)
    for name, body in bodies.items():
        next(c for c in notebook.cells if c.source == cell(name)).source = cell(name, body)
    return nbformat.writes(notebook)


class Course:
    def __init__(self, root):
        self.shipped, self.folder = root / "shipped", root / "mine"
        self.lesson = self.folder / "lesson.ipynb"
        self.shipped.mkdir()
        self.ship("The first edition.")
        self.start()
        self.on_the_web = shutil.copy(self.lesson, root / "web.ipynb")

    def ship(self, text):
        cells = [new_markdown_cell(text), *(new_code_cell(cell(n)) for n in ("double", "halve"))]
        nbformat.write(new_notebook(cells=cells), self.shipped / "lesson.ipynb")

    def start(self):
        return " ".join(copy_notebooks(self.folder, self.shipped))

    def download(self, name="coursekit-work.zip", version=1, **bodies):
        with ZipFile(self.folder / name, "w") as archive:
            archive.writestr("lesson.from-web.ipynb", answered(self.on_the_web, **bodies))
            stored = {"version": version, "records": RECORDS}
            archive.writestr("records.from-web.json", json.dumps(stored))
        return self.folder / name

    def sources(self):
        return [c.source for c in nbformat.read(self.lesson, as_version=4).cells]


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


@pytest.mark.parametrize("unpacked_into", [None, "coursekit-work", "coursekit-work 2", "."])
def test_answers_arrive_zipped_or_unpacked_in_a_lesson_that_has_changed(course, unpacked_into):
    download = course.download("coursekit-work (1).zip", double="return 2 * x")
    if unpacked_into:
        shutil.unpack_archive(download, course.folder / unpacked_into)
        download.unlink()
    course.ship("The second edition.")
    course.start()
    assert course.sources() == [
        "The second edition.",
        cell("double", "return 2 * x"),
        cell("halve"),
    ]
    assert Record(course.folder, "progress").read() == RECORDS["progress"]
    assert not [*course.folder.glob("*from-web*"), *course.folder.glob("coursekit-work*")]
    assert course.start() == ""


def test_nothing_in_the_folder_is_overwritten(course):
    course.lesson.write_text(answered(course.lesson, double="return x + x"))
    mine = {"progress": {"double": "incorrect", "halve": "correct"}, "quiz_answers": {"q": "mine"}}
    for name, values in mine.items():
        with Record(course.folder, name).edit() as entries:
            entries.update(values)
    course.download(double="return 2 * x", halve="return x / 2")
    course.start()
    text = "\n".join(course.sources())
    assert cell("double", "return x + x") in course.sources()
    assert cell("halve", "return x / 2") in course.sources() and "return 2 * x" in text
    notebook = {"check": id}
    for code in (c for c in nbformat.read(course.lesson, 4).cells if c.cell_type == "code"):
        exec(code.source, notebook)
    assert notebook["double"](Counter("a")) == Counter("aa")  # 2 * x would be a TypeError
    assert Record(course.folder, "progress").read() == {"double": "correct", "halve": "correct"}
    assert Record(course.folder, "quiz_answers").read() == {"q": "mine"}


def test_a_later_download_adds_to_an_earlier_one(course):
    course.download(double="return 2 * x")
    course.start()
    course.download(double="return 2 * x", halve="return x / 2")
    course.start()
    assert course.sources()[1:] == [cell("double", "return 2 * x"), cell("halve", "return x / 2")]
    assert len([*course.folder.glob("earlier/coursekit-work*.zip")]) == 2


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (None, "not a zip file"),
        ({"notes.txt": "mine"}, "holds no work"),
        ({"lesson.from-web.ipynb": " " * 30_000_000}, "too large"),
    ],
)
def test_a_file_that_is_no_download_is_named_and_left_alone(course, files, said):
    path = course.folder / "coursekit-work.zip"
    path.write_bytes(b"PK cut short")
    if files:
        with ZipFile(path, "w", ZIP_DEFLATED) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
    before = path.read_bytes()
    assert said in course.start()
    assert path.read_bytes() == before


def test_results_of_a_later_version_are_kept_for_it(course):
    course.download(version=2)
    assert "newer coursekit" in course.start()
    assert (course.folder / "records.from-web.json").exists()
    assert Record(course.folder, "progress").read() == {}
