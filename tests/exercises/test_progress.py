import errno
import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from filelock import FileLock

from coursekit import check, progress, projects, storage
from coursekit.cli import main
from coursekit.exercises import catalog, lookup, overview, problems, tasks
from coursekit.exercises.judge import Status
from coursekit.exercises.progress import quiz_answers, save, save_problem, save_quiz_answer
from coursekit.exercises.task import Task
from coursekit.paths import NOTEBOOKS
from coursekit.projects.briefs import BRIEFS
from tools.support.habits import problem_names
from tools.support.notebook_code import cell
from tools.support.sources import SOURCES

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
    for line in ("[x] sigmoid", "[~] linear_cost", "[x] predict", "Week 1: 1 of 5", "[ ] accuracy"):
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


@pytest.mark.slow
def test_kernels_that_save_at_once_lose_nothing():
    script = (
        "import sys; from coursekit.exercises import progress\n"
        "from coursekit.exercises.judge import Status\n"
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
    question = lookup.questions("week03")[0]
    for option in question.options:
        assert save_quiz_answer("week03", question.text, option.text) is None
        assert quiz_answers("week03") == {question.text: option.text}
    assert quiz_answers("week04") == {}
    assert not FILE.exists()


def test_an_answer_to_a_reworded_question_or_option_does_not_count():
    question = lookup.questions("week03")[0]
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


def test_a_held_lock_is_named(monkeypatch, capsys):
    monkeypatch.setattr(storage, "PATIENCE", 0.01)
    FILE.parent.mkdir()
    with FileLock(".coursekit/notebooks.lock"):
        assert main(["start", ".", "--no-launch"]) == 1
    assert re.match("Another coursekit is busy .*notebooks.lock", capsys.readouterr().err)


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_drive_without_flock_still_keeps_records(code, monkeypatch):
    def refuse(*_):
        raise OSError(code, "no flock here")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    assert [save(name, Status.CORRECT) for name in "ab"] == [None, None]
    assert stored()["entries"] == {"a": "correct", "b": "correct"}


@pytest.fixture
def table(monkeypatch):
    def lines():
        shown = []
        monkeypatch.setattr(overview, "display", lambda bundle, raw: shown.append(bundle))
        progress()
        return shown[0]["text/markdown"].splitlines()

    return lines


def answer(week, rights):
    for question, is_right in zip(lookup.questions(week), rights, strict=False):
        option = next(option for option in question.options if option.right == is_right)
        save_quiz_answer(week, question.text, option.text)


def finish(week, with_tasks=True):
    own = [task for task in tasks.by_name().values() if task.notebook.startswith(week)]
    for work in (*catalog.by_week()[week], *own * with_tasks):
        save(work.name, Status.CORRECT)
    answer(week, [True] * len(lookup.questions(week)))
    work_by_hand(week)


def work_by_hand(notebook):
    for source in (source for source in SOURCES if source.name.startswith(notebook)):
        for name in problem_names(source.read_text(encoding="utf-8")):
            asked = problems.by_name()[name]
            save_problem(asked, [str(blank.answer) for blank in asked.blanks], right=True)


def test_problems_are_counted_and_come_before_the_quiz(table):
    for exercise in catalog.by_week()["week01"]:
        save(exercise.name, Status.CORRECT)
    save_problem(problems.by_name()["cost_by_hand"], ["250"], right=False)
    assert table()[0].startswith("**Next:** the problems by hand, in [Week 1")
    assert "| 1 to review, 6 to answer |" in next(row for row in table() if "| [Week 1:" in row)


def test_the_table_leads_on_from_the_furthest_week(table):
    assert table()[0] == "**Next:** `accuracy`, in [Start here](00_start_here.ipynb)."
    first, *others = (exercise.name for exercise in catalog.by_week()["week03"])
    save(first, Status.CORRECT)
    assert table()[0].startswith(f"**Next:** `{others[0]}`, in [Week 3")
    for name in others:
        save(name, Status.CORRECT)
    answer("week03", [True, False, True])
    work_by_hand("week03")
    assert table()[0].startswith("**Next:** the quiz, in [Week 3")
    assert "| 2 right, 1 to review, 2 to answer |" in next(r for r in table() if "| [Week 3" in r)
    finish("week03")
    assert "(week04_neural_networks.ipynb)" in table()[0]
    assert ["Week 3" in row for row in table() if "✓" in row] == [True]


def test_a_weeks_task_comes_after_its_quiz(table):
    finish("week01", with_tasks=False)
    assert table()[0].startswith("**Next:** `flight_time`, in [Week 1:")
    assert "[ ] flight_time (on your own)" in overview.report(Path())
    save("flight_time", Status.CORRECT)
    assert "[Week 2:" in table()[0] and "[x] flight_time" in overview.report(Path())


def test_weeks_finished_before_there_were_tasks_are_not_sent_for_again(table):
    for number in range(1, 9):
        finish(f"week{number:02}", with_tasks=False)
    upcoming, _, also, *rows = table()
    assert re.search(r"in \[Week [89]:", upcoming)
    assert also.startswith("You are also ready for") and "(project1_loans.ipynb)" in also
    assert "project2" not in also and "Week" not in also
    assert sum("✓" in row for row in rows) == 8


def test_week_6_leads_through_the_table_lesson_to_the_first_project(table):
    finish("week06")
    assert table()[0].startswith("**Next:** `jfk_table`, in [From a table to a model]")
    for task in tasks.by_name().values():
        if task.notebook == "from_table_to_model":
            save(task.name, Status.CORRECT)
    work_by_hand("from_table")
    assert table()[0].startswith("**Next:** the quiz, in [From a table")
    answer("from_table_to_model", [True] * 7)
    assert table()[0].startswith("**Next:** the project, in [Project 1")
    assert "| 15 to answer |" in next(row for row in table() if "(review.ipynb)" in row)


def test_a_project_is_next_until_it_has_its_final_score(table):
    finish("week13")
    assert table()[0].startswith("**Next:** the project, in [Project 2: Concrete]")
    concrete, rows = projects.start("concrete"), pd.read_csv("project_files/concrete_new.csv")
    rough = 8 * np.log(rows["age"]) + rows["cement"] / 30
    score = concrete.submit(rough).score
    assert table()[0].startswith("**Next:** your final score, in [Project 2")
    assert f"Project 2: feedback {score.value:.1f}, {score.level}\n  [~]" in overview.report(Path())
    score = concrete.submit(rough, final=True).score
    assert "[Week 14:" in table()[0]
    assert f"| final {score.value:.1f}, {score.level} ✓ |" in "".join(table())


def test_an_optional_week_is_not_next_while_other_work_is_left(table):
    save("project3_riders", Status.CORRECT)
    assert "[Start here]" in table()[0]
    save("add", Status.CORRECT)
    assert "[Week 16:" in table()[0]


def test_a_visit_to_the_review_does_not_skip_the_weeks_between(table, tmp_path, monkeypatch):
    shipped = tmp_path / "shipped"
    shipped.mkdir()
    for name in ("week03_a", "week04_b", "review"):
        (shipped / f"{name}.ipynb").write_text(json.dumps({"cells": [{"source": [f"# {name}"]}]}))
    monkeypatch.setattr(overview, "NOTEBOOKS", shipped)
    bugs = {name: Task(name, "review", str, ()) for name in ("bug_a", "bug_b")}
    monkeypatch.setattr(tasks, "by_name", lambda: bugs)
    finish("week03")
    save("bug_a", Status.CORRECT)
    assert "[week04_b]" in table()[0]
    finish("week04")
    assert table()[0] == "**Next:** `bug_b`, in [review](review.ipynb)."


def test_the_table_goes_back_for_what_was_skipped_and_then_ends(table):
    everything = {*catalog.by_name(), *tasks.by_name(), *(b.notebook for b in BRIEFS.values())}
    entries = dict.fromkeys(everything - {"predict"}, "correct")
    store(json.dumps({"version": 1, "entries": entries}).encode())
    for week in lookup.quizzes():
        answer(week, [True] * len(lookup.questions(week)))
    work_by_hand("week")
    work_by_hand("00")
    work_by_hand("from_table")
    assert table()[0].startswith("**Next:** `predict`, in [Week 1:")
    check(right)
    assert table()[0].startswith("You have solved every exercise")


def test_the_tables_links_lead_to_the_learners_copies_from_a_subfolder(table, monkeypatch):
    main(["start", "--no-launch"])
    Path("my-course/drafts").mkdir()
    monkeypatch.chdir("my-course/drafts")
    links = re.findall(r"^\| \[.+?\]\((.+?)\)", "\n".join(table()), flags=re.MULTILINE)
    assert all(Path(link).is_file() for link in links)
    names = [Path(link).stem for link in links]
    setting_work = {task.notebook for task in tasks.by_name().values()}
    for stem in (path.stem for path in NOTEBOOKS.glob("*.ipynb")):
        assert (stem in names) == (
            stem.startswith(("00", "math", "week", "project")) or stem in setting_work
        )
    for before, after in [("project1", "week07"), ("week13", "project2"), ("project2", "week14")]:
        assert re.search(rf"{before}\w+ {after}", " ".join(names))
    assert names[-3:] == ["project3_riders", "week16_deep_learning", "week17_language"]


def test_damaged_progress_does_not_stop_the_start_page(capsys):
    store(b"{")
    progress()
    assert "is damaged" in capsys.readouterr().out
