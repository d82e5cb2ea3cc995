"""On a shared machine, nobody's records are taken for somebody else's."""

import os
from pathlib import Path

import pytest

from coursekit.storage import HIDDEN, course_folder


def test_the_search_for_a_course_ends_at_the_home_folder(tmp_path, monkeypatch):
    notes = tmp_path / "student" / "notes"
    notes.mkdir(parents=True)
    Path(HIDDEN).mkdir()
    assert course_folder(notes) == tmp_path.resolve()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(notes.parent))
    assert course_folder(notes) is None
    (notes.parent / HIDDEN).mkdir()
    assert course_folder(notes) == notes.parent.resolve()


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can give a folder away")
def test_somebody_elses_records_further_up_are_passed_over(tmp_path):
    for name in (HIDDEN, "student"):
        Path(name).mkdir()
    os.chown("student", 54321, -1)
    assert course_folder(Path("student")) is None
    os.chown(HIDDEN, 54321, -1)
    assert course_folder(Path("student")) == tmp_path.resolve()
