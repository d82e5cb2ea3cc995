"""The folder that gets the site. Only files that an earlier build listed are ever removed."""

import shutil
from pathlib import Path

from coursekit.errors import CourseError

_LIST = ".coursekit-web"


def require_usable(folder: Path) -> None:
    if (folder / _LIST).is_file() or not folder.exists():
        return
    if not folder.is_dir() or any(folder.iterdir()):
        raise CourseError(
            f"{folder} holds something else. Name a new or empty folder for the site."
        )


def publish(site: Path, folder: Path) -> None:
    require_usable(folder)
    folder.mkdir(parents=True, exist_ok=True)
    record = folder / _LIST
    earlier = set(record.read_text(encoding="utf-8").splitlines()) if record.exists() else set()
    present, made = _files(folder), _files(site)
    if others := (present - earlier) & made:
        raise CourseError(f"{folder / min(others)} is not from an earlier build. Move it away.")
    for name in present & earlier:
        (folder / name).unlink()
    record.write_text("\n".join(sorted(made)), encoding="utf-8")
    shutil.copytree(site, folder, dirs_exist_ok=True)


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
