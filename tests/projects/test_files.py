"""The files that a learner gets, and what they must not give away."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.tseries.holiday import USFederalHolidayCalendar
from scipy.spatial.distance import cdist

from coursekit import projects
from coursekit.cli import main
from coursekit.errors import CourseError
from coursekit.projects.briefs import BRIEFS, CONCRETE, LOANS, RIDERS
from coursekit.projects.scoring import answers

PAST = Path("project_files/loans_past.csv")


def tables(brief):
    return pd.read_csv(brief.file("past")), pd.read_csv(brief.file("new")), answers(brief)


@pytest.mark.parametrize(
    ("name", "target", "sizes"),
    [
        ("loans", "outcome", (2952, 500, 1000)),
        ("concrete", "strength", (611, 121, 221)),
        ("riders", "riders", (4970, 182, 182)),
    ],
)
def test_the_folder_gets_two_files_and_no_answers(name, target, sizes):
    projects.start(name)
    files = {path.name: pd.read_csv(path) for path in Path("project_files").iterdir()}
    past, new = files.pop(f"{name}_past.csv"), files.pop(f"{name}_new.csv")
    assert not files and target in past and set(new) <= set(past) - {target}
    rows = answers(BRIEFS[name])
    assert (len(past), *rows["part"].value_counts().sort_index()) == sizes and len(new) == len(rows)
    assert rows.groupby("block")["part"].nunique().max() == 1


def test_a_changed_file_is_kept_and_a_missing_one_comes_back(capsys):
    projects.start("loans")
    original = PAST.read_bytes()
    PAST.write_bytes(original.replace(b"\n", b"\r\n"))
    projects.start("loans")
    assert "differs" not in capsys.readouterr().out

    PAST.write_bytes(b"my own cleaning")
    projects.start("loans")
    projects.start("loans", rehearsal=True)
    main(["start", ".", "--no-launch"])
    assert PAST.read_bytes() == b"my own cleaning"
    assert "loans_past.csv` differs" in capsys.readouterr().out

    PAST.unlink()
    projects.start("loans")
    assert PAST.read_bytes() == original


def test_a_folder_that_cannot_be_made_gets_one_sentence():
    PAST.parent.touch()
    with pytest.raises(CourseError, match="Cannot put project_files/loans_past.csv in"):
        projects.start("loans")


def test_no_new_applicant_is_in_the_past():
    past, new, _ = tables(LOANS)
    assert past.drop(columns="application").merge(new.drop(columns="application")).empty


def test_no_new_mix_is_a_copy_of_one_in_another_part():
    past, new, rows = tables(CONCRETE)
    final, feedback = (new[rows["part"] == part].iloc[:, :7] for part in ("final", "feedback"))
    assert cdist(past.iloc[:, :7], new.iloc[:, :7], "chebyshev").min() > 2
    assert cdist(final, feedback, "chebyshev").min() > 2
    assert rows.groupby("part")["block"].nunique().to_dict() == {"feedback": 44, "final": 86}


def test_no_count_in_the_riders_files_is_that_of_a_day_to_be_forecast():
    past, new, rows = tables(RIDERS)
    known, asked = pd.to_datetime(past["date"]), pd.to_datetime(new["date"])
    assert list(past["riders_14_days_before"][14:]) == list(past["riders"][:-14])
    assert list(new["riders_14_days_before"][:14]) == list(past["riders"][-14:])
    assert known.max() < asked.min() and not asked.isin(asked - pd.Timedelta(days=14)).any()
    assert set(new) == {"date", "riders_14_days_before", "bears_home", "bulls_home"}
    assert asked[rows["part"] == "feedback"].max() < asked[rows["part"] == "final"].min()
    holidays = USFederalHolidayCalendar().holidays("2014-09-01", "2016-08-28")
    assert np.mean(holidays.isin(asked)) == pytest.approx(2 / 3, abs=0.02)
