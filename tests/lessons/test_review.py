"""Each case shows its symptom, loses it when mended, and is judged by what the function does."""

# ruff: noqa: E501

import ast
import linecache
import re
import zlib

import numpy as np
import pytest
from pytest import approx

from coursekit.exercises import tasks
from coursekit.exercises.judge import Status
from coursekit.exercises.tasks.review import TASKS
from tools.support.habits import core_words, prose
from tools.support.sources import NOTEBOOKS, SOURCES

SOURCE = NOTEBOOKS / "src" / "review.py"
NAMES = [task.name for task in TASKS]
every_case = pytest.mark.parametrize("name", NAMES)


def cell_of(lesson, name):
    """The function as given, and the lines after it that show its symptom."""
    cell = next(cell for cell in lesson.cells if f'check("{name}"' in cell)
    given = ast.get_source_segment(cell, ast.parse(cell).body[0])
    return given + "\n", cell.removeprefix(given).partition("check(")[0]


def defined(lesson, source):
    """As in a kernel, where a function's source can be looked up."""
    file, variables = f"<case {zlib.crc32(source.encode())}>", dict(lesson.variables)
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    exec(compile(source, file, "exec"), variables)
    return variables[ast.parse(source).body[0].name], variables


def edited(lesson, name, *changes):
    source, _ = cell_of(lesson, name)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return tasks.by_name()[name].judge(defined(lesson, source)[0])


def printed(lesson, name, capsys, source=None):
    given, symptom = cell_of(lesson, name)
    exec(symptom, defined(lesson, source or given)[1])
    return capsys.readouterr().out


@every_case
def test_the_given_code_is_not_attempted_even_with_notes_in_it(lesson, name):
    verdict = edited(lesson, name, "    return", "\n    # hmm\n    return")
    assert verdict.status == Status.NOT_ATTEMPTED


@every_case
def test_a_change_that_mends_nothing_fails(lesson, name):
    assert edited(lesson, name, "    return", "    print(1)\n    return").status == Status.INCORRECT


@every_case
def test_the_solution_passes(lesson, name):
    task = tasks.by_name()[name]
    verdict = task.judge(defined(lesson, task.solution)[0])
    assert verdict, verdict.message


@every_case
def test_constants_and_crashes_get_a_sentence(name):
    answers = (0.5, 0.9, (3, 0.5), np.zeros(3), "text", np.nan, None)
    for junk in (*(lambda *_, answer=answer: answer for answer in answers), lambda: 0, 0.5):
        assert tasks.by_name()[name].judge(junk).status == Status.INCORRECT


# The numbers that each cell prints: as given, and once mended.
SYMPTOMS = {
    "bug_estate_agent": ([178, 318, 178, 96], [296, 318, 121, 96]),
    "bug_bad_report": ([79_991, 56_835], [27_293, 56_835]),
    "bug_clinic_budget": ([328, 135], [135, 135]),
    "bug_post_room": ([26], [95]),
    "bug_gene_study": ([92, 52], [49, 52]),
    "bug_market_tip": ([447, 70, 1000, 48, 52], [112, 48, 1000, 51, 49]),
    "bug_cheap_test": ([97, 74, 27], [95, 74, 6]),
    "bug_evening_text": ([0.93, 0.51], [0.66, 0.66]),
    "bug_second_opinion": ([98, 63, 53, 0], [98, 98, 53, 52]),
    "bug_aid_agency": ([2, 66, 75, 9, 62, 83, 155, 47, 83], [2, 66, 75, 53, 47, 71, 111, 65, 83]),
    "bug_film_club": ([3.8, 1.6], [3.8, 3.8]),
    "bug_one_pass": ([86, 25], [15, 25]),
    "bug_few_forms": ([100, 79], [82, 79]),
    "bug_growing_shop": ([1, 12, 2, 26, 3, 41], [1, 2, 2, 1, 3, 1]),
    "bug_clean_audit": ([0.7, 0.69, 273, 434, 1043, 2544], [0.37, 0.59, 273, 434, 1043, 2544]),
}


@pytest.mark.parametrize("name", SYMPTOMS)
def test_the_mend_removes_the_symptom(lesson, name, capsys):
    for source, numbers in zip((None, tasks.by_name()[name].solution), SYMPTOMS[name], strict=True):
        text = printed(lesson, name, capsys, source).replace(",", "")
        assert list(map(float, re.findall(r"\d+\.?\d*", text))) == approx(numbers, rel=0.02)


