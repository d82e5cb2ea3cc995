"""The scikit-learn code for the model that a diagnosis hands over."""

import re
import textwrap
from collections.abc import Iterable
from pprint import pformat

from coursekit.diagnosis.exporting.model_file import Contents
from coursekit.diagnosis.judging.scoring import Metric
from coursekit.diagnosis.preparing.examples import Goal
from coursekit.diagnosis.training.encode import MISSING, MOST_CATEGORIES, Feature
from coursekit.diagnosis.training.folds import Fold
from coursekit.diagnosis.training.polynomial import FEATURES_BY_DEGREE
from coursekit.diagnosis.training.study import Search
from coursekit.diagnosis.training.trees import Boosted
from coursekit.tables.columns import Kind

_HOMES = {
    "base": ["BaseEstimator", "RegressorMixin", "clone"],
    "compose": ["make_column_transformer"],
    "ensemble": ["HistGradientBoostingClassifier", "HistGradientBoostingRegressor"],
    "impute": ["SimpleImputer"],
    "linear_model": ["LogisticRegression", "Ridge"],
    "model_selection": ["FixedThresholdClassifier"],
    "pipeline": ["make_pipeline"],
    "preprocessing": [
        "FunctionTransformer",
        "OneHotEncoder",
        "PolynomialFeatures",
        "StandardScaler",
    ],
}
_ONE_HOT = 'handle_unknown="ignore", sparse_output=False'
_CALENDAR = """
def calendar(dates):
    parts = {}
    for name in dates:
        when = pd.to_datetime(dates[name])
        parts[name] = days = (when - pd.Timestamp(0)) / pd.Timedelta(days=1)
        parts[f"{name}_missing"] = when.isna()
        parts[f"{name}_weekend"] = when.dt.day_of_week >= 5
        for cycle, turns in [("year", days / 365.2425), ("day", days % 1)]:
            parts[f"{name}_{cycle}_sin"] = np.sin(2 * np.pi * turns)
            parts[f"{name}_{cycle}_cos"] = np.cos(2 * np.pi * turns)
        units = {"month": when.dt.month - 1, "weekday": when.dt.day_of_week, "hour": when.dt.hour}
        parts |= {f"{name}_{unit} {k}": units[unit] == k for unit in units for k in range(24)}
    return pd.DataFrame(parts)[date_features].astype(float)


date_parts = FunctionTransformer(calendar, feature_names_out=lambda *_: date_features)"""
_TREND = """
class WithTrend(RegressorMixin, BaseEstimator):
    def __init__(self, trees):
        self.trees = trees  # they cannot continue a trend, so a line does

    def fit(self, X, y):
        line = Ridge().fit((X - X.mean()) / X.std().replace(0, 1), y)
        self.slopes_ = (line.coef_ / X.std().replace(0, 1))[trends]
        self.trees_ = clone(self.trees).fit(X, y - X[trends] @ self.slopes_)
        return self

    def predict(self, X):
        return self.trees_.predict(X) + (X[trends] @ self.slopes_).to_numpy()

"""


def pipeline_code(contents: Contents, fold: Fold, search: Search, boosted: Boosted | None) -> str:
    """Code that defines `pipeline`. Names reach it only through repr, so they stay text."""
    by_kind = {kind: [c.name for c in contents.columns if c.kind is kind] for kind in Kind}
    names = {feature: _feature_name(contents, feature) for feature in fold.features}
    lines, readers = [], []
    for kind, variable, reader in (
        (Kind.NUMBER, "numbers", 'SimpleImputer(strategy="median", add_indicator=True)'),
        (Kind.DATE, "dates", 'make_pipeline(date_parts, SimpleImputer(strategy="median"))'),
        (Kind.CATEGORY, "categories", "one_hot"),
    ):
        if by_kind[kind]:
            lines.append(_assigned(variable, by_kind[kind]))
            readers.append(f"({reader}, {variable})")
    if of_dates := [names[f] for f in names if f[0] in by_kind[Kind.DATE]]:
        lines += [_assigned("date_features", of_dates), _CALENDAR]
    if by_kind[Kind.CATEGORY]:
        lines.append(f"one_hot = OneHotEncoder({_ONE_HOT}, max_categories={MOST_CATEGORIES + 1})")
    steps = [_call("make_column_transformer", [*readers, "verbose_feature_names_out=False"])]

    if boosted:
        role = "Regressor" if contents.task is Goal.REGRESSION else "Classifier"
        # The number of rows to stop early on suits only a table of this size.
        options = boosted.options | {"validation_fraction": 0.2}
        steps.append(_call(f"HistGradientBoosting{role}", [f"{k}={v}" for k, v in options.items()]))
        if trends := [names[fold.features[j]] for j in boosted.slopes.nonzero()[0]]:
            lines += [_assigned("trends", trends), _TREND]
            steps[-1] = f"WithTrend({steps[-1]})"
    else:
        if search.degree > 1:
            best = [names[feature] for feature in fold.multiplied[: FEATURES_BY_DEGREE[2]]]
            lines.append(_assigned("best", best))
            steps += ["StandardScaler()", _products(search.degree)]
        steps += ["StandardScaler()", _linear(contents.task, search.lam)]
    lines.append(f'pipeline = {_call("make_pipeline", steps)}.set_output(transform="pandas")')
    if contents.metric is Metric.F1:
        lines += [
            f"# Give y as True where it is {contents.classes[1]!r}.",
            f"pipeline = FixedThresholdClassifier(pipeline, threshold={contents.threshold})",
        ]
    lines.append("# pipeline.fit(X, y), where the DataFrame X has plain values and NaN for gaps")
    body = "\n".join(lines)
    imports = ["import numpy as np", "import pandas as pd"] if of_dates else []
    for module, offered in _HOMES.items():
        if used := [name for name in offered if re.search(rf"\b{name}[(,)]", body)]:
            imports.append(f"from sklearn.{module} import {', '.join(used)}")
    return "\n".join([*imports, "", body])


def _assigned(variable: str, names: list[str]) -> str:
    return f"{variable} = {pformat(names, compact=True)}".replace("\n", "\n   ")


def _call(function: str, arguments: Iterable[str]) -> str:
    inside = "".join(f"{argument},\n" for argument in arguments)
    return f"{function}(\n{textwrap.indent(inside, '    ')})"


def _feature_name(contents: Contents, feature: Feature) -> str:
    """As scikit-learn's transformers call it."""
    name, part = feature
    column = next(column for column in contents.columns if column.name == name)
    if isinstance(part, int):
        return f"{name}_{column.labels[part]}"
    if part == MISSING and column.kind is not Kind.DATE:
        return f"{name}_nan" if column.kind is Kind.CATEGORY else f"missingindicator_{name}"
    return name if part == "value" else f"{name}_{part}"


def _products(degree: int) -> str:
    blocks = [
        f"(PolynomialFeatures(({d}, {d}), include_bias=False),\n"
        f" lambda X: X.columns.intersection(best[:{count}]))"
        for d, count in FEATURES_BY_DEGREE.items()
        if d <= degree
    ]
    return _call("make_column_transformer", ['("passthrough", slice(None))', *blocks])


def _linear(task: Goal, lam: float) -> str:
    from sklearn.linear_model import LogisticRegression

    if task is Goal.REGRESSION:
        return f"Ridge(alpha={lam})"
    has_alpha = "alpha" in LogisticRegression().get_params()  # from 1.10, in place of C
    return f"LogisticRegression({'alpha=' if has_alpha else 'C=1 / '}{lam}, max_iter=5000)"
