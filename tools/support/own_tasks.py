"""Trying the tasks that are checked by their result."""

from coursekit.exercises import tasks
from coursekit.exercises.judge import Status


def solved(name):
    """The variables that a task's solution leaves behind."""
    variables = {}
    exec(tasks.by_name()[name].solution, variables)
    return variables


def praise(name, result):
    verdict = tasks.by_name()[name].judge(result)
    assert verdict.status == Status.CORRECT, verdict.message
    return verdict.message


def objection(name, result):
    verdict = tasks.by_name()[name].judge(result)
    assert verdict.status == Status.INCORRECT, verdict.message
    return verdict.message
