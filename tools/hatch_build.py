"""Put the notebooks and the data into the wheel, and nothing else that lies beside them."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleCourse(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # reads both folders straight from the checkout
            return
        root = Path(self.root)
        lessons = [root / "notebooks" / f"{p.stem}.ipynb" for p in root.glob("notebooks/src/*.py")]
        data = [p for p in root.glob("data/*.*") if p.suffix in {".gz", ".npz", ".png", ".md"}]
        cases = root / "notebooks" / "src" / "review.py"  # the checker reads its faulty functions
        for path in [*lessons, cases, *data, *root.glob("data/projects/*.csv.gz")]:
            target = f"coursekit/bundled/{path.relative_to(root).as_posix()}"
            build_data["force_include"][str(path)] = target
