"""Schematics in: the formats, old states, and the machine that is made of them."""
import functools
import json
import random
import zlib

import pytest
from harness import DATA, answer, refusal, run
from schematic_files import (
    byte,
    ints,
    item,
    litematic,
    litematic_of,
    mcedit,
    packed,
    plain,
    region,
    short,
    split,
    sponge,
    structure,
)

BUTTON = "stone_button[face=floor,facing=north,powered=false]"
DISPENSER = "dispenser[facing=east,triggered=false]"
CANNON = {(0, 0, 0): DISPENSER, (0, 1, 0): BUTTON, (1, 0, 0): "water[level=0]", (2, 0, 3): "stone"}
WRITERS = {
    "litematic": litematic,
    "sponge 1": functools.partial(sponge, version=1),
    "sponge 2": sponge,
    "sponge 3": functools.partial(sponge, version=3),
    "structure": structure,
    "structure of 26.3": functools.partial(structure, keys=("id", "properties")),
}
each_format = pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)


def imported(root, *flags):
    done = run("import", "-", *flags, stdin=root if isinstance(root, bytes) else packed(root))
    done.machine = json.loads(done.out)
    done.states = {tuple(b["at"]): b["block"] for b in done.machine["blocks"]}
    done.items = {tuple(b["at"]): b["items"] for b in done.machine["blocks"] if "items" in b}
    return done


@each_format
@pytest.mark.parametrize("kinds", [2, 3, 7, 40, 300])
def test_every_cell_is_read_whatever_the_palettes_size(write, kinds):
    chance = random.Random(kinds)
    notes = [
        f"note_block[instrument={i},note={n}]"
        for i in "harp bass hat bell flute chime guitar bit banjo pling snare basedrum".split()
        for n in range(25)
    ]
    cells = [(x, y, z) for x in range(11) for y in range(5) for z in range(7)]
    chance.shuffle(cells)
    blocks = {cell: notes[i % kinds] for i, cell in enumerate(cells[:330])} | {(0, 0, 0): BUTTON}
    assert imported(write(blocks)).states == blocks


@pytest.mark.parametrize("name", ["", "Schematic"])
def test_packing_does_not_matter(name):
    bare = plain(sponge(CANNON), name)
    for file in (bare, zlib.compress(bare), packed(sponge(CANNON), name) + b"\0\0"):
        assert imported(file).states == CANNON


def test_regions_may_run_backwards_and_overlap():
    second = region({(0, 0, 0): "glass", (1, 1, 1): "sand"}, corner=(-3, 7, 12))
    first = region(CANNON, {(0, 0, 0): [item("tnt", 5)]}, (-5, 7, 9), (True, True, False))
    cover = region({(1, 1, 1): "gravel"}, corner=(-5, 7, 9), backwards=(False, True, True))
    done = imported(litematic_of([first, second, cover]))
    assert done.states == CANNON | {(2, 0, 3): "glass", (3, 1, 4): "sand", (1, 1, 1): "gravel"}
    assert done.items == {(0, 0, 0): {"tnt": 5}}


def test_a_structure_with_several_palettes_takes_the_first():
    root = structure(CANNON)
    root["palettes"] = [root.pop("palette"), [{"Name": "minecraft:dirt"}] * 4]
    assert imported(root).states == CANNON


@each_format
def test_dispensers_keep_what_they_hold_and_empty_ones_are_filled(write):
    blocks = {(x, 0, 0): DISPENSER for x in range(5)} | {(0, 1, 0): BUTTON, (5, 0, 0): "dropper"}
    items = {
        (3, 0, 0): [{"id": "minecraft:tnt", "Count": byte(7)}, {"id": "minecraft:tnt"}],
        (0, 0, 0): [item("tnt", 64), item("tnt", 3)],
        (1, 0, 0): [item("water_bucket", 1)],
        (2, 0, 0): [],
    }
    done = imported(write(blocks, items))
    expected = [{"tnt": 67}, {"water_bucket": 1}, {"tnt": 576}, {"tnt": 8}, {"tnt": 576}]
    assert done.items == {(x, 0, 0): held for x, held in enumerate(expected)}
    assert "filled with TNT: 2 of 5" in done.err


def test_a_dispenser_may_be_marked_to_stay_empty():
    root = sponge(CANNON, {(0, 0, 0): []})
    root["BlockEntities"][0]["tntsolve:stays_empty"] = byte(1)
    assert imported(root).items == {}


