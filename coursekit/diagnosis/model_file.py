"""The saved model: JSON, laid out as docs/your-own-data.md describes.

Every version that has been written must stay readable, with the same predictions.
"""

import hashlib
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from coursekit.diagnosis.encode import Encoder, Terms
from coursekit.diagnosis.examples import Task
from coursekit.diagnosis.outputs import MODEL
from coursekit.diagnosis.predictors import Ensemble, Polynomial, Tree
from coursekit.diagnosis.scoring import Metric
from coursekit.errors import CourseError
from coursekit.models.types import Array
from coursekit.tables.columns import Column, Habits, Kind
from coursekit.tables.read import file_content

FORMAT, VERSION = "coursekit model", 1


@dataclass(frozen=True)
class Contents:
    target: str
    task: Task
    classes: list[str]
    threshold: float
    metric: Metric
    test_score: float
    description: str
    encoding: str
    """The training file's, unless that was Unicode."""
    places: list[str] | None
    """Every column's name in order, if the training file had no header."""
    columns: list[Column]
    """Without their values."""
    encoder: Encoder
    predictor: Polynomial | Ensemble


def write(contents: Contents, path: str | os.PathLike[str]) -> Path:
    model = _to_json(contents)
    stored = {"format": FORMAT, "version": VERSION, "sha256": _checksum(model), "model": model}
    return MODEL.write(path, json.dumps(stored, allow_nan=False).encode() + b"\n")


def read(path: str | os.PathLike[str]) -> Contents:
    content, name = file_content(path), Path(path).name
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError):
        stored = None
    match stored:
        case {"format": "coursekit model", "version": int(version)} if version > VERSION:
            raise CourseError(f"{name} was saved by a newer coursekit; update to use it.")
        case {"format": "coursekit model", "version": 1, "sha256": checksum, "model": model}:
            try:
                if checksum == _checksum(model):
                    return _proven(_from_json(model))
            except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
                pass
        case {"format": "coursekit model"}:
            pass
        case _ if not re.match(MODEL.mark, content):
            raise CourseError(f"{name} is not a model that coursekit saved.")
    raise CourseError(
        f"{name} is damaged: copy it afresh, or diagnose the table and save it again."
    )


def _checksum(model: object) -> str:
    text = json.dumps(model, sort_keys=True, separators=(",", ":"), allow_nan=False)
    return hashlib.sha256(text.encode()).hexdigest()


def _to_json(contents: Contents) -> dict[str, Any]:
    encoder, predictor = contents.encoder, contents.predictor
    scaled = zip(encoder.features, encoder.mu.tolist(), encoder.sigma.tolist(), strict=True)
    model = {
        "target": contents.target,
        "task": contents.task,
        "classes": contents.classes,
        "threshold": contents.threshold,
        "metric": contents.metric,
        "test_score": contents.test_score,
        "description": contents.description,
        "encoding": contents.encoding,
        "places": contents.places,
        "columns": [
            {
                "name": column.name,
                "kind": column.kind,
                "labels": column.labels,
                "median": encoder.medians.get(column.name),
                "decimal": column.habits.decimal,
                "order": column.habits.order,
                "unit": column.habits.unit,
                "clock": column.habits.clock,
                "placeholders": column.habits.placeholders,
            }
            for column in contents.columns
        ],
        "features": [
            {"column": name, "part": part, "mean": mean, "scale": scale}
            for (name, part), mean, scale in scaled
        ],
    }
    if isinstance(predictor, Polynomial):
        terms = predictor.terms
        polynomial = {
            "low": terms.low.tolist(),
            "high": terms.high.tolist(),
            "products": [factors for factors in terms.products if len(factors) <= predictor.degree],
            "theta": predictor.theta.tolist(),
        }
        return model | {"polynomial": polynomial}
    trees = [
        {
            "output": tree.output,
            "feature": tree.feature.tolist(),
            "value": tree.value.tolist(),
            "left": tree.left.tolist(),
            "right": tree.right.tolist(),
        }
        for tree in predictor.trees
    ]
    return model | {"ensemble": {"bias": predictor.bias.tolist(), "trees": trees}}


def _from_json(model: dict[str, Any]) -> Contents:
    task, features, columns = Task(model["task"]), model["features"], model["columns"]
    predictor: Polynomial | Ensemble
    if stored := model.get("polynomial"):
        terms = Terms(_floats(stored["low"]), _floats(stored["high"]), stored["products"])
        predictor = Polynomial(task, terms, terms.degrees[-1], _floats(stored["theta"]))
    else:
        stored = model["ensemble"]
        predictor = Ensemble(task, _floats(stored["bias"]), list(map(_tree, stored["trees"])))
    encoder = Encoder(
        [(feature["column"], feature["part"]) for feature in features],
        {c["name"]: float(c["median"]) for c in columns if c["median"] is not None},
        _floats([feature["mean"] for feature in features]),
        _floats([feature["scale"] for feature in features]),
    )
    return Contents(
        str(model["target"]),
        task,
        list(map(str, model["classes"])),
        float(model["threshold"]),
        Metric(model["metric"]),
        float(model["test_score"]),
        str(model["description"]),
        str(model["encoding"]),
        model["places"] and list(map(str, model["places"])),
        list(map(_column, columns)),
        encoder,
        predictor,
    )


def _floats(values: object) -> Array:
    return np.array(values, dtype=float)


def _column(stored: dict[str, Any]) -> Column:
    spelling = [str(stored[key]) for key in ("decimal", "order", "unit", "clock")]
    decimal, order, unit, clock = spelling
    habits = Habits(decimal, order, unit, clock, tuple(map(float, stored["placeholders"])))
    labels = tuple(map(str, stored["labels"]))
    return Column(str(stored["name"]), Kind(stored["kind"]), np.empty(0), labels, habits=habits)


def _tree(stored: dict[str, Any]) -> Tree:
    feature, left, right = np.array([stored[key] for key in ("feature", "left", "right")], int)
    value, nodes = _floats(stored["value"]), np.arange(len(feature))
    leads_down = (np.minimum(left, right) > nodes) & (np.maximum(left, right) < len(nodes))
    if value.shape != nodes.shape or not np.all(leads_down | (feature < 0)):
        raise ValueError("a branch that leads to no leaf")
    return Tree(int(stored["output"]), feature, value, left, right)


def _proven(contents: Contents) -> Contents:
    """The parts must fit together, which a prediction for one blank row shows."""
    blank = [Column(column.name, column.kind, np.full(1, np.nan)) for column in contents.columns]
    with np.errstate(divide="raise", invalid="raise"):
        X = contents.encoder(blank)
        h = contents.predictor.predict(X)
    trees = contents.predictor.trees if isinstance(contents.predictor, Ensemble) else []
    classes = {Task.REGRESSION: 0, Task.BINARY: 2}.get(contents.task) or h.size * (h.ndim - 1)
    is_amount = contents.metric is Metric.R_SQUARED
    if (
        len(contents.classes) != classes
        or is_amount != (classes == 0)
        or any(tree.feature.max() >= X.shape[1] for tree in trees)
    ):
        raise ValueError("parts that do not fit together")
    return contents
