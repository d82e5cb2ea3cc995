last_months = extended[extended["date"] >= "2013-11-01"]
final_model = flight_search.best_estimator_
test_mae = (final_model.predict(last_months[INPUTS]) - last_months["air_time"]).abs().mean()
