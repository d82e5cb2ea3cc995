"""The pins on each platform. Whether they have wheels is for `pin_versions.py --check`."""

import tomllib

import pytest
import yaml
from packaging.requirements import Requirement

from coursekit.paths import NOTEBOOKS

ROOT = NOTEBOOKS.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
NEEDED = list(map(Requirement, PROJECT["project"]["dependencies"]))
PINS = list(map(Requirement, PROJECT["tool"]["uv"]["constraint-dependencies"]))


@pytest.mark.parametrize(
    ("system", "machine", "needs_turbohtml"),
    [
        ("linux", "x86_64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("darwin", "x86_64", False),
        ("win32", "ARM64", False),
    ],
)
def test_each_platform_has_one_allowed_pin_for_each_dependency(system, machine, needs_turbohtml):
    def on_platform(requirements):
        platform = {"sys_platform": system, "platform_machine": machine}
        return [r for r in requirements if not r.marker or r.marker.evaluate(platform)]

    pins = on_platform(PINS)
    for needed in on_platform(NEEDED):
        (pin,) = (pin for pin in pins if pin.name == needed.name)
        assert str(pin.specifier).removeprefix("==") in needed.specifier, needed
    assert any(pin.name == "turbohtml" for pin in pins) == needs_turbohtml


def test_pip_and_conda_both_stop_before_the_next_major_jupyterlab():
    conda = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    both = [*NEEDED, *(Requirement(line) for line in conda if isinstance(line, str))]
    allowed = [r.specifier for r in both if r.name == "jupyterlab"]
    assert [("4.99" in one, "5.0" in one) for one in allowed] == [(True, False)] * 2
