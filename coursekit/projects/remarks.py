"""What a score means, in words."""

import pandas as pd

from coursekit.models.types import Array
from coursekit.projects.briefs import LOANS, Brief
from coursekit.projects.scoring import Score, answers

_HOPEFUL_SHARE = 0.9  # an estimate below this share of the score


def summary(brief: Brief, score: Score) -> str:
    return f"{brief.written(score.value)}, {score.level}"


def ranking(brief: Brief, score: Score, part: str) -> list[str]:
    """The score among the levels, best first, and its uncertainty."""
    baseline, good, excellent = brief.levels[part]
    rows = [
        (round(score.value, brief.decimals), "← yours"),
        (excellent, "excellent"),
        (good, "good"),
        (baseline, f"baseline: {brief.baseline}"),
    ]
    return [
        *(f"    {brief.written(v):>6}  {name}" for v, name in sorted(rows, key=lambda r: r[0])),
        f"These are only {score.blocks:,} {brief.blocks}. In the long run your score is probably "
        f"between {brief.written(score.low)} and {brief.written(score.high)} (a 95% interval). "
        "The levels were measured on the same rows, so they share most of that luck.",
    ]


def report(heading: str, ranking: list[str], *remarks: str) -> str:
    *rows, luck = ranking
    return "\n".join([heading, *rows, *(f"• {remark}" for remark in (luck, *remarks) if remark)])


def on_estimate(brief: Brief, score: Score, estimate: float | None) -> str:
    if estimate is None:
        return "You gave no `estimate`. At work it is the only score that you would have."
    said = f"Your estimate, {brief.written(estimate)},"
    value, low, high = (round(v, brief.decimals) for v in (estimate, score.low, score.high))
    if value < low:
        return (
            f"{said} was too hopeful, by more than luck readily explains. {brief.why_too_hopeful}"
        )
    if value > high:
        return (
            f"{said} was too gloomy, by more than luck readily explains. Is it the same measure, "
            f"{brief.measure}? Did the models in your folds have much less to learn from than "
            "the last one? If neither, these rows are easier than those that you validated on."
        )
    if estimate < _HOPEFUL_SHARE * score.value:
        return (
            f"{said} was on the hopeful side. Luck could explain that, but so could your method. "
            f"{brief.why_too_hopeful}"
        )
    return f"{said} held up: the gap is within the luck of these rows."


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
            "that, expect less of them here: a winner is partly the one that suited those rows."
        )
    return said


def audit(refused: Array) -> str:
    """Who pays for the false alarms among the final rows of the loans."""
    rows = answers(LOANS).assign(refused=refused, age=pd.read_csv(LOANS.file("new"))["age"])
    repaying = rows.query("part == 'final' and answer == 0")
    young, older = (repaying.query(ages)["refused"] for ages in ("age <= 25", "age > 25"))
    return (
        f"Of those who would have repaid, you refused {young.mean():.0%} of the {len(young)} aged "
        f"25 or under, and {older.mean():.0%} of the {len(older)} who are older. Did your audit "
        "foresee that?"
    )
