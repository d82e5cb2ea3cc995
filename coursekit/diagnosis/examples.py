"""The rows that take part in a diagnosis, and the part that each plays."""

from dataclasses import dataclass
from enum import StrEnum

from coursekit.diagnosis.splitting import Plan
from coursekit.models.types import Array
from coursekit.tables.columns import Column

SKEWED = 0.15
"""A class is rare if it has less than this share of the rows when there are two classes."""


class Task(StrEnum):
    REGRESSION = "regression"
    BINARY = "binary"
    MULTICLASS = "multiclass"


@dataclass(frozen=True)
class Examples:
    """A class in y is a position in `target.labels`."""

    task: Task
    target: Column
    features: list[Column]
    prose: list[Column]
    """Columns of free text, whose words no model is given."""
    rows: Array
    plan: Plan
    train: Array
    val: Array
    test: Array

    @property
    def y(self) -> Array:
        return (
            self.target.values if self.task is Task.REGRESSION else self.target.values.astype(int)
        )

    @property
    def classes(self) -> int:
        return len(self.target.labels)

    @property
    def is_skewed(self) -> bool:
        return self.task is Task.BINARY and self.y.mean() < SKEWED
