"""Pin every dependency at its newest version, at the foot of pyproject.toml. Then run the tests.

A lock file would do the same, but it holds the addresses that the packages came from.
"""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADING = "# Versions known to work, written by support/pin_versions.py.\n"

if __name__ == "__main__":
    project = ROOT / "pyproject.toml"
    unpinned = project.read_text(encoding="utf-8").partition(HEADING)[0]
    resolve = "pip compile pyproject.toml --all-extras --universal --no-header --no-annotate"
    before = project.read_bytes()
    project.write_text(unpinned, encoding="utf-8")
    try:
        pins = subprocess.check_output([ROOT / ".uv/bin/uv", *resolve.split()], cwd=ROOT, text=True)
    finally:
        project.write_bytes(before)
    lines = "".join(f'    "{pin}",\n' for pin in pins.splitlines())
    pinned = f"{unpinned}{HEADING}constraint-dependencies = [\n{lines}]\n"
    project.write_text(pinned, encoding="utf-8")
