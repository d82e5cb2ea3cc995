"""The teacher's seed, and the cases that are drawn from it.

It is a file at the top of the class's folder. nbgrader hands out nothing from there, whereas a
seed in a hidden test would be printed in every student's feedback.
"""

import os
from dataclasses import replace
from hashlib import sha256

import numpy as np

from coursekit.errors import CourseError
from coursekit.exercises.exercise import Case, Exercise
from coursekit.exercises.trial import attempt
from coursekit.storage import notebook_folder

SEED_FILE = "seed.txt"


def teachers_seed() -> bytes:
    """Never a file beside the notebook, where a submission could have put one."""
    places = (folder / SEED_FILE for folder in notebook_folder().parents)
    path = next(filter(os.path.isfile, places), None)
    if path is None:
        raise CourseError(
            f"The hidden cases need the teacher's {SEED_FILE}, in a folder above this notebook's. "
            "`coursekit assign` writes it."
        )
    return path.read_bytes().strip()


def with_cases_from(seed: bytes, exercise: Exercise) -> Exercise:
    """Hashed with its name, so that an input shown in feedback tells nothing about any other."""
    number = int.from_bytes(sha256(seed + exercise.name.encode()).digest())

    def cases(_: np.random.Generator) -> list[Case]:
        # An unlucky draw, such as a feature that came out constant, may have no answer at all.
        drawn = exercise.cases(np.random.default_rng(number))
        return [case for case in drawn if not attempt(exercise.reference, case).error]

    # Which arrays come out whole is luck, and would give mixes of types that no student has seen.
    return replace(exercise, cases=cases, also_as_integers=False)
