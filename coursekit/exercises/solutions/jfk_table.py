import pandas as pd

from coursekit.paths import DATA

flights = pd.read_csv(DATA / "flights.csv.gz")
flights = flights[flights["origin"] == "JFK"]
flights = flights.assign(year=2013)
flights["date"] = pd.to_datetime(flights[["year", "month", "day"]])
