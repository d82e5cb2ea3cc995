def chance_of_delay(history, late, flights):
    """Learn from the history, and give the probability that each of these flights is late."""
    amounts = ["hour", "distance"]  # only what is known on the evening before
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), amounts),
        (OneHotEncoder(handle_unknown="ignore"), ["carrier", "month"]),
    )
    model = make_pipeline(prepare, LogisticRegression(max_iter=1000)).fit(history, late)
    return model.predict_proba(flights)[:, 1]
