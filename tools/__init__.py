"""What only authors run. None of it is in the wheel."""
