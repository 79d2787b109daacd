"""The hardest kinds of question: each spec of workloads/slow, with its target and seeded ones."""
import json
import math
import random
import statistics
from argparse import Namespace
from typing import Any, Iterator

from measure import ROOT, Answer, calls, duration, header, row, scipy_root_seconds, timed_answer

TARGETS = 10
START = [0.5, 64, 0.5]


def questions(name: str) -> Iterator[tuple[list[str], Any]]:
    spec = json.loads((ROOT / "bench/workloads/slow" / f"{name}.json").read_text())
    uniform = random.Random(name).uniform
    x, y, z = (t - s for t, s in zip(spec["target"], START))
    for index in range(TARGETS):
        bearing = math.atan2(z, x) + uniform(-0.3, 0.3)
        distance = math.hypot(x, z) * uniform(0.4, 1.2)
        height = y if name == "three-stacks-on-ground" else y + uniform(-10, 10)
        away = [distance * math.cos(bearing), height, distance * math.sin(bearing)]
        target = [round(s + a, 1) for s, a in zip(START, away)] if index else spec["target"]
        if name.startswith("longest"):
            yield ["reach", "-", "--height", str(target[1])], spec
        else:
            words = (
                ["build", "-", "--site", "0,64,0"] if name.startswith("mount") else ["solve", "-"]
            )
            yield words, spec | {"target": target}


def rank(name: str, spec: Any, answer: Answer) -> tuple[bool, float]:
    """Smaller is better."""
    if not answer.result["solutions"]:
        return True, math.inf
    best = answer.result["solutions"][0]
    if answer.result["status"] != "hit" or spec.get("minimize") == "miss":
        return answer.result["status"] != "hit", best["miss"]
    if name.startswith("longest"):
        return False, -math.dist(best["landing"][::2], START[::2])
    return False, best["ticks" if spec.get("minimize") == "ticks" else "total_charges"]


def is_worse(ours: tuple[bool, float], theirs: tuple[bool, float]) -> bool:
    return (ours[0], ours[1] - 1e-3) > theirs


def run(options: Namespace) -> None:
    baseline = scipy_root_seconds()
    print(f"\nOne SciPy call: {duration(baseline)}")
    compared = ["0.1.0's median", "worse"] if options.release else []
    header("kind", "hit", "proven", "median", "slowest", *compared)
    every: list[float] = []
    for path in sorted((ROOT / "bench/workloads/slow").glob("*.json")):
        if options.kind not in path.stem:
            continue
        asked = list(questions(path.stem))
        ours = [timed_answer([options.program, *words], spec) for words, spec in asked]
        seconds = [answer.seconds for answer in ours]
        every += seconds
        hits = sum(answer.result["status"] == "hit" for answer in ours)
        proven = sum(answer.result["proven"] for answer in ours)
        times = calls(statistics.median(seconds), baseline), calls(max(seconds), baseline)
        cells = [str(hits), str(proven), *times]
        if options.release:
            theirs = [timed_answer([options.release, *words], spec) for words, spec in asked]
            worse = sum(
                is_worse(rank(path.stem, spec, new), rank(path.stem, spec, old))
                for (_, spec), new, old in zip(asked, ours, theirs)
            )
            cells += [calls(statistics.median(a.seconds for a in theirs), baseline), str(worse)]
        row(path.stem, *cells)
    print(f"\nMedian of all: {calls(statistics.median(every), baseline)} calls")
