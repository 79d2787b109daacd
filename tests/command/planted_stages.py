"""Staged shots: a tick-by-tick simulation of 1.21.10 that shares nothing with the library, and
seeded designs to find again. The only blocks are obsidian and bottom slabs."""
import copy
import math

from mount_physics import HALF, HEIGHT, Tnt, blast_centre, clear_rays, to_float

START = [0.5, 64.0, 0.5]
EYES = {"tnt": 0, "falling_block": 0.8330000638961792, "ender_pearl": 0.21250000596046448}
KINDS = [
    "air",
    "unbounded",
    "ground",
    "blocks",
    "one axis",
    "one stack",
    "every stack",
    "on ground",
]


class Sand(Tnt):
    has_ended = False

    def tick(self):
        falls = self.velocity[1] < 0.04
        super().tick()
        self.has_ended = falls and self.velocity[1] == 0


class Pearl(Tnt):
    """It strikes the ground. It passes through a waiting charge, where the game's would strike."""

    has_ended = False

    def tick(self):
        self.velocity[1] -= 0.03
        self.velocity = [v * to_float(0.99) for v in self.velocity]
        end = [p + v for p, v in zip(self.feet, self.velocity)]
        self.has_ended = any(end[1] < box[4] for box in self.boxes)
        self.feet = self.feet if self.has_ended else end


def shapes(design):
    boxes_in = {}
    for block in design.get("blocks", []):
        x, y, z = block["at"]
        top = 0.5 if "slab" in block["block"] else 1
        boxes_in[x, y, z] = [(x, y, z, x + 1, y + top, z + 1)]
    boxes = [box for (box,) in boxes_in.values()]
    if "ground" in design:
        boxes.append((-1e9, -1e9, -1e9, 1e9, design["ground"], 1e9))
    return boxes, boxes_in


def blast(centre, body, eye, boxes_in):
    distance = math.dist(body.feet, centre)
    line = [f - c for f, c in zip(body.feet, centre)]
    line[1] += eye
    if distance <= 8 and math.hypot(*line) > 1e-5:
        exposure = to_float(clear_rays(body.feet, centre, boxes_in) / 27) if boxes_in else 1
        strength = (1 - distance / 8) * exposure / math.hypot(*line)
        body.velocity = [v + d * strength for v, d in zip(body.velocity, line)]


def feet_of(stack, start):
    if "position" in stack:
        return stack["position"]
    x, y, z = (s - d for s, d in zip(start, stack["offset"]))
    return [x, y - HEIGHT / 16, z]


def may_strike(pearl, charge):
    middle = [charge.feet[0], charge.feet[1] + HALF, charge.feet[2]]
    steps = (i / 20 for i in range(21))
    way = ([p + t * v for p, v in zip(pearl.feet, pearl.velocity)] for t in steps)
    return any(math.dist(point, middle) < 1.8 for point in way)


def path(design, is_wary=False):
    """The projectile's feet after each tick, until T or its end; if `is_wary`, None for a pearl
    that nears a waiting charge. Every charge is an entity, lit in the order of the ticks."""
    kind, start = design["projectile"].get("type", "tnt"), design["projectile"]["position"]
    boxes, boxes_in = shapes(design)
    body = {"tnt": Tnt, "falling_block": Sand, "ender_pearl": Pearl}[kind]
    projectile = body(start, [0, 0, 0], boxes)
    waiting = [
        (stack["tick"], Tnt(feet_of(stack, start), [0, 0, 0], boxes))
        for stack in sorted(design["charges"], key=lambda stack: stack["tick"])
        for _ in range(stack["count"])
    ]
    places = []
    for tick in range(1, design["ticks"] + 1):
        for fuse, charge in list(waiting):
            charge.tick()
            if fuse == tick:
                waiting.remove((fuse, charge))
                for _, other in waiting:
                    blast(blast_centre(charge.feet), other, 0, boxes_in)
                blast(blast_centre(charge.feet), projectile, EYES[kind], boxes_in)
        if is_wary and kind == "ender_pearl" and any(may_strike(projectile, c) for _, c in waiting):
            return None
        projectile.tick()
        places.append(projectile.feet)
        if getattr(projectile, "has_ended", False):
            break
    return places


def design_of(spec, solution):
    design = copy.deepcopy(spec)
    design["ticks"] = solution["ticks"]
    for stack, chosen in zip(design["charges"], solution["charges"]):
        place = "position" if "position" in stack else "offset"
        stack.update({key: chosen[key] for key in ("count", "tick", place)})
    return design


def pen(x, y, z):
    """A floor, and slabs that stop the charges on every side."""
    walls = [[x + dx, y, z + dz] for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    floor = {"at": [x, y - 1, z], "block": "obsidian"}
    return [floor, *({"at": cell, "block": "stone_slab[type=bottom]"} for cell in walls)]


def add_stage(rng, design, kind, tick):
    """A stack behind and below where the projectile will be by its tick."""
    flown = path({**design, "ticks": tick - 1}, is_wary=True)
    x, y, z = flown[-1] if flown else START
    feet = [x - rng.uniform(1.5, 4), y - rng.uniform(0.5, 3), z + rng.uniform(-2.5, 2.5)]
    stack = {"count": rng.randint(1, 8), "tick": tick}
    if kind == "blocks":
        cell = [math.floor(c) for c in feet]
        stack["position"] = [cell[0] + 0.5, cell[1], cell[2] + 0.5]
        design["blocks"] = design.get("blocks", []) + pen(*cell)
    elif "ground" in kind:
        stack["position"] = [round(feet[0], 2), design["ground"], round(feet[2], 2)]
    else:
        stack["offset"] = [round(s - f, 2) for s, f in zip(START, feet)]
    design["charges"].append(stack)


def draw_design(rng, kind, projectile, stages):
    design = {"game": "1.21.10", "projectile": {"type": projectile, "position": START}}
    design.update(charges=[], **({"ground": 62} if "ground" in kind else {}))
    for tick in [1, *sorted(rng.sample(range(2, 6), stages - 1))]:
        add_stage(rng, design, kind, tick)
    ends_on_impact = "ground" in kind and projectile != "tnt"
    design["ticks"] = 200 if ends_on_impact else rng.randrange(11, 72, 2)
    return design


def around(rng, value):
    low = value - rng.uniform(0, 2)
    return {"min": round(low, 3) - 0.001, "max": round(low, 3) + 2.001}


def plant(rng, kind, projectile, stages):
    """A spec that leaves every count, tick and T free, and a design of it that hits."""
    while True:
        design = draw_design(rng, kind, projectile, stages)
        cells = [tuple(block["at"]) for block in design.get("blocks", [])]
        flown = path(design, is_wary=True)
        if flown and 5 < len(flown) < 200 and len(set(cells)) == len(cells):
            break
    spec = {**copy.deepcopy(design), "target": flown[-1], "tolerance": 0.05}
    del spec["ticks"]
    loose = rng.randrange(stages)
    for k, stack in enumerate(spec["charges"]):
        stack["count"] = {"min": 0} if kind == "unbounded" else {"min": 0, "max": 8}
        stack["tick"] = {"min": 1, "max": 5}
        axes = {"one axis": [rng.randrange(3)], "one stack": range(3), "on ground": (0, 2)}.get(
            kind, []
        )
        for axis in range(3) if kind == "every stack" else axes if k == loose else []:
            place = stack.get("offset") or stack["position"]
            place[axis] = around(rng, place[axis])
            stack["distance"] = {"min": 0, "max": 100}
    return spec, design
