"""What the four labs share: a diagnosis to start from, and a caption that names its table."""

from typing import Any

from coursekit.diagnosis import Diagnosis
from coursekit.diagnosis.reporting.lettering import Lettering
from coursekit.errors import CourseError
from coursekit.live import Lab, Reading


def diagnosed(result: object) -> Diagnosis:
    if not isinstance(result, Diagnosis):
        raise CourseError("This lab takes the result of diagnose(table, target).")
    return result


def signed(lab: Lab, result: Diagnosis, lettering: Lettering, aside: str = "") -> Lab:
    """The form may have moved on to another file since this lab was opened."""
    plain = lab._draw
    assert plain

    @lab.draws(**lab.controls)
    def draw(**settings: Any) -> Reading:
        said = plain(**settings)
        assert isinstance(said, Reading)
        caption = f"{said.caption}{lettering.key} ({result.title}{aside})"
        return Reading(caption, measured=said.measured, **said.numbers)

    return lab
