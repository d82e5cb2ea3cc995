"""Time `coursekit diagnose` on generated files of 30 columns, from start to exit."""

import json
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from time import perf_counter, sleep

import numpy as np
import pandas as pd
import psutil

_COMMAND = [sys.executable, "-c", "import sys, coursekit.cli; sys.exit(coursekit.cli.main())"]
_CLASSES = {"regression": 0, "binary": 2, "multiclass": 5}


def generated(rows: int, classes: int) -> pd.DataFrame:
    """24 columns of numbers with gaps, 4 of categories, one of dates, and the target."""
    rng = np.random.default_rng(0)
    X, kinds = rng.normal(size=(rows, 24)), rng.integers(8, size=(rows, 4))
    y = X[:, :10].sum(axis=1) + 2 * X[:, 0] * X[:, 1] + kinds[:, 0] / 2 + rng.normal(size=rows)
    table = pd.DataFrame(np.where(rng.random(X.shape) < 0.01, np.nan, X).round(6)).add_prefix("x")
    table = table.join(pd.DataFrame(np.array(list("abcdefgh"))[kinds]).add_prefix("kind"))
    table["day"] = np.datetime64("2020-01-01") + rng.integers(1500, size=rows)
    return table.assign(y=pd.qcut(y, classes, list("ABCDE")[:classes]) if classes else y)


def measure(folder: Path, *more: str) -> tuple[float, float, int]:
    """Seconds, the most gigabytes seen in use, and the rows used."""
    options = ["--target", "y", "--json", "--report", str(folder / "report.html"), *more]
    started, most = perf_counter(), 0
    with (folder / "out.json").open("w") as out:
        command = [*_COMMAND, "diagnose", str(folder / "table.csv"), *options]
        process = psutil.Popen(command, stdout=out, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                most = max(most, process.memory_info().rss)
            sleep(0.05)
    seconds = perf_counter() - started
    return seconds, most / 1e9, json.loads((folder / "out.json").read_text())["rows"]


def main() -> None:
    print("| Target | Rows | Rows used | Seconds | Against 50,000 rows | GB |")
    print("|---|--:|--:|--:|--:|--:|")
    for task, classes in _CLASSES.items():
        times = []
        for rows, more in ((50_000, ()), (50_000, ("--time", "day")), (500_000, ())):
            with tempfile.TemporaryDirectory() as scratch:
                generated(rows, classes).to_csv(Path(scratch, "table.csv"), index=False)
                seconds, gigabytes, used = measure(Path(scratch), *more)
            times.append(seconds)
            figures = f"{seconds:.1f} | {seconds / times[0]:.1f} | {gigabytes:.1f}"
            print(f"| {' '.join([task, *more])} | {rows:,} | {used:,} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
