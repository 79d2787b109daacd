"""--terrain: a schematic's blocks do what the same blocks do when they are listed."""
import functools
import itertools
import json
import math
import random
import re

import pytest
import schematic_files as files
from harness import ROOT, answer, refusal, run

CORNER = (-9, 58, -8)
START = [0.5, 72, 0.5]
DECOR = ["oak_slab[type=bottom]", "oak_fence", "water", "snow[layers=3]", "oak_stairs", "glass"]


def placed(cell):
    return [a + b for a, b in zip(cell, CORNER)]


@functools.cache
def hills():
    """Ridges across the line of fire, with a tower for the cannon and odd blocks strewn about."""
    chance = random.Random(1)
    blocks = {}
    for x, z in itertools.product(range(80), range(20)):
        top = 13 if x < 13 else round(8 + 5 * math.sin(x / 6) + 2 * math.cos(z / 3))
        blocks.update({(x, y, z): "stone" for y in range(top + 1)})
        if x > 20 and chance.random() < 0.2:
            blocks[x, top + 1, z] = chance.choice(DECOR)
    return blocks


def listed(blocks):
    return [{"at": placed(cell), "block": state} for cell, state in blocks.items()]


@pytest.fixture
def terrain(tmp_path):
    def flags(blocks, write=files.sponge):
        path = tmp_path / "land"
        path.write_bytes(files.packed(write(blocks)))
        return ["--terrain", path, "--terrain-at=%d,%d,%d" % CORNER]

    return flags


def design(**keys):
    charges = [{"count": 6, "position": [-1.5, 72, 0.5]}]
    return {"game": "1.21.10", "projectile": {"position": START}, "charges": charges, **keys}


def codes(result):
    return [warning["code"] for warning in result["warnings"]]


@pytest.mark.parametrize("game", ["1.12.2", "1.16.4", "1.21.10"])
@pytest.mark.parametrize("kind", ["tnt", "falling_block", "ender_pearl"])
def test_scenes_go_as_among_the_listed_blocks(game, kind, terrain):
    chance = random.Random(game + kind)
    blocks = hills() if game > "1.16" else {c: "stone" for c in hills()}
    flags = terrain(blocks)
    for speed in (0.3, 1.5, 30):
        velocity = [speed * chance.uniform(*ends) for ends in [(0.6, 1), (-0.6, -0.3), (0.2, 0.3)]]
        entity = {"type": kind, "position": [chance.uniform(5, 20), 76, -4], "velocity": velocity}
        blast = {"position": [entity["position"][0] - 2, 73, -4], "fuse": 2}
        scene = {"game": game, "entities": [blast, entity], "ticks": 90}
        assert answer("replay", scene, *flags) == answer(
            "replay", {**scene, "blocks": listed(blocks)}
        )


@pytest.mark.parametrize("write", [files.sponge, files.litematic, files.structure])
def test_a_design_meets_the_same_block_in_any_format(write, terrain):
    found = answer("replay", design(ticks=60), *terrain(hills(), write))
    assert found == answer("replay", design(ticks=60, blocks=listed(hills())))
    assert {"hits_block", "lands_on_block"} & set(codes(found))


def test_the_specs_own_blocks_win_and_move_without_the_terrain(terrain):
    own = {(x, 13, 8): "air" for x in range(9, 13)} | {(14, 13, 8): "obsidian"}
    shot = design(ticks=40, blocks=listed(own))
    found = answer("replay", shot, *terrain(hills()))
    assert found == answer("replay", {**shot, "blocks": listed(hills() | own)})
    assert found != answer("replay", design(ticks=40), *terrain(hills()))
    moved = {(x, y, z + 3): state for (x, y, z), state in own.items()}
    there = answer("replay", shot, *terrain(hills()), "--from", "0.5,72,3.5")
    shot["charges"][0]["position"][2] = 3.5
    shot |= {"projectile": {"position": [0.5, 72, 3.5]}, "blocks": listed(hills() | moved)}
    assert there == answer("replay", shot)


