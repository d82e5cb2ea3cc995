"""What a diagnosis measured, as plain values."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from coursekit.diagnosis.exporting.trained_model import Rows, TrainedModel, plain
from coursekit.diagnosis.judging.figures import Figures
from coursekit.diagnosis.judging.scoring import Metric, best_threshold, losses
from coursekit.diagnosis.judging.verdict import Finding, Judge
from coursekit.diagnosis.preparing.examples import Examples, Goal
from coursekit.diagnosis.training.study import LearningCurve, Search
from coursekit.errors import unknown
from coursekit.models import metrics
from coursekit.models.types import Array
from coursekit.plots.parts import number
from coursekit.tables.table import Account

_WORST = 10
_COLUMNS_SHOWN = 4


@dataclass(frozen=True, repr=False)
class Outcome:
    """Everything that was measured, apart from how it is shown."""

    title: str
    columns: dict[str, str]
    account: Account
    judge: Judge
    finding: Finding
    search: Search
    curve: LearningCurve
    ours: Figures
    trees: Figures
    chosen: Figures
    """Of those two, the method that is handed over."""
    advice: list[str]
    useful: list[str]
    """The columns' names, in the order in which a forest ranks them on the training rows."""
    importance: dict[str, float]
    """The validation score that the chosen method loses when a column is shuffled."""
    model: TrainedModel
    pipeline_code: str
    """Python that builds the same model with scikit-learn, under the name `pipeline`."""
    random_split_score: float | None
    """The test score that a random split gives the course's model, if another was made."""

    @property
    def examples(self) -> Examples:
        return self.judge.examples

    @property
    def metric(self) -> Metric:
        return Metric.suited_to(self.examples)

    @property
    def task(self) -> str:
        return str(self.examples.task)

    @property
    def rows(self) -> int:
        return len(self.examples.rows)

    @property
    def verdict(self) -> str:
        """On the course's model, as `scores` is."""
        return self.finding.verdict

    @property
    def scores(self) -> dict[str, float]:
        return {"train": self.ours.train, "validation": self.ours.unseen, "test": self.ours.test}

    @property
    def baseline(self) -> float:
        return self.judge.level or self.trees.unseen

    @property
    def warnings(self) -> list[str]:
        return self.account.warnings

    @property
    def _parts(self) -> dict[str, Array]:
        split = self.examples.split
        return {"train": split.train, "validation": split.val, "test": split.test}

    @property
    def split(self) -> dict[str, list[Any]]:
        """Which rows went where: their numbers in the file, or their labels in the DataFrame."""
        return {name: self.examples.rows[rows].tolist() for name, rows in self._parts.items()}

    @property
    def split_by(self) -> str:
        return str(self.examples.plan.by)

    def data(self, part: str) -> tuple[pd.DataFrame, Array]:
        """X and y of "train", "validation" or "test", as `pipeline_code` takes them."""
        if part not in self._parts:
            raise unknown("part", part, self._parts)
        examples, rows = self.examples, self._parts[part]
        X = pd.DataFrame({c.name: plain(c.take(rows)) for c in examples.features})
        return X, examples.y[rows] == 1 if examples.is_skewed else plain(examples.target.take(rows))

    @property
    def evidence(self) -> list[str]:
        ours, trees = (number(figures.unseen, 3) for figures in (self.ours, self.trees))
        said = [f"On validation, boosted trees reach {trees} and the course's model {ours}."]
        if self.chosen is self.trees:
            said.append("The trees' lead is more than luck would explain, so you get them.")
        elif self.judge.trees_lead(self.ours):
            said.append("The trees lead, but this version of scikit-learn hides them from saving.")
        elif self.trees.unseen > self.ours.unseen:
            said.append("So small a lead may be luck, so you get the simpler model.")
        whose = "the level that you gave" if self.judge.level else "the trees' score"
        return [*said, f"The baseline is {whose}, {number(self.baseline, 3)}."]

    def predict(self, rows: Rows, **options: Any) -> Array:
        """The model's amount or class for each row of a file, a DataFrame, a dict or a list."""
        return self.model.predict(rows, **options)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the model to one file, for `coursekit.load_model` or `coursekit predict`."""
        return self.model.save(path)

    def worst_errors(self) -> list[dict[str, Any]]:
        """The validation rows with the highest cost, of those that the model gets wrong."""
        examples, h = self.examples, self.chosen.h
        y, predicted = examples.y[examples.held], self.chosen.predictions
        order = np.argsort(-losses(examples.task, h, y), kind="stable")
        by_name = {column.name: column for column in examples.features}
        shown = [by_name[name] for name in self.useful[:_COLUMNS_SHOWN]]
        is_amount = examples.task is Goal.REGRESSION
        return [
            {
                "row": examples.rows[examples.held[i]].item(),
                "actual": float(y[i]) if is_amount else examples.target.spell(y[i]),
                "predicted": float(h[i]) if is_amount else examples.target.spell(predicted[i]),
                "values": {c.name: c.spell(c.values[examples.held[i]]) for c in shown},
            }
            for i in order[predicted[order] != y[order]][:_WORST]
        ]

    def classes(self) -> list[dict[str, Any]]:
        """Each class's precision and recall on the validation rows."""
        y, predicted, found = self.examples.y[self.examples.held], self.chosen.predictions, []
        for k, label in enumerate(self.examples.target.labels):
            P, R = map(float, metrics.precision_recall(predicted == k, y == k))
            found.append({"class": label, "rows": int(np.sum(y == k)), "precision": P, "recall": R})
        return found

    def best_threshold(self) -> dict[str, Any] | None:
        """For two classes, the threshold with the highest F₁ on the validation rows."""
        examples = self.examples
        if examples.task is not Goal.BINARY:
            return None
        h, y = self.chosen.h, examples.y[examples.held]
        threshold = best_threshold(h, y)
        P, R = map(float, metrics.precision_recall(h >= threshold, y))
        scores = {"precision": P, "recall": R, "f1": metrics.f1_score(P, R)}
        return {"positive": examples.target.labels[1], "threshold": threshold, **scores}

    def to_dict(self) -> dict[str, Any]:
        """What `coursekit diagnose --json` prints."""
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
            "test_uncertainty": self.ours.test_luck,
            "baseline": self.baseline,
            "naive": {n: {"validation": v, "test": t} for n, (v, t) in self.judge.naive.items()},
            "degree": self.search.degree,
            "lambda": self.search.lam,
            "evidence": self.evidence,
            "advice": self.advice,
            "importance": self.importance,
            "model": {
                "kind": "trees" if self.chosen is self.trees else "polynomial",
                "verdict": self.judge.finding(self.chosen).verdict,
                "test": self.chosen.test,
                "expected": self.chosen.expected,
                "rmse": None if self.examples.classes else self.chosen.rmse,
                "pipeline": self.pipeline_code,
            },
            "warnings": self.warnings,
            "classes": self.classes(),
            "best_threshold": self.best_threshold(),
            "worst_errors": self.worst_errors(),
            "dropped_columns": self.account.dropped_columns,
            "dropped_rows": self.account.dropped_rows,
        }
