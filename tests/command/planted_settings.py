"""Targets made by turning a machine's knobs, for the tests and for bench/machines.py."""
import copy
import json
import random
import re
import subprocess
from typing import Any, NamedTuple

SEATS = ["stone_slab", "iron_trapdoor", "enchanting_table", "stonecutter", "soul_sand"]


def ask(program: object, command: str, machine: Any, *flags: object) -> Any:
    words = [str(word) for word in (program, command, "-", *flags)]
    done = subprocess.run(words, input=json.dumps(machine).encode(), capture_output=True)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


def trough(program: object, **description: Any) -> Any:
    """The trough block by block, with ground at the foot of its floor."""
    machine = ask(program, "export", {"trough": description, "ground": 63}, "--as", "scene")
    machine["blocks"] = [{k: v for k, v in b.items() if k != "boxes"} for b in machine["blocks"]]
    machine.pop("ticks", None)
    return machine


def named(machine: Any, name: str) -> list[Any]:
    return [block for block in machine["blocks"] if name in block["block"]]


def volley(program: object, machine: Any, shots: int, seed: int) -> Any:
    """Its spread, or None if a shot throws nothing or could damage it."""
    replay = ask(program, "replay", machine, "--json", "--shots", shots, "--seed", seed)
    faults = {"shots_could_break_cannon", "shots_throw_nothing", "nothing_is_thrown"}
    return None if faults & {w["code"] for w in replay["warnings"]} else replay["spread"]


def turn_knobs(machine: Any, count: int, rng: random.Random) -> Any:
    turned = copy.deepcopy(machine)
    charges = [block for block in named(turned, "dispenser") if block["at"][1] == 64]
    seat = [block for block in turned["blocks"] if block["at"] == [7, 64, 0]]
    for block in rng.sample(charges + named(turned, "repeater") + seat, count):
        if block in charges:
            block["items"] = {"tnt": 0 if block.get("items", {}).get("tnt") else 64}
        elif "repeater" in block["block"]:
            delay = rng.choice([f"delay={d}" for d in "1234" if f"delay={d}" not in block["block"]])
            block["block"] = re.sub(r"delay=\d", delay, block["block"])
        else:
            block["block"] = rng.choice([name for name in SEATS if name not in block["block"]])
    return turned


class Chances(NamedTuple):
    planted: float
    tuned: float  # 0 if the tuned machine could damage itself.


def tune_for_planted(program: object, machine: Any, seed: int, shots: int) -> Chances:
    """Both are fired anew by `replay`, with kicks that tuning never saw."""
    rng = random.Random(seed)
    while True:
        planted = turn_knobs(machine, rng.choice((1, 2)), rng)
        if spread := volley(program, planted, 200, seed):
            aim = {"target": spread["mean"], "tolerance": spread["radius_95"] * rng.uniform(0.3, 1)}
            if judged := volley(program, {**planted, **aim}, shots, seed + 1):
                break
    tuned = volley(
        program, ask(program, "tune", {**machine, **aim}, "--save", "-"), shots, seed + 1
    )
    return Chances(judged["hit_chance"], tuned["hit_chance"] if tuned else 0)
