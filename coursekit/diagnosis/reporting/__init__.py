"""Stage 6: the result, in values, words and pictures."""
