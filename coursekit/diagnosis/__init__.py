"""Week 6's method, applied to any table."""

from collections.abc import Iterable
from numbers import Integral, Real

import numpy as np

from coursekit.diagnosis.cautions import caution, long_tailed
from coursekit.diagnosis.encode import encode_columns
from coursekit.diagnosis.prepare import Examples, Options, examples_from
from coursekit.diagnosis.report import Diagnosis
from coursekit.diagnosis.scoring import Metric, resampled
from coursekit.diagnosis.study import Experiments, Study
from coursekit.diagnosis.verdict import judge
from coursekit.errors import CourseError, unknown
from coursekit.live.waiting import stages
from coursekit.tables.columns import Kind
from coursekit.tables.read import Source, read_table
from coursekit.tables.table import Account

__all__ = ["Diagnosis", "diagnose"]

TASKS = ("regression", "classification")
DECIMAL_MARKS = {"point": ".", "comma": ","}
DATE_ORDERS = ("dmy", "mdy")


def diagnose(
    table_or_path: Source,
    target: str,
    *,
    baseline: float | None = None,
    ignore: str | Iterable[str] = (),
    keep: str | Iterable[str] = (),
    categories: str | Iterable[str] = (),
    task: str | None = None,
    seed: int = 0,
    decimal: str | None = None,
    dates: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Diagnosis:
    """Fit the course's models to a DataFrame, CSV or .xlsx file, and say what holds them back.

    baseline: a score that you know to be within reach, such as 0.9; otherwise boosted trees set it
    ignore:   columns to leave out, and keep: columns that only look like identifiers
    categories: columns whose numbers are only names, such as store numbers
    task:     "regression" or "classification", for a target with a few whole values
    seed:     which random split to make
    decimal:  "point" or "comma", and dates: "dmy" or "mdy", for a file that could mean either
    sheet:    the sheet of a workbook; otherwise the largest
    encoding: for text that is neither Unicode nor Western European, such as "cp1251"
    """
    _require_options(baseline, task, seed, decimal, dates)
    with stages() as progress:
        progress("Reading the table", 0)
        table = read_table(table_or_path, sheet, encoding)
        target, account = table.find(target), table.account.copy()
        progress("Reading the columns", 0.05)
        mark = DECIMAL_MARKS[decimal] if decimal else None
        options = Options(ignore, keep, categories, task, mark, dates, seed)
        examples = examples_from(table, target, options, account)
        encoded = encode_columns(examples.features, examples.train, account)
        caution(examples, account)
        X, y, metric = encoded.X, examples.y, Metric.suited_to(examples)
        train, val, test = examples.train, examples.val, examples.test
        study = Experiments(examples.task, metric, X[train], y[train], X[val], y[val]).run(progress)

    _mention_samples(study, examples, account)
    h = study.model.predict(study.terms.of(X[test], study.search.degree))
    predicted, truth = metric.decide(h, study.threshold), y[test]
    rescored = resampled(lambda rows: metric.score(predicted[rows], truth[rows]), len(test))
    useful = list(dict.fromkeys(examples.features[j].name for j in encoded.sources[study.ranked]))
    kinds = {column.name: column.kind for column in (*examples.features, examples.target)}
    kinds |= dict.fromkeys(account.dropped_columns, Kind.DROPPED)
    return Diagnosis(
        table.title,
        {name: str(kinds[name]) for name in table.columns},
        examples,
        encoded,
        metric,
        study,
        judge(
            study,
            metric,
            None if baseline is None else float(baseline),
            useful,
            long_tailed(examples, useful),
        ),
        useful,
        test=metric.score(predicted, truth),
        test_luck=float(np.std(rescored)),
        account=account,
    )


def _require_options(
    baseline: object, task: object, seed: object, decimal: object, dates: object
) -> None:
    if baseline is not None and not (isinstance(baseline, Real) and 0 < float(baseline) <= 1):
        raise CourseError(
            f"The baseline must be a score above 0 and at most 1, such as 0.9, not {baseline!r}."
        )
    if not (isinstance(seed, Integral) and int(seed) >= 0):
        raise CourseError(f"The seed must be a whole number, 0 or more, not {seed!r}.")
    for kind, given, known in (
        ("task", task, TASKS),
        ("decimal mark", decimal, tuple(DECIMAL_MARKS)),
        ("date order", dates, DATE_ORDERS),
    ):
        if given is not None and given not in known:
            raise unknown(kind, given, known)


def _mention_samples(study: Study, examples: Examples, account: Account) -> None:
    m = len(examples.train)
    if study.search.rows < m:
        account.warn(
            f"For speed, the degree and λ were chosen with a sample of {study.search.rows:,} "
            f"training rows. The chosen model was then trained on all {m:,}."
        )
    if study.rival_rows < m:
        account.warn(f"For speed, the boosted trees saw a sample of {study.rival_rows:,} rows.")
