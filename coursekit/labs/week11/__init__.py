"""Photo OCR: making examples, scanning, merging hits, reading a word, and ceiling analysis."""

from coursekit.labs.week11.ceiling_analysis import ceiling
from coursekit.labs.week11.distortions import synthesis
from coursekit.labs.week11.merging import suppression
from coursekit.labs.week11.scanning import window
from coursekit.labs.week11.typed_word import type_a_word

__all__ = ["ceiling", "suppression", "synthesis", "type_a_word", "window"]