def test_the_robot_turns_around(lesson, capsys):
    assert printed(lesson, "bug_corridor", capsys) == "1 ← ← ← ← ← → 10\n"
    mended = tasks.by_name()["bug_corridor"].solution
    assert printed(lesson, "bug_corridor", capsys, mended) == "1 → → → → → → 10\n"


def test_what_the_explanations_add(lesson):
    assert round(lesson.y_sold.mean()) == 178
    assert np.ptp(lesson.weights[0], axis=0).max() < 1e-4
    assert round(4 / np.sqrt(1 / (2 * 4))) == 11
    assert lesson.y_survey[-2900:].all() and not lesson.y_survey[:-3100].any()
    assert np.mean(lesson.club_table == 0) > 0.5
    countries = dict(zip(lesson.world.index, lesson.group, strict=True))
    assert countries["Norway"] == countries["Sierra Leone"]
    scaled = lesson.find_groups(lesson.StandardScaler().fit_transform(lesson.world), 3)
    assert list(lesson.world.index[scaled == np.bincount(scaled).argmin()]) == ["China", "India"]


def test_a_random_test_set_hides_the_agents_bug(lesson):
    X, X_test, y, y_test = lesson.train_test_split(lesson.X_sold, lesson.y_sold, random_state=0)
    assert np.mean(np.abs(lesson.value_houses(X, y, X_test) - y_test)) < 30


def test_the_ported_svm_is_flawless_on_its_training_set(lesson):
    scores = lesson.svm_scores(lesson.X_old, lesson.y_old, lesson.X_old, 3, 4)
    assert np.array_equal(scores >= 0, lesson.y_old)


@every_case
def test_a_case_needs_only_the_imports_and_its_own_two_cells(lesson, name):
    place = next(n for n, cell in enumerate(lesson.cells) if f'check("{name}"' in cell)
    variables = {}
    exec(lesson.cells[0], variables)
    checked = []
    variables["check"] = lambda name, function: checked.append(name)
    for cell in lesson.cells[place - 1 : place + 1]:
        exec(cell, variables)
    assert checked == [name]


def test_the_ported_svm_gives_every_new_tumor_its_intercept(lesson):
    model = lesson.SVC(C=3, gamma=4).fit(lesson.X_old, lesson.y_old)
    assert model.decision_function(lesson.X_next) == approx(model.intercept_[0], abs=0.02)


def test_a_larger_penalty_moves_the_clinics_risks_toward_one_half(lesson):
    X, y = lesson.X_clinic, lesson.y_clinic
    free, held = (lesson.logistic.sigmoid(X @ lesson.fit_risks(X, y, lam)) for lam in (0, 2000))
    assert free.mean() == approx(y.mean(), abs=0.002) and 0.35 < held.mean() < 0.5


def test_the_forest_repeats_one_week(lesson):
    said = lesson.forecast(lesson.calendar[:500], lesson.sold_daily[:500], lesson.calendar[500:])
    assert np.array_equal(said[7:], said[:-7])


def test_the_robot_learns_only_beside_the_ends(lesson):
    source = cell_of(lesson, "bug_corridor")[0].replace("np.argmax(Q, axis=1)", "Q")
    learn = defined(lesson, source)[0]
    Q = learn(lesson.corridor, lesson.pay, lesson.ends, 0.9, np.random.default_rng(0))
    assert list(np.flatnonzero(Q.any(axis=1))) == [1, 6]


def test_the_week_is_named_in_the_explanation_and_not_in_the_story():
    cases = re.findall(r"(?s)### Case \d+(.*?)<details(.*?)</details>", prose(SOURCE))
    assert len(cases) == len(NAMES)
    for story, explanation in cases:
        assert not re.search(r"(?i)weeks? \d", story)
        assert re.search(r"\(week \d+\)|from_table_to_model", explanation)


def test_the_gene_studys_fix_is_not_shown_above_it(lesson):
    place = next(n for n, cell in enumerate(lesson.cells) if 'check("bug_gene_study"' in cell)
    assert "pipeline" not in lesson.cells[place - 1]


def test_every_link_into_the_review_reaches_a_heading():
    headings = re.findall(r"(?m)^## ([A-Za-z0-9 ]+)$", prose(SOURCE))
    anchors = {a for s in SOURCES for a in re.findall(r"review\.ipynb#([^)]*)", prose(s))}
    assert anchors == {title.replace(" ", "-") for title in headings if title.startswith("After")}


def test_the_review_is_short():
    assert core_words(SOURCE) <= 2603


