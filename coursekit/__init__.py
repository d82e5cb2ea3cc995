"""Support for the course notebooks: data, checked exercises, quizzes, labs and diagnosis."""

from coursekit import datasets, models
from coursekit.diagnosis import diagnose
from coursekit.exercises import check, hint, quiz, show_source, solution

__all__ = ["check", "datasets", "diagnose", "hint", "models", "quiz", "show_source", "solution"]
