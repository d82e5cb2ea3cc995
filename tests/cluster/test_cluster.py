"""Map-reduce on real Dask workers. Every process here is started by the test, on 127.0.0.1."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import psutil
import pytest
from distributed.comm import tcp
from numpy.testing import assert_allclose

from coursekit.cluster import Partitions, Timing, connect, time_one_step, verdict
from coursekit.cluster.timing import generated_examples, map_network_gradient
from coursekit.errors import CourseError
from coursekit.models import logistic, network
from coursekit.models.large_scale import map_gradient, reduce_gradient
from tools.support.notebook_code import cell

pytestmark = pytest.mark.xdist_group("cluster")

X, y = generated_examples(4000, 3, seed=0)
THETA = np.array([0.3, -1.0, 2.0, 0.5])
EQUAL, UNEQUAL = [1000, 2000, 3000], [1, 30, 700, 3900]


def cut(at):
    return list(zip(np.split(X, at), np.split(y, at), strict=True))


def assert_batch_gradient(parts, step=map_gradient):
    found = reduce_gradient(parts.map(step, THETA))
    assert_allclose(found, logistic.gradient(THETA, X, y), rtol=0, atol=1e-10)


def children():
    return set(psutil.Process().children(recursive=True))


def listening(*processes):
    sockets = [c for process in processes for c in process.net_connections("inet")]
    return {c.laddr for c in sockets if c.status == psutil.CONN_LISTEN}


def own_workers(client):
    """The worker processes by address, found among this process's children."""
    by_pid = {child.pid: child for child in children()}
    return {address: by_pid[pid] for address, pid in client.run(os.getpid).items()}


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.slow
class TestOneLocalCluster:
    @pytest.fixture(scope="class")
    @classmethod
    def client(cls):
        with connect() as client:
            yield client

    @pytest.mark.parametrize("at", [[], EQUAL, UNEQUAL])
    def test_the_gradient_is_the_batch_gradient(self, client, at):
        parts = Partitions(client, cut(at))
        assert parts.sizes == np.diff([0, *at, len(y)]).tolist()
        assert_batch_gradient(parts)

    def test_the_work_is_done_in_two_other_processes(self, client):
        pids = Partitions(client, cut(EQUAL)).map(lambda *_: os.getpid(), THETA)
        assert set(pids) == {process.pid for process in own_workers(client).values()}
        assert len(set(pids)) == 2

    def test_a_step_written_in_a_notebook_runs_on_the_workers(self, client):
        notebook = cell("""
            from coursekit.models import logistic
            def errors(theta, X, y):
                return logistic.sigmoid(X @ theta) - y
            def step(theta, X, y):
                return errors(theta, X, y) @ X, len(y)
        """)
        assert_batch_gradient(Partitions(client, cut(UNEQUAL)), notebook["step"])

    def test_every_port_is_on_loopback_and_there_is_no_dashboard(self, client):
        for process in [psutil.Process(), *own_workers(client).values()]:
            ports = listening(process)
            assert len(ports) >= 2  # Dask's own protocol, and HTTP
            assert {port.ip for port in ports} == {"127.0.0.1"}
        assert client.cluster.scheduler_spec["options"]["dashboard"] is False
        assert all("--no-dashboard" in worker.cmdline() for worker in own_workers(client).values())

    def test_only_theta_and_sums_travel(self, client, monkeypatch):
        # The client and the scheduler are in this process, so all but worker-to-worker traffic
        # passes through these two functions.
        traffic, pack, unpack = [], tcp.to_frames, tcp.from_frames

        async def to_frames(*arguments, **options):
            frames = await pack(*arguments, **options)
            traffic.extend(memoryview(frame).nbytes for frame in frames)
            return frames

        async def from_frames(frames, **options):
            traffic.extend(memoryview(frame).nbytes for frame in frames)
            return await unpack(frames, **options)

        monkeypatch.setattr(tcp, "to_frames", to_frames)
        monkeypatch.setattr(tcp, "from_frames", from_frames)
        pieces = [generated_examples(m, 3, seed=m) for m in (400_000, 50_000, 200_000, 60_000)]
        parts = Partitions(client, pieces)
        assert sum(traffic) > sum(X.nbytes for X, _ in pieces)

        homes = parts.holders()
        traffic.clear()
        for step in range(10):
            parts.map(map_gradient, THETA + step)
        assert 0 < sum(traffic) < min(X.nbytes for X, _ in pieces)
        assert parts.holders() == homes and all(len(home) == 1 for home in homes)
        fetched = client.run(lambda dask_worker: dask_worker.state.transfer_incoming_count_total)
        assert set(fetched.values()) == {0}

    def test_a_function_loads_its_piece_once_and_on_a_worker(self, client, tmp_path):
        def load(piece):
            with open(tmp_path / "loads", "a") as log:
                print(os.getpid(), file=log)
            return piece

        parts = Partitions(client, [partial(load, piece) for piece in cut(EQUAL)])
        for _ in range(3):
            assert_batch_gradient(parts)
        loads = (tmp_path / "loads").read_text().split()
        assert len(loads) == 4 and str(os.getpid()) not in loads

    def test_a_failing_step_raises_here_and_spoils_nothing(self, client):
        parts = Partitions(client, cut(EQUAL))
        with pytest.raises(ValueError, match="read-only"):
            parts.map(lambda theta, X, y: X.fill(0), THETA)
        with pytest.raises(CourseError, match=r"shape \(4,\)"):
            parts.map(map_gradient, THETA[:2])
        assert_batch_gradient(parts)

    @pytest.mark.parametrize(
        ("pieces", "phrase"),
        [
            ([], "no pieces"),
            ((X, y), "pair"),
            ([(X, y[1:])], "shape"),
            ([(X[:0], y[:0])], "at least 1"),
            ([(X * np.nan, y)], "NaN"),
            ([(X, y), (X[:, :2], y)], "same columns"),
            ([lambda: None], "pair"),
        ],
    )
    def test_bad_pieces_get_a_sentence(self, client, pieces, phrase):
        with pytest.raises(CourseError, match=phrase):
            Partitions(client, pieces)

    def test_timing_compares_the_same_rows(self, client):
        timing = time_one_step(client, 1001, repeats=1)
        assert timing.rows == 1001 and timing.gap < 1e-10
        with pytest.raises(CourseError, match="at least 2 rows"):
            time_one_step(client, 1)
        with pytest.raises(CourseError, match="number of units"):
            time_one_step(client, 1001, hidden=-1)

    def test_a_networks_gradient_is_the_same_when_shared_out(self, client):
        weights = network.initialize([3, 7, 1], 1, np.random.default_rng(0))
        sums = Partitions(client, cut(UNEQUAL)).run(partial(map_network_gradient, weights))
        whole = network.gradient_by_example(weights, X[:, 1:], y[:, None])
        assert_allclose(reduce_gradient(sums), network.unroll(whole), atol=1e-12)


