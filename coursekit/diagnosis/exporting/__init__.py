"""Stage 5: the model that the learner takes away."""
