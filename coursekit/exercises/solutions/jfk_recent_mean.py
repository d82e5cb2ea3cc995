def recent_mean(daily, horizon, window):
    return daily.asfreq("D").shift(horizon).rolling(window).mean()
