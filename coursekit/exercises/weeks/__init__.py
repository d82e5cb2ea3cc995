"""Each week's exercises, in `weekNN.py`, beside its quiz, in `weekNN.toml`."""
