"""Grade a class of 60 with nbgrader, against grading with no cell skipped.

Each student has solved a random three quarters of the exercises. With nothing skipped, only the
first few are graded, and they must get the same scores both ways.
"""

import argparse
import os
import tempfile
from pathlib import Path
from time import perf_counter

import numpy as np

from coursekit.teaching.classroom import assign
from tools.support.made_up_class import answers_in, hand_in, nbgrader, scores

_NOTHING_SKIPPED = "--Execute.skip_cells_with_tag=none"


def autograde(folder: Path, *arguments: str) -> np.ndarray:
    """The seconds that it takes on the clock, and of the processor's time."""

    def now() -> np.ndarray:
        return np.array([perf_counter(), os.times().children_user + os.times().children_system])

    started = now()
    nbgrader(folder, "autograde", "--Execute.timeout=600", *arguments)
    return now() - started


def main(week: str, students: int, sample: int) -> None:
    rng = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as scratch:
        whole, few = Path(scratch, "whole"), Path(scratch, "few")
        for folder in (whole, few):
            assign(week, folder)
            nbgrader(folder, "generate_assignment", week)
        solutions, expected = answers_in(whole / "source" / week), {}
        for number in range(students):
            answers = {name: cell for name, cell in solutions.items() if rng.random() < 0.75}
            expected[f"student{number}"] = len(answers)
            for folder in (whole, few) if number < sample else (whole,):
                hand_in(folder, week, f"student{number}", answers)
        quick = autograde(whole, week) / students
        slow = autograde(few, week, _NOTHING_SKIPPED) / sample
        assert scores(whole, week) == expected
        assert scores(few, week).items() <= expected.items()
    print(f"| {week} | Students | Seconds each | Processor seconds each | Minutes for {students} |")
    print("|---|--:|--:|--:|--:|")
    for label, count, each in (("as assigned", students, quick), ("nothing skipped", sample, slow)):
        figures = " | ".join(f"{x:.1f}" for x in (*each, each[0] * students / 60))
        print(f"| {label} | {count} | {figures} |")
    print("| ratio | | {:.1f} | {:.1f} | |".format(*(slow / quick)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("week", nargs="?", default="week05", help="default: %(default)s")
    parser.add_argument("--students", type=int, default=60)
    parser.add_argument("--sample", type=int, default=3, help="graded with nothing skipped")
    main(**vars(parser.parse_args()))
