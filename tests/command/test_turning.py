"""--turn and --mirror, against geometry worked out here and the game's own turned states."""
import csv
import gzip
import json
import math
import random

import pytest
import schematic_files as files
from harness import DATA, SCALE, answer, config, refusal, run
from test_export import export
from test_export_machines import AT, BLOCKS, ITEMS, WRITERS, by_cell, imported

FACINGS = ["90", "180", "270", "x", "z", "x 90", "z 90"]
CUBE = [[0, 0, 0, 1, 1, 1]]


def flags(facing):
    """The turn is typed first, and has to apply second."""
    words = reversed(facing.split())
    return [f"--turn={word}" if word.isdigit() else f"--mirror={word}" for word in words]


def turned(point, facing, middle=(0, 0, 0)):
    x, z = point[0] - middle[0], point[2] - middle[2]
    for word in facing.split():
        x, z = {"x": (-x, z), "z": (x, -z), "90": (-z, x), "180": (-x, -z), "270": (z, -x)}[word]
    return [middle[0] + x, point[1], middle[2] + z]


def middle_of(point):
    return [math.floor(c) + 0.5 for c in point]


def scene_of(machine, *more):
    return json.loads(export(machine, "scene", *more).out)


def saved(spec, *more):
    """With the flags applied, and nothing else changed that a second saving would not."""
    done = run("solve", "-", "--save=-", "--work-limit=1e5", *more, stdin=spec, code=(0, 1))
    return json.loads(done.out)


def codes(messages):
    return [message["code"] for message in messages]


def split(state):
    name, _, listed = state.rstrip("]").partition("[")
    return name, dict(pair.split("=") for pair in listed.split(",") if pair)


def turned_states(states, facing):
    blocks = [{"at": [i, 0, 0], "block": s, "boxes": CUBE} for i, s in enumerate(states)]
    return [
        b["block"] for b in scene_of({"presses": [], "blocks": blocks}, *flags(facing))["blocks"]
    ]


def as_a_true_image(state, by_the_game, facing):
    """Mends what the game leaves as it was."""
    (name, before), (_, after) = split(state), split(by_the_game)
    sides = {"north": (0, 0, -1), "east": (1, 0, 0), "south": (0, 0, 1), "west": (-1, 0, 0)}
    to = {a: b for a in sides for b in sides if turned(sides[a], facing) == [*sides[b]]}
    if name in ("fire", "chorus_plant"):
        after |= {to[side]: before[side] for side in sides}
    if name.endswith("anvil"):
        after["facing"] = to[before["facing"]]
    for end, key in ("_stairs", "shape"), ("chest", "type"), ("_shelf", "side_chain"):
        if name.endswith(end) and key in before and not facing.isdigit():
            old, new = ("left", "right") if "left" in before[key] else ("right", "left")
            after[key] = before[key].replace(old, new)
    return name, after


@pytest.mark.parametrize("facing", FACINGS)
def test_states_turn_as_in_the_game(facing):
    rows = [json.loads(line) for line in gzip.open(DATA / "game" / "turned-states.jsonl.gz")]
    assert len(rows) > 400
    for row, state in zip(rows, turned_states([row["state"] for row in rows], facing), strict=True):
        assert split(state) == as_a_true_image(row["state"], row[facing], facing)


@pytest.mark.parametrize("facing", ["x", "z", "x 90"])
def test_a_mirrored_corner_stair_fills_the_mirrored_space(facing):
    def filled(block):
        eighths = [(x, y, z) for x in (0.25, 0.75) for y in (0.25, 0.75) for z in (0.25, 0.75)]
        return [
            [*p]
            for p in eighths
            if any(all(b[i] < p[i] < b[i + 3] for i in range(3)) for b in block["boxes"])
        ]

    states = [
        f"oak_stairs[facing={way},shape={shape}]"
        for way in ("north", "east")
        for shape in ("inner_left", "outer_right")
    ]
    machine = {
        "presses": [],
        "blocks": [{"at": [i, 0, 0], "block": s} for i, s in enumerate(states)],
    }
    for old, new in zip(scene_of(machine)["blocks"], scene_of(machine, *flags(facing))["blocks"]):
        assert filled(new) == sorted(turned(p, facing, (0.5, 0, 0.5)) for p in filled(old))


