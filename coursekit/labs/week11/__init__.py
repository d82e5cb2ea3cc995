"""Photo OCR: making examples, sliding a window, reading a word, and finding the weakest stage."""

from coursekit.labs.week11.ceiling_analysis import ceiling
from coursekit.labs.week11.distortions import synthesis
from coursekit.labs.week11.scanning import window
from coursekit.labs.week11.typed_word import type_a_word

__all__ = ["ceiling", "synthesis", "type_a_word", "window"]
