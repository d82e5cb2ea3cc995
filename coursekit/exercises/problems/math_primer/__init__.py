"""The math primer, by hand."""

from coursekit.exercises.problems.math_primer import calculus, linear_algebra, probability, symbols

PROBLEMS = (*calculus.PROBLEMS, *linear_algebra.PROBLEMS, *probability.PROBLEMS, *symbols.PROBLEMS)