def test_what_a_state_leaves_out_turns_too():
    expected = {
        "ladder": "ladder[facing=east]",
        "minecraft:observer": "minecraft:observer[facing=west]",
        "rail": "rail[shape=east_west]",
        "oak_fence[north=true]": "oak_fence[east=true]",
        "hopper": "hopper",
        "mod:Crate": "mod:Crate",
        "mod:arm[facing=west]": "mod:arm[facing=north]",
    }
    assert turned_states(expected, "90") == [*expected.values()]


def random_design(rnd):
    def near(middle, reach):
        return [round(c + rnd.uniform(-reach, reach), 3) for c in middle]

    start = near([0, 64, 0], rnd.choice([3, 1e6]))
    return {
        "projectile": {"position": start, "velocity": near([0, 0, 0], 0.3)},
        "charges": [
            {"count": rnd.randint(1, 20), "offset": near([0, 0, 0], 3)},
            {"count": rnd.randint(1, 20), "position": near(start, 3)},
        ],
        "ticks": rnd.randint(1, 70),
    }


@pytest.mark.parametrize("facing", FACINGS)
def test_a_landing_in_open_air_turns_with_the_cannon(facing):
    rnd = random.Random(facing)
    for _ in range(math.ceil(3 * SCALE)):
        design = random_design(rnd)
        middle = middle_of(design["projectile"]["position"])
        expected = turned(answer("simulate", design)["landing"], facing, middle)
        assert math.dist(answer("simulate", design, *flags(facing))["landing"], expected) < 1e-6


EVERY_FORM = {
    "projectile": {"position": [10.3, 64, -7.9], "velocity": [0.1, 0, 0.2]},
    "charges": [
        {
            "count": 1,
            "offset": [{"min": 1, "max": 2.05, "step": 0.3, "now": 1.3}, 0.5, {"choices": [1, 3]}],
            "fit": {"offset": [1.3, 0.5, 1], "errors": [[0.001, 0.002, 0.003]]},
        },
        {"count": 0, "position": [{"min": 7.1, "max": 8.2}, 64, -6.7], "loose": ["x"]},
    ],
    "ticks": 11,
    "target": [30, 64, {"min": 1, "max": 2}],
}


def limits(spec):
    return json.loads(json.dumps(spec), object_hook=lambda o: {k: o[k] for k in o if k != "now"})


def test_every_form_of_a_quantity_turns_and_the_target_stays():
    spec = limits(saved(EVERY_FORM, "--turn=180", "--mirror=z"))
    assert spec["projectile"]["position"] == [10.7, 64, -7.9]
    assert spec["charges"][0]["offset"][0] == {"min": -1.9, "max": -1, "step": 0.3}
    assert spec["charges"][1]["position"][0] == {"min": 12.8, "max": 13.9}
    spec = limits(saved(EVERY_FORM, "--turn=90"))
    assert spec["projectile"]["position"] == [10.9, 64, -7.7]
    assert spec["projectile"]["velocity"] == [-0.2, 0, 0.1]
    first, second = spec["charges"]
    assert first["offset"] == [{"choices": [-3, -1]}, 0.5, {"min": 1, "max": 2.05, "step": 0.3}]
    assert first["fit"] == {"offset": [-1, 0.5, 1.3], "errors": [[-0.003, 0.002, 0.001]]}
    assert (second["position"], second["loose"]) == ([9.7, 64, {"min": -10.9, "max": -9.8}], ["z"])
    assert spec["target"] == EVERY_FORM["target"]


@pytest.fixture(scope="module")
def wired():
    asked = "--wired", "--site=5,64,-9", "--target=120,64,40", "--game=1.21.10", "--top=1"
    return json.loads(run("build", *asked, "--save=-").out)


