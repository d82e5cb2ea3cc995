def forecast(days, sales, days_ahead):
    """The sales to expect on each of days_ahead. Days are numbered 0, 1, 2, …"""
    X, X_ahead = (np.column_stack([d, d % 7]) for d in (days, days_ahead))
    forest = RandomForestRegressor(n_estimators=40, random_state=0)
    line = linear.normal_equation(add_ones(days), sales)
    forest.fit(X, sales - add_ones(days) @ line)  # the residuals
    return add_ones(days_ahead) @ line + forest.predict(X_ahead)
