from sklearn.metrics import mean_absolute_error

final_model = flight_search.best_estimator_
test_mae = mean_absolute_error(future["air_time"], final_model.predict(future[KNOWN]))
