"""Choosing the better of the course's model and the trees, and packing it to be taken away."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from coursekit.diagnosis.encode import Encoded
from coursekit.diagnosis.examples import Examples, Task
from coursekit.diagnosis.model import TrainedModel
from coursekit.diagnosis.model_file import Contents
from coursekit.diagnosis.pipeline import pipeline_code
from coursekit.diagnosis.predictors import Polynomial
from coursekit.diagnosis.repeats import Figures
from coursekit.diagnosis.scoring import Metric
from coursekit.diagnosis.study import Study
from coursekit.diagnosis.trees import Boosted
from coursekit.models.types import Array
from coursekit.tables.table import Table

REGRESSIONS = {Task.REGRESSION: "linear", Task.BINARY: "logistic", Task.MULTICLASS: "softmax"}


@dataclass(frozen=True)
class Handover:
    model: TrainedModel
    is_trees: bool
    reason: str
    code: str
    decide: Callable[[Array], Array]
    """The model's predictions for rows of X."""


def hand_over(
    table: Table,
    examples: Examples,
    encoded: Encoded,
    study: Study,
    rival: Boosted,
    figures: Figures,
) -> Handover:
    metric, X, y, val = Metric.suited_to(examples), encoded.X, examples.y, examples.val
    lead = figures.rival - max(figures.unseen, figures.guess)
    trees_win = lead > max(figures.lead_luck / 2, 0.002)
    trees = rival.as_numbers(X[val[:500]]) if trees_win else None
    if trees:
        predict, threshold = rival.predict, metric.threshold(rival.predict(X[val]), y[val])
        description, reason = "boosted trees", "They beat the course's model on unseen rows"
    else:
        predict, threshold = study.predict, study.threshold
        description = f"{REGRESSIONS[examples.task]} regression of degree {study.search.degree}"
        reason = "Boosted trees do not clearly beat it"
        if trees_win:
            reason = "Boosted trees beat it, but this scikit-learn's cannot be stored"

    def decide(X: Array) -> Array:
        return metric.decide(predict(X), threshold)

    used = [column for column in examples.features if column.name in set(encoded.sources)]
    contents = Contents(
        examples.target.name,
        examples.task,
        list(examples.target.labels),
        float(threshold),
        metric,
        metric.score(decide(X[examples.test]), y[examples.test]),
        description,
        "" if table.encoding.startswith("utf") else table.encoding,
        None if table.has_header else list(table.columns),
        [replace(column, values=np.empty(0)) for column in used],
        encoded.encoder,
        trees or Polynomial(examples.task, study.terms, study.search.degree, study.model.theta),
    )
    code = pipeline_code(contents, study, rival.options)
    return Handover(TrainedModel(contents), bool(trees), reason, code, decide)