def mount_with_boxes():
    spec = config("mount")
    spec["blocks"].append({"at": [3, 64, 2], "block": "stone", "boxes": [[0.1, 0, 0, 1, 1, 0.3]]})
    return spec


def kicked_trough():
    return config("trough") | {"kicks": [[0.012, -0.016], [0.02, 0]]}


@pytest.mark.parametrize("steps", [["90"] * 4, ["x", "x"], ["z", "180", "x"], ["x 90", "x 90"]])
def test_turns_and_mirrors_that_add_up_to_nothing_change_nothing(steps, wired):
    for first, save in [
        (limits(saved(mount_with_boxes())), lambda *a: limits(saved(*a))),
        (scene_of(kicked_trough()), scene_of),
        (scene_of(wired), scene_of),
    ]:
        spec = first
        for step in steps:
            before, spec = spec, save(spec, *flags(step))
            assert spec != before
        assert spec == first


@pytest.mark.parametrize("facing", ["90", "z 90"])
def test_a_turned_file_replays_as_turning_on_the_fly_does(facing, wired):
    for machine in kicked_trough(), wired:
        written = scene_of(machine, *flags(facing))
        on_the_fly = answer("replay", machine, *flags(facing))
        for key in "explosions", "changes":
            assert answer("replay", written)[key] == on_the_fly[key]
    written = saved(mount_with_boxes(), *flags(facing), "--vary=count", "--max-charges=7")
    count = written["charges"][0]["count"]["now"]
    design = mount_with_boxes()
    design["charges"][0]["count"] = count
    assert answer("replay", written)["states"] == answer("replay", design, *flags(facing))["states"]


@pytest.mark.parametrize("facing", ["270", "x"])
def test_a_machine_turns_about_its_projectiles_cell(facing):
    old, new = scene_of(kicked_trough()), scene_of(kicked_trough(), *flags(facing))
    mouth = next(b["at"] for b in old["blocks"] if "soul_sand" in b["block"])
    for key in "blocks", "presses":
        assert [b["at"] for b in new[key]] == [turned(b["at"], facing, mouth) for b in old[key]]
    assert new["kicks"] == [turned([x, 0, z], facing)[::2] for x, z in old["kicks"]]
    assert (new["target"], new["ground"]) == (old["target"], old["ground"])


def test_a_scene_turns_about_its_watched_entity():
    scene = scene_of(mount_with_boxes())
    scene["entities"][-1]["velocity"] = [0.1, 0, 0.05]
    middle = middle_of(scene["entities"][-1]["position"])
    end = answer("replay", scene)["states"][-1]["position"]
    found = answer("replay", scene, *flags("x 90"))["states"][-1]["position"]
    assert math.dist(found, turned(end, "x 90", middle)) < 1e-9


@pytest.mark.parametrize("kind", ["litematic", "schem"])
def test_a_turned_schematic_keeps_what_its_blocks_hold(kind, tmp_path):
    """It throws nothing, so it turns about its button."""
    machine = imported(WRITERS[kind](BLOCKS, ITEMS), *flags("x 90"))
    button = [AT[0], AT[1] + 1, AT[2]]
    assert machine["presses"][0]["at"] == button
    export(machine, kind, "-o", tmp_path / kind)
    data = (tmp_path / kind).read_bytes()
    assert b"the_words_on_the_sign" in gzip.decompress(data)
    corner = f"--at={AT[0] - 3},{AT[1]},{AT[2] - 4}"
    assert by_cell(json.loads(run("import", "-", corner, stdin=data).out)) == by_cell(machine)


def test_terrain_stays_and_a_far_block_is_pointed_out(tmp_path):
    wall = tmp_path / "wall.litematic"
    wall.write_bytes(files.packed(files.litematic({(0, y, 0): "obsidian" for y in range(30)})))
    terrain = "--terrain", wall, "--terrain-at=2,64,20"
    done = run("replay", "mount", "--turn=90", "--json", *terrain)
    assert 19 < json.loads(done.out)["landing"][2] < 20
    assert "does not shoot as it did" in done.err
    spec = config("mount")
    spec["blocks"].append({"at": [150, 64, 9], "block": "stone"})
    assert "150 64 9" in run("replay", "-", "--turn=90", stdin=spec).err