def top_at(x, z):
    return placed((x, 1 + max(y for a, y, b in hills() if (a, b) == (x, z)), z))


def test_a_free_stack_is_solved_saved_and_replayed(terrain, tmp_path):
    flags, saved = terrain(hills()), tmp_path / "saved.json"
    spec = {"game": "1.21.10", "projectile": {"position": START}, "target": top_at(66, 10)}
    result = answer("solve", spec, *flags, "--save", saved, "--top", "1")
    landing = result["solutions"][0]["landing"]
    assert math.dist(landing, spec["target"]) <= 0.5
    is_buried = result["solutions"][0]["charges"][0]["position"][1] < 71.9
    assert ("charges_in_terrain" in codes(result)) == is_buried
    kept = json.loads(saved.read_text())
    assert answer("replay", kept)["landing"] == landing
    assert answer("replay", kept, *flags)["landing"] == landing
    del kept["terrain"]
    assert answer("replay", {**kept, "blocks": listed(hills())})["landing"] == landing


@pytest.mark.heavy
def test_a_mount_fits_a_pit_and_its_export_leaves_the_hill_alone(terrain, tmp_path):
    cells = itertools.product(range(19), range(9), range(17))
    blocks = {(x, y, z): "stone" for x, y, z in cells if y < 3 or not (3 < x < 15 and 2 < z < 14)}
    flags, saved = terrain(blocks), tmp_path / "saved.json"
    aim = ["--site", "0,65,0", "--target", "90,80,20", "--top", "1"]
    [found] = answer("build", {"game": "1.21.10"}, *aim, *flags, "--save", saved)["solutions"]
    kept = json.loads(saved.read_text())
    solid = {tuple(placed(cell)) for cell in blocks}
    assert not solid & {tuple(block["at"]) for block in kept["blocks"]}
    among = {**kept, "terrain": None, "blocks": kept["blocks"] + listed(blocks)}
    assert answer("replay", among)["landing"] == found["landing"]
    scene = run("export", saved, "--as", "scene").out
    assert answer("replay", scene)["explosion"] == answer("replay", kept)["explosion"]
    for line in run("export", saved, "--as", "commands").out.splitlines():
        if match := re.match(r"(?:fill|setblock) ([-\d ]+)", line):
            ends = list(map(int, match[1].split()))
            box = itertools.product(*(range(a, b + 1) for a, b in zip(ends[:3], ends[-3:])))
            assert not solid & set(box), line
    answer("build", {}, "--site", "0,59,0", "--target", "90,80,20", *flags, code=1)


def test_terrain_out_of_the_way_leaves_a_calibration_as_it_is_in_open_air(terrain, tmp_path):
    spec, shots = ROOT / "examples" / "unknown-cannon.json", tmp_path / "shots.csv"
    rows = (ROOT / "examples" / "shots.csv").read_text().splitlines()
    shots.write_text("\n".join(rows[:5] + rows[6:]))

    def landing(command, *flags):
        run("calibrate", spec, shots, *flags, "--save", tmp_path / "known.json")
        return json.loads(run(command, tmp_path / "known.json", "--json").out)["landing"]

    assert math.dist(landing("replay", *terrain({(0, 0, 0): "stone"})), landing("simulate")) < 0.5


def test_a_machine_stands_in_terrain_as_among_the_listed_blocks(terrain):
    machine = json.loads(run("export", "trough", "--as", "scene").out)
    cells = itertools.product(range(60), range(6), range(20))
    blocks = dict.fromkeys(cells, "stone")
    blocks |= {(30, y, z): "stone" for y in range(60) for z in range(20)}
    own = [block["at"] for block in machine["blocks"]]
    rest = [block for block in listed(blocks) if block["at"] not in own]
    found = answer("replay", machine, *terrain(blocks))["explosions"]
    assert found == answer("replay", {**machine, "blocks": machine["blocks"] + rest})["explosions"]
    assert found != answer("replay", machine)["explosions"]
    answer(
        "tune", machine, *terrain(blocks), "--target", "15,64,0", "--work-limit", "1e7", code=(0, 1)
    )


