from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

fill_and_scale = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
flight_parts = [
    ("numbers", fill_and_scale, ["distance", "hour", "dep_delay"]),
    ("categories", OneHotEncoder(handle_unknown="ignore"), ["carrier", "dest"]),
]
flight_model = make_pipeline(ColumnTransformer(flight_parts), Ridge())
