"""Stage 1: which rows and columns take part, and what is suspect in them."""
