"""Replays through the library, and the command's memory for a fast projectile."""
import json
import random
import subprocess
import tempfile
from argparse import Namespace
from pathlib import Path
from typing import Any

from measure import ROOT, calls, duration, header, measure_command, row, scipy_root_seconds

MOUNT = json.loads((ROOT / "configs/mount.json").read_text())


def on_mount(count: int) -> Any:
    return {**MOUNT, "charges": [{**MOUNT["charges"][0], "count": count}]}


def scattered(count: int) -> Any:
    """Each charge at its own spot in the mount's trough, so that every blast pushes every other."""
    uniform = random.Random(1).uniform
    stacks = [{"count": 1, "position": [uniform(0.5, 1.5), 64, 0.5]} for _ in range(count)]
    return {**MOUNT, "charges": stacks}


def peak_megabytes(options: Namespace, speed: float) -> float:
    entity = {"position": [0.5, 70, 0.5], "velocity": [speed * 0.6, speed * -0.001, speed * 0.8]}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scene.json"
        path.write_text(json.dumps({"blocks": MOUNT["blocks"], "entities": [entity]}))
        return measure_command([options.program, "replay", path]).megabytes


def run(options: Namespace) -> None:
    baseline = scipy_root_seconds()
    print(f"\nOne SciPy call: {duration(baseline)}")
    header("charges on a mount", "time", "SciPy calls")
    for title, make in (("at one point", on_mount), ("each at its own", scattered)):
        for count in (20, 200, 2000) if make is on_mount else (20, 200, 400):
            program, text = options.build / "bench/bench_replay", json.dumps(make(count)).encode()
            done = subprocess.run(program, input=text, capture_output=True, check=True)
            seconds = float(done.stdout)
            row(f"{count:,} {title}", duration(seconds), calls(seconds, baseline))
    slow, fast = peak_megabytes(options, 1), peak_megabytes(options, 1000)
    print(f"\nPeak memory at 1 block a tick: {slow:.1f} MB; at 1,000: {fast:.1f} MB")
