def forecast(days, sales, days_ahead):
    """The sales to expect on each of days_ahead. Days are numbered 0, 1, 2, …"""
    X, X_ahead = (np.column_stack([d, d % 7]) for d in (days, days_ahead))
    forest = RandomForestRegressor(n_estimators=40, random_state=0)
    line = np.polyfit(days, sales, 1)
    forest.fit(X, sales - np.polyval(line, days))  # only what the line leaves over
    return np.polyval(line, days_ahead) + forest.predict(X_ahead)
