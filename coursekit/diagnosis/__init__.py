"""Week 6's method, applied to any table."""

from dataclasses import replace
from numbers import Integral, Real

import numpy as np

from coursekit.diagnosis import trees
from coursekit.diagnosis.advice import advise
from coursekit.diagnosis.cautions import caution
from coursekit.diagnosis.encode import encode_columns
from coursekit.diagnosis.examples import Examples, Task
from coursekit.diagnosis.handover import hand_over
from coursekit.diagnosis.importance import importances
from coursekit.diagnosis.leaks import name_leaks
from coursekit.diagnosis.model import load_model
from coursekit.diagnosis.options import decimal_mark, require_choice
from coursekit.diagnosis.prepare import Names, Options, examples_from
from coursekit.diagnosis.repeats import Repeats
from coursekit.diagnosis.report import Diagnosis
from coursekit.diagnosis.scoring import Metric, score_luck
from coursekit.diagnosis.study import Experiments, Study
from coursekit.diagnosis.trials import Trials
from coursekit.diagnosis.verdict import Judge
from coursekit.errors import CourseError
from coursekit.live.waiting import stages
from coursekit.models.types import Array
from coursekit.tables.columns import Kind
from coursekit.tables.read import Source, read_table
from coursekit.tables.table import Account, quoted

__all__ = ["Diagnosis", "diagnose", "load_model"]


def diagnose(
    table_or_path: Source,
    target: str,
    *,
    baseline: float | None = None,
    ignore: Names = (),
    keep: Names = (),
    categories: Names = (),
    task: str | None = None,
    group: str | None = None,
    time: Names | None = None,
    split: str | None = None,
    seed: int = 0,
    decimal: str | None = None,
    dates: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Diagnosis:
    """Fit the course's models to a DataFrame, CSV file or workbook, and say what holds them back.

    baseline: a score that you know to be within reach, such as 0.9; otherwise boosted trees set it
    ignore:   columns to leave out, and keep: columns to take as they are written
    categories: columns whose numbers are only names, such as store numbers
    task:     "regression" or "classification", for a target with a few whole values
    group:    test on new values of this column; time: test on the latest rows by this column
    split:    "random", even where entities repeat or time matters
    seed:     which random split to make
    decimal:  "point" or "comma", and dates: "dmy" or "mdy", for a file that could mean either
    header:   whether a file's first row holds names; without them, columns are 1, 2, 3, …
    sheet:    the sheet of a workbook; otherwise the largest
    encoding: for text that is neither Unicode nor Western European, such as "cp1251"
    """
    time, mark = () if time is None else time, decimal_mark(decimal)
    options = Options(ignore, keep, categories, task, mark, dates, seed, group, time, split)
    _require_options(baseline, options)
    with stages() as progress:
        progress("Reading the table", 0)
        table = read_table(table_or_path, sheet, encoding, header)
        target, account = table.find(target), table.account.copy()
        progress("Reading the columns", 0.05)
        examples, at_random = examples_from(table, target, options, account)
        encoded = encode_columns(examples.features, examples.train, account)
        name_leaks(examples, account)
        caution(examples, account)
        X, y, train, test = encoded.X, examples.y, examples.train, examples.test
        experiments = Experiments(examples, X)
        study = experiments.run(progress)
        progress("Drawing the learning curve", 0.5)
        curve = experiments.learning_curve(study)
        progress("Training boosted trees as a rival", 0.6)
        rival = trees.boost(examples.task, X[train], y[train], examples.classes)
        progress("Repeating it on other splits", 0.7)
        repeats = Repeats(examples, X, study)
        figures = repeats.figures(rival, curve)

        metric, predicted = repeats.metric, _predicted(examples, study, X[test])
        level = None if baseline is None else float(baseline)
        finding = Judge(examples, level).finding(figures, _failure(examples, study, X))
        progress("Trying out the advice", 0.85)
        handover = hand_over(table, examples, encoded, study, rival, figures)
        useful = list(dict.fromkeys(encoded.sources[study.ranked]))
        importance = importances(handover.decide, examples, encoded, useful)
        trials = Trials(repeats, figures, encoded)
        advice = advise(finding.verdict, examples, figures, trials, importance)
        progress("Comparing with a random split", 0.9)
        flattered = _test_score(at_random) if at_random else None

    _mention_samples(study, rival.rows, len(train), account)
    kinds = {column.name: column.kind for column in (*examples.features, examples.target)}
    kinds |= dict.fromkeys(account.dropped_columns, Kind.DROPPED)
    return Diagnosis(
        table.origin,
        {name: str(kinds[name]) for name in table.columns},
        examples,
        encoded,
        metric,
        study,
        curve,
        replace(finding, advice=advice),
        useful,
        importance,
        handover,
        test=metric.score(predicted, y[test]),
        test_luck=score_luck(metric, predicted, y[test], examples.plan.families[test]),
        random_split_score=flattered,
        account=account,
    )


def _predicted(examples: Examples, study: Study, X: Array) -> Array:
    return Metric.suited_to(examples).decide(study.predict(X), study.threshold)


def _test_score(examples: Examples) -> float:
    X = encode_columns(examples.features, examples.train, Account()).X
    study = Experiments(examples, X).run(lambda *_: None)
    predicted = _predicted(examples, study, X[examples.test])
    return Metric.suited_to(examples).score(predicted, examples.y[examples.test])


def _failure(examples: Examples, study: Study, X: Array) -> str:
    """What rules out "good fit", whatever other splits say. It is all that test rows decide."""
    for part, rows in (("validation", examples.val), ("test", examples.test)):
        y, predicted = examples.y[rows], _predicted(examples, study, X[rows])
        if examples.task is Task.REGRESSION:
            if Metric.R_SQUARED.score(predicted, y) <= 0:
                return f"on the {part} rows it does no better than their mean"
        elif part == "validation" or examples.task is Task.BINARY:
            for k in np.setdiff1d(y, y[predicted == y]):
                return f"it finds none of the {part} rows of {quoted(examples.target.labels[k])}"
    return ""


def _require_options(baseline: object, options: Options) -> None:
    if baseline is not None and not (isinstance(baseline, Real) and 0 < float(baseline) <= 1):
        raise CourseError(
            f"The baseline must be a score above 0 and at most 1, such as 0.9, not {baseline!r}."
        )
    if not (isinstance(options.seed, Integral) and int(options.seed) >= 0):
        raise CourseError(f"The seed must be a whole number, 0 or more, not {options.seed!r}.")
    require_choice("task", options.task)
    require_choice("date order", options.order)
    require_choice("split", options.split)
    if (
        sum(given not in (None, (), []) for given in (options.group, options.time, options.split))
        > 1
    ):
        raise CourseError("The rows can be split in only one way: give group, time or split.")


def _mention_samples(study: Study, rival_rows: int, m: int, account: Account) -> None:
    if study.search.rows < m:
        account.warn(
            f"For speed, the degree and λ were chosen with a sample of {study.search.rows:,} "
            f"training rows. The chosen model was then trained on all {m:,}."
        )
    if rival_rows < m:
        account.warn(f"For speed, the boosted trees saw a sample of {rival_rows:,} rows.")
