"""What a learner meets on handing in predictions, once and again."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.cluster.hierarchy import fclusterdata
from scipy.stats import bootstrap
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, mean_absolute_error, root_mean_squared_error
from sklearn.pipeline import make_pipeline

from coursekit import projects
from coursekit.errors import CourseError
from coursekit.exercises.judge import Status
from coursekit.projects.briefs import BRIEFS, CONCRETE, LOANS, RECIPE, RIDERS
from coursekit.projects.scoring import answers, score
from coursekit.storage import Record

RESULTS = Path(".coursekit/projects.json")
STRENGTH, BAD = (answers(brief)["answer"].to_numpy() for brief in (CONCRETE, LOANS))


def off_by(spread, seed=0):
    return STRENGTH + np.random.default_rng(seed).normal(0, spread, len(STRENGTH))


H = off_by(7)
RISK = np.clip(0.3 + 0.3 * BAD + np.random.default_rng(0).normal(0, 0.2, len(BAD)), 0, 1)
DECISIONS = np.where(RISK > 0.4, "refuse", "approve")
PAST = pd.read_csv(CONCRETE.file("past"))
MIX = fclusterdata(PAST[RECIPE], 2, criterion="distance", metric="chebyshev")
BY_MIX = PAST.assign(fold=MIX % 5)


def progress():
    return Record(Path(), "progress").read()


@pytest.fixture
def concrete():
    return projects.start("concrete")


@pytest.mark.parametrize("part", ["feedback", "final"])
def test_scores_agree_with_scikit_learn(part):
    def scored(brief, h):
        rows = answers(brief).assign(h=h).query(f"part == '{part}'")
        return score(brief, h, part).value, (rows["answer"], rows["h"])

    value, pair = scored(CONCRETE, H)
    assert value == approx(root_mean_squared_error(*pair))
    value, pair = scored(RIDERS, np.linspace(5000, 20_000, 364))
    assert value == approx(mean_absolute_error(*pair))
    value, pair = scored(LOANS, (RISK > 0.4).astype(float))
    assert value == approx(np.sum(confusion_matrix(*pair, normalize="all") * [[0, 1], [5, 0]]))


def test_the_interval_resamples_whole_blocks():
    rows = answers(RIDERS)
    miss = 100.0 * rows["block"]  # the same throughout a fortnight
    result = score(RIDERS, (rows["answer"] + miss).to_numpy(), "feedback")
    by_block, by_day = (
        bootstrap([misses], np.mean, method="percentile", random_state=0).confidence_interval
        for misses in (100.0 * np.arange(13), miss[rows["part"] == "feedback"])
    )
    assert (result.low, result.high) == approx(by_block, rel=0.05)
    assert result.high - result.low > 3 * (by_day.high - by_day.low)


@given(st.floats(0, 20))
def test_a_level_follows_the_score_as_it_is_shown(miss):
    result = score(CONCRETE, STRENGTH + miss, "final")
    shown = float(CONCRETE.written(result.value))
    names = ["excellent", "good", "better than the baseline", "no better than the baseline"]
    assert result.level == names[(shown > 7.3) + (shown > 8.7) + (shown >= 11.4)]


def test_feedback_owes_nothing_to_the_final_rows(concrete):
    spoiled = np.where(answers(CONCRETE)["part"] == "final", 1000, H)
    other = projects.start("concrete", rehearsal=True)
    assert concrete.submit(H, 7).message == other.submit(spoiled, 7).message


@pytest.mark.parametrize(
    "form",
    [
        list,
        tuple,
        pd.Series,
        pd.DataFrame,
        np.float32,
        lambda h: h[:, None],
        lambda h: h.astype(str),
    ],
)
def test_any_column_of_numbers_will_do(concrete, form):
    assert concrete.submit(form(H)).score.value == approx(score(CONCRETE, H, "feedback").value)


@pytest.mark.parametrize(
    "form",
    [
        list,
        np.char.title,
        pd.Categorical,
        lambda words: pd.Series(words, dtype="category"),
        lambda words: pd.Series(words, index=range(12_953, 14_453)),
    ],
)
def test_any_column_of_decisions_will_do(form):
    expected = score(LOANS, (RISK > 0.4).astype(float), "feedback")
    assert projects.start("loans").submit(form(DECISIONS)).score.value == expected.value


SLIPS = [
    ("concrete", H[:-3], "339 predictions, and `concrete_new.csv` has 342 rows. Were rows dropped"),
    ("concrete", [], "0 predictions"),
    ("concrete", np.ones(611), "the rows of `concrete_past.csv`"),
    ("concrete", np.tile(H, 2), "has a merge doubled some"),
    ("concrete", np.where(np.arange(342) == 5, np.nan, H), "(NaN) for 1 row: 5,"),
    ("concrete", [None, *H[1:]], "(NaN) for 1 row: 0,"),
    ("concrete", [np.inf, *H[1:]], "one of yours is `inf`"),
    ("concrete", ["strong", *H[1:]], "one of yours is `strong`"),
    ("concrete", [[1, 2], *H[1:]], "one of yours is `[1, 2]`"),
    ("concrete", pd.Series(H).sort_values(), "`.sort_index()`"),
    ("concrete", np.random.default_rng(0).permutation(H), "not in the order"),
    ("concrete", np.log(STRENGTH), "a logarithm"),
    ("concrete", np.full(342, 35.0), "Every prediction is 35.0"),
    ("concrete", 35.0, "one float"),
    ("concrete", np.mean, "Hand in a list"),
    ("concrete", "predictions.csv", "one str"),
    ("concrete", pd.DataFrame({"a": H, "b": H}), "a table of 2 columns"),
    ("concrete", np.c_[H, H], "shape (342, 2)"),
    ("concrete", RandomForestRegressor(3).fit([[0], [1]], [0, 1]), "the model itself"),
    ("loans", make_pipeline(LogisticRegression()), "the model itself"),
    ("loans", pd.DataFrame({"application": range(1500), "decision": DECISIONS}), "only the one"),
    ("loans", RISK, "These are probabilities"),
    ("loans", np.c_[1 - RISK, RISK], "`predict_proba` has a column for each class"),
    ("loans", RISK > 0.4, "either way around"),
    ("loans", pd.Series(RISK > 0.4), "either way around"),
    ("loans", BAD, "either way around"),
    ("loans", np.where(BAD, "bad", "good"), "include 'bad' and 'good'"),
    ("loans", ["refuse"] * 1500, "That would score 0.72"),
    ("loans", np.where(RISK < 0.4, "refuse", "approve"), "direction of your `>`"),
    ("loans", np.sort(DECISIONS), "nearly all get the same decision"),
    ("riders", answers(RIDERS)["answer"] / 1000, "far from the answers"),
]


@pytest.mark.parametrize(("name", "handed_in", "said"), SLIPS, ids=[slip[2] for slip in SLIPS])
def test_a_slip_is_named_and_does_not_use_up_the_final_score(name, handed_in, said):
    project = projects.start(name)
    verdict = project.submit(handed_in, final=True)
    assert verdict.status == Status.INCORRECT and said in verdict.message
    assert project.status() == "You have not submitted anything yet." and progress() == {}


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"estimate": -6.5, "final": True}, "`neg_`"),
        ({"estimate": [6, 7, 8]}, "mean of your folds"),
        ({"estimate": "about six"}, "`estimate`"),
        ({"estimate": np.nan}, "NaN"),
        ({"folds": MIX % 5}, "past.assign(fold=fold)"),
        ({"folds": PAST}, "no column called 'fold'"),
        ({"folds": BY_MIX[:40]}, "has 40 rows"),
        ({"folds": PAST.assign(fold=0), "final": True}, "one of the folds"),
        ({"folds": BY_MIX.assign(fold=BY_MIX["fold"][5:])}, "Every row needs"),
        ({"final": "False"}, "without quotes"),
    ],
)
def test_a_bad_option_is_explained(concrete, options, said):
    verdict = concrete.submit(H, **options)
    assert verdict.score is None and said in verdict.message


def test_nothing_handed_in_is_not_an_attempt(concrete):
    assert concrete.submit(None, None, final=True).status == Status.NOT_ATTEMPTED
    assert progress() == {}


@pytest.mark.parametrize("final", [False, True])
@pytest.mark.parametrize(
    ("share", "level", "said"),
    [
        (None, "good", "✗ Not met. You gave no `estimate`"),
        (0.01, "good", "more than 25% below the score. It is outside the interval"),
        (0.74, "good", "more than 25% below"),
        (0.76, "excellent", "is within 25% of the score. But it is too low by 0."),
        (1.24, "excellent", "is within 25% of the score"),
        (1.26, "good", "more than 25% above"),
    ],
)
def test_the_top_level_needs_a_close_estimate(concrete, final, share, level, said):
    h = off_by(3)
    value = score(CONCRETE, h, "final" if final else "feedback").value
    verdict = concrete.submit(h, share and share * value, folds=BY_MIX, final=final)
    assert verdict.score.level == level and said in verdict.message
    assert Record(Path(), "projects").read()["project2_concrete"].endswith(f", {level}")


@pytest.mark.parametrize(
    ("folds", "level", "said"),
    [
        (None, "good", "no `folds`"),
        (PAST.assign(fold=PAST.index % 5), "good", "same mix in another fold"),
        (PAST.assign(fold=PAST.groupby(RECIPE).ngroup() % 5), "good", "same mix in another fold"),
        (BY_MIX.drop_duplicates()[::-1].reset_index(), "excellent", "each mix together"),
    ],
)
def test_the_top_level_needs_folds_that_keep_each_mix_together(concrete, folds, level, said):
    verdict = concrete.submit(off_by(3), 3, folds=folds)
    assert verdict.score.level == level and said in verdict.message


def test_a_close_estimate_does_not_raise_a_poor_score(concrete):
    assert concrete.submit(off_by(9), 9).score.level == "better than the baseline"


@pytest.mark.parametrize(
    ("error", "advice"), [(9, [CONCRETE.toward_good]), (7, [CONCRETE.toward_excellent]), (3, [])]
)
def test_feedback_says_what_to_look_into_for_the_next_level(concrete, error, advice):
    message = concrete.submit(off_by(error), error).message
    assert [a for a in (CONCRETE.toward_good, CONCRETE.toward_excellent) if a in message] == advice


def test_a_far_estimate_inside_the_interval_may_be_chance():
    rows = answers(RIDERS)
    h = rows["answer"] + np.where(rows["block"] < 3, 3000, 100)
    assert "chance could be the cause" in projects.start("riders").submit(h, 500).message


def test_the_lenders_rules_are_checked_to_the_applicant():
    loans = projects.start("loans")
    new = pd.read_csv("project_files/loans_new.csv")
    is_unknown = (new[["assets", "debt"]] > 1e7).any(axis=1).to_numpy()
    is_young = (new["age"] <= 25).to_numpy()
    refused = (RISK > 0.4) | is_unknown

    def judged(refused):
        value = score(LOANS, refused.astype(float), "feedback").value
        result = loans.submit(np.where(refused, "refuse", "approve"), value).score
        return result.level, [condition.is_met for condition in result.conditions]

    def with_young_approved(count):
        changed = refused | is_young
        changed[np.flatnonzero(is_young & ~is_unknown & (BAD == 0))[:count]] = False
        return changed

    share = 0.8 * np.mean(~refused[~is_young])
    fewest = next(n for n in range(is_young.sum()) if n / is_young.sum() >= share)
    assert judged(with_young_approved(fewest)) == ("excellent", [True, True, True])
    assert judged(with_young_approved(fewest - 1)) == ("good", [True, False, True])
    for row in np.flatnonzero(is_unknown):
        one_approved = with_young_approved(fewest + 1)
        one_approved[row] = False
        assert judged(one_approved) == ("good", [False, True, True])


def test_results_from_before_the_conditions_stand_whole():
    stored = {
        "loans feedback 0123456789ab": "0.488",
        "loans final": "0.45, excellent",
        f"loans final report {projects._digest((RISK > 0.4).astype(float))}": "The first report.",
        "project1_loans": "final 0.45, excellent",
    }
    with Record(Path(), "projects").edit() as entries:
        entries.update(stored)
    loans = projects.start("loans")
    assert "Your final score: 0.45, excellent" in loans.status()
    assert loans.submit(DECISIONS, 0.01, final=True).message == "The first report."
    assert "✗ Not met." in loans.submit(DECISIONS, 0.01).message
    assert Record(Path(), "projects").read().items() >= stored.items()


def test_running_all_again_is_not_another_submission(concrete):
    first = concrete.submit(H, 7)
    assert projects.start("concrete").submit(H + 1e-12, 7).message == first.message
    assert "2 different submissions" in concrete.submit(off_by(9)).message
    assert projects.start("concrete").status() == (
        f"You have made 2 submissions, with a best score of {first.score.value:.1f}."
    )
    assert progress() == {"project2_concrete": "incorrect"}


def test_the_first_final_score_stands_with_its_estimate(concrete):
    first = concrete.submit(off_by(9), 3, final=True)
    assert "25% below" in first.message and progress() == {"project2_concrete": "correct"}
    summary = Record(Path(), "projects").read()["project2_concrete"]

    another_day = projects.start("concrete")
    assert another_day.submit(off_by(9), first.score.value, final=True).message == first.message
    better = another_day.submit(off_by(2), final=True)
    assert f"is still {first.score.value:.1f}," in better.message and "practice" in better.message
    assert another_day.submit(off_by(2), 2, folds=BY_MIX).score.level == "excellent"
    assert f"Your final score: {first.score.value:.1f}," in another_day.status()
    assert Record(Path(), "projects").read()["project2_concrete"] == summary
    assert progress() == {"project2_concrete": "correct"}
    assert projects.start("loans").status() == "You have not submitted anything yet."


@pytest.mark.parametrize(("pick", "is_said"), [(min, True), (max, False)])
def test_choosing_by_the_feedback_is_named_at_the_end(concrete, pick, is_said):
    seed = pick(range(5), key=lambda seed: concrete.submit(off_by(7, seed)).score.value)
    message = concrete.submit(off_by(7, seed), final=True).message
    assert ("the best of 5 submissions" in message) == is_said


def test_the_final_report_on_loans_audits_the_ages():
    loans = projects.start("loans")
    is_young = pd.read_csv("project_files/loans_new.csv")["age"] <= 25
    message = loans.submit(np.where(is_young | BAD, "refuse", "approve"), final=True).message
    counts = re.search(r"refused 100% of the (\d+) aged 25 or under, and 0% of the (\d+)", message)
    assert sum(map(int, counts.groups())) == np.sum(BAD[answers(LOANS)["part"] == "final"] == 0)


def test_a_rehearsal_neither_reads_nor_changes_the_results(concrete):
    concrete.submit(H)
    before = {path: path.read_bytes() for path in RESULTS.parent.glob("*.json")}
    rehearsal = projects.start("concrete", rehearsal=True)
    assert "different submissions" not in rehearsal.submit(off_by(3)).message
    assert rehearsal.submit(off_by(3), final=True).message.startswith("✓ Final score")
    assert {path: path.read_bytes() for path in RESULTS.parent.glob("*.json")} == before


def test_damaged_results_are_set_aside_and_newer_ones_left_alone(concrete, capsys):
    RESULTS.write_text("{")
    assert concrete.submit(H) and "was damaged" in capsys.readouterr().out
    assert [path.read_text() for path in RESULTS.parent.glob("*damaged*")] == ["{"]
    RESULTS.write_text('{"version": 2}')
    with pytest.raises(CourseError, match="newer coursekit"):
        concrete.submit(H, final=True)
    assert json.loads(RESULTS.read_text()) == {"version": 2}


def test_a_final_score_that_cannot_be_kept_is_not_shown(capsys):
    project = projects.Project(CONCRETE, is_rehearsal=False)
    RESULTS.parent.write_text("a file where the folder should be")
    with pytest.raises(CourseError, match="Cannot keep results"):
        project.submit(H, final=True)
    assert capsys.readouterr().out == ""


def test_an_unknown_project_gets_the_near_match():
    with pytest.raises(CourseError, match="did you mean 'loans'"):
        projects.start("loan")


@pytest.mark.parametrize("brief", BRIEFS.values(), ids=BRIEFS)
def test_the_levels_are_in_order(brief):
    assert all(0 < part.excellent < part.good < part.baseline for part in brief.levels.values())
