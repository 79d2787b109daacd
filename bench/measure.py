"""What the benchmarks share: the baseline, and the table that they print."""
import json
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple, Sequence

import numpy
from scipy.optimize import root

ROOT = Path(__file__).resolve().parents[1]


def scipy_root_seconds() -> float:
    """One scipy.optimize.root call that is handed the right N and T, and finds the offset."""
    count, ticks, target = 20, 60, numpy.array([300.0, 0.0, 120.0])
    reach = 50 * (1 - 0.98**ticks)
    drift = numpy.array([0, reach * 1.96 - 2 * ticks, 0])

    def miss(offset: Any) -> Any:
        distance = numpy.linalg.norm(offset)
        return drift + reach * count * (1 - distance / 8) * offset / distance - target

    times = []
    for _ in range(400):
        start = time.thread_time()
        found = root(miss, [2.0, 1.0, 2.0])
        times.append(time.thread_time() - start)
        assert found.success
    return statistics.median(times)


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    processor_seconds: float


def children_seconds() -> float:
    """The processor time of every command that has ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure_command(words: Sequence[object], repeats: int = 3) -> Usage:
    """The median times and the peak memory. Exit code 1, a miss, is no failure."""
    runs = []
    with tempfile.NamedTemporaryFile("r") as report:
        for _ in range(repeats):
            start, before = time.perf_counter(), children_seconds()
            done = subprocess.run(
                ["time", "-f", "%M", "-o", report.name, *map(str, words)], capture_output=True
            )
            seconds = time.perf_counter() - start
            assert done.returncode in (0, 1), done.stderr
            kilobytes = float(Path(report.name).read_text().split()[-1])
            runs.append(Usage(seconds, kilobytes / 1024, children_seconds() - before))
    return Usage(
        statistics.median(r.seconds for r in runs),
        max(r.megabytes for r in runs),
        statistics.median(r.processor_seconds for r in runs),
    )


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.3g} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.3g} µs"


def calls(seconds: float, baseline: float) -> str:
    ratio = seconds / baseline
    return (
        f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.2g}" if ratio >= 0.2 else f"1/{1 / ratio:.0f}"
    )


def header(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


class Answer(NamedTuple):
    seconds: float
    result: Any  # The JSON printed, or None.


def timed_answer(words: Sequence[object], spec: Any) -> Answer:
    """The processor time of a whole command that is given a spec on its standard input."""
    before = children_seconds()
    text = json.dumps(spec).encode()
    done = subprocess.run([*map(str, words), "--json"], input=text, capture_output=True)
    assert done.returncode in (0, 1, 2), (words, spec, done.stderr)
    seconds = children_seconds() - before
    return Answer(seconds, json.loads(done.stdout) if done.stdout else None)
