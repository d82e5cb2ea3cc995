"""What a score means, in words."""

import pandas as pd

from coursekit.models.types import Array
from coursekit.projects.briefs import LOANS, Brief
from coursekit.projects.scoring import Score, answers


def summary(brief: Brief, score: Score) -> str:
    return f"{brief.written(score.value)}, {score.level}"


def _ranking(brief: Brief, score: Score, part: str) -> list[str]:
    """The score among the levels, best first, and its uncertainty."""
    baseline, good, excellent = brief.levels[part]
    rows = [
        (round(score.value, brief.decimals), "← yours"),
        (excellent, "excellent, with every condition below met"),
        (good, "good"),
        (baseline, f"baseline: {brief.baseline}"),
    ]
    return [
        *(f"    {brief.written(v):>6}  {name}" for v, name in sorted(rows, key=lambda r: r[0])),
        f"These are only {score.blocks:,} {brief.blocks}. In the long run your score is probably "
        f"between {brief.written(score.low)} and {brief.written(score.high)} (a 95% interval). "
        "Other rows would move the limits too, because hard rows are hard for every model. Still, "
        "a score close to a limit could fall on either side of it.",
    ]


def report(heading: str, brief: Brief, score: Score, part: str, *remarks: str) -> str:
    *rows, interval = _ranking(brief, score, part)
    conditions = [
        f"{'✓ Met.' if is_met else '✗ Not met.'} {remark}" for is_met, remark in score.conditions
    ]
    others = [f"• {remark}" for remark in remarks if remark]
    return "\n".join([heading, *rows, f"• {interval}", *conditions, *others])


def next_step(brief: Brief, score: Score) -> str:
    """Empty once the feedback score is low enough for the top level."""
    levels, as_shown = brief.levels["feedback"], round(score.value, brief.decimals)
    if as_shown <= levels.excellent:
        return ""
    advice = brief.toward_excellent if as_shown <= levels.good else brief.toward_good
    return f"To lower the score: {advice}"


def on_feedback_gap(brief: Brief, feedback: Score, final: Score, tries: list[float]) -> str:
    """Why the final score is not the feedback score."""
    there, here = (brief.written(brief.levels[part].good) for part in ("feedback", "final"))
    said = (
        f"On the feedback rows these predictions score {brief.written(feedback.value)}. The parts "
        f"are not equally hard: a good score is {there} there and {here} here."
    )
    if len(tries) > 2 and feedback.value <= min(tries):
        said += (
            f" They were also the best of {len(tries)} submissions there. If you chose them for "
            "that reason, their feedback score is probably too optimistic: part of it was chance."
        )
    return said


def audit(refused: Array) -> str:
    """The false positive rate by age, on the final rows of the loans."""
    rows = answers(LOANS).assign(refused=refused, age=pd.read_csv(LOANS.file("new"))["age"])
    repaying = rows.query("part == 'final' and answer == 0")
    young, older = (repaying.query(ages)["refused"] for ages in ("age <= 25", "age > 25"))
    return (
        f"Of those who would have repaid, you refused {young.mean():.0%} of the {len(young)} aged "
        f"25 or under, and {older.mean():.0%} of the {len(older)} who are older."
    )
