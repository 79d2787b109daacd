"""What a machine's entities, water and blasts refuse or assume. The game's own runs are in
test_machine_traces.py."""
import itertools
import math

import pytest
import schematic_files as files
from harness import answer, refusal


def drop(others, load="tnt", **rest):
    """A button at 0 72 0 lets TNT or sand fall from 0 70 0, straight down unless it has a kick."""
    blocks = {(0, 72, 0): "stone_button[face=floor]", (0, 71, 0): "dispenser[facing=down]"}
    if load != "tnt":
        blocks[0, 70, 0] = load
    listed = [{"at": at, "block": state} for at, state in {**blocks, **others}.items()]
    listed[1]["items"] = {"tnt": int(load == "tnt")}
    return {"blocks": listed, "presses": [{"at": [0, 72, 0], "tick": 1}], "kicks": [[0, 0]], **rest}


def replayed(scene, *flags):
    return answer("replay", scene, *flags, code=(0, 1))


@pytest.mark.parametrize(
    "name",
    ["lava", "bubble_column", "powder_snow", "tripwire", "nether_portal", "end_gateway", "bamboo"],
)
def test_a_block_that_is_not_modelled_is_refused_only_if_it_is_met(name):
    assert f"the {name} at 0 60 0 takes part" in str(refusal("replay", drop({(0, 60, 0): name})))
    assert replayed(drop({(1, 60, 0): name}))["explosions"] == replayed(drop({}))["explosions"]


@pytest.mark.parametrize("name", ["lava", "soul_sand", "sponge"])
def test_water_that_would_make_stone_or_bubbles_or_be_soaked_up_is_refused(name):
    """The dispenser's update wakes two sources, which make a third between them."""
    pool = {(1, 71, 0): "water", (3, 71, 0): "water", (2, 70, 0): name}
    walls = dict.fromkeys(itertools.product(range(1, 5), (70, 71), (-1, 0, 1)), "stone")
    del walls[2, 71, 0]
    assert f"the {name} at 2 70 0 takes part" in str(refusal("replay", drop({**walls, **pool})))


def test_the_ground_holds_tnt_and_sand():
    assert replayed(drop({}, ground=60))["explosions"][0]["centre"][1] == 60.061250001192093
    assert [event["at"] for event in replayed(drop({}, "sand", ground=60))["landed"]] == [
        [0, 60, 0]
    ]


def test_bedrock_is_a_block_like_any_other():
    blast = replayed(drop({(0, 65, 0): "bedrock"}, ground=60))["explosions"][0]
    assert blast["centre"][1] == pytest.approx(66.06125)


def test_sand_that_leaves_the_world_is_gone():
    report = replayed(drop({}, "sand"))
    assert [c["block"] for c in report["changes"] if c["at"] == [0, 70, 0]] == ["minecraft:air"]
    assert report["landed"] == []


@pytest.mark.parametrize(
    "inside, wall, endangered",
    [
        ("air", "air", [[2, 60, 0]]),
        ("air", "stone", [[1, 60, 0]]),
        ("air", "obsidian", []),
        ("water", "air", []),
        ("oak_sign[waterlogged=true]", "air", []),
    ],
)
def test_water_and_hard_blocks_shield_a_tnt_block(inside, wall, endangered):
    scene = drop({(0, 59, 0): "obsidian", (0, 60, 0): inside, (1, 60, 0): wall, (2, 60, 0): "tnt"})
    assert [damage["at"] for damage in replayed(scene).get("damage", [])] == endangered


def test_kicks_that_are_not_given_come_from_the_seed():
    def drift(seed):
        x, _, z = replayed(drop({}, kicks=[]), "--seed", seed)["explosions"][0]["centre"]
        return x - 0.5, z - 0.5

    assert drift("1") == drift("1") != drift("2")
    assert math.hypot(*drift("2")) == pytest.approx(0.02 * (1 - 0.98**80) / (1 - 0.98))


def tower(charges, others):
    """Dispensers one above another drop their charges onto 0 63 0, beside a late projectile."""
    blocks, presses = {(0, 63, 0): "obsidian", **others}, []
    for x, y, z, tick in [(-1, 64 + i, 0, 1) for i in range(charges)] + [(0, 65, 1, 78)]:
        blocks[x, y, z] = "dispenser[facing=east]"
        button = (x - 1, y, z) if tick == 1 else (x, y + 1, z)
        blocks[button] = "stone_button[face=%s,facing=west]" % ("wall" if tick == 1 else "floor")
        presses.append({"at": button, "tick": tick})
    listed = [
        {"at": at, "block": state} | ({"items": {"tnt": 1}} if "dispenser" in state else {})
        for at, state in blocks.items()
    ]
    return {"blocks": listed, "presses": presses, "kicks": [[0, 0]] * (charges + 1)}


def test_a_very_fast_entity_meets_terrain_as_it_does_listed_blocks(tmp_path):
    """It goes over 20 blocks a tick on each axis, into the corner between a roof and two walls."""
    corner = {c: "stone" for c in itertools.product(range(20), repeat=3) if 19 in c}
    (tmp_path / "land").write_bytes(files.packed(files.sponge(corner)))
    flags = ["--terrain", tmp_path / "land", "--terrain-at=1,65,1"]
    listed = {(x + 1, y + 65, z + 1): state for (x, y, z), state in corner.items()}
    blasts = replayed(tower(60, {}), *flags)["explosions"]
    assert blasts == replayed(tower(60, listed))["explosions"]
    assert blasts[-1]["centre"][::2] == pytest.approx([19.51, 19.51])
