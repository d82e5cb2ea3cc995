"""From a table to examples: which rows and columns take part, and how the rows are split."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
import pandas as pd

from coursekit.diagnosis.duplicates import repeated, without_duplicates
from coursekit.errors import CourseError
from coursekit.models import selection
from coursekit.models.types import Array
from coursekit.tables.columns import Column, Kind, read_columns
from coursekit.tables.table import Account, Table, folded, quoted, tidy
from coursekit.words import counted, listed

FEWEST_ROWS = 30
FEWEST_OF_A_CLASS = 10
MOST_CLASSES = 50
MOST_ROWS = 100_000
MOST_CELLS_USED = 10_000_000
SKEWED = 0.15
"""A class is rare if it has less than this share of the rows when there are two classes."""

_NAMES_AN_IDENTIFIER = re.compile(
    r"(?i:(^|[\W_])(id|uuid|guid)($|[\W_])|^(index|idx|key|row|no\.?|nr\.?|#|unnamed: 0)$)"
    r"|[a-z](Id|ID)$|(?i:^(tele)?phone([\W_]?n\w+)?$|"
    r"(order|invoice|account|serial|customer|ticket)[\W_]?(no|nr|num(ber)?|#)\W?$)"
)
_MAY_NAME_AN_IDENTIFIER = re.compile(r"(?i)[\W_](no|nr|num|number|#)\.?$")  # or a count
_NAMES_A_TIME = re.compile(r"(?i)year|month|week|day|hour|minute|second|time|age|^[tx]$")


class Task(StrEnum):
    REGRESSION = "regression"
    BINARY = "binary"
    MULTICLASS = "multiclass"


@dataclass(frozen=True)
class Examples:
    """The rows that take part. A class in y is a position in `target.labels`."""

    task: Task
    target: Column
    features: list[Column]
    rows: Array
    train: Array
    val: Array
    test: Array

    @property
    def y(self) -> Array:
        return (
            self.target.values if self.task is Task.REGRESSION else self.target.values.astype(int)
        )

    @property
    def is_skewed(self) -> bool:
        return self.task is Task.BINARY and self.y.mean() < SKEWED


@dataclass(frozen=True)
class Options:
    """What the learner knows and the table cannot say. `diagnose` describes each."""

    ignore: Iterable[str]
    keep: Iterable[str]
    categories: Iterable[str]
    task: str | None
    decimal: str | None
    order: str | None
    seed: int


def examples_from(table: Table, target: str, options: Options, account: Account) -> Examples:
    ignored, keep, categories = (
        dict.fromkeys(map(table.find, [names] if isinstance(names, str) else names))
        for names in (options.ignore, options.keep, options.categories)
    )
    if target in ignored:
        raise CourseError(f"The target, {quoted(target)}, cannot be ignored.")
    for name in ignored:
        account.drop_column(name, "you asked to ignore it")
    _require_rows(len(table.rows), "")
    names = [name for name in table.columns if name not in ignored]
    columns = read_columns(table, names, account, options.decimal, options.order, categories)
    answer = _usable_target(columns.pop(names.index(target)))

    kept = ~np.isnan(answer.values)
    account.drop_rows(f"with no value for {quoted(target)}", table.rows[~kept].tolist())
    _require_rows(kept.sum(), f" with a value for {quoted(target)}")
    features = _informative(columns, np.flatnonzero(kept), answer, keep | categories, account)

    def unused() -> list[Column]:
        dropped = [column for column in columns if column.name in account.dropped_columns]
        return dropped + read_columns(table, ignored, Account(), categories=ignored)

    rng = np.random.default_rng(options.seed)
    chosen = without_duplicates(
        [answer, *features], unused, np.flatnonzero(kept), table.rows, account
    )
    _require_rows(len(chosen), " besides duplicates")

    kind, answer = _task_and_classes(
        answer.take(chosen), table.rows[chosen], options.task, table.aside, account
    )
    strata = np.zeros(len(chosen)) if kind is Task.REGRESSION else answer.values
    sample = _sample(strata, min(MOST_ROWS, MOST_CELLS_USED // len(features)), rng, account)
    chosen, answer = chosen[sample], answer.take(sample)
    parts = _split(strata[sample], rng)
    if any(np.ptp(answer.values[part]) == 0 for part in parts):
        raise CourseError(
            f"The target {quoted(target)} has the same value in nearly every row, "
            "so there is too little to learn from or to test on."
        )
    return Examples(kind, answer, [c.take(chosen) for c in features], table.rows[chosen], *parts)


def _require_rows(count: int, which: str) -> None:
    if count < FEWEST_ROWS:
        raise CourseError(
            f"The table has too few rows{which} to split three ways: "
            f"{count}, where at least {FEWEST_ROWS} are needed."
        )


def _usable_target(column: Column) -> Column:
    name, distinct = quoted(column.name), column.distinct()
    if column.fault:
        raise CourseError(f"The target {name} cannot be used because {column.fault}.")
    if column.kind is Kind.DATE:
        raise CourseError(f"The target {name} holds dates; predict a number of days instead.")
    if len(distinct) == 0:
        raise CourseError(f"The target {name} is empty in every row.")
    if len(distinct) == 1:
        value = quoted(column.spell(distinct[0]))
        if np.isnan(column.values).any():
            raise CourseError(
                f"The target {name} is constant ({value}) wherever it is filled in: "
                "if a blank is the other class, give that class a name."
            )
        raise CourseError(
            f"The target {name} is constant ({value}), so there is nothing to predict."
        )
    return column


def _informative(
    features: list[Column], rows: Array, target: Column, keep: Container[str], account: Account
) -> list[Column]:
    # A row that was pasted twice repeats its identifier, which would then not look like one.
    rows = rows[~repeated(column.values[rows] for column in [target, *features])]
    kept = []
    for column in features:
        if reason := column.fault or _objection(column.take(rows), column.name in keep):
            account.drop_column(column.name, reason)
        else:
            kept.append(column)
        _mention_gaps(column, not reason, account)
    if not kept:
        why = listed(f"{quoted(name)} ({why})" for name, why in account.dropped_columns.items())
        raise CourseError(
            f"No column is left to predict {quoted(target.name)} from"
            + (f", after dropping {why}." if why else ".")
        )
    return kept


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
        _NAMES_AN_IDENTIFIER.search(column.name)
        or (len(distinct) == filled and _MAY_NAME_AN_IDENTIFIER.search(column.name))
    ):
        why = "by its name it is an identifier"
    elif whole and numbers_the_rows and not _NAMES_A_TIME.search(column.name):
        why = "it numbers the rows, so it is an identifier"
    else:
        return ""
    return f"{why} (the option keep overrules this)"


def _task_and_classes(
    target: Column, rows: Array, task: str | None, aside: str, account: Account
) -> tuple[Task, Column]:
    """The task, and the target with its classes numbered from 0. Of two, the positive one is 1."""
    name = quoted(target.name)
    values, y, counts = np.unique(target.values, return_inverse=True, return_counts=True)
    if target.kind is Kind.CATEGORY and task == "regression":
        example = quoted(target.spell(values[-1]))
        raise CourseError(f"Regression needs numbers, but the target {name} has {example}{aside}.")
    if target.kind is Kind.NUMBER and task is None and len(values) > 2:
        could_be_classes = len(values) <= 10 and np.all(values % 1 == 0)
        as_classes = could_be_classes and (len(values) <= 4 or counts.min() >= FEWEST_OF_A_CLASS)
        task, other = ("classification", "regression")[:: 1 if as_classes else -1]
        if could_be_classes:
            account.warn(
                f"The target {name} takes only {len(values)} whole values, and the task was "
                f'taken to be {task}. For {other}, give --task {other} or task="{other}".'
            )
    if task == "regression":
        return Task.REGRESSION, target

    labels = [target.spell(value) for value in values]
    if len(values) > MOST_CLASSES:
        raise CourseError(
            f"The target {name} has {len(values):,} different values, such as {quoted(labels[0])}, "
            f"and the limit is {MOST_CLASSES} classes{aside}."
        )
    if small := [k for k in np.argsort(counts) if counts[k] < FEWEST_OF_A_CLASS]:
        which = listed(
            f"{quoted(labels[k])} ({counted(counts[k], 'row')}; see row {tidy(rows[y == k][0])})"
            for k in small
        )
        instead = ", or give the task as regression" if target.kind is Kind.NUMBER else ""
        raise CourseError(
            f"The target {name} has too few rows of the class {which}: each class needs "
            f"{FEWEST_OF_A_CLASS}, so correct, merge or remove those rows{instead}."
        )
    if len(values) == 2 and _first_is_positive(labels, counts):
        y, labels = 1 - y, labels[::-1]
    classes = replace(target, kind=Kind.CATEGORY, values=y.astype(float), labels=tuple(labels))
    return Task.BINARY if len(values) == 2 else Task.MULTICLASS, classes


def _first_is_positive(labels: list[str], counts: Array) -> bool:
    """The positive class is the rarer one, unless neither is rare and the other says yes."""
    says_yes = folded(labels[1]) in ("1", "yes", "y", "true", "t", "positive")
    return counts[0] < (SKEWED if says_yes else 0.5) * counts.sum()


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


def _split(strata: Array, rng: np.random.Generator) -> list[Array]:
    """60/20/20 within each class, so that every part has some of each. Each part is shuffled."""
    parts: list[list[int]] = [[], [], []]
    for stratum in pd.unique(strata):  # in order of appearance, which no respelling changes
        rows = np.flatnonzero(strata == stratum)
        for part, dealt in zip(parts, selection.split(len(rows), rng), strict=True):
            part.extend(rows[dealt])
    return [rng.permutation(part) for part in parts]
