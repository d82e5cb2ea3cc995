"""Stage 2: which rows are held out."""
