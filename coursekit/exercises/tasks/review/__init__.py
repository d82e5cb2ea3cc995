"""Review: functions that run without error and are wrong, judged on other data once mended."""

from coursekit.exercises.tasks.review import first_weeks, last_weeks, middle_weeks

TASKS = (*first_weeks.CASES, *middle_weeks.CASES, *last_weeks.CASES)
