is_past = flights["date"] < "2013-11-01"
past, future = flights[is_past], flights[~is_past]
