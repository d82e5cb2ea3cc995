"""From a table to examples: which rows and columns take part."""

import re
from collections.abc import Container
from copy import deepcopy
from dataclasses import replace

import numpy as np

from coursekit.diagnosis.options import Options
from coursekit.diagnosis.preparing import duplicates, names
from coursekit.diagnosis.preparing.examples import Examples, Goal
from coursekit.diagnosis.preparing.target import FEWEST_OF_A_CLASS, task_and_classes, usable_target
from coursekit.diagnosis.splitting.plan import By
from coursekit.diagnosis.splitting.planning import Planner
from coursekit.diagnosis.training.encode import MOST_CATEGORIES
from coursekit.errors import CourseError
from coursekit.models.types import Array
from coursekit.tables.columns import Column, Kind, read_columns
from coursekit.tables.table import Account, Table, quoted
from coursekit.words import listed

FEWEST_ROWS = 30
MOST_ROWS = 100_000
MOST_CELLS_USED = 10_000_000


def examples_from(
    table: Table, target: str, options: Options, account: Account
) -> tuple[Examples, Examples | None]:
    """The examples, and unless they are split at random, the same rows split that way."""
    ignored, keep, categories, time = (
        dict.fromkeys(map(table.find, [given] if isinstance(given, str | int) else given))
        for given in (options.ignore, options.keep, options.categories, options.time)
    )
    group = None if options.group is None else table.find(options.group)
    if target in ignored:
        raise CourseError(f"The target, {quoted(target)}, cannot be ignored.")
    if len(table.columns) == 1:
        raise CourseError(
            f"{table.title} has only one column, {quoted(target)}: "
            "separate the target and the features by commas, semicolons or tabs."
        )
    for name in ignored:
        account.drop_column(name, "you asked to ignore it")
    _require_rows(len(table.rows), "")
    used = [name for name in table.columns if name not in ignored]
    columns = read_columns(table, used, account, options.mark, options.order, categories, keep)
    answer = usable_target(columns.pop(used.index(target)))
    # An ignored column still tells rows apart, and says whose they are and when.
    unused = [_as_best_read(table, name, options, name in time) for name in ignored]
    unused += [_as_labels(table, column.name) for column in columns if column.fault]
    witnesses = [column for column in columns if not column.fault] + unused

    rows = np.flatnonzero(~np.isnan(answer.values))
    account.drop_rows(f"with no value for {quoted(target)}", np.delete(table.rows, rows).tolist())
    _require_rows(len(rows), f" with a value for {quoted(target)}")
    copied = duplicates.copies([column.take(rows) for column in (answer, *witnesses)])
    features = _informative(columns, rows[~copied], answer, keep | categories, account)
    account.drop_rows("as duplicates of earlier ones", table.rows[rows[copied]].tolist())
    rows = rows[~copied]
    _require_rows(len(rows), " besides duplicates")

    task, answer = task_and_classes(
        answer.take(rows), table.rows[rows], options.task, table.aside, account
    )
    strata = np.zeros(len(rows)) if task is Goal.REGRESSION else answer.values
    rng = np.random.default_rng(options.seed)
    sample = _sample(strata, min(MOST_ROWS, MOST_CELLS_USED // len(features)), rng, account)
    rows, answer, strata = rows[sample], answer.take(sample), strata[sample]
    features, witnesses = ([c.take(rows) for c in each] for each in (features, witnesses))
    prose = [column for column in witnesses if column.name not in ignored and _is_prose(column)]

    planner = Planner(witnesses, features, answer)
    if group or time:
        plan = planner.asked_for(group, list(time))
    elif options.split:
        plan = planner.at_random(", as you asked")
    else:
        plan = planner.suited(keep, categories)
    plain = plan if plan.by is By.RANDOM else planner.at_random()
    if not (split := plain.deal(answer.values, strata, len(features), deepcopy(rng))):
        raise CourseError(
            f"The target {quoted(target)} has the same value in nearly every row, "
            "so there is too little to learn from or to test on."
        )
    at_random = Examples(task, answer, features, prose, table.rows[rows], plain, split)
    if plan is plain:
        return at_random, None
    if not (split := plan.deal(answer.values, strata, len(features), rng)):
        raise CourseError(
            f"A split by {listed(map(quoted, plan.columns))} leaves one of the three parts "
            f"without two different values of {quoted(target)}. If the next rows will be a mix "
            'like these, give --split random or split="random".'
        )
    if plan.by is By.GROUP and plan.columns[0] not in account.dropped_columns:
        account.drop_column(plan.columns[0], "the rows are split by it, so its values will be new")
        features = [column for column in features if column.name != plan.columns[0]]
        _require_features(features, answer, account)
    return replace(at_random, features=features, plan=plan, split=split), at_random


def _as_labels(table: Table, name: str) -> Column:
    return read_columns(table, [name], Account(), categories=[name])[0]


def _as_best_read(table: Table, name: str, options: Options, is_needed: bool) -> Column:
    try:
        (column,) = read_columns(table, [name], Account(), options.mark, options.order)
    except CourseError:  # which may be why it is ignored
        if is_needed:
            raise
        return _as_labels(table, name)
    return _as_labels(table, name) if column.fault else column


def _is_prose(column: Column) -> bool:
    """Several words to a cell, and too many different cells to serve as categories."""
    labels = column.labels
    if len(labels) <= min(MOST_CATEGORIES, max(20, np.sum(~np.isnan(column.values)) / 2)):
        return False
    sample = labels[:: len(labels) // 50 + 1]
    # Chinese and Japanese put no spaces between their words.
    words = [len(re.findall(r"[\u3040-\u9fff]{1,2}|[^\W\d_]+", label[:200])) for label in sample]
    return bool(np.mean(words) >= 2.5)


def _require_rows(count: int, which: str) -> None:
    if count < FEWEST_ROWS:
        raise CourseError(
            f"The table has too few rows{which} to split three ways: "
            f"{count}, where at least {FEWEST_ROWS} are needed."
        )


def _informative(
    features: list[Column], rows: Array, target: Column, keep: Container[str], account: Account
) -> list[Column]:
    kept = []
    for column in features:
        if reason := column.fault or _objection(column.take(rows), column.name in keep):
            account.drop_column(column.name, reason)
        else:
            kept.append(column)
        _mention_gaps(column, not reason, account)
    _require_features(kept, target, account)
    return kept


def _require_features(features: list[Column], target: Column, account: Account) -> None:
    if not features:
        why = listed(f"{quoted(name)} ({why})" for name, why in account.dropped_columns.items())
        raise CourseError(
            f"No column is left to predict {quoted(target.name)} from"
            + (f", after dropping {why}." if why else ".")
        )


def _mention_gaps(column: Column, is_used: bool, account: Account) -> None:
    missing = np.isnan(column.values)
    heads_groups = not missing[0] and not column.fault
    if 0.5 < missing.mean() < 1 and (is_used or heads_groups):
        advice = ' If a blank there means "the same as above", fill it in.' if heads_groups else ""
        account.warn(
            f"The column {quoted(column.name)} is missing in {missing.sum():,} of "
            f"{len(missing):,} rows.{advice}"
        )


def _objection(column: Column, is_wanted: bool) -> str:
    """Why no model should be given this column, or nothing."""
    distinct, filled = column.distinct(), np.sum(~np.isnan(column.values))
    if filled == 0:
        return "it is empty"
    if len(distinct) == 1 and filled == len(column.values):
        return "it is constant"
    if is_wanted or len(distinct) <= 20:
        return ""
    whole = column.kind is Kind.NUMBER and np.all(distinct % 1 == 0)
    numbers_the_rows = len(distinct) == filled and np.ptp(distinct) < 1.2 * filled
    if column.kind is Kind.CATEGORY and len(distinct) > filled / 2:
        why = "most of its values differ, so it is an identifier or free text"
    elif whole and (
        names.names_an_identifier(column.name)
        or (len(distinct) == filled and names.may_name_an_identifier(column.name))
    ):
        why = "by its name it is an identifier"
    elif whole and numbers_the_rows and not names.may_name_a_time(column.name):
        why = "it numbers the rows, so it is an identifier"
    else:
        return ""
    return f"{why} (the option keep overrules this)"


def _sample(strata: Array, most: int, rng: np.random.Generator, account: Account) -> Array:
    """At most about this many rows, with every class in proportion and none made too small."""
    if len(strata) <= most:
        return np.arange(len(strata))
    keep = np.zeros(len(strata), bool)
    for stratum in np.unique(strata):
        rows = rng.permutation(np.flatnonzero(strata == stratum))
        keep[rows[: max(round(len(rows) * most / len(strata)), FEWEST_OF_A_CLASS)]] = True
    account.warn(f"Used a random sample of {keep.sum():,} of the {len(strata):,} rows, for speed.")
    return np.flatnonzero(keep)
