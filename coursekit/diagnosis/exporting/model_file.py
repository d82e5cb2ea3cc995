"""The saved model, as docs/your-own-data.md describes it. Every version must stay readable."""

import hashlib
import json
import os
import re
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from coursekit.diagnosis.exporting.outputs import MODEL
from coursekit.diagnosis.judging.scoring import Metric
from coursekit.diagnosis.preparing.examples import Goal
from coursekit.diagnosis.training.encode import Encoder
from coursekit.diagnosis.training.fitting import Model
from coursekit.diagnosis.training.polynomial import Polynomial, Terms
from coursekit.diagnosis.training.trees import Ensemble, Tree
from coursekit.errors import CourseError
from coursekit.plots.parts import number
from coursekit.tables.columns import Column, Habits, Kind
from coursekit.tables.read import file_content
from coursekit.tables.table import quoted

FORMAT, VERSION = "coursekit model", 2
_floats = partial(np.array, dtype=float)


@dataclass(frozen=True)
class Contents:
    table: str
    """The name of the training table, if it is known."""
    target: str
    task: Goal
    classes: list[str]
    threshold: float
    metric: Metric
    test_score: float
    promise: str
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
    if (path := MODEL.path(path)).exists() and path.stat().st_size:
        old = read(path)
        shared = {c.name for c in old.columns} & {c.name for c in contents.columns}
        if old.target != contents.target or old.table not in ("", contents.table) or not shared:
            raise CourseError(
                f"{path} holds a model of {quoted(old.target)} from {old.table or 'another table'}"
                ": choose another name, or delete that file first."
            )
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
        case {"format": "coursekit model", "version": 1 | 2, "sha256": checksum, "model": model}:
            try:
                if checksum == _checksum(model):
                    model = _upgraded(model) if stored["version"] == 1 else model
                    return _proven(_from_json(model))
            except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
                pass
        case _ if not re.match(MODEL.mark, content):
            raise CourseError(f"{name} is not a model that coursekit saved.")
    raise CourseError(f"{name} is damaged: copy it afresh, or delete it and save the model again.")


def _checksum(model: object) -> str:
    text = json.dumps(model, sort_keys=True, separators=(",", ":"), allow_nan=False)
    return hashlib.sha256(text.encode()).hexdigest()


def _upgraded(model: dict[str, Any]) -> dict[str, Any]:
    """Version 1 held a polynomial's range as scaled features, and no range for trees."""
    features, spans = model["features"], {}
    bounds = model.get("polynomial") or {"low": [-10] * len(features), "high": [10] * len(features)}
    for feature, *ends in zip(features, bounds["low"], bounds["high"], strict=True):
        if feature["part"] == "value":
            spans[feature["column"]] = [feature["mean"] + end * feature["scale"] for end in ends]
    for column in model["columns"]:
        column["span"] = spans.get(column["name"])
    model.get("ensemble", {})["slopes"] = [0] * len(features)
    promise = f"Its test {Metric(model['metric']).spelled} was {number(model['test_score'], 3)}."
    return model | {"table": "", "promise": promise}


def _to_json(contents: Contents) -> dict[str, Any]:
    model = dict(vars(contents))
    encoder, predictor = model.pop("encoder"), model.pop("predictor")
    model["columns"] = [
        {"name": c.name, "kind": c.kind, "labels": c.labels, **vars(c.habits)}
        | {"median": encoder.medians.get(c.name), "span": c.span if c.span[0] > -np.inf else None}
        for c in contents.columns
    ]
    scaled = zip(encoder.features, encoder.mu, encoder.sigma, strict=True)
    model["features"] = [
        {"column": name, "part": part, "mean": mean, "scale": scale}
        for (name, part), mean, scale in scaled
    ]
    if isinstance(predictor, Polynomial):
        model["polynomial"] = vars(predictor.terms) | {"theta": predictor.model.theta}
    else:
        trees = list(map(vars, predictor.trees))
        model["ensemble"] = {"bias": predictor.bias, "slopes": predictor.slopes, "trees": trees}
    return json.loads(json.dumps(model, default=np.ndarray.tolist))


def _from_json(model: dict[str, Any]) -> Contents:
    task, features, columns = Goal(model["task"]), model["features"], model["columns"]
    predictor: Polynomial | Ensemble
    if stored := model.get("polynomial"):
        terms = Terms(_floats(stored["low"]), _floats(stored["high"]), stored["products"])
        predictor = Polynomial(terms, Model(task, _floats(stored["theta"])))
    else:
        stored = model["ensemble"]
        trees = list(map(_tree, stored["trees"]))
        predictor = Ensemble(task, _floats(stored["bias"]), trees, _floats(stored["slopes"]))
    encoder = Encoder(
        [(feature["column"], feature["part"]) for feature in features],
        {c["name"]: float(c["median"]) for c in columns if c["median"] is not None},
        _floats([feature["mean"] for feature in features]),
        _floats([feature["scale"] for feature in features]),
    )
    plain = {key: model[key] for key in Contents.__annotations__ if key in model}
    plain |= {"task": task, "metric": Metric(model["metric"]), "columns": [*map(_column, columns)]}
    return Contents(**plain, encoder=encoder, predictor=predictor)


def _column(stored: dict[str, Any]) -> Column:
    habits = Habits(**{key: stored[key] for key in Habits.__annotations__})
    (low, high), labels = stored["span"] or Column.span, tuple(stored["labels"])
    kind = Kind(stored["kind"])
    return Column(stored["name"], kind, np.empty(0), labels, habits=habits, span=(low, high))


def _tree(stored: dict[str, Any]) -> Tree:
    feature, left, right = np.array([stored[key] for key in ("feature", "left", "right")], int)
    value, nodes = _floats(stored["value"]), np.arange(len(feature))
    leads_down = (np.minimum(left, right) > nodes) & (np.maximum(left, right) < len(nodes))
    if value.shape != nodes.shape or not np.all(leads_down | (feature < 0)):
        raise ValueError("a branch that leads to no leaf")
    return Tree(int(stored["output"]), feature, value, left, right)


def _proven(contents: Contents) -> Contents:
    """The parts must fit together, which a prediction for one blank row shows."""
    blank = [replace(column, values=np.full(1, np.nan)) for column in contents.columns]
    h = contents.predictor.predict(contents.encoder(blank))
    classes = {Goal.REGRESSION: 0, Goal.BINARY: 2}.get(contents.task, h.size)
    if len(contents.classes) != classes or not np.isfinite(h).all():
        raise ValueError("parts that do not fit together")
    return contents
