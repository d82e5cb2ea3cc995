from functools import partial

from coursekit.exercises.tasks import week06 as task
from coursekit.models import ridge, selection

taped, kg, only_taped = task.load()


def error_in_turns(lam):
    return selection.cross_validation_error(partial(ridge.fit, lam=lam), ridge.error, taped, kg, 5)


kg_lam = sorted([0.01 * 2**k for k in range(15)], key=error_in_turns)[0]
guessed_kg = ridge.predict(ridge.fit(taped, kg, kg_lam), only_taped)
promised_error = error_in_turns(kg_lam)  # the best of 15 tries, so it may be a little low
