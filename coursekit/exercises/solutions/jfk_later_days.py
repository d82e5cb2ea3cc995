from sklearn.model_selection import TimeSeriesSplit, cross_val_score


def mae_on_later_days(model, table):
    table = table.sort_values("date")  # the file has October before February
    X, y = table[KNOWN], table["air_time"]
    return -cross_val_score(model, X, y, cv=TimeSeriesSplit(5), scoring=MAE).mean()
