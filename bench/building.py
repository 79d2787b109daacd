"""Mounts for seeded targets in every direction, up to 40 blocks above or below the site."""
import json
import math
import os
import random
import re
import statistics
import subprocess
import tempfile
from argparse import Namespace
from pathlib import Path
from typing import Any

from measure import calls, duration, header, measure_command, row, scipy_root_seconds

TARGETS = 1000
WORKLOADS = [("common", 30, 500), ("common", 500, 1500), ("all", 30, 500), ("all", 500, 1500)]
SITE = "0,64,0"
SITE_RANGES = ["-2..2,64,-2..2", "0,56..64,0", "0,48..64,0", "0,40..64,0", "-32..32,0..64,-32..32"]
ADVISED_TARGETS = 250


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
        words = [program, "batch", spec, targets, "--site", SITE, "--blocks", "all"]
        return measure_command(words, repeats=1).megabytes


def design_each(options: Namespace, targets: str, *settings: str) -> list[list[float]]:
    """For each target: whether it was hit, charges, blocks and seconds."""
    words = [options.build / "bench/bench_mounts", *settings]
    output = subprocess.run(words, input=targets, capture_output=True, text=True, check=True).stdout
    return [[float(word) for word in line.split()[3:]] for line in output.splitlines()]


def compare_site_ranges(options: Namespace) -> None:
    header("`--site`", "hit", "charges", "time", "slowest")
    for site in SITE_RANGES:
        rows = design_each(options, seeded_targets(500, 1500), f"site={site}")
        charges = [found[1] for found in rows if found[0]]
        seconds = [found[3] for found in rows]
        times = duration(statistics.median(seconds)), duration(max(seconds))
        row(f"`{site}`", f"{len(charges) / TARGETS:.1%}", f"{statistics.median(charges):g}", *times)


def follow_advice(program: Path) -> None:
    def build(site: str, target: str) -> Any:
        flags = ["--site", site, "--target", target, "--max-charges", "256", "--top", "1", "--json"]
        return json.loads(subprocess.run([program, "build", *flags], capture_output=True).stdout)

    misses, moves, seconds = 0, [], []
    for target in seeded_targets(500, 1500).splitlines()[:ADVISED_TARGETS]:
        start = os.times().children_user
        reason = build(SITE, target).get("reason")
        if not reason:
            continue
        misses += 1
        seconds.append(os.times().children_user - start)
        advised = re.search(r", (?:at|to) (-?\d+,-?\d+,-?\d+)", reason["message"])
        if advised and build(advised[1], target)["status"] == "hit":
            moves.append(math.dist(json.loads(f"[{advised[1]}]"), json.loads(f"[{SITE}]")))
    print(f"\nOf {misses} misses, {len(moves)} named a site that then hit")
    print(f"Median move: {statistics.median(moves):.0f}; longest: {max(moves):.0f}")
    print(f"Median time of a miss, with its advice: {duration(statistics.median(seconds))}")


def run(options: Namespace) -> None:
    baseline = scipy_root_seconds()
    print(f"\nOne SciPy call: {duration(baseline)}")
    header("blocks", "range", "hit", "charges", "blocks used", "time", "SciPy calls", "slowest")
    for blocks, nearest, furthest in WORKLOADS:
        targets = seeded_targets(nearest, furthest)
        rows = design_each(options, targets, f"site={SITE}", f"blocks={blocks}")
        hits = [found for found in rows if found[0]]
        counts = [f"{statistics.median(found[i] for found in hits):g}" for i in (1, 2)]
        seconds = [found[3] for found in rows]
        median = statistics.median(seconds)
        times = duration(median), calls(median, baseline), duration(max(seconds))
        row(blocks, f"{nearest} to {furthest:,}", f"{len(hits) / TARGETS:.1%}", *counts, *times)
    print(f"\nPeak memory of `batch --site`: {batch_megabytes(options.program):.1f} MB")
    compare_site_ranges(options)
    follow_advice(options.program)
