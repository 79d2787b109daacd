"""Random questions across every feature, to find the slowest."""
import json
import math
import random
from argparse import Namespace
from typing import Any, Callable

from measure import calls, duration, header, row, scipy_root_seconds, timed_answer

QUESTIONS = 1000
LISTED = 10
START = [0.5, 64, 0.5]

Question = tuple[list[str], dict[str, Any]]


def draw_offset(rng: random.Random, bearing: float, kind: str) -> list[Any]:
    turned, distance = bearing + rng.uniform(-1, 1), rng.uniform(1.5, 5)
    middle = [distance * math.cos(turned), rng.uniform(0, 1.2), distance * math.sin(turned)]
    step = {"step": rng.choice([0.001, 0.0625, 0.25])} if kind == "grid" else {}
    forms: dict[str, Callable[[float], Any]] = {
        "fixed": lambda at: at,
        "listed": lambda at: {"choices": [at, at + 0.25, at + 0.5]},
        "boxed": lambda at: {"min": at - 1, "max": at + 1},
        "grid": lambda at: {"min": at - 1, "max": at + 1} | step,
        "free": lambda at: None,
    }
    return [forms[kind](round(at, 2)) for at in middle]


def draw_stacks(rng: random.Random, bearing: float) -> list[dict[str, Any]]:
    kinds = rng.sample(["fixed", "fixed", "listed", "boxed", "grid", "free"], rng.randint(1, 2))
    return [
        {
            "count": {"max": rng.choice([15, 31, 64])},
            "offset": draw_offset(rng, bearing, rng.choice(kinds)),
        }
        for _ in range(rng.choice([1, 1, 2, 2, 3, 4]))
    ]


def draw_surroundings(rng: random.Random, target: list[Any]) -> dict[str, Any]:
    x, y, z = (math.floor(float(at)) for at in target)
    platform = [[x + i, y - 1, z + k] for i in range(-3, 4) for k in range(-3, 4)]
    options: list[dict[str, Any]] = [
        {"ground": min(y, 60)},
        {"blocks": [{"at": cell, "block": "stone"} for cell in platform]},
        {"ceiling": max(y, 64) + rng.randint(3, 20)},
    ]
    return rng.choice(options) if rng.random() < 0.35 else {}


def form(stack: Any) -> str:
    at = stack["offset"][0]
    name = "free" if at is None else "fixed"
    if isinstance(at, dict):
        name = "listed" if "choices" in at else "grid" if "step" in at else "boxed"
    return name + (" staged" if "tick" in stack else "")


def draw_question(seed: int) -> Question:
    rng = random.Random(seed)
    bearing, distance = rng.uniform(0, math.tau), rng.choice([40, 150, 400]) * rng.uniform(0.7, 1.5)
    away = [distance * math.cos(bearing), rng.uniform(-25, 25), distance * math.sin(bearing)]
    target: list[Any] = [round(s + a, 1) for s, a in zip(START, away)]
    spec = draw_surroundings(rng, target)
    spec["tolerance"] = rng.choice([0.1, 0.5, 0.5, 2])
    if rng.random() < 0.1:
        target[1] = rng.choice([None, {"min": target[1], "max": target[1] + 5}])
    spec["target"] = target
    spec["minimize"] = rng.choice(["charges"] * 4 + ["miss", "ticks", "apex", "sensitivity"])
    command = rng.choice(["solve"] * 6 + ["build", "build", "tune", "reach"])
    if command == "build":
        site = rng.choice(["0,64,0", "0,64,0", "0,56..64,0"])
        wired = ["--wired", "--top", "1"] if rng.random() < 0.3 else []
        return [
            "build",
            "-",
            "--site",
            site,
            "--blocks",
            rng.choice(["common", "all"]),
            *wired,
        ], spec
    kind = rng.choice(["tnt"] * 4 + ["falling_block", "ender_pearl"])
    spec |= {"projectile": {"position": START, "type": kind}, "charges": draw_stacks(rng, bearing)}
    if kind == "ender_pearl":
        spec["game"] = "1.21.10"
    if "blocks" in spec:
        for stack in spec["charges"]:
            if form(stack) in ("boxed", "free"):
                stack["exposure"] = 1  # Without it, such a stack is refused among blocks.
    if command == "tune":
        for stack in spec["charges"]:
            stack.update(count=rng.randint(1, 20), offset=draw_offset(rng, bearing, "fixed"))
        vary = rng.choice(["count,ticks", "count,ticks,offset"])
        return ["tune", "-", "--vary", vary], spec | {"ticks": 41}
    if command == "reach":
        return ["reach", "-", "--height", "64"], spec
    if len(spec["charges"]) > 1 and rng.random() < 0.1:
        spec["charges"][-1]["tick"] = {"min": 2, "max": 4}
    return ["solve", "-"], spec


def features(question: Question) -> str:
    words, spec = question
    said = [word for word in words if word != "-"]
    said += [spec["projectile"]["type"], *map(form, spec["charges"])] if "charges" in spec else []
    return " ".join([*said, spec["minimize"], *(spec.keys() & {"ground", "blocks", "ceiling"})])


def run(options: Namespace) -> None:
    if options.question is not None:
        print(*map(json.dumps, draw_question(options.question)), sep="\n")
        return
    baseline = scipy_root_seconds()
    print(f"\nOne SciPy call: {duration(baseline)}")
    timed = []
    for seed in range(QUESTIONS):
        words, spec = draw_question(seed)
        answer = timed_answer([options.program, *words], spec)
        if answer.result:
            timed.append((answer.seconds, seed, answer.result["status"]))
    timed.sort()
    header("question", "what it has", "answer", "SciPy calls")
    for seconds, seed, status in timed[: -LISTED - 1 : -1]:
        row(str(seed), features(draw_question(seed)), status, calls(seconds, baseline))
    shares = [calls(timed[(len(timed) - 1) * p // 100][0], baseline) for p in (50, 99, 100)]
    print(
        "\nOf {} answered, the 50th, 99th and 100th percentiles: {}, {}, {}".format(
            len(timed), *shares
        )
    )
