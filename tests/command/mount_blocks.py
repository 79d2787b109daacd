"""What the game makes of a block state: its shape, its support and how it joins its neighbours."""
import functools
import json

from harness import ROOT

SIDES = {"north": (0, 0, -1), "east": (1, 0, 0), "south": (0, 0, 1), "west": (-1, 0, 0)}
WAYS = {**SIDES, "up": (0, 1, 0), "down": (0, -1, 0)}
CUBE = [(0, 0, 0, 1, 1, 1)]
WASHED_AWAY = ("carpet", "repeater", "snow", "flower_pot", "skull", "end_rod", "lily_pad")
# These alter motion, or keep their shape only while powered.
NEVER = ("honey_block", "soul_sand", "piston", "iron_trapdoor")
# What a piston does to each, and the light that each gives, in 1.21.10.
IMMOVABLE = ("obsidian", "chest", "anvil", "grindstone", "_table", "conduit", "campfire", "shelf")
CRUSHED = (
    "water",
    "ladder",
    "snow",
    "cake",
    "repeater",
    "_pot",
    "skull",
    "candle",
    "bud",
    "cluster",
)
LIGHT = {"conduit": 15, "end_rod": 14, "enchanting_table": 7, "ender_chest": 7}


def release(text):
    return tuple(map(int, text.split(".")))


def step(cell, way, times=1):
    return tuple(c + times * w for c, w in zip(cell, way))


def back(way):
    return step((0, 0, 0), way, -1)


class State:
    def __init__(self, text):
        self.text = text
        self.name, _, rest = text.removeprefix("minecraft:").partition("[")
        self.has = dict(pair.split("=") for pair in rest.rstrip("]").split(",") if pair)
        self.facing = WAYS.get(self.has.get("facing"))
        self.is_wet = self.name == "water" or self.has.get("waterlogged") == "true"

    def __repr__(self):
        return self.text

    def is_a(self, *kinds):
        return self.name.endswith(kinds)


AIR = State("air")
CATALOGUE = [
    (State(entry["state"]), entry)
    for entry in json.loads((ROOT / "data" / "blocks.json").read_text())["blocks"]
]


def turned(boxes):
    """A quarter turn clockwise, seen from above."""
    return [(1 - z1, y0, x0, 1 - z0, y1, x1) for x0, y0, z0, x1, y1, z1 in boxes]


def flipped(boxes):
    return [(x0, 1 - y1, z0, x1, 1 - y0, z1) for x0, y0, z0, x1, y1, z1 in boxes]


def poses(listed, boxes):
    """The listed state in each orientation, as (properties, boxes)."""
    ways = [(listed.has, boxes)]
    if listed.has.get("facing") in SIDES:
        order = list(SIDES) * 2
        for facing in order[order.index(listed.has["facing"]) + 1 :][:3]:
            ways.append(({**listed.has, "facing": facing}, turned(ways[-1][1])))
    if listed.has.get("facing") == "up":
        ways.append(({**listed.has, "facing": "down"}, flipped(boxes)))
    if listed.has.get("axis") == "x":
        ways.append(({**listed.has, "axis": "z"}, turned(boxes)))
    if listed.has.get("north") == "low":
        across = {"north": "none", "south": "none", "east": "low", "west": "low"}
        ways.append(({**listed.has, **across}, turned(boxes)))
    if listed.has.get("half") == "bottom":
        ways += [({**has, "half": "top"}, flipped(shape)) for has, shape in ways]
    return ways


def shaping(has):
    idle = ("waterlogged", "powered", "in_wall")
    return {k: v.replace("tall", "low") for k, v in has.items() if k not in idle}


def arm(state, post, side):
    """From the post to that side of the cell. Only a wall's is thinner than its post."""
    inset = 5 / 16 if state.is_a("_wall") else post[0]
    boxes = [(inset, 0, 0, 1 - inset, post[4], 0.5)]
    for _ in range(list(SIDES).index(side)):
        boxes = turned(boxes)
    return boxes[0]