@pytest.mark.parametrize(
    "state", ["water[level=3]", "lava", "cobweb", "red_bed", "bamboo", "mod:crate"]
)
def test_a_block_that_is_not_modelled_is_named_only_if_it_is_met(state, terrain):
    flags = terrain({(x, 0, z): "stone" for x in range(6) for z in range(6)} | {(1, 1, 1): state})

    def warnings(x):
        scene = {"entities": [{"position": placed((x + 0.5, 4, 1.5))}]}
        return answer("replay", scene, *flags)["warnings"]

    assert warnings(2) == []
    [warning] = warnings(1)
    assert warning["code"] == "terrain_not_modelled"
    assert state in warning["message"] and "%d %d %d" % tuple(placed((1, 1, 1))) in str(warning)


def test_the_largest_terrain_is_taken_and_a_larger_one_refused(tmp_path):
    path = tmp_path / "solid.schem"
    solid = files.sponge({(0, 0, 0): "stone"})
    solid |= dict.fromkeys(["Width", "Height", "Length"], files.short(256))
    path.write_bytes(files.packed({**solid, "BlockData": b"\1" * 256**3}))
    scene = {"entities": [{"position": [255.5, 260, 255.5]}]}
    assert answer("replay", scene, "--terrain", path)["landing"] == [255.5, 256, 255.5]
    parts = [files.region({(0, 0, 0): "stone"}, corner=(at,) * 3) for at in (0, 256)]
    path.write_bytes(files.packed(files.litematic_of(parts)))
    assert refusal("replay", scene, "--terrain", path)["code"] == "terrain_too_large"


def test_a_file_too_long_for_a_spec_is_saved_with_the_same_shapes(tmp_path):
    path, saved = tmp_path / "ores.schem", tmp_path / "saved.json"
    ores = [f"{color}_{kind}" for color in ("red", "blue") for kind in ("wool", "concrete")]
    land = files.sponge({(x, 0, 0): state for x, state in enumerate([*ores, "oak_slab"])})
    land |= {"Width": files.short(256), "Height": files.short(64), "Length": files.short(256)}
    chance = random.Random(2)
    buried = chance.randbytes(63 << 16).translate(bytes([1, 2, 3, 4] * 64))
    top = bytes(chance.choices([0, 1, 5], k=1 << 16))
    path.write_bytes(files.plain({**land, "BlockData": buried + top}))
    assert path.stat().st_size > 4 << 20
    spec = {"projectile": {"position": [9.5, 66, 9.5]}, "target": [90, 64, 70], "tolerance": 2}
    found = answer("solve", spec, "--terrain", path, "--top", "1", "--save", saved)
    again = json.loads(run("replay", saved, "--json").out)
    assert again["landing"] == found["solutions"][0]["landing"]
    assert "lands_on_block" in codes(again) or "hits_block" in codes(again)


def test_mistakes_are_named(terrain, tmp_path):
    flag, path, _ = terrain({(0, 0, 0): "stone"})

    def complaint(*flags):
        return run("replay", "-", *flags, stdin=design(ticks=9), code=(2, 3)).err

    assert "give --terrain too" in complaint("--terrain-at", "1,2,3")
    for corner in ("1,2", "0.5,0,0", "0,5000,0"):
        assert "--terrain-at" in complaint(flag, path, "--terrain-at", corner)
    assert "nowhere" in complaint(flag, tmp_path / "nowhere")
    assert "is an input" in run("solve", flag, path, "--save", path, code=2).err
    for text in ("AAAA", "?"):
        spec = design(terrain={"at": [0, 0, 0], "file": text})
        assert refusal("replay", spec)["path"] == "terrain.file"
