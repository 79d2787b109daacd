import json

import pytest
from harness import ROOT, answer, best, config, refusal, run
from pytest import approx

MOUNT = config("mount")
ON_GROUND = {
    "projectile": {"position": [2.5, 64.5, 0.5]},
    "charges": [{"count": 7, "position": [0.5, 64, 0.5]}],
    "ticks": 65,
    "ground": 64,
}


def at(x, y, z, state="obsidian"):
    return {"at": [x, y, z], "block": state}


def said(result):
    return {warning["code"]: warning["message"] for warning in result["warnings"]}


def test_a_shot_comes_down_and_slides():
    result = answer("replay", ON_GROUND)
    assert [round(n) for n in result["formulas"]["landing"]] == [2 + 186, 64 - 17, 0]
    assert result["landing"] == [approx(2.5 + 162, abs=0.5), 64, 0.5]
    assert said(result)["lands_on_ground"].endswith("on tick 48")
    assert result["explosion"] == {
        "tick": 65,
        "centre": [result["landing"][0], approx(64.06125), 0.5],
    }


@pytest.mark.parametrize("game,grace", [("1.8.9", 1), ("1.12.2", 0), ("1.21.10", 0)])
def test_a_design_is_the_scene_of_its_charges_about_to_explode(game, grace):
    entities = [
        {"position": [0.5, 64, 0.5], "count": 7, "fuse": 1 - grace},
        {"position": [2.5, 64.5, 0.5], "fuse": 65 - grace},
    ]
    floor = [at(x, 63, 0) for x in range(200)]
    scene = answer("replay", {"game": game, "entities": entities, "blocks": floor})
    assert answer("replay", {**ON_GROUND, "game": game})["states"] == scene["states"]


def test_where_nothing_interferes_the_replay_agrees_with_the_formulas():
    design = {**ON_GROUND, "ticks": 21}
    assert answer("replay", design)["landing"] == approx(
        answer("simulate", design)["landing"], abs=1e-11
    )
    assert "The two agree" in run("replay", "-", stdin=design).out


TWO_STACKS = [{"count": 3, "position": [x, 64, 0.5]} for x in (-1.5, 0.5)]


