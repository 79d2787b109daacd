import itertools
import json
import math

import pytest
from harness import BLAST_HEIGHT, DATA, ROOT, SHARED, answer, best, needs_shared, refusal, run
from pytest import approx

FLAT = json.loads((ROOT / "examples/pearl-calculator.json").read_text())
GAME = ["--game", "1.21.4"]
REAL = SHARED / "pearl/configs"
EYE = 0.21250000596046448


def imported(config, *flags):
    return json.loads(run("import", "-", *flags, stdin=config).out)


def stack(spec, name):
    return next(s for s in spec["charges"] if s["name"] == name)


def push_of(spec, name):
    offset = [p - c for p, c in zip(spec["projectile"]["position"], stack(spec, name)["position"])]
    offset[1] -= BLAST_HEIGHT
    to_eye = [offset[0], offset[1] + EYE, offset[2]]
    return [(1 - math.hypot(*offset) / 8) * e / math.hypot(*to_eye) for e in to_eye]


def test_a_flat_file_keeps_each_colours_corner_and_switches():
    spec = imported({**FLAT, "Offset": {"X": "0.0625", "Z": 0}}, *GAME)
    assert spec["projectile"] == {
        "type": "ender_pearl",
        "position": [100.0625, 140.35, -200],
        "velocity": [0, 0.5, 0],
    }
    assert (spec["minimize"], spec["floor"]) == ("miss", 0)
    corners = {
        "north": ("SouthEast", "SouthWest"),
        "south": ("NorthEast", "NorthWest"),
        "east": ("SouthWest", "NorthWest"),
        "west": ("SouthEast", "NorthEast"),
    }
    for heading, pair in corners.items():
        assert [f"{heading}_red", f"{heading}_blue"] in spec["modes"]
        for colour, corner in zip(("red", "blue"), pair):
            found, at = stack(spec, f"{heading}_{colour}"), FLAT[corner + "TNT"]
            assert found["position"] == [at["X"] + 100, at["Y"], at["Z"] - 200]
            assert found["switches"] == FLAT[colour.title() + "Slots"]
            assert found["count"] == {"min": 0, "max": 500}


def test_a_third_stack_and_a_second_bank():
    extra = {"Mode": "Vector3D", "VerticalTNT": {"X": 0, "Y": 136, "Z": 0}, "MaxVerticalTNT": 9}
    banks = {"RedSlots": None, "BlueSlots": None, "RedValues": [1, 2], "MultiplierValues": [1]}
    spec = imported({**FLAT, **extra, **banks}, *GAME)
    assert all(mode[2] == "vertical" for mode in spec["modes"])
    assert stack(spec, "vertical")["position"] == [100, 136, -200]
    assert stack(spec, "east_blue")["switches"] == [1, 2, 200]


def test_an_old_files_lopsided_corners_are_mended():
    old = {**FLAT, "Offset": {"X": 0.1, "Z": 0}}
    old["Pearl"] = {**FLAT["Pearl"], "Position": {"X": 0, "Y": 140.35, "Z": 0}}
    for side, x in (("West", -0.66), ("East", 0.88)):
        for end in ("North", "South"):
            old[f"{end}{side}TNT"] = {**FLAT[f"{end}{side}TNT"], "X": x}
    assert stack(imported(old, *GAME), "west_red")["position"][0] == approx(0.86)


def test_a_cannon_list_gives_the_selected_cannon_and_its_release():
    cannons = [
        {**FLAT, "CannonName": "old", "MaxTNT": 7},
        {**FLAT, "CannonName": "new", "GameVersion": "Version1212Plus"},
    ]
    config = {"CannonSettings": cannons, "SelectedCannon": "new"}
    assert imported(config)["game"] == "1.21.2"
    other = run("import", "-", "--cannon", "old", stdin=config)
    assert json.loads(other.out)["charges"][0]["count"]["max"] == 7
    assert "1.21.1 is assumed" in other.err


BY_PUSH = {
    "version": 1,
    "config": {
        "pearl": {"position": [3, 200, 4], "motion": [0, 0.2, 0]},
        "directions": [
            {"red": [x, z], "blue": [z, -x]} for x, z in itertools.product((1, -1), repeat=2)
        ],
        "motion_per_tnt": {"x_z": 0.6, "y": 0.001},
        "max_tnt": {"red": 7, "blue": 7},
        "code": {"default": [{"type": t, "count": n} for t in ("red", "blue") for n in (4, 2, 1)]},
    },
}


def test_a_stored_push_comes_back_from_the_positions():
    spec = imported(BY_PUSH)
    assert push_of(spec, "east_red") == approx([0.6, 0.001, 0.6], abs=1e-13)
    assert push_of(spec, "east_blue") == approx([0.6, 0.001, -0.6], abs=1e-13)


def with_config(**keys):
    return {**BY_PUSH, "config": {**BY_PUSH["config"], **keys}}