def test_a_wired_cannon_that_survives_says_nothing(wired):
    end = answer("replay", wired)["explosions"][-1]["centre"]
    done = run("replay", "-", "--json", "--turn=180", stdin=wired)
    assert "turned" not in done.err
    expected = turned(end, "180", (5.5, 0, -8.5))
    assert math.dist(json.loads(done.out)["explosions"][-1]["centre"], expected) < 1e-9


def test_a_mount_that_shoots_otherwise_says_so():
    """The blast's rays are lopsided, so a shield stops more of them on one side."""
    spec = json.loads((DATA / "mounts" / "lopsided.json").read_text())
    middle = middle_of(spec["projectile"]["position"])
    end = answer("replay", spec)["landing"]
    warned = set()
    for facing in FACINGS:
        done = run("replay", "-", "--json", *flags(facing), stdin=spec)
        differs = math.dist(json.loads(done.out)["landing"], turned(end, facing, middle)) > 0.01
        assert ("does not shoot as it did" in done.err) == differs
        warned.add(differs)
    assert warned == {True, False}


def advised(reason):
    (remedy,) = reason["remedies"]
    return [word for name, value in remedy["set"].items() for word in (f"--{name}", value)]


@pytest.mark.parametrize("facing", FACINGS)
def test_a_miss_names_the_only_facing_that_hits(facing):
    spec = {
        "projectile": {"position": [0.5, 64, 0.5]},
        "charges": [{"count": {"min": 1, "max": 9, "now": 1}, "offset": [2, 0.5, 1]}],
        "ticks": {"now": 31},
        "tolerance": 1,
    }
    spec["target"] = turned(answer("simulate", spec)["landing"], facing, (0.5, 0, 0.5))
    for command in "solve", "tune":
        reason = answer(command, spec, code=1)["reason"]
        assert reason["code"] == "hits_if_turned"
        assert answer(command, spec, *advised(reason))["status"] == "hit"
    assert reason in answer("replay", spec)["warnings"]


def test_advice_counts_from_the_file_and_not_from_the_flags():
    spec = config("aim")
    assert answer("solve", spec, "--turn=180", code=1)["reason"]["code"] == "hits_unturned"
    reason = answer("solve", spec, "--turn=180", "--target=-200,64,90", code=1)["reason"]
    assert reason["code"] == "hits_if_turned_otherwise" and advised(reason) == ["--turn", "90"]


def test_rows_are_advised_unless_no_facing_mends_them():
    done = run("batch", "aim", "-", stdin="200 64 90\n-200 64 -90\n-90000 64 -90\n", code=1)
    reasons = [row["reason"] for row in csv.DictReader(done.out.splitlines())]
    assert reasons[0] == "" and reasons[1].endswith("(try --turn 180)")
    assert reasons[2] and "--turn" not in reasons[2] and "--mirror" not in reasons[2]


def test_a_wired_cannon_is_advised(wired):
    behind = "--target=%r,%r,%r" % tuple(turned([120, 64, 40], "180", (5.5, 0, -8.5)))
    assert "hits_if_turned" in codes(answer("replay", wired, behind)["warnings"])
    reason = answer("tune", wired, behind, "--vary=count,ticks", code=1)["reason"]
    assert advised(reason) == ["--turn", "180"]


def test_what_cannot_be_turned_is_refused():
    for flag in "--turn=45", "--turn=-90", "--mirror=y":
        assert flag[:6] in refusal("solve", config("aim"), flag)["file"]
    sited = run("batch", "design", "-", "--site=0,64,0", "--turn=90", stdin="90 64 0\n", code=2)
    assert "faces its target already" in sited.err
    spec = config("mount")
    spec["blocks"].append({"at": [-33000000, 64, 0], "block": "stone"})
    assert refusal("replay", spec, "--mirror=x")["code"] == "turned_out_of_world"
