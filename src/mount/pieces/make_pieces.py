"""Writes the C table of pieces.c: make_pieces.py BLOCKS USES OUTPUT."""
import fnmatch
import json
import sys
from pathlib import Path
from typing import Any, Iterator

sys.path.insert(0, str(Path(__file__).parents[2] / "world"))
from make_catalogue import CUBE, Box, Shape, State, orientations, related_states  # noqa: E402

# In the order of the sides in pieces.h.
SIDES = ["west", "east", "down", "up", "north", "south"]
JOINS = {"*_fence": "FENCE", "*_wall": "WALL", "*_bars": "BARS", "*_gate": "GATE"}


def mask(sides: list[str]) -> int:
    return sum(1 << SIDES.index(side) for side in sides)


def is_listed(name: str, patterns: list[str]) -> bool:
    return any(fnmatch.fnmatch(name, pattern) for pattern in patterns)


def release(name: str) -> str:
    return "RELEASE(%s, %s, %s)" % tuple((name.split(".") + ["0"])[:3])


def covers(boxes: list[Box], side: int) -> bool:
    axis, end = divmod(side, 2)
    first, second = (axis + 1) % 3, (axis + 2) % 3
    touching = [box for box in boxes if box[axis + 3 * end] == end]
    return sum((b[first + 3] - b[first]) * (b[second + 3] - b[second]) for b in touching) >= 1


def placed_states(name: str, state: State, boxes: list[Box]) -> Iterator[Shape]:
    """A fence, a wall or bars stand as the data gives them, or joined to one other."""
    if state.get("up") == "false":
        yield state, boxes
        turned = {**state, "east": "low", "west": "low", "north": "none", "south": "none"}
        yield turned, [(z0, y0, x0, z1, y1, x1) for x0, y0, z0, x1, y1, z1 in boxes]
    elif "north" in state:
        yield state, boxes
        for changed, shape in related_states(name, state, boxes):
            if len(linked_sides(name, changed)) == 1 and "tall" not in changed.values():
                yield {**state, **changed}, shape
    elif name.endswith("_gate"):
        for facing in ("east", "north"):
            for in_wall in ("false", "true"):
                yield {**state, "facing": facing, "open": "true", "in_wall": in_wall}, []
        yield from orientations(state, boxes)
    else:
        for changed, shape in related_states(name, state, boxes):
            if changed is state or "half" in changed:
                yield from orientations({**state, **changed}, shape)


def linked_sides(name: str, state: State) -> list[str]:
    if name.endswith("_gate"):
        return ["north", "south"] if state["facing"] in ("east", "west") else ["west", "east"]
    return [side for side in SIDES if side != "up" and state.get(side) in ("low", "true")]


def supported_sides(block: dict[str, Any], state: State) -> list[str]:
    if block.get("support") == "behind":
        return [SIDES[SIDES.index(state["facing"]) ^ 1]]
    return ["down"] if block.get("support", "").startswith("below") else []


def spelt(name: str, state: State) -> str:
    # Skulls gained "powered" late, and a state that leaves it out is right in every release.
    keys = sorted(key for key in state if not (key == "powered" and "skull" in name))
    listed = ",".join(f"{key}={state[key]}" for key in keys)
    return f'"minecraft:{name}[{listed}]"' if listed else f'"minecraft:{name}"'


def boxes_in_c(boxes: list[Box]) -> str:
    listed = ", ".join("{{{%r, %r, %r}}, {{%r, %r, %r}}}" % box for box in boxes)
    return f"{{{len(boxes)}, (box3[]){{{listed}}}}}" if boxes else "{0, NULL}"


def piece_in_c(
    block: dict[str, Any], name: str, state: State, boxes: list[Box], uses: dict[str, Any]
) -> str:
    is_open_gate = name.endswith("_gate") and not boxes
    outline = [(*box[:4], min(box[4] + (name == "snow") / 8, 1), box[5]) for box in boxes]
    if is_open_gate:
        across_x = state["facing"] == "east"
        outline = [(0.375, 0, 0, 0.625, 1, 1) if across_x else (0, 0, 0.375, 1, 1, 0.625)]
    sturdy = [
        side
        for i, side in enumerate(SIDES)
        if covers(boxes, i) or is_listed(name, uses["sturdy_though_short"])
    ]
    use = {"water": "WATER", "sticky_piston": "PISTON"}.get(
        name, "GATE" if is_open_gate else "PART"
    )
    is_common = use != "PART" or is_listed(name, uses["common"])
    if len(linked_sides(name, state)) == 1:
        use = "JOINED"
    fields = {
        "name": f'"{name}"',
        "state": spelt(name, state),
        "wet_state": spelt(name, {**state, "waterlogged": "true"}) if "waterlogged" in state else 0,
        "since": release(block["since"]),
        "until": release(uses["oxidises_after"].get(name, block.get("until", "99.0"))),
        "collision": boxes_in_c(boxes),
        "outline": boxes_in_c(outline),
        "use": f"USE_{use}",
        "joins": "JOINS_" + next((v for k, v in JOINS.items() if is_listed(name, [k])), "NOTHING"),
        "links": mask(linked_sides(name, state)),
        "sturdy": mask(sturdy),
        "supports": mask(supported_sides(block, state)),
        "facing": SIDES.index(state.get("facing", "up")),
        "light": uses["light"].get(name, 0),
        "is_common": int(is_common),
        "is_carried": int(is_listed(name, uses["carried"])),
        "is_in_wall": int(state.get("in_wall") == "true"),
        "washes_away": int(is_listed(name, uses["washed_away"])),
        "is_immovable": int(is_listed(name, uses["immovable"])),
        "melts": int(name == "snow"),
        "is_stairs": int(name.endswith("_stairs")),
    }
    return ", ".join(f".{key} = {value}" for key, value in fields.items())


def main(blocks_path: str, uses_path: str, output_path: str) -> None:
    uses = json.loads(Path(uses_path).read_text())
    blocks = json.loads(Path(blocks_path).read_text())["blocks"]
    blocks.append({"state": "water[level=0]", "since": "1.13", "boxes": []})
    for facing in ("west", "east", "north", "south"):
        piston = f"sticky_piston[extended=false,facing={facing}]"
        blocks.append({"state": piston, "since": "1.13", "boxes": [CUBE]})
    # Of blocks that serve alike, the first is used.
    blocks.sort(key=lambda block: "cobblestone" not in block["state"])
    kinds: dict[str, int] = {}
    pieces: dict[str, str] = {}
    for block in blocks:
        name, _, listed = block["state"].removeprefix("minecraft:").rstrip("]").partition("[")
        given = dict(pair.split("=") for pair in listed.split(",") if pair)
        shape = (given, [tuple(box) for box in block["boxes"]])
        if name in uses["left_out"]:
            continue
        kind = kinds.setdefault(name, len(kinds))
        for state, boxes in [shape] if name == "water" else placed_states(name, *shape):
            fields = piece_in_c(block, name, state, boxes, uses)
            pieces.setdefault(spelt(name, state), f"    {{.kind = {kind}, {fields}}},")
    assert len(kinds) <= 64, "a set of kinds is one word"
    lines = ["const piece TNT_PIECES[] = {", *pieces.values(), "    {.name = NULL}};", ""]
    Path(output_path).write_text("\n".join(lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
