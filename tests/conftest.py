import os

# Two test workers that each start a thread per core would only get in each other's way.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=30, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    """No test may write progress into the checkout, or depend on being run from it."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_time_limit(monkeypatch):
    """Or a busy machine could make a lab swap in the course's code."""
    monkeypatch.setattr("coursekit.live.time_limit.SECONDS", 1e6)


@pytest.fixture(scope="module")
def lesson(request):
    """In tests/lessons/test_week01.py, week 1 after Run All."""
    from tools.support.lesson_runner import run_lesson

    return run_lesson(request.path.stem.removeprefix("test_"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        folder = item.path.parent.name
        if folder == "lessons":
            item.add_marker(pytest.mark.xdist_group(item.path.stem.removeprefix("test_")))
        if folder == "browser":
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
        if folder in ("browser", "cluster", "diagnosis", "labs", "lessons", "notebooks"):
            item.add_marker(pytest.mark.slow)
