import pandas as pd
from sklearn.inspection import permutation_importance


def importances(model, table):
    X, y = table[KNOWN], table["air_time"]
    shuffles = permutation_importance(model, X, y, scoring=MAE, random_state=0)
    return pd.Series(shuffles.importances_mean, index=KNOWN)
