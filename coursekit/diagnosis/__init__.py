"""Week 6's method, applied to any table."""

from dataclasses import replace
from functools import partial
from numbers import Real

from coursekit.diagnosis.exporting.final_model import final_model
from coursekit.diagnosis.exporting.trained_model import load_model
from coursekit.diagnosis.judging.advice import advise
from coursekit.diagnosis.judging.figures import Figures, importances, measure
from coursekit.diagnosis.judging.naive import naive_scores
from coursekit.diagnosis.judging.scoring import luck
from coursekit.diagnosis.judging.trials import Trials
from coursekit.diagnosis.judging.verdict import Judge
from coursekit.diagnosis.options import Names, Options
from coursekit.diagnosis.preparing.cautions import caution
from coursekit.diagnosis.preparing.examples import Examples
from coursekit.diagnosis.preparing.leaks import name_leaks
from coursekit.diagnosis.preparing.prepare import examples_from
from coursekit.diagnosis.reporting.report import Diagnosis
from coursekit.diagnosis.training import study
from coursekit.diagnosis.training.folds import Fold
from coursekit.diagnosis.training.trees import Boosted
from coursekit.errors import CourseError
from coursekit.live.waiting import stages
from coursekit.tables.columns import Kind
from coursekit.tables.read import Source, enough_memory, read_table, without_strays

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
    time = () if time is None else time
    options = Options(ignore, keep, categories, task, seed, group, time, split, decimal, dates)
    if baseline is not None and not (isinstance(baseline, Real) and 0 < float(baseline) <= 1):
        raise CourseError(f"The baseline must be a score up to 1, such as 0.9, not {baseline!r}.")
    with enough_memory(), stages() as progress:
        progress("Reading the table", 0)
        table = without_strays(read_table(table_or_path, sheet, encoding, header))
        progress("Reading the columns", 0.05)
        examples, at_random = examples_from(table, table.find(target), options, table.account)
        name_leaks(examples, table.account)
        caution(examples, table.account)
        folds, tests, search, ours = _course_model(examples, progress)
        examples = folds[0].examples
        progress("Training boosted trees as a rival", 0.5)
        trees = measure(Fold.boosted, folds, tests)
        ours, trees = (replace(f, signal=max(ours.signal, trees.signal)) for f in (ours, trees))
        lead_luck = luck(examples, examples.held, trees.predictions, ours.predictions)
        judge = Judge(examples, naive_scores(examples), baseline, trees.unseen, lead_luck)
        chosen, boosted = ours, trees.models[0]
        assert isinstance(boosted, Boosted)
        if judge.trees_lead(ours) and boosted.can_be_stored(folds[0].X_held[:500]):
            chosen = trees
        progress("Drawing the learning curve", 0.65)
        curve = study.learning_curve(folds, search, (ours.train, ours.unseen))
        progress("Trying out the advice", 0.75)
        useful = list(dict.fromkeys(name for name, _ in folds[-1].ranked))
        importance, finding = importances(folds, chosen, useful), judge.finding(ours)
        trials, trees_lead = Trials(folds, search), judge.trees_lead(ours)
        advice = advise(finding.verdict, examples, curve, trials, importance, trees_lead)
        progress("Training on all the rows", 0.85)
        model, code = final_model(table, folds[-1], search, chosen)
        progress("Comparing with a random split", 0.9)
        flattered = _course_model(at_random, lambda *_: None)[-1].test if at_random else None

    if min(search.rows, boosted.rows) < len(folds[0].seen):
        table.account.warn(
            f"For speed, the degree and λ were chosen with at most {search.rows:,} training rows, "
            f"and the boosted trees saw about {boosted.rows:,}."
        )
    kinds = {column.name: column.kind for column in (*examples.features, examples.target)}
    kinds |= dict.fromkeys(table.account.dropped_columns, Kind.DROPPED)
    return Diagnosis(
        title=table.origin,
        columns={name: str(kinds[name]) for name in table.columns},
        account=table.account,
        judge=judge,
        finding=finding,
        search=search,
        curve=curve,
        ours=ours,
        trees=trees,
        chosen=chosen,
        advice=advice,
        useful=useful,
        importance=importance,
        model=model,
        pipeline_code=code,
        random_split_score=flattered,
    )


def _course_model(
    examples: Examples, progress: study.Progress
) -> tuple[list[Fold], list[Fold], study.Search, Figures]:
    """The validation folds, the test folds, the settings that were tried, and the best's scores."""
    progress("Trying the features of the dates", 0.15)
    examples = study.with_winning_date_features(examples)
    folds = [Fold(examples, *rows) for rows in examples.split.folds]
    tests = [Fold(examples, *rows, like=folds[-1]) for rows in examples.split.test_folds]
    search = study.search_settings(folds, progress)
    progress("Training the chosen model", 0.45)
    method = partial(Fold.polynomial, degree=search.degree, lam=search.lam)
    return folds, tests, search, measure(method, folds, tests)
