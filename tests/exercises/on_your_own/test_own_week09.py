"""Week 9's task needs a model of how the features go together, which no label can teach."""

import numpy as np
import pytest
from sklearn.ensemble import IsolationForest
from sklearn.linear_model import LogisticRegression

from coursekit.exercises.tasks import week09
from coursekit.models import anomaly
from tools.support.own_tasks import objection, praise, solved

NAME = "blood_screen"
well, diagnosed, is_ill, waiting = week09.load()
MULTIVARIATE = anomaly.fit_multivariate, anomaly.multivariate_log_density


def handed_in(score):
    return score(waiting), anomaly.select_epsilon(score(diagnosed), is_ill)[0]


def detector(shape, fit=anomaly.fit_gaussian, at=anomaly.log_density):
    fitted = fit(shape(well))
    return handed_in(lambda rows: at(shape(rows), *fitted))


def with_ratio(rows):
    return np.column_stack([rows, rows[:, 2] / rows[:, 3] / rows[:, 4]])


def test_the_solution_passes_and_the_praise_names_no_method():
    done = solved(NAME)
    said = praise(NAME, (done["blood_log_p"], done["blood_log_epsilon"]))
    assert "60 of the 60 reports" in said and "Gaussian" not in said


@pytest.mark.parametrize("shape", [np.sqrt, np.cbrt, np.log1p, lambda x: np.log(x + 0.1)])
def test_a_transform_passes_only_with_the_multivariate_model(shape):
    praise(NAME, detector(shape, *MULTIVARIATE))
    assert "are related" in objection(NAME, detector(shape))


@pytest.mark.parametrize("model", [(), MULTIVARIATE])
def test_the_raw_columns_pass_only_with_the_ratio(model):
    praise(NAME, detector(with_ratio, *model))
    assert "No ε is good enough" in objection(NAME, detector(np.array, *model))


def test_no_raw_column_passes_at_any_threshold():
    for scores in (*waiting.T, *-waiting.T):
        assert "ε is too" not in objection(NAME, (scores, np.median(scores)))


def test_library_defaults_and_a_classifier_fail():
    forest = IsolationForest(random_state=0).fit(well)
    classifier = LogisticRegression(max_iter=1000).fit(diagnosed, is_ill)
    for score in (forest.score_samples, lambda rows: -classifier.decision_function(rows)):
        assert "are related" in objection(NAME, handed_in(score))


def test_a_slip_is_named():
    log_p, log_epsilon = detector(np.log1p, *MULTIVARIATE)
    assert "too high" in objection(NAME, (log_p, np.median(log_p)))
    assert "too low" in objection(NAME, (log_p, np.quantile(log_p, 0.05)))
    assert "higher for the anomalies" in objection(NAME, (-log_p, -log_epsilon))
    assert "without the F₁" in objection(NAME, (log_p, (log_epsilon, 0.8)))
    agreement = -np.abs(with_ratio(waiting)[:, 5] - 1)
    assert "patients who are ill" in objection(NAME, (agreement, -0.15))
