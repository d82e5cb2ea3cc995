"""What a page needs to run Python and edit it: fetched once, as pinned in `packages/`, and kept."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from deno import find_deno_bin
from filelock import FileLock

from coursekit.errors import CourseError
from tools.web.course import ROOT, Page

PACKAGES = Path(__file__).with_name("packages")
KEPT = ROOT / ".web_cache" / "runtime"
_PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_JUDGING = ("*.py", "exercises/*.py", "exercises/weeks/**/*.py", "models/*.py")


def write(pages: Sequence[Page], folder: Path) -> None:
    shutil.copytree(_fetched(), folder)
    write_checker(pages, folder / "checker.zip")


def write_checker(pages: Sequence[Page], path: Path) -> None:
    """The package's own files. `replaced_names.py` also reads the lessons' code."""
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.write(Path(__file__).with_name("in_page.py"), "in_page.py")
        for source in sorted(p for pattern in _JUDGING for p in ROOT.glob(f"coursekit/{pattern}")):
            archive.write(source, source.relative_to(ROOT))
        for page in (page for page in pages if page.exercises):
            cells = [{"cell_type": "code", "source": code} for code in page.code.values()]
            archive.writestr(f"notebooks/{page.name}.ipynb", json.dumps({"cells": cells}))


def _fetched() -> Path:
    recipe = b"".join(path.read_bytes() for path in [Path(__file__), *sorted(PACKAGES.iterdir())])
    folder = KEPT / hashlib.sha256(recipe).hexdigest()[:16]
    with FileLock(KEPT.with_suffix(".lock")):
        if not folder.exists():
            shutil.rmtree(KEPT, ignore_errors=True)
            KEPT.mkdir()
            with tempfile.TemporaryDirectory(dir=KEPT) as scratch:
                _fetch(shutil.copytree(PACKAGES, Path(scratch, "packages"))).rename(folder)
    return folder


def _fetch(work: Path) -> Path:
    out, deno = work / "out", find_deno_bin()
    scripts = [path.name for path in work.glob("*.js")]
    _run(work, deno, "install", "--frozen")
    _run(work, deno, "bundle", "--minify", "--platform", "browser", "--outdir", "out", *scripts)
    for name in (*_PYODIDE, "pyodide-lock.json"):
        # Some hosts do not know that .mjs is a script, and a browser then refuses it.
        shutil.copyfile(work / "node_modules/pyodide" / name, out / name.replace(".mjs", ".js"))
    only_numpy = ["--no-deps", "--require-hashes", "--requirement", "numpy.txt"]
    _run(work, sys.executable, "-m", "pip", "download", *_PLATFORM, *only_numpy)
    with ZipFile(next(work.glob("*.whl"))) as wheel, ZipFile(out / "numpy.zip", "w") as smaller:
        for entry in wheel.infolist():
            if "/tests/" not in entry.filename and not entry.filename.endswith(".pyi"):
                smaller.writestr(entry, wheel.read(entry))
    write_checker([], work / "checker.zip")
    _run(
        work,
        deno,
        "run",
        "--frozen",
        "--allow-read",
        "--allow-write=out",
        "--allow-env",
        "precompile.mjs",
    )
    licenses = {
        path.parent.resolve(): f"{path.parts[-2]}\n\n{path.read_text(encoding='utf-8')}"
        for depth in ("*", "@*/*")
        for path in sorted(work.glob(f"node_modules/.deno/*/node_modules/{depth}/LICENSE*"))
    }
    (out / "licenses.txt").write_text("\n\n\n".join(licenses.values()), encoding="utf-8")
    return out


def _run(folder: Path, *command: str) -> None:
    settings = {"DENO_NO_UPDATE_CHECK": "1", "DENO_TLS_CA_STORE": "system,mozilla", "NO_COLOR": "1"}
    done = subprocess.run(command, cwd=folder, env=settings | os.environ, capture_output=True)
    if done.returncode:
        said = done.stderr.decode(errors="replace")
        raise CourseError(
            f"The first build downloads the page's packages, and that failed:\n{said}"
        )
