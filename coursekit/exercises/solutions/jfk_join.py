located = flights.merge(
    airports, left_on="dest", right_on="code", how="left", validate="many_to_one"
)
located["west"] = -73.8 - located["lon"]
print(located[located["west"].isna()]["dest"].value_counts())
