def validate_reader(model, pictures, labels, rng):
    """Train the model with the help of warped copies, and estimate its accuracy on new digits."""
    seen, held, y_seen, y_val = train_test_split(pictures, labels, test_size=0.25, random_state=0)
    X_train, y_train = with_copies(seen, y_seen, rng)  # after the split
    return model.fit(X_train, y_train).score(held.reshape(-1, 784), y_val)
