day_before = to_la.shift(1).reset_index(name="la_yesterday")
extended = located.merge(day_before, on="date", how="left", validate="many_to_one")
extended["wind"] = extended["west"] * (extended["la_yesterday"] - 330)
