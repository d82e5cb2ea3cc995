"""The plain-loop answers that the benchmarks paste into the lessons."""

import pytest

from coursekit import check
from coursekit.exercises import catalog
from tools.support.lesson_runner import code_cells
from tools.support.loop_answers import with_loop_answers
from tools.support.notebook_code import cell
from tools.support.sources import SOURCES


@pytest.mark.parametrize("week", catalog.by_week())
def test_each_stub_gets_a_loop_answer_that_passes(week):
    (source,) = (s for s in SOURCES if s.name.startswith(week.replace("week00", "00")))
    solved = "\n".join(map(with_loop_answers, code_cells(source))).splitlines()
    notebook = cell("\n".join(line for line in solved if "loop_answers" in line))
    for exercise in catalog.by_week()[week]:
        result = eval(f"check({exercise.name})", notebook | {"check": check})
        assert result.status == "correct", result.message
