"""Week 9's task needs its lopsided features straightened, and tells that from a misplaced ε."""

import numpy as np
import pytest

from coursekit.exercises.tasks import week09
from coursekit.models import anomaly
from tools.support.own_tasks import objection, praise, solved

NAME = "blood_screen"
well, diagnosed, is_ill, waiting = week09.load()
MULTIVARIATE = anomaly.fit_multivariate, anomaly.multivariate_log_density


def detector(shape, fit=anomaly.fit_gaussian, at=anomaly.log_density):
    bells = fit(shape(well))
    log_epsilon, _ = anomaly.select_epsilon(at(shape(diagnosed), *bells), is_ill)
    return at(shape(waiting), *bells), log_epsilon


def test_the_solution_passes():
    done = solved(NAME)
    praise(NAME, (done["blood_log_p"], done["blood_log_epsilon"]))


@pytest.mark.parametrize("model", [(), MULTIVARIATE])
@pytest.mark.parametrize("shape", [np.sqrt, np.cbrt, np.log1p, lambda x: np.log(x + 0.1)])
def test_any_usual_transform_passes_and_none_fails(shape, model):
    praise(NAME, detector(shape, *model))
    assert "shaped like a bell" in objection(NAME, detector(np.array, *model))


def test_a_slip_is_named():
    log_p, log_epsilon = detector(np.log1p)
    assert "too high" in objection(NAME, (log_p, log_epsilon + 8))
    assert "too low" in objection(NAME, (log_p, log_epsilon - 30))
    assert "higher for the ill" in objection(NAME, (-log_p, -log_epsilon))
    assert "without the F₁" in objection(NAME, (log_p, (log_epsilon, 0.8)))


def test_the_hint_about_the_lopsided_test_is_true():
    gaps = [anomaly.gaussian_gap(column) for column in well.T]
    assert gaps[0] > 2 * max(gaps[1:]) and well[:, 0].min() == 0
