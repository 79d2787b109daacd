"""The aiming workloads, as input for the command."""
import json
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parent / "workloads"

# The peer's time for one target, as a multiple of the yardstick's.
PEER_YARDSTICKS = {
    "two-stacks-20-ticks": 0.0027,
    "two-stacks-100-ticks": 0.017,
    "two-stacks-10000-ticks": 0.17,
    "three-stacks-100-ticks": 0.088,
}


def load(name: str) -> Any:
    return json.loads((FOLDER / f"{name}.json").read_text())


def spec_of(workload: Any) -> dict[str, Any]:
    cannon = workload["cannon"]
    return {
        "game": cannon["game"],
        "projectile": {"type": "ender_pearl", **cannon["projectile"]},
        "charges": [
            {"name": stack["name"], "position": stack["position"], "count": {"max": stack["max"]}}
            for stack in cannon["stacks"]
        ],
        "modes": cannon["modes"],
        "ticks": workload["ticks"],
        "minimize": "miss",
    }


def rows_of(workload: Any) -> str:
    """The targets as rows of CSV, without a header."""
    points = (entry["target"] for entry in workload["targets"])
    return "".join(f"{x},{'' if y is None else y},{z}\n" for x, y, z in points)
