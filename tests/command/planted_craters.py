"""Seeded cannons of one to three stacks, and ten of their craters, noted to the nearest block."""
import math
import random
import statistics
from dataclasses import dataclass, field
from typing import Any, Literal

import schematic_files
from planted_cannons import START, fire, table

GROUND = 60
TICKS = 79
# Each stack's name, its counts, and the box that its offset is drawn from.
STACKS = [
    ("rear", (2, 12), [(2, 4), (0, 0.3), (-0.5, 0.5)]),
    ("lift", (0, 4), [(0, 1), (5.5, 6.5), (-1, 1)]),
    ("side", (0, 8), [(-0.5, 0.5), (-0.2, 0.2), (2, 4)]),
]

# Hills are a file of terrain, which holds the charges wherever they are.
Land = Literal["level", "hills"]
HILLS_CORNER = (8, 55, -60)
HILLS_EAST, HILLS_SOUTH = 220, 120
HILLS_FLAGS = "--terrain-at", ",".join(map(str, HILLS_CORNER)), "--terrain"
SIZE = 0.98


def hill_top(x: int, z: int) -> int:
    return 59 + round(3 * math.sin(x / 17 + 1) * math.cos(z / 23 + 5))


def hills_file() -> bytes:
    """No step is of more than a block, so the top layer is all that a shot can touch."""
    west, bottom, north = HILLS_CORNER
    blocks = {
        (x - west, hill_top(x, z) - 1 - bottom, z - north): "stone"
        for x in range(west, HILLS_EAST)
        for z in range(north, HILLS_SOUTH)
    }
    return bytes(schematic_files.packed(schematic_files.sponge(blocks)))


def floor_under(x: float, z: float) -> int:
    sides = (-SIZE / 2 + 1e-7, SIZE / 2 - 1e-7)
    return max(hill_top(math.floor(x + a), math.floor(z + b)) for a in sides for b in sides)


def slide_along(position: list[float], axis: int, way: float) -> bool:
    """Moves it column by column, and returns whether a step in the hills stopped it."""
    side = math.copysign(1, way)
    end = position[axis] + way
    wall = side * math.ceil(side * position[axis] + SIZE / 2 - 1e-7)
    while side * (wall - end) < SIZE / 2:
        position[axis] = wall - side * (SIZE / 2 - 0.01)
        if floor_under(position[0], position[2]) > position[1]:
            position[axis] = wall - side * SIZE / 2
            return True
        wall += side
    position[axis] = end
    return False


def fire_over_hills(offsets: list[list[float]], load: list[int]) -> list[float]:
    """By the game's per-tick rule: down, then along the faster level axis, then the other."""
    position, velocity = list(START), [0.0, 0.0, 0.0]
    for count, offset in zip(load[:-1], offsets):
        push = count * (1 / math.hypot(*offset) - 1 / 8)
        velocity = [v + push * d for v, d in zip(velocity, offset)]
    for _ in range(load[-1]):
        velocity[1] -= 0.04
        floor = floor_under(position[0], position[2])
        lands = position[1] + velocity[1] < floor
        position[1] = floor if lands else position[1] + velocity[1]
        for axis in (2, 0) if abs(velocity[0]) < abs(velocity[2]) else (0, 2):
            velocity[axis] *= not slide_along(position, axis, velocity[axis])
        velocity = [v * 0.98 for v in velocity]
        if lands:
            velocity = [velocity[0] * 0.7, 0, velocity[2] * 0.7]
    return position


@dataclass
class Craters:
    offsets: list[list[float]]
    land: Land = "level"
    rows: list[list[int]] = field(default_factory=list)
    wrong: list[int] = field(default_factory=list)
    unfired: list[list[int]] = field(default_factory=list)

    def names(self) -> list[str]:
        return [name for name, _, _ in STACKS[: len(self.offsets)]]

    def spec(self) -> Any:
        spec = {
            "game": "1.20.1",
            "projectile": {"position": START},
            "charges": [{"name": name} for name in self.names()],
        }
        return {**spec, "ground": GROUND} if self.land == "level" else spec

    def crater(self, offsets: list[list[float]], load: list[int]) -> Any:
        if self.land == "level":
            return fire(offsets, load, exposures=[1] * len(offsets), ground=GROUND)
        return fire_over_hills(offsets, load)

    def is_crater(self, end: list[float]) -> bool:
        if self.land == "level":
            return end[1] == GROUND
        west, _, north = HILLS_CORNER
        is_inside = west + 10 < end[0] < HILLS_EAST - 1 and north + 1 < end[2] < HILLS_SOUTH - 1
        return is_inside and end[1] == floor_under(end[0], end[2])

    def table(self) -> Any:
        return table(self.rows, ",".join([*self.names(), "ticks,x,y,z"]))

    def fitted_offsets(self, fit: Any) -> list[list[float]]:
        values = [value["value"] for value in fit["values"]]
        return [values[3 * k : 3 * k + 3] for k in range(len(self.offsets))]

    def mean_miss(self, fit: Any) -> float:
        """How far the fit's craters are from the true ones, for loads that it was not shown."""
        offsets = self.fitted_offsets(fit)
        return statistics.mean(
            math.dist(self.crater(offsets, load), self.crater(self.offsets, load))
            for load in self.unfired
        )

    def errors(self, fit: Any) -> list[float]:
        """Each value's, in its own uncertainties. NaN if it is undetermined."""
        truth = [component for offset in self.offsets for component in offset]
        return [
            abs(value["value"] - true) / (value["uncertainty"] or math.nan)
            for value, true in zip(fit["values"], truth)
        ]


def plant_craters(
    rng: random.Random, stacks: int, is_spoilt: bool, land: Land = "level"
) -> Craters:
    """If it is spoilt, one crater is noted 10 to 60 blocks from where it was."""
    cannon = Craters([[rng.uniform(*side) for side in box] for _, _, box in STACKS[:stacks]], land)
    while len(cannon.unfired) < 20:
        load = [*(rng.randint(*counts) for _, counts, _ in STACKS[:stacks]), TICKS]
        end = cannon.crater(cannon.offsets, load)
        if cannon.is_crater(end) and len(cannon.rows) < 10:
            cannon.rows.append([*load, *map(round, end)])
        elif cannon.is_crater(end):
            cannon.unfired.append(load)
    if is_spoilt:
        cannon.wrong = [rng.randrange(10)]
        distance, angle = rng.uniform(10, 60), rng.uniform(0, math.tau)
        cannon.rows[cannon.wrong[0]][-3] += round(distance * math.cos(angle))
        cannon.rows[cannon.wrong[0]][-1] += round(distance * math.sin(angle))
    return cannon
