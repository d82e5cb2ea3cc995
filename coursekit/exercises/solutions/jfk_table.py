import numpy as np
import pandas as pd

flights = departures.drop_duplicates().dropna(subset="air_time")
flights["distance"] = pd.to_numeric(flights["distance"].str.replace(",", ""))
flights["dest"] = flights["dest"].str.strip().str.upper()
flights["dep_delay"] = flights["dep_delay"].replace(9999, np.nan)
flights["date"] = pd.to_datetime(flights["date"], format="%d.%m.%Y")
flights["month"] = flights["date"].dt.month
flights["day"] = flights["date"].dt.day
