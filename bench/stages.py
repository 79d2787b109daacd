"""Staged shots, planted by a simulation of their own and then found again."""
import json
import os
import random
import resource
import statistics
import subprocess
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from measure import ROOT, calls, duration, header, row, scipy_root_seconds

SHOTS = 60


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def solve(program: Path, spec: Any) -> tuple[Any, float]:
    """The answer, and the processor time of the whole command."""
    before = children_seconds()
    words = [str(program), "solve", "-", "--json"]
    done = subprocess.run(words, input=json.dumps(spec).encode(), capture_output=True)
    return json.loads(done.stdout), children_seconds() - before


def run(options: Namespace) -> None:
    os.environ.update(TNTSOLVE=str(options.program), TNTSOLVE_BUILD=str(options.build))
    sys.path.append(str(ROOT / "tests/command"))
    planting = __import__("planted_stages")
    baseline = scipy_root_seconds()
    print(f"\nOne SciPy call: {duration(baseline)}")
    header("kind", "stages", "found", "proven", "time", "SciPy calls", "slowest")
    for kind in planting.KINDS:
        for stages in 2, 3:
            rng = random.Random(f"{kind} {stages}")
            projectiles = ["tnt"] if kind == "blocks" else list(planting.EYES)
            found = proven = 0
            times = []
            for i in range(SHOTS):
                spec, design = planting.plant(rng, kind, projectiles[i % len(projectiles)], stages)
                answer, seconds = solve(options.program, spec)
                planted = sum(stack["count"] for stack in design["charges"])
                is_hit = answer["status"] == "hit"
                found += is_hit and answer["solutions"][0]["total_charges"] <= planted
                proven += answer["proven"]
                times.append(seconds)
            median = statistics.median(times)
            timing = duration(median), calls(median, baseline), duration(max(times))
            row(kind, stages, f"{found} of {SHOTS}", proven, *timing)