def test_at_places_the_lowest_corner_and_press_is_in_the_world():
    two = packed(sponge(CANNON | {(2, 1, 3): BUTTON}))
    error = refusal("import", two, "--at", "-10,64,5")
    assert error["code"] == "press_needed"
    assert "-10,65,5 (stone_button), -8,65,8 (stone_button)" in error["message"]
    done = imported(two, "--at", "-10,64,5", "--press", "-8,65,8")
    assert done.machine["presses"] == [{"at": [-8, 65, 8], "tick": 1}]
    assert done.states[-10, 64, 5] == DISPENSER
    assert refusal("import", two, "--at", "-10,64,5", "--press", "2,1,3")["code"] == "press_misses"


@pytest.mark.parametrize(
    "parts, outcome",
    [
        (["lever", BUTTON, "lever"], 1),
        (["stone", "stone", "lever"], 2),
        (["lever", "lever"], "press_needed"),
        (["stone"], "schematic_lacks_button"),
    ],
)
def test_which_is_pressed(parts, outcome):
    file = packed(structure({(x, 0, 0): state for x, state in enumerate(parts)}))
    if isinstance(outcome, str):
        assert refusal("import", file)["code"] == outcome
    else:
        done = imported(file)
        assert done.machine["presses"][0]["at"] == [outcome, 0, 0]
        assert f"at {outcome},0,0 is pressed" in done.err


def test_a_long_list_of_buttons_ends_on_a_whole_one():
    error = refusal("import", packed(sponge({(x, 0, 0): BUTTON for x in range(99)})))
    assert "has 99 " in error["message"] and error["message"].endswith("(stone_button), ...")


@pytest.mark.parametrize(
    "data_version, flags, game, warning",
    [
        (2586, [], "1.16.5", None),
        (3465, [], "1.20.1", None),
        (3464, [], "1.20.1", None),
        (3465, ["--game", "1.21.4"], "1.21.4", None),
        (2230, [], "1.21.10", "before 1.16"),
        (2230, ["--game", "1.17"], "1.17", "before 1.16"),
        (None, [], "1.21.10", "is assumed"),
        (99999, [], "26.3", "the newest known"),
    ],
)
def test_the_game_follows_the_file(data_version, flags, game, warning):
    done = imported(structure({(0, 0, 0): BUTTON}, None, data_version), "--press", "0,0,0", *flags)
    assert done.machine["game"] == game
    assert warning in done.err if warning else done.err == ""


def dust(east, north, south, west):
    return f"redstone_wire[east={east},north={north},south={south},west={west}]"


@pytest.mark.parametrize(
    "data_version, old, new",
    [
        (1631, "stone_slab[type=top]", "smooth_stone_slab[type=top]"),
        (1976, "stone_slab[type=top]", "stone_slab[type=top]"),
        (1631, "wall_sign[facing=west]", "oak_wall_sign[facing=west]"),
        (
            2230,
            "brick_wall[east=true,up=true,west=false]",
            "brick_wall[east=low,up=true,west=none]",
        ),
        (2230, dust("up", "none", "none", "none"), dust("up", "none", "none", "side")),
        (2230, dust("none", "none", "none", "none"), dust("side", "side", "side", "side")),
        (2230, dust("side", "side", "none", "none"), dust("side", "side", "none", "none")),
        (2586, dust("none", "none", "none", "none"), dust("none", "none", "none", "none")),
        (2586, "grass_path", "dirt_path"),
        (2586, "cauldron[level=0]", "cauldron"),
        (2586, "cauldron[level=2]", "water_cauldron[level=2]"),
        (3465, "grass", "short_grass"),
        (4189, "chain[axis=x]", "iron_chain[axis=x]"),
    ],
)
def test_renamed_states_are_upgraded(data_version, old, new):
    done = imported(sponge({(0, 0, 0): BUTTON, (1, 0, 0): old}, None, data_version))
    assert done.states[1, 0, 0] == new


def recorded(name):
    return [line.split() for line in (DATA / "old-schematics" / name).read_text().splitlines()]


def agrees(state, expected):
    (name, properties), (wanted_name, wanted) = split(state), split(expected)
    return wanted_name in ("", name) and wanted.items() <= properties.items()


@pytest.mark.parametrize("by_name", [False, True])
def test_old_blocks_become_what_the_game_makes_of_them(by_name):
    rows = {(2 * i, 0, 0): row for i, row in enumerate(recorded("ids.txt"))}
    if by_name:
        root = litematic({at: row[2] for at, row in rows.items()}, None, 1343)
    else:
        root = mcedit({at: (int(row[0]), int(row[1])) for at, row in rows.items()})
    button = next(at for at, row in rows.items() if row[0] == "77")
    states = imported(root, "--press", f"{button[0]},0,0").states
    assert [(row, states[at]) for at, row in rows.items() if not agrees(states[at], row[3])] == []


