from sklearn.model_selection import GridSearchCV, TimeSeriesSplit

in_order = past.sort_values("date")
ladder = {"ridge__alpha": [0.1, 1, 10, 100, 1000]}
flight_search = GridSearchCV(flight_model, ladder, cv=TimeSeriesSplit(5), scoring=MAE)
flight_search.fit(in_order[KNOWN], in_order["air_time"])
