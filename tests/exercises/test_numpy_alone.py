"""The web edition runs the checker where there is only NumPy and the standard library."""

import json
import subprocess
import sys

import pytest

from coursekit.exercises import catalog

SCRIPT = """
import json, sys

class OnlyNumPy:
    def find_spec(self, name, path, target=None):
        library = name.partition(".")[0]
        if library not in {*sys.stdlib_module_names, "numpy", "coursekit"}:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, OnlyNumPy())
from coursekit.exercises import catalog
from coursekit.exercises.judge import judge

def can_be_judged(exercise):
    try:
        return judge(exercise, exercise.reference) and not judge(exercise, lambda *_: 0.123)
    except ModuleNotFoundError:
        return False

print(json.dumps([name for name, one in catalog.by_name().items() if not can_be_judged(one)]))
"""


@pytest.mark.slow
def test_only_the_few_exercises_that_say_so_need_another_library():
    failing = json.loads(subprocess.check_output([sys.executable, "-c", SCRIPT]))
    assert failing == [name for name, exercise in catalog.by_name().items() if exercise.needs]
    assert len(failing) <= 5
