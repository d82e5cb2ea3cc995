"""The scikit-learn code for the model that a diagnosis hands over."""

import textwrap
from collections.abc import Iterable
from typing import Any

from coursekit.diagnosis.encode import FEATURES_BY_DEGREE, MISSING, MOST_CATEGORIES, Feature
from coursekit.diagnosis.examples import Task
from coursekit.diagnosis.model_file import Contents
from coursekit.diagnosis.predictors import Polynomial
from coursekit.diagnosis.scoring import Metric
from coursekit.diagnosis.study import Study
from coursekit.tables.columns import Kind

_HOMES = {
    "compose": ["make_column_transformer"],
    "ensemble": ["HistGradientBoostingClassifier", "HistGradientBoostingRegressor"],
    "impute": ["SimpleImputer"],
    "linear_model": ["LogisticRegression", "Ridge"],
    "model_selection": ["FixedThresholdClassifier"],
    "pipeline": ["make_pipeline"],
    "preprocessing": [
        *("FunctionTransformer", "MinMaxScaler", "OneHotEncoder"),
        *("PolynomialFeatures", "StandardScaler"),
    ],
}
_CALENDAR = """
def calendar(dates):
    parts = {}
    for name in dates:
        days = (pd.to_datetime(dates[name]) - pd.Timestamp(0)) / pd.Timedelta(days=1)
        parts[name] = days
        parts[f"{name}_weekend"] = ((days // 1 + 3) % 7 >= 5).astype(float)
        for cycle, turns in [("year", days / 365.2425), ("day", days % 1)]:
            parts[f"{name}_{cycle}_sin"] = np.sin(2 * np.pi * turns)
            parts[f"{name}_{cycle}_cos"] = np.cos(2 * np.pi * turns)
    return pd.DataFrame(parts)


date_parts = FunctionTransformer(
    calendar, feature_names_out=lambda _, names: list(calendar(pd.DataFrame(columns=names)))
)"""


def pipeline_code(contents: Contents, study: Study, tree_options: dict[str, Any]) -> str:
    """Code that defines `pipeline`. Names reach it only through repr, so they stay text."""
    by_kind = {kind: [c.name for c in contents.columns if c.kind is kind] for kind in Kind}
    lines, readers = [], []
    for kind, variable, reader in (
        (Kind.NUMBER, "numbers", "fill"),
        (Kind.DATE, "dates", "make_pipeline(date_parts, fill)"),
        (Kind.CATEGORY, "categories", "one_hot"),
    ):
        if by_kind[kind]:
            lines.append(_assigned(variable, by_kind[kind]))
            readers.append(f"({reader}, {variable})")
    if by_kind[Kind.NUMBER] or by_kind[Kind.DATE]:
        lines.append('fill = SimpleImputer(strategy="median", add_indicator=True)')
    if by_kind[Kind.CATEGORY]:
        lines.append(_one_hot(contents))
    steps = [_call("make_column_transformer", [*readers, "verbose_feature_names_out=False"])]

    if isinstance(contents.predictor, Polynomial):
        if (degree := study.search.degree) > 1:
            best = (contents.encoder.features[j] for j in study.ranked[: FEATURES_BY_DEGREE[2]])
            lines.append(_assigned("best", [_feature_name(contents, feature) for feature in best]))
            steps += ["MinMaxScaler(clip=True)", "StandardScaler()", _products(degree)]
        steps += ["StandardScaler()", _linear(contents.task, study.search.lam)]
    else:
        role = "Regressor" if contents.task is Task.REGRESSION else "Classifier"
        # The number of rows to stop early on suits only a table of this size.
        options = tree_options | {"validation_fraction": 0.2}
        steps.append(_call(f"HistGradientBoosting{role}", [f"{k}={v}" for k, v in options.items()]))
    lines.append(f'pipeline = {_call("make_pipeline", steps)}.set_output(transform="pandas")')
    if contents.metric is Metric.F1:
        lines += [
            f"# Give y as True where it is {contents.classes[1]!r}.",
            f"pipeline = FixedThresholdClassifier(pipeline, threshold={contents.threshold})",
        ]
    lines.append("# pipeline.fit(X, y), where the DataFrame X has plain values and NaN for gaps")
    body = _CALENDAR * bool(by_kind[Kind.DATE]) + "\n" + "\n".join(lines)
    imports = ["import numpy as np", "import pandas as pd"] * bool(by_kind[Kind.DATE])
    for module, names in _HOMES.items():
        if used := [name for name in names if f"{name}(" in body]:
            imports.append(f"from sklearn.{module} import {', '.join(used)}")
    return "\n".join([*imports, body])


def _assigned(variable: str, names: list[str]) -> str:
    rows = [""]
    for name in map(repr, names):
        if rows[-1] and len(rows[-1]) + len(name) > 78:
            rows.append("")
        rows[-1] += f"{name}, "
    inside = "\n    ".join(map(str.rstrip, rows)).removesuffix(",")
    return f"{variable} = [{inside}]" if len(rows) == 1 else f"{variable} = [\n    {inside},\n]"


def _call(function: str, arguments: Iterable[str]) -> str:
    inside = "".join(f"{argument},\n" for argument in arguments)
    return f"{function}(\n{textwrap.indent(inside, '    ')})"


def _one_hot(contents: Contents) -> str:
    options = ['handle_unknown="ignore"', "sparse_output=False"]
    if any(len(column.labels) > MOST_CATEGORIES for column in contents.columns):
        options.append(f"max_categories={MOST_CATEGORIES + 1}")
    return f"one_hot = OneHotEncoder({', '.join(options)})"


def _feature_name(contents: Contents, feature: Feature) -> str:
    """As scikit-learn's transformers call it."""
    name, part = feature
    column = next(column for column in contents.columns if column.name == name)
    if isinstance(part, int):
        return f"{name}_{column.labels[part]}"
    if part == MISSING:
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


def _linear(task: Task, lam: float) -> str:
    from sklearn.linear_model import LogisticRegression

    if task is Task.REGRESSION:
        return f"Ridge(alpha={lam})"
    has_alpha = "alpha" in LogisticRegression().get_params()  # from 1.10, in place of C
    return f"LogisticRegression({'alpha=' if has_alpha else 'C=1 / '}{lam}, max_iter=5000)"
