from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

fill_and_scale = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
wind_parts = [
    ("numbers", fill_and_scale, ["distance", "hour", "dep_delay", "west", "wind"]),
    ("categories", OneHotEncoder(handle_unknown="ignore"), ["carrier", "dest"]),
]
wind_model = make_pipeline(ColumnTransformer(wind_parts), Ridge())

in_order = extended[extended["date"] < "2013-11-01"].sort_values("date")
penalties = {"ridge__alpha": [0.1, 1, 10, 100]}
flight_search = GridSearchCV(wind_model, penalties, cv=TimeSeriesSplit(5), scoring=MAE)
flight_search.fit(in_order[INPUTS], in_order["air_time"])