@functools.cache
def look_up(text):
    """The boxes of a state, and the catalogue's entry for it."""
    state = State(text)
    always = {"since": "1.13", "needs_support": False, "waterloggable": False}
    if state.name in ("air", "water") or (state.is_a("gate") and state.has["open"] == "true"):
        return [], always
    if state.name == "sticky_piston" and state.has["extended"] == "false":
        return CUBE, always
    arms = [side for side in SIDES if state.has.get(side) in ("true", "low", "tall")]
    if arms and state.has.get("up") != "false":
        lone = {**state.has, **dict.fromkeys(SIDES, "none" if state.is_a("_wall") else "false")}
        post, entry = look_up(f"{state.name}[{','.join(map('='.join, lone.items()))}]")
        return [*post, *(arm(state, post[0], side) for side in arms)], entry
    for listed, entry in CATALOGUE:
        if listed.name == state.name:
            for has, boxes in poses(listed, entry["boxes"]):
                if shaping(has) == shaping(state.has):
                    return boxes, entry
    raise AssertionError(f"{text} is not in the catalogue")


def shape(state):
    return look_up(state.text)[0]


def covers(state, way, lo=(0, 0), hi=(1, 1)):
    """Whether a block fills that rectangle of its cell's face."""
    axis = [abs(w) for w in way].index(1)
    u, v = (a for a in range(3) if a != axis)
    boxes = CUBE if state.name == "mud" else shape(state)
    faces = [b for b in boxes if (b[axis + 3] >= 1 if way[axis] > 0 else b[axis] <= 0)]
    spots = [[(i + 0.5) / 16 for i in range(int(a * 16), int(b * 16))] for a, b in zip(lo, hi)]
    return all(
        any(b[u] < p < b[u + 3] and b[v] < q < b[v + 3] for b in faces)
        for p in spots[0]
        for q in spots[1]
    )


def covers_middle(state, way):
    return covers(state, way, (7 / 16, 7 / 16), (9 / 16, 9 / 16))


def support_of(state):
    """The way to the block that this one rests on or hangs from, if it needs one."""
    if not look_up(state.text)[1]["needs_support"] or state.is_a("_wall"):
        return None
    return back(state.facing) if state.is_a("bud", "cluster", "ladder") else WAYS["down"]


def holds_up(support, state):
    if state.is_a("anvil"):
        return support.name not in ("air", "water", "snow")
    if state.is_a("carpet"):
        return support.name != "air"
    if state.is_a("candle", "cake"):
        return covers_middle(support, WAYS["up"])
    return covers(support, back(support_of(state)))


def joins(state, way, other):
    """Whether a fence, a wall or bars put out an arm to the neighbour that way."""
    if other.is_a("gate") and not state.is_a("bars"):
        return abs(other.facing[0]) != abs(way[0])
    kin = ("fence",) if state.is_a("fence") else ("_wall", "bars")
    return other.is_a(*kin) or covers(other, back(way))


def settled(state, around):
    """The properties that its neighbours give a state. `around` maps a way to the block there."""
    if state.is_a("gate"):
        ends = [way for way in SIDES.values() if abs(way[0]) != abs(state.facing[0])]
        return {"in_wall": str(any(around[way].is_a("_wall") for way in ends)).lower()}
    if state.is_a("stairs"):
        bends = any(
            other.is_a("stairs")
            and other.has["half"] == state.has["half"]
            and abs(other.facing[0]) != abs(state.facing[0])
            for other in (around[state.facing], around[back(state.facing)])
        )
        return {"shape": "bent" if bends else "straight"}
    if not state.is_a("fence", "_wall", "bars"):
        return {}
    arms = {side: joins(state, way, around[way]) for side, way in SIDES.items()}
    if not state.is_a("_wall"):
        return {side: str(arm).lower() for side, arm in arms.items()}
    return settled_wall(arms, around[WAYS["up"]])


def settled_wall(arms, above):
    has = {}
    for side, (x, _, z) in SIDES.items():
        lo = [0 if w < 0 else 7 / 16 for w in (x, z)]
        hi = [1 if w > 0 else 9 / 16 for w in (x, z)]
        is_tall = covers(above, WAYS["down"], lo, hi)
        has[side] = "none" if not arms[side] else "tall" if is_tall else "low"
    runs = any(arms.values()) and arms["north"] == arms["south"] and arms["east"] == arms["west"]
    runs_tall = "tall" == has["north"] == has["south"] or "tall" == has["east"] == has["west"]
    has_post = (
        (above.is_a("_wall") and above.has["up"] == "true")
        or not runs
        or (not runs_tall and covers_middle(above, WAYS["down"]))
    )
    return {**has, "up": str(has_post).lower()}
