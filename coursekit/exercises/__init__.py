"""The exercises, tasks, problems and quizzes, and the checker.

`judge.py` and all that it imports need only NumPy, because the web edition runs them in the page.
"""
