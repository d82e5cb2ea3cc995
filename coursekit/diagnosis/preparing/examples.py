"""The rows that take part in a diagnosis, and the part that each plays."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from coursekit.diagnosis.splitting.plan import By, Plan, Split, held_out
from coursekit.models.types import Array
from coursekit.tables.columns import Column, Kind

SKEWED = 0.15
"""A class is rare if it has less than this share of the rows when there are two classes."""


class Goal(StrEnum):
    REGRESSION = "regression"
    BINARY = "binary"
    MULTICLASS = "multiclass"


@dataclass(frozen=True)
class Examples:
    """A class in y is a position in `target.labels`."""

    task: Goal
    target: Column
    features: list[Column]
    prose: list[Column]
    """Columns of free text, whose words no model is given."""
    rows: Array
    plan: Plan
    split: Split
    unused: frozenset[tuple[str, str]] = frozenset()
    """The date features that are left out, each as its column's name and a key of CALENDAR."""

    @cached_property
    def y(self) -> Array:
        return self.target.values.astype(float if self.task is Goal.REGRESSION else int)

    @property
    def classes(self) -> int:
        return len(self.target.labels)

    @property
    def is_skewed(self) -> bool:
        return self.task is Goal.BINARY and self.y.mean() < SKEWED

    @cached_property
    def held(self) -> Array:
        """The validation rows of all the folds."""
        return held_out(self.split.folds)

    @property
    def clocks(self) -> list[str]:
        """Under a time split, the columns that the next rows will always lie beyond."""
        if self.plan.by is not By.TIME:
            return []
        kinds = {column.name: column.kind for column in self.features}
        first = [name for name in self.plan.columns if kinds.get(name) is Kind.NUMBER][:1]
        return first + [name for name, kind in kinds.items() if kind is Kind.DATE]

    @cached_property
    def variance(self) -> float:
        """Under a time split, the variance of y inside a fold. Every R² is measured against it."""
        inside = [self.y[held].var(ddof=1) for _, held in self.split.folds if len(held) > 1]
        return float(np.mean(inside or 0) or self.y[self.held].var())