@pytest.mark.parametrize(
    "design,code,words",
    [
        (MOUNT, "exposure_differs", "exposure is 2/3, not 1"),
        ({**ON_GROUND, "ground": None}, "stack_scatters", "has nothing under it and scatters"),
        (
            {**ON_GROUND, "blocks": [at(12, 66, 0)]},
            "hits_block",
            "hits the block at 12 66 0 on tick 2",
        ),
        ({**ON_GROUND, "charges": TWO_STACKS}, "stack_pushed", 'push "B"'),
        ({**ON_GROUND, "ground": 0}, "charges_held", "scatters"),
        ({**ON_GROUND, "blocks": [at(0, 63, 0, "stone")]}, "dry_charge", "0 63 0"),
        ({**ON_GROUND, "blocks": [at(0, 63, 9, "piston")]}, "pistons_rest", "0 63 9"),
        (
            {**ON_GROUND, "charges": [{"count": 100, "position": [0.5, 64, 0.5]}]},
            "tnt_per_tick",
            "101 TNT",
        ),
        (
            {**ON_GROUND, "charges": [{"count": 9, "position": [0.5, 64, 0.5]}]},
            "leaves_loaded_chunks",
            "10 chunks",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_causes_and_warnings_are_named(design, code, words):
    assert words in said(answer("replay", design))[code]


def test_a_sound_short_shot_gets_no_warning_about_servers_or_blocks():
    wet = [at(0, 64, 0, "water[level=0]"), at(0, 63, 0, "stone")]
    assert list(said(answer("replay", {**ON_GROUND, "blocks": wet}))) == ["lands_on_ground"]


def test_simulate_takes_the_exposure_that_blocks_leave():
    shielded = answer("simulate", MOUNT, "--ticks", 9)["landing"]
    assert shielded == approx(answer("replay", MOUNT, "--ticks", 9)["landing"], abs=1e-11)


def rest_after(state, start, velocity):
    entity = {"position": start, "velocity": velocity, "fuse": 2}
    return answer("replay", {"blocks": [at(0, 0, 0, state)], "entities": [entity]})["landing"]


@pytest.mark.parametrize(
    "block",
    [
        b
        for b in json.loads((ROOT / "data/blocks.json").read_text())["blocks"]
        if b["state"][10:] not in ("honey_block", "soul_sand")
    ],
    ids=lambda block: block["state"][10:40],
)
def test_tnt_rests_on_the_top_of_each_block_in_the_catalogue(block):
    assert rest_after(block["state"], [0.5, 2, 0.5], [0, -3, 0])[1] == block["top16"] / 16


@pytest.mark.parametrize(
    "state,face",
    [
        ("birch_trapdoor[open=true,facing=east]", 0),
        ("birch_trapdoor[open=true,facing=west]", 0.8125),
        ("minecraft:ladder[facing=west]", 0.8125),
        ("nether_brick_fence", 0.375),
        ("oak_fence[west=true]", 0),
        ("andesite_wall[east=low]", 0.25),
        ("chain[axis=z]", 0.40625),
        ("cake[bites=5]", 0.6875),
        ("oak_fence_gate[facing=west]", 0.375),
    ],
)
def test_states_turn_and_join(state, face):
    assert rest_after(state, [-2, 0.1, 0.5], [5, 0.04, 0])[0] == approx(face - 0.49, abs=1e-7)


@pytest.mark.parametrize(
    "blocks,code",
    [
        ([at(0, 0, 0, "water[level=3]")], "not_modelled"),
        ([at(0, 0, 0, "minecraft:moving_piston")], "not_modelled"),
        ([{**at(0, 0, 0, "slime_block"), "boxes": [[0, 0, 0, 1, 1, 1]]}], "not_modelled"),
        ([at(0, 0, 0, "obsidain")], "unknown_block"),
        ([at(0, 0, 0, "oak_slab[typ=top]")], "unknown_block_property"),
        ([at(0, 0, 0, "oak_slab[type=upper]")], "unknown_block_state"),
        ([at(0, 0, 0, "oak_slab[type")], "bad_block_state"),
        ([at(0, 0, 0), at(0, 0, 0)], "repeated_cell"),
        ([at(0.5, 0, 0)], "expected_whole_number"),
        ([{"at": [0, 0, 0], "boxes": [[0, 1, 0, 1, 0, 1]]}], "empty_box"),
        ([at(i, 0, 0) for i in range(50001)], "list_length"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_blocks_are_refused(blocks, code):
    assert refusal("replay", {**ON_GROUND, "blocks": blocks})["code"] == code


@pytest.mark.parametrize(
    "scene,code",
    [
        ({"entities": [{"position": [0, 0, 0]}] * 2001}, "list_length"),
        ({"entities": [{"position": [0, 0, 0], "count": 9999}] * 100}, "replay_too_large"),
        ({"entities": [{"position": [0, 0, 0]}], "ticks": 1e9}, "out_of_range"),
        ({"entities": [{"position": [0, 0, 0]}], "watch": 1}, "out_of_range"),
        ({"entities": [{"position": [0, 0, 0], "type": "ender_pearl"}]}, "game_needed"),
        (
            {
                "entities": [{"position": [0, 0, 0]}],
                "game": "1.12",
                "blocks": [at(0, 0, 0, "torch")],
            },
            "outline_needed",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_scenes_are_refused(scene, code):
    assert refusal("replay", scene)["code"] == code


def test_from_moves_the_blocks_by_whole_cells():
    here = answer("replay", MOUNT)["landing"]
    there = answer("replay", MOUNT, "--from", "~100,~,~-7")["landing"]
    assert there == approx([here[0] + 100, 64, here[2] - 7], abs=1e-9)
    assert refusal("replay", MOUNT, "--from", "~0.5,~,~")["code"] == "blocks_move_whole"


def test_aiming_finds_a_shot_that_stops_at_a_wall():
    wall = [at(40, y, 0) for y in range(64, 80)]
    spec = {
        **ON_GROUND,
        "charges": [{"position": [0.5, 64, 0.5], "count": {"max": 30}}],
        "ticks": None,
    }
    spec.update(blocks=wall, target=[39.51, 64, 0.5], tolerance=0.001)
    result = answer("solve", spec)
    assert result["proven"] and "hits_block" in said(result)
    row = run("batch", ROOT / "configs/mount.json", "-", "--json", stdin="150 64 0.5").out
    assert json.loads(row)["landing"] == best(MOUNT)["landing"]


def test_among_blocks_a_continuous_offset_must_state_its_exposure():
    spec = {**MOUNT, "charges": [{}], "tolerance": 1e-6}
    assert refusal("solve", spec)["code"] == "exposure_needed"
    assert best({**spec, "charges": [{"exposure": 0.5}]})["miss"] <= 1e-6


def spread(design, *flags):
    return answer("replay", design, "--shots", 2000, *flags)["spread"]


def test_with_every_axis_held_there_is_no_spread():
    landing = answer("replay", ON_GROUND)["landing"]
    result = answer("replay", {**ON_GROUND, "target": landing}, "--shots", 5)
    assert result["spread"] == {"shots": 5, "mean": landing, "radius_95": 0, "hit_chance": 1}
    assert "nothing_loose" in said(result)


def test_the_spread_of_a_loose_projectile_follows_from_its_drift():
    """It drifts 0.203 at any angle. Across the line of fire, 95% are within sin(85.5°) of that."""
    design = {**ON_GROUND, "ticks": 21}
    centre = answer("replay", design)["landing"]

    def landing_after(drift):
        moved = {**design, "projectile": {"position": [2.5, 64.5, 0.5 + drift]}}
        return answer("replay", moved)["landing"]

    design["projectile"] = {**design["projectile"], "loose": ["z"]}
    design.update(target=[None, None, centre[2]], tolerance=landing_after(0.203 / 2)[2] - centre[2])
    found = spread(design)
    assert found["radius_95"] == approx(landing_after(0.203 * 0.9969)[2] - centre[2], rel=0.04)
    assert found["hit_chance"] == approx(1 / 3, abs=0.04)
    assert spread(design) == found != spread(design, "--seed", 2)


def test_a_projectile_inside_a_block_is_pointed_out():
    spec = config("mount")
    spec["blocks"][-1]["block"] = "obsidian"
    codes = [warning["code"] for warning in answer("replay", spec)["warnings"]]
    assert "starts_in_block" in codes


@pytest.mark.parametrize("words", [["simulate"], ["replay"], ["export", "--as", "scene"]])
@pytest.mark.parametrize("flag", ["--ticks", "--delay"])
def test_one_shot_takes_no_range_of_ticks(words, flag):
    assert f"{flag} takes one value" in run(*words, "mount", flag, "21..41", code=2).err


def test_a_refused_move_names_one_that_works():
    message = refusal("replay", MOUNT, "--from", "-100.2,70.4,7.6")["message"]
    assert message.endswith("the nearest feet that fit are -100.5 70.5 7.5")
    run("replay", "mount", "--from", "-100.5 70.5 7.5")


def test_a_scene_in_place_of_a_spec_is_named():
    scene = {"entities": [{"position": [0, 0, 0]}]}
    assert refusal("simulate", scene)["code"] == "scene_is_no_spec"
