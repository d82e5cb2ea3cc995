from sklearn.model_selection import GroupKFold, cross_val_score


def mae_on_new_airports(model, table):
    X, y = table[KNOWN], table["air_time"]
    scores = cross_val_score(model, X, y, groups=table["dest"], cv=GroupKFold(5), scoring=MAE)
    return -scores.mean()
