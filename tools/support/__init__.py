"""What the tests, the benchmarks and the notebook build share. Not part of the wheel."""
