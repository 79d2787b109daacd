"""Seeded cannons of one to three stacks, and ten of their craters, noted to the nearest block."""
import math
import random
import statistics
from dataclasses import dataclass, field
from typing import Any

from planted_cannons import START, fire, table

GROUND = 60
TICKS = 79
# Each stack's name, its counts, and the box that its offset is drawn from.
STACKS = [
    ("rear", (2, 12), [(2, 4), (0, 0.3), (-0.5, 0.5)]),
    ("lift", (0, 4), [(0, 1), (5.5, 6.5), (-1, 1)]),
    ("side", (0, 8), [(-0.5, 0.5), (-0.2, 0.2), (2, 4)]),
]


@dataclass
class Craters:
    offsets: list[list[float]]
    rows: list[list[int]] = field(default_factory=list)
    wrong: list[int] = field(default_factory=list)
    unfired: list[list[int]] = field(default_factory=list)

    def names(self) -> list[str]:
        return [name for name, _, _ in STACKS[: len(self.offsets)]]

    def spec(self) -> Any:
        return {
            "game": "1.20.1",
            "projectile": {"position": START},
            "charges": [{"name": name} for name in self.names()],
            "ground": GROUND,
        }

    def table(self) -> Any:
        return table(self.rows, ",".join([*self.names(), "ticks,x,y,z"]))

    def mean_miss(self, fit: Any) -> float:
        """How far the fit's craters are from the true ones, for loads that it was not shown."""
        values = [value["value"] for value in fit["values"]]
        offsets = [values[3 * k : 3 * k + 3] for k in range(len(self.offsets))]
        return statistics.mean(
            math.dist(crater(offsets, load), crater(self.offsets, load)) for load in self.unfired
        )

    def errors(self, fit: Any) -> list[float]:
        """Each value's, in its own uncertainties. NaN if it is undetermined."""
        truth = [component for offset in self.offsets for component in offset]
        return [
            abs(value["value"] - true) / (value["uncertainty"] or math.nan)
            for value, true in zip(fit["values"], truth)
        ]


def crater(offsets: list[list[float]], load: list[int]) -> Any:
    return fire(offsets, load, exposures=[1] * len(offsets), ground=GROUND)


def plant_craters(rng: random.Random, stacks: int, is_spoilt: bool) -> Craters:
    """If it is spoilt, one crater is noted 10 to 60 blocks from where it was."""
    cannon = Craters([[rng.uniform(*side) for side in box] for _, _, box in STACKS[:stacks]])
    while len(cannon.unfired) < 20:
        load = [*(rng.randint(*counts) for _, counts, _ in STACKS[:stacks]), TICKS]
        end = crater(cannon.offsets, load)
        if end[1] == GROUND and len(cannon.rows) < 10:
            cannon.rows.append([*load, *map(round, end)])
        elif end[1] == GROUND:
            cannon.unfired.append(load)
    if is_spoilt:
        cannon.wrong = [rng.randrange(10)]
        distance, angle = rng.uniform(10, 60), rng.uniform(0, math.tau)
        cannon.rows[cannon.wrong[0]][-3] += round(distance * math.cos(angle))
        cannon.rows[cannon.wrong[0]][-1] += round(distance * math.sin(angle))
    return cannon