@pytest.mark.slow
def test_workers_are_lost_one_by_one(tmp_path, capfd):
    def ends_its_worker(theta, X, y):
        if not (tmp_path / "ended").exists() and os.getpid() == victim:
            (tmp_path / "ended").touch()
            psutil.Process().kill()
        return map_gradient(theta, X, y)

    with connect(workers=3) as client:
        parts = Partitions(client, cut(UNEQUAL))
        (_, between_steps), (_, during_a_step), (survivor, last) = own_workers(client).items()
        victim = during_a_step.pid
        between_steps.kill()
        assert_batch_gradient(parts)
        assert_batch_gradient(parts, ends_its_worker)
        assert (tmp_path / "ended").exists()
        assert parts.holders() == [[survivor]] * 5
        last.kill()
        with pytest.raises(CourseError, match="no workers left"):
            parts.map(map_gradient, THETA)
    assert capfd.readouterr().err == ""


@pytest.mark.slow
def test_nothing_is_left_after_a_failure_an_interrupt_or_a_rerun(capfd):
    before = children(), listening(psutil.Process()), dict(os.environ)
    for trouble in (ZeroDivisionError, KeyboardInterrupt):
        with pytest.raises(trouble), connect(workers=1) as client:
            assert children() > before[0]
            raise trouble
        assert (children(), listening(psutil.Process()), dict(os.environ)) == before
    with pytest.raises(CourseError, match="closed"):
        Partitions(client, cut(EQUAL))
    assert capfd.readouterr().err == ""