@pytest.mark.parametrize(
    "config,flags,code",
    [
        (FLAT, [], "config_lacks_game"),
        (
            {"CannonSettings": [{**FLAT, "PearlYMotionCancellation": True}]},
            [],
            "cancels_vertical_speed",
        ),
        ({**FLAT, "DefaultRedTNTDirection": "NorthEast"}, GAME, "corners_not_opposite"),
        ({**FLAT, "NorthEastTNT": FLAT["SouthEastTNT"]}, GAME, "corners_coincide"),
        ({**FLAT, "Pearl": {}}, GAME, "missing_key"),
        (FLAT, [*GAME, "--cannon", "other"], "unknown_cannon"),
        (with_config(directions=[{"red": [1, 0], "blue": [0, 1]}] * 4), [], "bad_directions"),
        (with_config(motion_per_tnt={"x_z": 0.9, "y": 0}), [], "impossible_push"),
        (
            with_config(
                code={**BY_PUSH["config"]["code"], "extra": {"caps": [{"bits": [1, 2], "cap": 4}]}}
            ),
            [],
            "switch_caps",
        ),
        ({"ticks": 5}, [], "unknown_config"),
        ("#AbCd1234", [], "share_code"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_a_spec_cannot_say_is_refused_by_name(config, flags, code):
    assert refusal("import", config, *flags)["code"] == code


@needs_shared
def test_every_real_config_imports_and_meets_its_tolerance():
    for path in sorted(REAL.glob("*.json")):
        spec = imported(path.read_bytes(), *GAME)
        x, _, z = spec["projectile"]["position"]
        for east, south in ((90, 20), (-40, 110), (-100, -100), (30, -120)):
            assert answer("solve", spec, "--target", f"{x + east},{z + south}")["proven"], path


@needs_shared
def test_an_imported_cannon_aims_like_the_workload_made_from_it():
    workload = json.loads((ROOT / "bench/workloads/two-stacks-20-ticks.json").read_text())
    spec = imported((REAL / "citywide-2.7-slots.json").read_bytes(), "--game", "1.21.1")
    for known in workload["targets"][:20]:
        found = best({**spec, "target": known["target"]}, "--ticks", "1..20")
        assert found["miss"] == approx(known["best"]["miss"], abs=1e-6)


@needs_shared
def test_a_shot_recorded_in_the_game_ends_where_it_did():
    config = json.loads((REAL / "rs-game-trace.json").read_text())
    case, spec = config["RegressionCases"][0], imported(config)
    for charge in spec["charges"]:
        charge["count"] = {"west_red": case["RedTNT"], "west_blue": case["BlueTNT"]}.get(
            charge["name"], 0
        )
    x, _, z = answer("simulate", spec, "--ticks", case["MaxTicks"])["landing"]
    origin, end = case["WorldOrigin"], case["Expected"]["WorldLandingPosition"]
    assert [x + origin["X"], z + origin["Z"]] == approx([end["X"], end["Z"]], abs=0.4)


@needs_shared
def test_the_lofted_setting_is_another_cannon():
    config = json.loads((REAL / "lsp-settings.json").read_text())
    level, upward = (config["MOTION_FOR_EJECTIONS"][key] for key in ("XZ_MOTION", "Y_MOTION"))
    spec = imported(config, "--cannon", "ejection")
    assert push_of(spec, "south_red") == approx([-level, upward, level], abs=1e-13)
    assert sum(stack(spec, "south_red")["switches"]) >= config["MAX_TNT"]


@pytest.mark.parametrize(
    "target,bits",
    [("3000,-900", "01 (East)"), ("-900,-3000", "00 (North)"), ("-3000,900", "10 (West)")],
)
def test_an_answer_says_how_to_set_the_heading_switches(target, bits):
    spec = imported((DATA / "inputs/heading-bits-a.json").read_bytes(), *GAME)
    assert best(spec, "--target", target)["heading_switches"] == bits
    assert bits in run("solve", "-", "--target", target, stdin=spec).out


def test_direction_levers_are_the_bits_of_a_headings_code():
    levers = [{"type": "direction", "count": count} for count in (2, 1)]
    spec = imported(with_config(code={"default": levers}))
    for code, signs in enumerate(BY_PUSH["config"]["directions"]):
        way = tuple((r + b) // 2 for r, b in zip(signs["red"], signs["blue"]))
        heading = {(1, 0): "East", (-1, 0): "West", (0, 1): "South", (0, -1): "North"}[way]
        assert (
            stack(spec, f"{heading.lower()}_red")["heading_switches"] == f"{code:02b} ({heading})"
        )


def test_a_cannon_that_cancels_the_rise_starts_level_with_the_same_sideways_push():
    cannon = json.loads((DATA / "inputs/level-pearl-a.json").read_text())["CannonSettings"][0]
    level = imported(cannon, *GAME)
    rising = imported({**cannon, "PearlYMotionCancellation": False}, *GAME)
    assert level["projectile"]["position"] == [0, 180.5, 0]
    assert level["projectile"].get("velocity", [0, 0, 0]) == [0, 0, 0]
    for name in [s["name"] for s in level["charges"]]:
        x, _, z = push_of(rising, name)
        assert push_of(level, name) == approx([x, 0, z], abs=1e-12)


def test_a_scene_may_set_the_height_of_its_blasts():
    flight = answer("replay", (DATA / "inputs/scene-blast-height-a.json").read_bytes())
    assert flight["explosion"]["centre"][1] == approx(64.49)