RESCALED = "scaled_new, mu, sigma = scale_features(X_new)"
SAME_START = "[np.full((25, 785), 0.01), np.full((10, 26), 0.01)]"
GENES = "LogisticRegression(), telling"
CHOICE = "best = np.argmax(is_right[test]"
MERIT = "np.mean((score >= cutoff) == y)"
FOREST = "return forest.fit(X, sales).predict(X_ahead)"
COPIES = "X, y = with_copies(pictures, labels, rng)"
SPLIT = "train_test_split(X, y, test_size=0.25, random_state=0)"
FIT = "model.fit(X_train, y_train).score(X_val, y_val)"

OTHER_MENDS = [
    ("bug_estate_agent", "add_ones(scaled_new) @ theta", "add_ones(X_new) @ linear.normal_equation(add_ones(X), y)"),
    ("bug_bad_report", "X_test @ theta", "(X_test @ theta)[:, None]"),
    ("bug_clinic_budget", "return theta", "return logistic.fit(X, y, lam)"),
    ("bug_post_room", SAME_START, "[rng.normal(0, 0.01, (25, 785)), rng.normal(0, 0.01, (10, 26))]"),
    ("bug_post_room", "np.full((10, 26), 0.01)", "rng.normal(size=(10, 26))"),
    ("bug_gene_study", GENES, "make_pipeline(SelectKBest(k=20), LogisticRegression()), scaled"),
    ("bug_market_tip", CHOICE, "val, test = np.array_split(test, 2)\n    best = np.argmax(is_right[val]"),
    ("bug_cheap_test", MERIT, "np.average((score >= cutoff) == y, weights=1 + 19 * y)"),
    ("bug_evening_text", '"air_time", "dep_delay"', '"day"', '"month"]', '"month", "dest"]'),
    ("bug_second_opinion", "gamma=sigma", "gamma=0.5", "fit(X,", "fit(X / sigma,", "(X_new)", "(X_new / sigma)"),
    ("bug_aid_agency", "fit_predict(X)", "fit_predict(X / np.ptp(X, axis=0))"),
    ("bug_film_club", "Y >= 0", "(Y != 0).astype(int)", ".alternate", ".fit"),
    ("bug_one_pass", "    theta = np.zeros", "    X, y = train_test_split(X, y, test_size=1, random_state=0)[::2]\n    theta = np.zeros"),
    ("bug_few_forms", SPLIT, "X[(fit := np.arange(len(y)) % len(labels) >= 30)], X[~fit], y[fit], y[~fit]"),
    ("bug_growing_shop", FOREST, "A, B = (np.column_stack([d, np.eye(7)[d % 7]]) for d in (days, days_ahead))\n    return B @ linear.normal_equation(A, sales)"),
    ("bug_clean_audit", "np.mean(chosen[counted] == y[counted])", "y[counted].sum() / y[groups == group].sum()"),
    ("bug_corridor", "gamma * Q[s].max()", "gamma * max(Q[leads_to[s, a]]) * (not is_end[leads_to[s, a]])"),
]  # fmt: skip
FAKES = [
    ("bug_estate_agent", RESCALED, "scaled_new = X_new"),
    ("bug_estate_agent", RESCALED, "scaled_new = scale_features(np.vstack([X, X_new]))[0][len(X):]"),
    ("bug_bad_report", "np.abs(misses))", "np.abs(misses)) / 3"),
    ("bug_bad_report", "X_test @ theta - test[[target]]", "X @ theta - train[target]"),
    ("bug_clinic_budget", " + lam / m * theta", ""),
    ("bug_post_room", "0.01", "0.0"),
    ("bug_post_room", SAME_START, "[np.zeros((10, 785))]"),
    ("bug_gene_study", GENES, "LogisticRegression(), scaled"),
    ("bug_gene_study", GENES, "make_pipeline(StandardScaler(), LogisticRegression()), telling"),
    ("bug_market_tip", "best, is_right[test, best].mean()", "best, 0.5"),
    ("bug_market_tip", "is_right[test", "is_right[train"),
    ("bug_market_tip", CHOICE, "best = 0 * np.argmax(is_right[test]"),
    ("bug_cheap_test", "cutoffs[np.argmax(merits)]", "cutoffs[0]"),
    ("bug_evening_text", ', "dep_delay"', ""),
    ("bug_evening_text", '"air_time", ', ""),
    ("bug_second_opinion", "gamma=sigma", "gamma=1 / 32"),
    ("bug_second_opinion", "gamma=sigma", "gamma=1 / sigma**2"),
    ("bug_aid_agency", "fit_predict(X)", "fit_predict(X[:, :3])"),
    ("bug_film_club", "mu[:, None]", "mu[:, None] + 2"),
    ("bug_film_club", "Y >= 0", "Y > 0", "X @ Theta.T", "0 * Y"),
    ("bug_one_pass", "range(len(y))", "reversed(range(len(y)))"),
    ("bug_one_pass", "0.01", "0.0001"),
    ("bug_few_forms", COPIES, "X, y = pictures.reshape(-1, 784), labels"),
    ("bug_few_forms", FIT, FIT + " - 0.2"),
    ("bug_few_forms", "random_state=0", "shuffle=False"),
    ("bug_growing_shop", FOREST, FOREST + " + 26"),
    ("bug_growing_shop", FOREST, "return np.polyval(np.polyfit(days, sales, 1), days_ahead)"),
    ("bug_clean_audit", " & (chosen == 1)", ""),
    ("bug_corridor", "Q[s].max()", "Q[leads_to[s, a], a]"),
    ("bug_corridor", "np.argmax(Q, axis=1)", "np.ones(len(Q), int)"),
    ("bug_corridor", "gamma * Q[s].max()", "0.99 * Q[leads_to[s, a]].max()"),
]  # fmt: skip


