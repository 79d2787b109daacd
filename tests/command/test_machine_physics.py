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


@pytest.mark.parametrize("name", ["lava", "soul_sand"])
def test_water_that_would_make_stone_or_bubbles_is_refused(name):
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


def test_a_very_fast_entity_meets_terrain_as_it_does_listed_blocks(tmp_path):
    corner = {(x, y, 70): "stone" for x in range(85) for y in (0, 1)}
    corner |= {(84, y, z): "stone" for z in range(70) for y in (0, 1)}
    corner |= {(x, 0, z): "oak_slab" for x in range(1, 84) for z in range(1, 70)}
    corner[0, 0, 0] = "air"
    (tmp_path / "land").write_bytes(files.packed(files.sponge(corner)))
    flags = ["--terrain", tmp_path / "land", "--terrain-at=0,69,0"]
    listed = {(x, y + 69, z): state for (x, y, z), state in corner.items()}
    blasts = replayed(drop({}, kicks=[[90, 80]]), *flags)["explosions"]
    assert blasts == replayed(drop(listed, kicks=[[90, 80]]))["explosions"]
    assert blasts[0]["centre"] == pytest.approx([83.51, 69.56125, 69.51])
