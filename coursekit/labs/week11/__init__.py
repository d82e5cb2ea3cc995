"""Photo OCR: making examples, sliding a window, reading a word, and finding the weakest stage."""

from coursekit.labs.week11.copies import synthesis
from coursekit.labs.week11.reading import type_a_word
from coursekit.labs.week11.scanning import window
from coursekit.labs.week11.stages import ceiling

__all__ = ["ceiling", "synthesis", "type_a_word", "window"]
