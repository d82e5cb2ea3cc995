"""Week 16's PyTorch cells: really run where PyTorch is installed, and harmless where it is not."""

import os
import re
from importlib.util import find_spec

import pytest

from coursekit.exercises import pytorch
from tools.support.cell_runner import run_cell
from tools.support.lesson_runner import run_lesson
from tools.support.sources import NOTEBOOKS, read_source

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("week16")]
needs_torch = pytest.mark.skipif(
    not (find_spec("torch") or os.environ.get("COURSEKIT_REQUIRE_TORCH")), reason="no PyTorch"
)
SOURCE = NOTEBOOKS / "src" / "week16_deep_learning.py"
CELLS = [c for c in read_source(SOURCE).cells if re.search(r"pytorch\.\w+\(", c.source)]
SLOPES, STUB, CNN, FIRST, SECOND = (cell.source for cell in CELLS)
LOOP, *REPAIRS = re.findall(r"(?s)```python\n(def .*?)```", SOURCE.read_text(encoding="utf-8"))


@pytest.fixture
def run():
    variables = dict(run_lesson("week16").variables)
    return lambda cell: run_cell(cell, variables)[1]


def test_without_pytorch_each_cell_says_in_one_line_how_to_get_it(run, monkeypatch):
    monkeypatch.setattr(pytorch, "find_spec", lambda _: None)
    saved = (NOTEBOOKS / f"{SOURCE.stem}.ipynb").read_text(encoding="utf-8")
    for cell in CELLS:
        (line,) = run(cell.source).splitlines()
        assert "pip install torch" in line and line in saved
        assert cell.metadata["tags"] == ["varies"]


@needs_torch
def test_pytorch_finds_the_slopes_of_the_first_graph(run):
    assert run(SLOPES) == "tensor(36.) tensor(45.)\n"


@needs_torch
def test_the_learners_loop_trains_the_cnn(run):
    assert "Not attempted" in run(STUB) and run(CNN) == ""
    assert "Correct" in run(LOOP + STUB.splitlines()[-1])
    assert float(run(CNN).removeprefix("moved by 2:")) > 0.85
    assert run("sum(p.numel() for p in torch_cnn.parameters())") == "4074\n"


@needs_torch
@pytest.mark.parametrize(("broken", "repaired"), list(zip((FIRST, SECOND), REPAIRS, strict=True)))
def test_a_broken_loop_runs_and_fails_until_it_is_repaired(run, broken, repaired):
    assert "The loop runs, but" in run(broken)
    assert "Correct" in run(repaired + broken.splitlines()[-1])


@needs_torch
def test_a_loop_in_another_style_passes(run):
    late = LOOP.replace("optimizer.zero_grad()", "pass") + " " * 12 + "model.zero_grad()\n"
    late = late.replace("nn.functional.cross_entropy", "nn.CrossEntropyLoss()")
    assert "Correct" in run(late + "    return model\npytorch.check_loop(train_in_torch)")


@needs_torch
@pytest.mark.parametrize(
    ("loop", "phrase"),
    [
        (LOOP.replace("optimizer.zero_grad()", "pass"), "Clear them"),
        (LOOP.replace("optimizer.step()", "pass"), "have not moved"),
        (LOOP.replace("optimizer.step()", "optimizer.zero_grad(); optimizer.step()"), "not moved"),
        (LOOP.replace("(logits,", "(logits.softmax(1),"), "Give it the logits"),
        (LOOP.replace("range(epochs)", "[0]"), "only once"),
        (LOOP.replace("in batches", "in batches[1:]"), "five steps"),
        (LOOP.replace("loss.backward", "lost.backward"), "NameError"),
        (FIRST.replace("first_loop", "train_in_torch"), "How often"),
        (SECOND.replace("second_loop", "train_in_torch"), "dropout still on"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_each_slip_gets_its_hint(run, monkeypatch, loop, phrase):
    notes = []
    monkeypatch.setattr(pytorch, "show_note", lambda *note: notes.append(note))
    assert run(f"{loop}\npytorch.check_loop(train_in_torch)") == "False\n"
    assert phrase in str(notes[-1])
