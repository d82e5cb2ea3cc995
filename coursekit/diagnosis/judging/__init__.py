"""Stage 4: scores, the verdict and the advice."""
