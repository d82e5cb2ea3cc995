"""The web edition: a static site made from the committed notebooks. Not part of the wheel."""
