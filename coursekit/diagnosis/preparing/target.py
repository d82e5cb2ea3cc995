"""What there is to predict: an amount, or one of some classes."""

from dataclasses import replace

import numpy as np

from coursekit.diagnosis.preparing.examples import SKEWED, Goal
from coursekit.errors import CourseError
from coursekit.models.types import Array
from coursekit.tables.columns import Column, Kind
from coursekit.tables.table import Account, folded, quoted, tidy
from coursekit.words import counted, listed

FEWEST_OF_A_CLASS = 10
MOST_CLASSES = 50


def usable_target(column: Column) -> Column:
    name, distinct = quoted(column.name), column.distinct()
    if column.fault:
        raise CourseError(f"The target {name} cannot be used because {column.fault}.")
    if column.kind is Kind.DATE:
        raise CourseError(f"The target {name} holds dates; predict a number of days instead.")
    if len(distinct) == 0:
        raise CourseError(f"The target {name} is empty in every row.")
    if len(distinct) == 1:
        fault = f"The target {name} is constant ({quoted(column.spell(distinct[0]))})"
        if np.isnan(column.values).any():
            raise CourseError(f"{fault} or blank: if a blank is the other class, give it a name.")
        raise CourseError(f"{fault}, so there is nothing to predict.")
    return column


def task_and_classes(
    target: Column, rows: Array, task: str | None, aside: str, account: Account
) -> tuple[Goal, Column]:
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
        return Goal.REGRESSION, target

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
    return Goal.BINARY if len(values) == 2 else Goal.MULTICLASS, classes


def _first_is_positive(labels: list[str], counts: Array) -> bool:
    """The positive class is the rarer one, unless neither is rare and the other says yes."""
    says_yes = folded(labels[1]) in ("1", "yes", "y", "true", "t", "positive")
    return counts[0] < (SKEWED if says_yes else 0.5) * counts.sum()
