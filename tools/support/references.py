"""Independent implementations that several test files compare against."""

from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def library_logistic(lam, **options):
    """scikit-learn's logistic regression, whose λ is `alpha` from 1.10 and 1/`C` before."""
    has_alpha = "alpha" in LogisticRegression().get_params()
    return LogisticRegression(**({"alpha": lam} if has_alpha else {"C": 1 / lam}), **options)


def tuned_pipeline_score(table, target, split, is_amount):
    """The test score of ridge or logistic regression, with λ chosen on the validation rows."""
    X, y = table.drop(columns=target), table[target]
    train, val, test = (split[part] for part in ("train", "validation", "test"))
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    columns = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    ).fit(X.loc[train])
    X_train, X_val, X_test = (columns.transform(X.loc[rows]) for rows in (train, val, test))
    models = [
        (Ridge(lam) if is_amount else library_logistic(lam, max_iter=5000)).fit(X_train, y[train])
        for lam in (1000, 100, 10, 1, 0.1, 0.01)
    ]
    return max(models, key=lambda model: model.score(X_val, y[val])).score(X_test, y[test])