@pytest.mark.parametrize("mend", OTHER_MENDS, ids=lambda mend: mend[0])
def test_another_real_mend_passes(lesson, mend):
    verdict = edited(lesson, *mend)
    assert verdict, verdict.message


@pytest.mark.parametrize("fake", FAKES, ids=lambda fake: fake[0])
def test_a_fake_mend_fails_on_its_merits(lesson, fake):
    verdict = edited(lesson, *fake)
    assert verdict.status == Status.INCORRECT and "raised" not in verdict.message, verdict.message


NEAR_MISSES = [
    ("bug_clinic_budget", "        theta = theta -", "        slopes[0] = 0\n        theta = theta -", "whole slope"),
    ("bug_clinic_budget", "        slopes =", "        rest = theta\n        rest[0] = 0\n        slopes =", "not a copy"),
    ("bug_post_room", SAME_START, "[rng.random((25, 785)), rng.random((10, 26))]", "close to 0"),
    ("bug_post_room", "epochs=10", "epochs=60", "rounding errors"),
    ("bug_cheap_test", MERIT, "np.sum(((score >= cutoff) != y) * (1 + 19 * y))", "`argmax` of a cost"),
    ("bug_film_club", "Y >= 0", "Y >= 1", "half a star"),
    ("bug_clinic_budget", "return theta", "return logistic.fit(X, y, lam) + [0, 0, 0, 0.1]", "`theta[3]`"),
]  # fmt: skip


@pytest.mark.parametrize(("name", "old", "new", "said"), NEAR_MISSES, ids=lambda text: text[:17])
def test_a_near_miss_is_told_what_is_left(lesson, name, old, new, said):
    verdict = edited(lesson, name, old, new)
    assert verdict.status == Status.INCORRECT and said in verdict.message, verdict.message


LINE = "np.polyval(np.polyfit(days, sales, 1), days_ahead)"
BOTH = "np.column_stack([days_ahead, np.eye(7)[days_ahead % 7]]) @ linear.normal_equation(np.column_stack([days, np.eye(7)[days % 7]]), sales)"


@pytest.mark.parametrize(
    ("forecast", "faults"),
    [
        ("forest.fit(X, sales).predict(X_ahead) + 0", {"too low", "trend"}),
        ("forest.fit(X, sales).predict(X_ahead) + 31", {"trend"}),
        (LINE, {"weekdays"}),
        (BOTH + " + 20", {"too high"}),
        ("np.full(90, sales.mean())", {"too low", "trend", "weekdays"}),
        (BOTH + " + 12 * (-1) ** days_ahead", set()),
    ],
    ids=["forest", "raised forest", "line", "raised fit", "mean", "alternating"],
)
def test_a_forecast_is_told_only_the_faults_that_it_has(lesson, forecast, faults):
    verdict = edited(lesson, "bug_growing_shop", FOREST, f"return {forecast}")
    named = set(re.findall("too low|too high|trend|weekdays", verdict.message))
    assert "mean absolute error" in verdict.message and named == faults


def test_a_wrong_report_is_noticed_after_a_right_split(lesson):
    task = tasks.by_name()["bug_few_forms"]
    verdict = task.judge(defined(lesson, task.solution.rstrip() + " - 0.2\n")[0])
    assert verdict.status == Status.INCORRECT and "You report" in verdict.message


def test_every_case_has_both_kinds_of_trial():
    assert {mend[0] for mend in OTHER_MENDS} == {fake[0] for fake in FAKES} == set(NAMES)
