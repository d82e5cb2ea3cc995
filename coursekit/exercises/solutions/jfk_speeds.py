with_speed = past.assign(speed=60 * past["distance"] / past["air_time"])
speeds = with_speed.groupby("month")["speed"].mean()
print(speeds.round())
