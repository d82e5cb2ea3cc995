import json
import subprocess
import sys
from pathlib import Path

import pytest

from coursekit import check
from coursekit.cli import main
from coursekit.exercises import catalog
from coursekit.exercises.progress import quiz_answers, save_quiz_answer
from support.notebook_code import cell

FILE = Path(".coursekit/progress.json")
right = cell("def predict(theta, X): return X @ theta")["predict"]
wrong = cell("def predict(theta, X): return X[:, 0]")["predict"]


def stored():
    return json.loads(FILE.read_text())


def store(content):
    FILE.parent.mkdir(exist_ok=True)
    FILE.write_bytes(content)


def test_solved_stays_solved():
    for function, status in ((wrong, "incorrect"), (right, "correct"), (wrong, "correct")):
        check(function)
        assert stored() == {"version": 1, "entries": {"predict": status}}


def test_running_a_stub_writes_nothing():
    check(cell("def predict(theta, X): raise NotImplementedError")["predict"])
    assert not FILE.parent.exists()


def test_format_1_opens_whole(capsys):
    store(
        b'{"version": 1, "entries": {"sigmoid": "correct", "linear_cost": "incorrect", "x": "y"}}'
    )
    check(right)
    assert main(["progress"]) == 0
    report = capsys.readouterr().out
    for line in ("[x] sigmoid", "[~] linear_cost", "[x] predict", "Week 1: 1 of 4", "[ ] accuracy"):
        assert line in report
    assert stored()["entries"]["x"] == "y"


def test_a_notebook_in_a_subfolder_shares_the_courses_progress(tmp_path, monkeypatch):
    main(["start", "--no-launch"])
    (tmp_path / "my-course/drafts").mkdir()
    monkeypatch.chdir(tmp_path / "my-course/drafts")
    check(right)
    assert (tmp_path / "my-course" / FILE).exists()


@pytest.mark.parametrize(
    "damage",
    [b"", b'{"version": 1, "entr', b"\xff\xfe\x00", b"[]", b'{"version":1,"entries":{"a":[]}}'],
)
def test_a_damaged_file_is_set_aside(damage, capsys):
    for _ in range(2):
        store(damage)
        assert main(["progress"]) == 1
        assert check(right).status == "correct"
    assert [p.read_bytes() for p in FILE.parent.glob("*damaged*")] == [damage, damage]
    assert stored()["entries"] == {"predict": "correct"}
    assert "was damaged" in capsys.readouterr().out


def test_a_newer_format_is_left_alone(capsys):
    store(b'{"version": 2}')
    assert check(right).status == "correct"
    assert FILE.read_bytes() == b'{"version": 2}'
    assert "newer coursekit" in capsys.readouterr().out


def test_the_verdict_comes_even_where_progress_cannot_be_saved(capsys):
    FILE.parent.write_text("a file where the folder should be")
    assert check(right).status == "correct"
    assert "not saved" in capsys.readouterr().out


def test_kernels_that_save_at_once_lose_nothing():
    script = (
        "import sys; from coursekit.exercises import Status, progress\n"
        "print(flush=True); input()\n"
        "for i in range(30): assert progress.save(f'{sys.argv[1]}{i}', Status.CORRECT) is None"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    kernels = [subprocess.Popen([sys.executable, "-c", script, name], **pipes) for name in "abc"]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        kernel.stdin.write(b"\n")
        kernel.stdin.flush()
    for kernel in kernels:
        kernel.communicate()
    assert len(stored()["entries"]) == 90


def test_the_last_quiz_answer_is_remembered_for_its_own_week():
    question = catalog.questions("week03")[0]
    for option in question.options:
        assert save_quiz_answer("week03", question.text, option.text) is None
        assert quiz_answers("week03") == {question.text: option.text}
    assert quiz_answers("week04") == {}
    assert not FILE.exists()


def test_an_answer_to_a_reworded_question_or_option_does_not_count():
    question = catalog.questions("week03")[0]
    save_quiz_answer("week03", question.text, "An option since removed")
    save_quiz_answer("week03", "A question since removed", question.options[0].text)
    assert quiz_answers("week03") == {}


@pytest.mark.parametrize(("content", "word"), [("{", "damaged"), ('{"version": 2}', "newer")])
def test_unreadable_quiz_answers_do_not_stop_a_quiz(content, word):
    FILE.parent.mkdir()
    FILE.with_name("quiz_answers.json").write_text(content)
    assert quiz_answers("week03") == {}
    assert word in save_quiz_answer("week03", "Why?", "So.")
    assert content in [path.read_text() for path in FILE.parent.glob("quiz_answers*.json")]
