"""Writes the C tables of catalogue.c: make_catalogue.py BLOCKS NAMES OUTPUT.

BLOCKS gives each block in one orientation. This adds the others, and the states whose shapes
follow from it: upside-down stairs, joined fences, and the rest of a cake or a snow drift. NAMES has
the rest of the game's blocks and shapes.
"""
import itertools
import json
import sys
from pathlib import Path
from typing import Any, Iterator

Box = tuple[float, ...]
State = dict[str, str]
Shape = tuple[State, list[Box]]

CUBE: Box = (0, 0, 0, 1, 1, 1)
CLOCKWISE = ["north", "east", "south", "west"]

# The properties that decide a shape, with the values that the game takes when they are left out.
DEFAULTS = {
    "facing": ["north"],
    "axis": ["y"],
    "half": ["bottom"],
    "open": ["false"],
    "type": ["bottom", "single"],
    "shape": ["straight"],
    "face": ["wall"],
    "extended": ["false"],
    "layers": ["1"],
    "bites": ["0"],
    "candles": ["1"],
    "up": ["true"],
    **{side: ["false", "none"] for side in CLOCKWISE},
}


def turned(box: Box) -> Box:
    """A quarter turn clockwise, seen from above."""
    x0, y0, z0, x1, y1, z1 = box
    return (1 - z1, y0, x0, 1 - z0, y1, x1)


def upside_down(box: Box) -> Box:
    x0, y0, z0, x1, y1, z1 = box
    return (x0, 1 - y1, z0, x1, 1 - y0, z1)


def joined(post: list[Box], arm: Box, sides: State) -> list[Box]:
    """`arm` points north."""
    boxes = list(post)
    for side in CLOCKWISE:
        if sides[side] not in ("false", "none"):
            boxes.append(arm)
        arm = turned(arm)
    return boxes


def joining_states(name: str, state: State, post: list[Box]) -> Iterator[Shape]:
    is_wall = name.endswith("_wall")
    near, _, _, far, top, _ = (0.3125, 0, 0, 0.6875, 1.5, 0) if is_wall else post[0]
    values = ["none", "low", "tall"] if is_wall else ["false", "true"]
    for chosen in itertools.product(values, repeat=4):
        sides = dict(zip(CLOCKWISE, chosen))
        arm = (near, 0, 0, far, top, far)
        yield {**state, **sides}, joined(post, arm, sides)
        if is_wall:
            yield {**sides, "up": "false"}, joined([], arm, sides)


def related_states(name: str, state: State, boxes: list[Box]) -> Iterator[Shape]:
    yield state, boxes
    if "north" in state and state.get("up", "true") == "true":
        yield from joining_states(name, state, boxes)
    elif name == "snow":
        for n in range(1, 9):
            yield {"layers": str(n)}, [(0, 0, 0, 1, (n - 1) / 8, 1)] if n > 1 else []
    elif name == "cake":
        for n in range(7):
            yield {"bites": str(n)}, [((1 + 2 * n) / 16, *boxes[0][1:])]
    elif name.endswith("_slab"):
        yield {"type": "double"}, [CUBE]
    elif name.endswith(("_stairs", "_trapdoor")) and state["half"] == "bottom":
        yield {**state, "half": "top"}, [upside_down(box) for box in boxes]
    elif name.endswith("_gate"):
        yield {**state, "open": "true"}, []
    elif name == "piston":
        yield {"extended": "false"}, [CUBE]


def orientations(state: State, boxes: list[Box]) -> Iterator[Shape]:
    yield state, boxes
    if state.get("facing") == "up":
        yield {**state, "facing": "down"}, [upside_down(box) for box in boxes]
    if state.get("axis") == "x":
        yield {**state, "axis": "z"}, [turned(box) for box in boxes]
    for _ in range(3 if state.get("facing") in CLOCKWISE else 0):
        state = {**state, "facing": CLOCKWISE[(CLOCKWISE.index(state["facing"]) + 1) % 4]}
        boxes = [turned(box) for box in boxes]
        yield state, boxes


def spelt(name: str, state: State) -> str:
    """Defaults are marked with a star."""
    defaults = DEFAULTS
    if "amethyst" in name or name.endswith("_rod"):
        defaults = {**DEFAULTS, "facing": ["up"]}
    return ",".join(f"{k}={'*' * (v in defaults[k])}{v}" for k, v in sorted(state.items()))


def derived_shapes(blocks: list[dict[str, Any]]) -> dict[str, dict[str, list[Box]]]:
    """For each family, the boxes by the properties that decide them."""
    families: dict[str, dict[str, list[Box]]] = {"air": {"": []}}
    for block in blocks:
        name, _, listed = block["state"].removeprefix("minecraft:").rstrip("]").partition("[")
        given = dict(pair.split("=") for pair in listed.split(",") if pair)
        state = {key: value for key, value in given.items() if key in DEFAULTS}
        shapes = families.setdefault("oak_trapdoor" if name.endswith("_trapdoor") else name, {})
        for related in related_states(name, state, [tuple(box) for box in block["boxes"]]):
            for turned_state, boxes in orientations(*related):
                shapes.setdefault(spelt(name, turned_state), boxes)
    walls = families["cobblestone_wall"]
    for spelling in [spelling for spelling in walls if "tall" not in spelling]:
        before_1_16 = spelling.replace("none", "false").replace("low", "true")
        walls[before_1_16] = walls[spelling]
    return families


def main(blocks_path: str, names_path: str, output_path: str) -> None:
    families = derived_shapes(json.loads(Path(blocks_path).read_text())["blocks"])
    rest = json.loads(Path(names_path).read_text())
    for family, shapes in rest["shapes"].items():
        for spelling, boxes in shapes.items():
            in_blocks = [tuple(edge / 16 for edge in box) for box in boxes]
            families.setdefault(family, {})[spelling] = in_blocks

    lines = ["static const catalogue_shape SHAPES[] = {"]
    all_boxes: list[Box] = []
    starts: dict[str, int] = {}
    for family, shapes in families.items():
        starts[family] = len(lines) - 1
        for spelling, boxes in shapes.items():
            lines.append(f'    {{"{spelling}", {len(all_boxes)}, {len(boxes)}}},')
            all_boxes += boxes
        lines.append("    {NULL, 0, 0},")
    lines += ["};", "static const box3 BOXES[] = {"]
    lines += ["    {{{%r, %r, %r}}, {{%r, %r, %r}}}," % box for box in all_boxes]

    rows = {
        name: f'    {{"{name}", SHAPES + {starts[group["like"]]}, {group["blast_resistance"]}, '
        f'{int(name in rest["wet"])}, {int(name in rest["other_outline"])}, '
        f'{int(group in rest["machine_groups"])}}},'
        for group in rest["groups"] + rest["machine_groups"] + rest["patterns"]
        for name in group["names"]
    }
    lines += ["};", "static const catalogue_name NAMES[] = {"]
    lines += [rows[name] for name in sorted(rows) if name[0] != "*"]
    lines += ["};", "static const catalogue_name PATTERNS[] = {"]
    lines += [rows[name] for name in rows if name[0] == "*"]
    lines += ["};", "static const char *const PROPERTIES[] = {"]
    lines += [f'    "{key}",' for key in rest["properties"]] + ["    NULL};", ""]
    Path(output_path).write_text("\n".join(lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
