"""Stage 3: fitting the course's model and the boosted trees."""
