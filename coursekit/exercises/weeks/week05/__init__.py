"""Backpropagation, and what it takes to trust it and to train with it."""

from coursekit.exercises.weeks.week05 import batch, one_example, training

EXERCISES = (*one_example.EXERCISES, *batch.EXERCISES, *training.EXERCISES)
