"""Aiming pearl cannons through `batch`, file to file, against PearlCalculatorRS."""
import csv
import json
import shlex
import subprocess
import tempfile
from argparse import Namespace
from pathlib import Path

import workloads
from measure import duration, header, measure_command, row

# The list is repeated, so that starting the process does not outweigh solving it.
REPEATS = 50


def peer_seconds(options: Namespace, name: str, target_count: int) -> float:
    if options.peer:
        words = [*shlex.split(options.peer), workloads.FOLDER / f"{name}.json"]
        return measure_command(words).seconds / target_count
    loop = subprocess.run(options.build / "bench/yardstick", capture_output=True, check=True)
    return workloads.PEER_YARDSTICKS[name] * float(loop.stdout)


def measure(options: Namespace, name: str, folder: Path) -> None:
    workload = workloads.load(name)
    targets = workload["targets"]
    spec, source, answers = folder / "spec.json", folder / "targets.csv", folder / "answers.csv"
    spec.write_text(json.dumps(workloads.spec_of(workload)))
    source.write_text("x,y,z\n" + workloads.rows_of(workload) * REPEATS)
    peer = peer_seconds(options, name, len(targets))
    usage = measure_command([options.program, "batch", spec, source, "-o", answers, "--threads", 1])
    seconds = usage.seconds / (len(targets) * REPEATS)
    with answers.open() as file:
        optimal = sum(
            found["proven"] == "true" and abs(float(found["miss"]) - known["best"]["miss"]) <= 1e-6
            for found, known in zip(csv.DictReader(file), targets)
        )
    peer_optimal = sum(t["peer"]["miss"] - t["best"]["miss"] <= 1e-6 for t in targets)
    row(name, optimal, peer_optimal, duration(seconds), duration(peer), f"{peer / seconds:.0f}")


def run(options: Namespace) -> None:
    header("300 targets", "best, proven", "peer's best", "a target", "the peer", "times faster")
    with tempfile.TemporaryDirectory() as folder:
        for name in workloads.PEER_YARDSTICKS:
            measure(options, name, Path(folder))