@pytest.mark.slow
def test_a_worker_that_cannot_start_is_reported(tmp_path, monkeypatch):
    (tmp_path / "distributed.py").write_text("raise SystemExit('a broken installation')")
    monkeypatch.syspath_prepend(tmp_path)
    before = children()
    with pytest.raises(CourseError, match="a broken installation"), connect():
        pass
    assert children() == before


@contextmanager
def running(*arguments):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, *arguments], **quiet) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.slow
def test_workers_stop_when_the_kernel_is_killed(tmp_path):
    kernel = (
        "import pathlib, time; from coursekit.cluster import connect\n"
        "with connect(workers=1): pathlib.Path('ready').touch(); time.sleep(300)"
    )
    with running("-c", f"import tempfile; tempfile.tempdir = {str(tmp_path)!r}; {kernel}") as owner:
        wait_until((tmp_path / "ready").exists)
        (worker,) = psutil.Process(owner.pid).children()

    def stopped():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(stopped)


@pytest.mark.slow
def test_the_same_code_runs_on_a_separately_started_cluster(tmp_path, monkeypatch):
    monkeypatch.setenv("DASK_TEMPORARY_DIRECTORY", str(tmp_path))
    file = tmp_path / "scheduler.json"
    loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    with ExitStack() as stack:

        def start(*command):
            return stack.enter_context(running("-m", "dask", *command, *loopback))

        scheduler = start("scheduler", "--port", "0", "--scheduler-file", str(file))
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        with pytest.raises(CourseError, match="0 of the 2 workers"), connect(address, timeout=3):
            pass

        workers = [start("worker", address, "--no-nanny", "--nthreads", "1") for _ in range(2)]
        with connect(address, timeout=120) as client:
            parts = Partitions(client, cut(UNEQUAL))
            assert set(parts.map(lambda *_: os.getpid(), THETA)) == {w.pid for w in workers}
            assert_batch_gradient(parts)
            workers[0].kill()
            assert_batch_gradient(parts)
        with connect(address, workers=1) as client:
            assert_batch_gradient(Partitions(client, cut(EQUAL)))
        assert scheduler.poll() is None and workers[1].poll() is None


def test_an_address_where_no_scheduler_listens_gets_a_sentence():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(CourseError, match="No Dask scheduler"), connect(address, timeout=0.3):
            pass


@pytest.mark.parametrize(
    "arguments", [{"workers": 0}, {"workers": 1.5}, {"address": ""}, {"address": 4}]
)
def test_bad_arguments_get_a_sentence(arguments):
    phrase = "workers must" if "workers" in arguments else "address"
    with pytest.raises(CourseError, match=phrase), connect(**arguments):
        pass


@pytest.mark.parametrize(
    ("speedups", "phrase"),
    [
        ((0.1, 0.9, 1.5), "lost up to 100 rows, and won from 1,000"),
        ((0.1, 0.5, 1.0), "lost at every size tried, up to 1,000"),
        ((1.1, 2.0, 3.0), "won at every size tried, down to 10"),
        ((0.1, 1.1, 0.9), "no clear break-even"),
    ],
)
def test_the_verdict_follows_the_timings(speedups, phrase):
    timings = [Timing(10**k, speedup, 1, 0) for k, speedup in enumerate(speedups, 1)]
    assert phrase in verdict(timings)


@pytest.mark.slow
def test_the_benchmark_runs():
    script = Path(__file__).parents[2] / "tools" / "benchmarks" / "map_reduce.py"
    command = [sys.executable, script, "--rows", "3000", "--repeats", "1", "--workers", "1"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    assert "At 3,000 rows" in run.stdout
    assert re.search(r"Distributing .*at every size tried, \w+ to 3,000", run.stdout)
