"""Which columns matter: the score that is lost when one is shuffled among the validation rows."""

from collections.abc import Callable

import numpy as np

from coursekit.diagnosis.encode import Encoded
from coursekit.diagnosis.examples import Examples
from coursekit.diagnosis.scoring import Metric
from coursekit.models.types import Array

_ROWS = 2000
_MOST_COLUMNS = 100


def importances(
    decide: Callable[[Array], Array], examples: Examples, encoded: Encoded, names: list[str]
) -> dict[str, float]:
    """For the first hundred names, largest first. A few rows are shuffled several times over."""
    metric, val, rng = Metric.suited_to(examples), examples.val, np.random.default_rng(0)
    val = val[: _ROWS * (4 if metric is Metric.F1 else 1)]
    times = int(np.clip(_ROWS // len(val), 1, 40))
    X, y = np.tile(encoded.X[val], (times, 1)), np.tile(examples.y[val], times)
    order = np.concatenate([rng.permutation(len(val)) for _ in range(times)])
    intact, lost = metric.score(decide(X), y), {}
    for name in names[:_MOST_COLUMNS]:
        its = np.flatnonzero(encoded.sources == name)
        kept = X[:, its]
        X[:, its] = kept[order]
        lost[name] = intact - metric.score(decide(X), y)
        X[:, its] = kept
    return dict(sorted(lost.items(), key=lambda item: -item[1]))
