"""The six-charge trough: one shot, its tuning, and how well tuning finds a planted setting."""
import json
import resource
import subprocess
import sys
import tempfile
from argparse import Namespace
from pathlib import Path
from typing import Any

from measure import ROOT, calls, duration, header, measure_command, row, scipy_root_seconds

sys.path.append(str(ROOT / "tests/command"))
from planted_settings import trough, tune_for_planted  # noqa: E402

TARGETS, JUDGING_SHOTS, VOLLEY = 50, 1000, 500


def enlarged(machine: Any, times: int) -> Any:
    """With idle copies side by side, so that it has that many times the blocks and the volume."""
    sides = [block["at"][2] for block in machine["blocks"]]
    width = max(sides) - min(sides) + 2
    copies = [
        {**block, "at": [*block["at"][:2], block["at"][2] + copy * width]}
        for copy in range(times)
        for block in machine["blocks"]
    ]
    return {**machine, "blocks": copies}


def shot_seconds(options: Namespace, machine: Any) -> float:
    words = [options.build / "bench/bench_replay", str(VOLLEY)]
    done = subprocess.run(
        words, input=json.dumps(machine).encode(), capture_output=True, check=True
    )
    return float(done.stdout) / VOLLEY


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure_tuning(options: Namespace, machine: Any) -> tuple[float, float]:
    """The whole command's processor time and peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "machine.json"
        path.write_text(json.dumps({**machine, "target": [70, 63, 0.5], "tolerance": 5}))
        start = children_seconds()
        megabytes = measure_command([options.program, "tune", path], repeats=1).megabytes
        return children_seconds() - start, megabytes


def run(options: Namespace) -> None:
    baseline = scipy_root_seconds()
    print(f"\nOne SciPy call: {duration(baseline)}")
    header("trough", "blocks", "a shot", "SciPy calls", "`tune`", "SciPy calls", "peak memory")
    for title, times in (("alone", 1), ("ten times the size", 10), ("a hundred times", 100)):
        machine = enlarged(trough(options.program), times)
        shot = shot_seconds(options, machine)
        tuning, megabytes = measure_tuning(options, machine)
        costs = [text for s in (shot, tuning) for text in (duration(s), calls(s, baseline))]
        row(title, f"{len(machine['blocks']):,}", *costs, f"{megabytes:.1f} MB")

    header("water", "mouth", f"of {TARGETS} targets, within 5 points", "worst", "mean")
    for water, mouth in (("still", "soul_sand"), ("flowing", "stone_slab")):
        machine = trough(options.program, water=water, mouth=mouth, repeaters=[4, 4, 4, 3, 2])
        found = [
            tune_for_planted(options.program, machine, 2 * seed, JUDGING_SHOTS)
            for seed in range(TARGETS)
        ]
        gains = [100 * (chances.tuned - chances.planted) for chances in found]
        within = sum(gain >= -5 for gain in gains)
        row(water, mouth, within, f"{min(gains):+.1f}", f"{sum(gains) / TARGETS:+.1f}")