def test_old_blocks_join_their_neighbours_as_in_the_game():
    rows = {tuple(map(int, row[:3])): row[3:] for row in recorded("joins.txt")}
    blocks = {at: (int(row[0]), int(row[1])) for at, row in rows.items()}
    states = imported(mcedit(blocks | {(70, 0, 0): (77, 5)}), "--press", "70,0,0").states
    assert [(at, states[at]) for at, row in rows.items() if not agrees(states[at], row[2])] == []


def test_an_old_doors_halves_share_their_properties():
    states = imported(mcedit({(0, 0, 0): (77, 5), (1, 0, 0): (71, 5), (1, 1, 0): (71, 11)})).states
    door = "iron_door[facing=south,half={},hinge=right,open=true,powered=true]"
    assert [states[1, 0, 0], states[1, 1, 0]] == [door.format("lower"), door.format("upper")]


def test_old_items_have_numbers():
    items = {(x, 0, 0): [{"id": short(n), "Count": byte(9)}] for x, n in [(1, 46), (2, 262)]}
    done = imported(mcedit({(0, 0, 0): (77, 5), (1, 0, 0): (23, 1), (2, 0, 0): (23, 1)}, items))
    assert done.items == {(1, 0, 0): {"tnt": 9}, (2, 0, 0): {"item_262": 1}}


@pytest.mark.parametrize("more", [{"AddBlocks": b"\x01"}, {"AddBlocks": b"\x10", "WEOffsetX": 0}])
def test_added_bits_make_an_id_a_mods(more):
    done = imported(mcedit({(0, 0, 0): (77, 5), (1, 0, 0): (46, 0)}) | more)
    assert done.states[1, 0, 0] == "unknown:id_302"


@each_format
def test_unknown_blocks_are_full_ones(write):
    wordy = "mod:pipe[" + ",".join(f"property_{i}=true" for i in range(30)) + "]"
    done = imported(write(CANNON | {(2, 0, 0): "mod:shaft[axis=x]", (2, 0, 1): wordy}))
    shaped = {b["block"]: b["boxes"] for b in done.machine["blocks"] if "boxes" in b}
    assert shaped == dict.fromkeys(["mod:shaft[axis=x]", "mod:pipe"], [[0, 0, 0, 1, 1, 1]])
    assert "2 in all, such as mod:shaft[axis=x] at 2,0,0" in done.err


def test_entities_that_could_touch_the_shot_are_named():
    boat, frame = "minecraft:oak_boat", "minecraft:item_frame"
    backwards = region(CANNON, corner=(5, 5, 5), backwards=(True, False, True))
    backwards["Entities"] = [{"id": name, "Pos": [-0.5, 1.0, -0.5]} for name in (boat, frame)]
    in_world = {
        "Offset": ints([50, 60, -70]),
        "Entities": [{"Id": boat, "Pos": [51.5, 61.0, -67.5]}],
    }
    for root in (
        litematic_of([backwards]),
        sponge(CANNON) | in_world,
        sponge(CANNON) | {"Entities": [{"Id": boat, "Pos": [1.5, 1.0, 2.5]}]},
        structure(CANNON) | {"entities": [{"pos": [1.5, 1.0, 2.5], "nbt": {"id": boat}}]},
    ):
        warnings = imported(root, "--at", "100,0,0").err
        assert "oak_boat at 101,1,2 is left out" in warnings and "frame" not in warnings


def test_a_schematic_replays_as_its_import_does(tmp_path):
    file = tmp_path / "cannon.json"
    file.write_bytes(packed(litematic(CANNON)))
    flags = ["--at", "3,64,-2", "--game", "1.20.1"]
    expected = answer("replay", imported(file.read_bytes(), *flags).machine)
    assert len(expected["primed"]) == 1
    for done in (
        run("replay", file, "--json", *flags),
        run("replay", "-", "--json", *flags, stdin=file.read_bytes()),
    ):
        assert json.loads(done.out)["explosions"] == expected["explosions"]
        assert "filled with TNT" in done.err


def test_flags_that_do_not_fit_the_file_are_refused():
    file = packed(sponge(CANNON))
    assert refusal("import", file, "--from", "1,2,3")["code"] == "not_for_schematics"
    assert refusal("import", file, "--at", "0,2040,0")["code"] == "placed_out_of_world"
    assert refusal("import", "{}", "--at", "1,2,3")["code"] == "only_for_schematics"
    error = refusal("replay", imported(file).machine, "--press", "0,1,0")
    assert "for a schematic" in error["message"]
