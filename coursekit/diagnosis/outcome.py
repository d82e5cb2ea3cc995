"""What a diagnosis measured, as plain values."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from coursekit.diagnosis.encode import Encoded
from coursekit.diagnosis.examples import Examples, Task
from coursekit.diagnosis.handover import Handover
from coursekit.diagnosis.model import Rows, TrainedModel
from coursekit.diagnosis.scoring import Metric, best_threshold, losses
from coursekit.diagnosis.study import LearningCurve, Study
from coursekit.diagnosis.verdict import Finding
from coursekit.models import metrics
from coursekit.models.types import Array
from coursekit.tables.table import Account

_WORST = 10
_COLUMNS_SHOWN = 4


@dataclass(frozen=True, repr=False)
class Outcome:
    """Everything that was measured, apart from how it is shown."""

    title: str
    columns: dict[str, str]
    examples: Examples
    encoded: Encoded
    metric: Metric
    study: Study
    curve: LearningCurve
    finding: Finding
    useful: list[str]
    """The columns' names, in the order in which a forest ranks them on the training rows."""
    importance: dict[str, float]
    """The validation score that the handed-over model loses when a column is shuffled."""
    handover: Handover
    test: float
    test_luck: float
    random_split_score: float | None
    """The test score that a random split gives, if another was made."""
    account: Account

    @property
    def task(self) -> str:
        return str(self.examples.task)

    @property
    def rows(self) -> int:
        return len(self.examples.rows)

    @property
    def verdict(self) -> str:
        return self.finding.verdict

    @property
    def scores(self) -> dict[str, float]:
        return {"train": self.study.train, "validation": self.study.val, "test": self.test}

    @property
    def warnings(self) -> list[str]:
        return self.account.warnings

    @property
    def split(self) -> dict[str, list[Any]]:
        """Which rows went where: their numbers in the file, or their labels in the DataFrame."""
        examples = self.examples
        parts = {"train": examples.train, "validation": examples.val, "test": examples.test}
        return {name: examples.rows[rows].tolist() for name, rows in parts.items()}

    @property
    def split_by(self) -> str:
        return str(self.examples.plan.by)

    @property
    def model(self) -> TrainedModel:
        """The better of the course's model and the boosted trees."""
        return self.handover.model

    @property
    def pipeline_code(self) -> str:
        """Python that builds the same model with scikit-learn, under the name `pipeline`."""
        return self.handover.code

    def predict(self, rows: Rows, **options: Any) -> Array:
        """The model's amount or class for each row of a file, a DataFrame, a dict or a list."""
        return self.model.predict(rows, **options)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the model to one file, for `coursekit.load_model` or `coursekit predict`."""
        return self.model.save(path)

    def worst_errors(self) -> list[dict[str, Any]]:
        """The validation rows with the highest cost, of those that the model gets wrong."""
        examples, h = self.examples, self.study.h_val
        y, predicted = examples.y[examples.val], self.metric.decide(h, self.study.threshold)
        order = np.argsort(-losses(examples.task, h, y), kind="stable")
        by_name = {column.name: column for column in examples.features}
        shown = [by_name[name] for name in self.useful[:_COLUMNS_SHOWN]]
        is_amount = examples.task is Task.REGRESSION
        return [
            {
                "row": examples.rows[examples.val[i]].item(),
                "actual": float(y[i]) if is_amount else examples.target.spell(y[i]),
                "predicted": float(h[i]) if is_amount else examples.target.spell(predicted[i]),
                "values": {c.name: c.spell(c.values[examples.val[i]]) for c in shown},
            }
            for i in order[predicted[order] != y[order]][:_WORST]
        ]

    def classes(self) -> list[dict[str, Any]]:
        """Each class's precision and recall on the validation rows."""
        examples = self.examples
        y = examples.y[examples.val]
        predicted = self.metric.decide(self.study.h_val, self.study.threshold)
        found = []
        for k, label in enumerate(examples.target.labels):
            P, R = map(float, metrics.precision_recall(predicted == k, y == k))
            found.append({"class": label, "rows": int(np.sum(y == k)), "precision": P, "recall": R})
        return found

    def best_threshold(self) -> dict[str, Any] | None:
        """For two classes, the threshold with the highest F₁ on the validation rows."""
        examples = self.examples
        if examples.task is not Task.BINARY:
            return None
        h, y = self.study.h_val, examples.y[examples.val]
        threshold = best_threshold(h, y)
        P, R = map(float, metrics.precision_recall(h >= threshold, y))
        scores = {"precision": P, "recall": R, "f1": metrics.f1_score(P, R)}
        return {"positive": examples.target.labels[1], "threshold": threshold, **scores}

    def to_dict(self) -> dict[str, Any]:
        """What `coursekit diagnose --json` prints."""
        study = self.study
        return {
            "target": self.examples.target.name,
            "task": self.task,
            "rows": self.rows,
            "columns": self.columns,
            "verdict": self.verdict,
            "borderline": self.finding.runner_up,
            "split_by": self.split_by,
            "split_columns": list(self.examples.plan.columns),
            "split_reason": self.examples.plan.reason,
            "random_split_score": self.random_split_score,
            "metric": str(self.metric),
            "scores": self.scores,
            "test_uncertainty": self.test_luck,
            "baseline": self.finding.baseline,
            "degree": study.search.degree,
            "lambda": study.search.lam,
            "evidence": self.finding.evidence,
            "advice": self.finding.advice,
            "importance": self.importance,
            "model": {
                "kind": "trees" if self.handover.is_trees else "polynomial",
                "test": self.model.contents.test_score,
                "pipeline": self.pipeline_code,
            },
            "warnings": self.warnings,
            "classes": self.classes(),
            "best_threshold": self.best_threshold(),
            "worst_errors": self.worst_errors(),
            "dropped_columns": self.account.dropped_columns,
            "dropped_rows": self.account.dropped_rows,
        }
