"""Time one gradient of logistic regression on a Dask cluster and in one process.

Both sides hold the same generated rows in the same partitions, and take turns. The default size
needs about 3 GB of memory in all.
"""

import argparse
import platform
from time import perf_counter

import distributed
from dask.system import CPU_COUNT
from threadpoolctl import threadpool_info

from coursekit import cluster
from coursekit.errors import CourseError


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def sizes_up_to(rows: int) -> list[int]:
    ladder = (digit * 10**power for power in range(3, 12) for digit in (1, 2, 5))
    return [*(size for size in ladder if size < rows), rows]


def run(rows: int, features: int, repeats: int, workers: int, address: str | None) -> None:
    started = perf_counter()
    with cluster.connect(address, workers) as client:
        startup, timings = perf_counter() - started, []
        threads = max((pool["num_threads"] for pool in threadpool_info()), default=1)
        print(f"{platform.machine()}, {CPU_COUNT} cores, distributed {distributed.__version__}")
        print(f"workers: {len(client.nthreads())}, ready in {startup:.1f} s")
        print(f"linear algebra threads in the one process: {threads}")
        print(f"{features} features; median of {repeats} steps, with the rows already in place\n")
        print(f"{'rows':>12} {'one process':>14} {'cluster':>12} {'speedup':>9} {'gap':>9}")
        for size in sizes_up_to(rows):
            timing = cluster.time_one_step(client, size, features, repeats)
            timings.append(timing)
            print(
                f"{timing.rows:12,} {1000 * timing.alone:11.2f} ms {1000 * timing.shared:9.2f} ms "
                f"{timing.speedup:9.3f} {timing.gap:9.0e}",
                flush=True,
            )
    print(f"\nAt {rows:,} rows the cluster is {timings[-1].speedup:.2f} times as fast.")
    print(cluster.verdict(timings))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=positive, default=10_000_000, help="the largest size")
    parser.add_argument("--features", type=positive, default=10)
    parser.add_argument("--repeats", type=positive, default=11, help="steps timed at each size")
    parser.add_argument("--workers", type=positive, default=min(CPU_COUNT, 8))
    parser.add_argument("--address", help="a running scheduler; by default a local one is started")
    try:
        run(**vars(parser.parse_args()))
    except CourseError as error:
        parser.error(str(error))
