"""Mounts for seeded targets in every direction, up to 40 blocks above or below the site."""
import math
import random
import statistics
import subprocess
import tempfile
from argparse import Namespace
from pathlib import Path

from measure import calls, duration, header, measure_command, row, scipy_root_seconds

TARGETS = 1000
WORKLOADS = [("common", 30, 500), ("common", 500, 1500), ("all", 30, 500), ("all", 500, 1500)]


def seeded_targets(nearest: float, furthest: float) -> str:
    uniform = random.Random(1).uniform
    lines = []
    for _ in range(TARGETS):
        bearing, distance = uniform(0, math.tau), uniform(nearest, furthest)
        x, y, z = distance * math.cos(bearing), 64 + uniform(-40, 40), distance * math.sin(bearing)
        lines.append(f"{x:.2f} {y:.2f} {z:.2f}\n")
    return "".join(lines)


def batch_megabytes(program: Path) -> float:
    with tempfile.TemporaryDirectory() as name:
        spec, targets = Path(name, "spec.json"), Path(name, "targets.txt")
        spec.write_text('{"max_charges": 256}')
        targets.write_text(seeded_targets(30, 1500))
        words = [program, "batch", spec, targets, "--site", "0,64,0", "--blocks", "all"]
        return measure_command(words, repeats=1).megabytes


def run(options: Namespace) -> None:
    baseline = scipy_root_seconds()
    print(f"\nOne SciPy call: {duration(baseline)}")
    header("blocks", "range", "hit", "charges", "blocks used", "time", "SciPy calls", "slowest")
    for blocks, nearest, furthest in WORKLOADS:
        output = subprocess.run(
            [options.build / "bench/bench_mounts", blocks],
            input=seeded_targets(nearest, furthest),
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        rows = [[float(word) for word in line.split()[3:]] for line in output.splitlines()]
        hits = [found for found in rows if found[0]]
        counts = [f"{statistics.median(found[i] for found in hits):g}" for i in (1, 2)]
        seconds = [found[3] for found in rows]
        median = statistics.median(seconds)
        times = duration(median), calls(median, baseline), duration(max(seconds))
        row(blocks, f"{nearest} to {furthest:,}", f"{len(hits) / TARGETS:.1%}", *counts, *times)
    print(f"\nPeak memory of `batch --site`: {batch_megabytes(options.program):.1f} MB")
