"""Seeded cannons whose true offsets are known, and the shots that a builder might note of them."""
import math
from dataclasses import dataclass, field

START = [0.5, 64, 0.5]
# Eye height, gravity and drag. Pearls are those of 1.20.1.
BODIES = {
    "tnt": (0, 0.04, 0.98),
    "falling_block": (0.833, 0.04, 0.98),
    "ender_pearl": (0.2125, 0.03, 0.9900000095367432),
}


def fire(offsets, setting, kind="tnt", exposures=(1, 1), ground=-math.inf):
    eye, gravity, drag = BODIES[kind]
    position, velocity = list(START), [0.0, 0.0, 0.0]
    for count, (x, y, z), exposure in zip(setting[:-1], offsets, exposures):
        push = count * exposure * (1 - math.hypot(x, y, z) / 8) / math.hypot(x, y + eye, z)
        velocity = [v + push * d for v, d in zip(velocity, (x, y + eye, z))]
    for _ in range(setting[-1]):
        velocity[1] -= 0 if kind == "ender_pearl" else gravity
        moved = [p + v for p, v in zip(position, velocity)]
        velocity = [v * drag for v in velocity]
        velocity[1] -= gravity if kind == "ender_pearl" else 0
        if moved[1] < ground:
            moved[1] = ground
            if kind != "tnt":
                return position if kind == "ender_pearl" else moved
            velocity = [velocity[0] * 0.7, 0, velocity[2] * 0.7]
        position = moved
    return position


def cannon(a=None, b=None, kind="tnt", **keys):
    return {
        "game": "1.20.1",
        "projectile": {"type": kind, "position": START},
        "charges": [{"name": "rear", **(a or {})}, {"name": "lift", **(b or {})}],
        **keys,
    }


def table(rows, header="rear,lift,ticks,x,y,z"):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def random_offsets(rng):
    return [
        [rng.uniform(1.5, 4), rng.uniform(0, 1), rng.uniform(-1, 1)],
        [rng.uniform(0, 1.5), rng.uniform(1.5, 3), rng.uniform(-1, 1)],
    ]


def random_settings(rng, count, craters=False):
    if craters:
        return [(rng.randint(2, 8), rng.randint(0, 5), 71) for _ in range(count)]
    return [
        (rng.randint(4, 32), rng.randint(2, 16), rng.randrange(21, 72, 2)) for _ in range(count)
    ]


@dataclass
class Planted:
    offsets: list
    settings: list
    spec: dict = field(default_factory=cannon)
    how: dict = field(default_factory=dict)
    rows: list = field(default_factory=list)
    scatter: float = 0

    def fire(self, setting, rng):
        return [rng.gauss(c, self.scatter) for c in fire(self.offsets, setting, **self.how)]

    def true_value(self, path):
        stack = int(path[len("charges[")])
        if path.endswith("exposure"):
            return self.how["exposures"][stack]
        return self.offsets[stack][int(path[-2])]


# Each kind is the words of what is odd about the cannon or its shots.
KINDS = [
    "plain",
    "exact",
    "sand",
    "pearl",
    "few",
    "few scattered",
    "scattered",
    "repeated",
    "no-y",
    "no-y exact",
    "no-y x-known",
    "no-y y-known",
    "one-ratio",
    "one-ratio z-known",
    "near-ratio",
    "shielded",
    "wrong-limit",
    "x-free",
]


def plant(kind, rng):
    words = kind.split()
    p = Planted(random_offsets(rng), random_settings(rng, 6))
    rear, lift = p.spec["charges"]
    rear["count"], lift["count"] = {"min": 0, "max": 32}, {"min": 0, "max": 16}
    p.spec["ticks"] = {"min": 21, "max": 71, "step": 2}
    for word, body in ("sand", "falling_block"), ("pearl", "ender_pearl"):
        if word in words:
            p.spec["projectile"]["type"] = p.how["kind"] = body
    if "craters" in words:
        p.offsets = [[rng.uniform(2, 4), 0.1, 0.3], [rng.random(), rng.uniform(5.5, 6.5), -0.5]]
        p.settings = random_settings(rng, 10, craters=True)
        rear["count"], lift["count"] = {"min": 0, "max": 8}, {"min": 0, "max": 5}
        p.spec["ground"] = p.how["ground"] = 60
        p.spec["ticks"] = 71
    if "few" in words:
        p.settings = p.settings[: 3 if "scattered" in words else rng.randint(2, 3)]
    if "scattered" in words:
        p.scatter = rng.uniform(0.5, 2)
    if "repeated" in words:
        p.settings = p.settings[:3] * 8
    if "one-ratio" in words or "near-ratio" in words:
        p.settings = [(2 * n, n, ticks) for _, n, ticks in p.settings]
    if "near-ratio" in words:
        p.settings[0] = (5, 2, 21)
    for axis, word in enumerate(["x-known", "y-known", "z-known"]):
        for stack, offset in zip((rear, lift), p.offsets):
            if word in words:
                stack["offset"] = [offset[i] if i == axis else None for i in range(3)]
    if "x-free" in words:
        rear["offset"], lift["offset"] = ([None, *offset[1:]] for offset in p.offsets)
    if "shielded" in words:
        rear["exposure"] = {"min": 0, "max": 1}
        p.how["exposures"] = (rng.uniform(0.4, 1), 1)
    if "wrong-limit" in words:
        rear["offset"] = [{"min": 0, "max": p.offsets[0][0] - rng.uniform(0, 0.2)}, None, None]
    for setting in p.settings:
        x, y, z = map(float if "exact" in words else round, p.fire(setting, rng))
        p.rows.append([*setting, x, "" if "no-y" in words else y, z])
    return p
