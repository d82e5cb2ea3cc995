"""Pin every dependency at its newest version, at the foot of pyproject.toml. Then run the tests.

A lock file would do the same, but it holds the addresses that the packages came from.

It fails if a learner or teacher on one of the platforms would need a compiler. Give that platform
an older version, under `dependencies`. With --check, the pins are checked and not moved.
"""

import argparse
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADING = "# Versions known to work, written by tools/support/pin_versions.py.\n"
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
PLATFORMS = {
    "x86_64-unknown-linux-gnu": PYTHONS,
    "aarch64-unknown-linux-gnu": PYTHONS,
    "x86_64-apple-darwin": PYTHONS,
    "aarch64-apple-darwin": PYTHONS,
    "x86_64-pc-windows-msvc": PYTHONS,
    "aarch64-pc-windows-msvc": ("3.12", "3.13", "3.14"),  # as docs/using.md says
}


def resolve(options):
    command = (
        f"pip compile pyproject.toml --no-header --no-annotate --no-python-downloads {options}"
    )
    uv = ROOT / ".uv/bin/uv"
    return subprocess.run([uv, *command.split()], cwd=ROOT, capture_output=True, text=True)


def pin():
    project = ROOT / "pyproject.toml"
    unpinned = project.read_text(encoding="utf-8").partition(HEADING)[0]
    before = project.read_bytes()
    project.write_text(unpinned, encoding="utf-8")
    try:
        pins = resolve("--all-extras --universal")
    finally:
        project.write_bytes(before)
    if pins.returncode:
        sys.exit(pins.stderr)
    lines = "".join(f'    "{pin}",\n' for pin in pins.stdout.splitlines())
    pinned = f"{unpinned}{HEADING}constraint-dependencies = [\n{lines}]\n"
    project.write_text(pinned, encoding="utf-8")


def missing_wheels():
    """What uv says for each platform and Python on which the pins cannot all come from wheels."""
    for platform, pythons in PLATFORMS.items():
        for python in pythons:
            target = f"--python-platform {platform} --python-version {python}"
            wheels = resolve(f"--quiet --extra teach --only-binary :all: {target}")
            if wheels.returncode:
                yield f"{platform}, Python {python}: {wheels.stderr}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    if not parser.parse_args().check:
        pin()
    sys.exit("\n".join(missing_wheels()) or None)
