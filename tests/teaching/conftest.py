import pytest

from coursekit.teaching import grading


@pytest.fixture(autouse=True)
def as_in_a_new_kernel(monkeypatch):
    monkeypatch.setenv("COURSEKIT_SOLUTIONS", "on")
    monkeypatch.setattr(grading, "_unearned", {})
