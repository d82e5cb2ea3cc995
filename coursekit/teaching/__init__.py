"""Lessons as nbgrader assignments. An assignment's cells call the two names here."""

from coursekit.exercises.checking import withhold_solutions
from coursekit.teaching.grading import grade

__all__ = ["grade", "withhold_solutions"]
