"""Where a shot ends, and hits that are easy to lose. tests/data/solver/ has the problems."""
import itertools
import json
import math
import random

import pytest
from harness import DATA, answer, config, fly, run

PEARL_SHOT = ["--target", "4200,-2600", "--ground", 128, "--tolerance", 60]


def problem(name):
    return json.loads((DATA / "solver" / f"{name}.json").read_text())


def codes(result):
    return [warning["code"] for warning in result["warnings"]]


def thrower_arrives(spec, shot, ground):
    """The tick and place of a pearl's strike, by the per-tick rule of 1.21.2 and later."""
    position, velocity = spec["projectile"]["position"], spec["projectile"]["velocity"]
    for charge in shot["charges"]:
        x, y, z = charge["offset"]
        line = [x, y + 0.21250000596046448, z]
        strength = charge["count"] * (1 - math.hypot(x, y, z) / 8) / math.hypot(*line)
        velocity = [v + strength * d for v, d in zip(velocity, line)]
    for tick in range(1, 1000):
        velocity = [(v - g) * 0.9900000095367432 for v, g in zip(velocity, [0, 0.03, 0])]
        if position[1] + velocity[1] < ground:
            return tick, position
        position = [p + v for p, v in zip(position, velocity)]


def test_a_pearl_is_judged_where_its_thrower_arrives():
    spec = config("pearl-cannon")
    result = answer("solve", spec, *PEARL_SHOT)
    assert result["proven"]
    for shot in result["solutions"]:
        tick, at = thrower_arrives(spec, shot, 128)
        assert (shot["ticks"], shot["landing"]) == (tick, pytest.approx(at, abs=1e-6))
        assert math.hypot(at[0] - 4200, at[2] + 2600) <= 60


def test_a_design_saved_in_mid_flight_is_replayed_to_its_strike(tmp_path):
    spec, saved = config("pearl-cannon"), tmp_path / "design.json"
    shot = answer("solve", spec, "--target", "4200,-2600", "--save", saved)["solutions"][0]
    tick, at = thrower_arrives(spec, shot, 128)
    played = answer("replay", saved.read_text(), "--ground", 128)
    assert tick > shot["ticks"] and played["status"] == "miss"
    assert played["hit"] == {"tick": tick, "position": pytest.approx(at, abs=1e-6)}


@pytest.mark.parametrize(
    "flags, code",
    [
        (["--ticks", 40], "ticks_in_the_way"),
        (["--target", "4200,194,-2600", "--tolerance", 20], "flies_on"),
    ],
)
def test_a_pearl_that_flies_on_is_no_hit(flags, code):
    spec = {**config("pearl-cannon"), "target": [4200, None, -2600], "tolerance": 60}
    assert answer("solve", spec, "--ground", 128, *flags, code=1)["reason"]["code"] == code


def test_tuning_does_not_count_or_hold_the_time_to_a_strike(tmp_path):
    spec, saved = problem("pearl-floor-above-ground"), tmp_path / "design.json"
    spec["ticks"] = {"min": 1, "max": 100}
    near = answer("solve", spec, "--save", saved)["solutions"][0]
    for vary in ["count", "count,ticks"]:
        flags = ["--target", "270,64,0.5", "--tolerance", 30, "--vary", vary]
        far = answer("tune", saved.read_text(), *flags)["solutions"][0]
        assert far["ticks"] > near["ticks"] and len(far["changes"]) == 1


def dropped_sand(*blocks, x=0.5):
    return {
        "projectile": {"type": "falling_block", "position": [x, 70, 0.5]},
        "charges": [{"count": 0, "offset": [2, 0, 0]}],
        "ticks": 60,
        "blocks": [{"at": at, "block": block} for at, block in blocks],
        "target": [x, None, 0.5],
    }


@pytest.mark.parametrize(
    "spec, warning",
    [
        (dropped_sand(([0, 64, 0], "stone")), None),
        (dropped_sand(([0, 64, 0], "oak_slab[type=bottom]")), "sand_breaks"),
        (dropped_sand(([0, 64, 0], "stone"), x=1.3), "sand_breaks"),
        (dropped_sand(([9, 64, 0], "stone")), "nothing_stops_it"),
    ],
    ids=["on stone", "on a slab", "on an edge", "in the air"],
)
def test_sand_hits_only_where_it_becomes_a_block(spec, warning):
    played = answer("replay", spec)
    solved = answer("solve", spec, code=1 if warning else 0)
    assert played["status"] == solved["status"] == ("miss" if warning else "hit")
    assert warning is None or warning in codes(played)
    assert len(answer("table", spec)["rows"]) == (warning is None)


def test_the_table_lists_sand_once_where_it_lands_and_not_if_it_times_out():
    spec = problem("sand-timed-out")
    rows = answer("table", spec)["rows"]
    listed = {row["total_charges"]: row["landing"] for row in rows}
    assert 0 < len(listed) == len(rows) < 31
    for count in range(31):
        spec["charges"][0]["count"] = count
        landed = answer("replay", spec, "--ticks", 116).get("landed")
        in_time = landed and landed["tick"] <= 116
        assert listed.get(count) == (landed["position"] if in_time else None)


@pytest.mark.parametrize("ground", [[], ["--ground", -200]])
def test_nothing_flies_past_its_fuse(ground):
    offset = [2, 1, 0]
    spec = {"charges": [{"count": {"max": 9}, "offset": offset}], "ticks": {"min": 75, "max": 90}}
    for ticks, code in [(80, 0), (81, 1)]:
        spec["target"] = fly([0, 0, 0], [(5, offset)], ticks)
        result = answer("solve", spec, *ground, code=code)
        assert max(shot["ticks"] for shot in result["solutions"]) <= 80
    assert result["reason"]["code"] == "fuse_in_the_way"
    assert {row["ticks"] for row in answer("table", spec, *ground)["rows"]} == set(range(75, 81))
    assert answer("table", spec, "--ticks", 81, *ground)["rows"] == []
    assert answer("solve", spec, "--ticks", 81, code=1)["reason"]["code"] == "fuse_in_the_way"


def test_reach_stops_at_the_fuse():
    spec = {"max_charges": 20, "ticks": {"min": 70, "max": 120}}
    assert answer("reach", spec, "--height", 0)["solutions"][0]["ticks"] == 80
    late = answer("reach", spec, "--height", 0, "--ticks", 100, code=1)
    assert late["reason"]["code"] == "fuse_in_the_way"


@pytest.mark.parametrize("top", [1, 5])
@pytest.mark.parametrize(
    "name, most_charges",
    [
        ("pearl-floor-above-ground", 5),
        ("ceiling-and-ground-1.8", 7),
        ("floor-ceiling-and-ground", 18),
        ("slide-tight-tolerance", 20),
        ("pearl-strikes-at-once", 10),
    ],
)
def test_a_hit_over_ground_is_found_and_replays(name, most_charges, top, tmp_path):
    saved = tmp_path / "design.json"
    shot = answer("solve", problem(name), "--top", top, "--save", saved)["solutions"][0]
    played = answer("replay", saved.read_text())
    assert shot["total_charges"] <= most_charges and played["status"] == "hit"
    assert not {"breaks_ceiling", "breaks_floor"} & set(codes(played))


@pytest.mark.parametrize("name", ["ground-hides-the-ceiling", "stated-exposure-among-blocks"])
def test_the_ground_does_not_hide_a_ceiling(name):
    spec = {**problem(name), "ground": 64}
    assert answer("solve", spec, code=1)["reason"]["code"] == "ceiling_in_the_way"
    answer("solve", {**spec, "ceiling": None})


def test_the_count_needed_allows_for_the_slide():
    spec = problem("count-needed")
    assert answer("solve", spec, code=1)["reason"]["message"].endswith("this needs 97")
    run("solve", "-", "--max-charges", 97, stdin=spec)
    run("solve", "-", "--max-charges", 96, stdin=spec, code=1)


@pytest.mark.parametrize("name, known", [("reach-boxed-sand", 905.1), ("reach-boxed-tnt", 790)])
def test_reach_is_no_shorter_than_a_known_shot(name, known):
    assert answer("reach", problem(name), "--height", 64)["solutions"][0]["range"] >= known


@pytest.mark.parametrize("seed", range(6))
def test_reach_within_boxes_is_no_shorter_than_a_planted_shot(seed):
    dice = random.Random(seed)
    corners = [[dice.uniform(-4, 2.5), dice.uniform(0, 1), dice.uniform(2, 3)] for _ in range(2)]
    stacks = [(15, [lo + dice.uniform(0, 1.5) for lo in corner]) for corner in corners]
    at = fly([0, 0, 0], stacks, 71)
    boxes = [[{"min": lo, "max": lo + 1.5} for lo in corner] for corner in corners]
    spec = {"charges": [{"offset": box} for box in boxes], "max_charges": 30}
    found = answer("reach", spec, "--height", at[1], "--work-limit", 40_000_000)
    assert found["solutions"][0]["range"] >= math.hypot(at[0], at[2])
    assert found["proven"]


def longest_by_scan(count, corner, ticks):
    """Back at the starting height, from a grid over a box 2 wide and 4 high."""
    longest = 0
    for x, z in itertools.product(*([lo + i / 2 for i in range(5)] for lo in corner)):
        low, high = 0, 4
        for _ in range(30):
            at = fly([0, 0, 0], [(count, [x, (low + high) / 2, z])], ticks)
            low, high = ((low + high) / 2, high) if at[1] < 0 else (low, (low + high) / 2)
        if abs(at[1]) < 1e-4:
            longest = max(longest, math.hypot(at[0], at[2]))
    return longest


@pytest.mark.parametrize("corner", [(1.5, -1), (-4, 1), (2, 2)])
def test_reach_from_a_box_is_that_of_its_nearest_column(corner):
    x, z = ({"min": lo, "max": lo + 2} for lo in corner)
    stack = {"count": {"min": 1, "max": 20}, "offset": [x, {"min": 0, "max": 4}, z]}
    found = answer("reach", {"charges": [stack], "ticks": {"min": 40, "max": 71}}, "--height", 0)
    assert found["proven"]
    expected = longest_by_scan(20, corner, 71)
    assert found["solutions"][0]["range"] == pytest.approx(expected, abs=1e-3)


def test_reach_cut_short_gives_its_best_unproven():
    ring = {"count": {"min": 1, "max": 64}, "offset": [None, {"min": 0, "max": 2}, None]}
    whole = answer("reach", {"charges": [ring]}, "--height", 0)
    hurried = answer("reach", {"charges": [ring]}, "--height", 0, "--work-limit", 100_000)
    assert whole["proven"] and not hurried["proven"]
    assert 0 < hurried["solutions"][0]["range"] <= whole["solutions"][0]["range"] + 1e-3


def test_reach_says_why_a_vague_fit_is_no_hit():
    stack = {"count": {"min": 1, "max": 8}, "offset": [2, 1, 0]}
    fit = {"offset": stack["offset"], "errors": [[0, 0.1, 0]]}
    question = ["--height", 0, "--tolerance", 2]
    answer("reach", {"charges": [stack]}, *question, code=0)
    result = answer("reach", {"charges": [{**stack, "fit": fit}]}, *question, code=1)
    assert result["reason"]["code"] == "fit_too_loose"


def test_the_reason_that_a_pearl_flies_on_reads_well_for_one_charge():
    spec = {
        "game": "1.21.10",
        "projectile": {"type": "ender_pearl", "position": [0.5, 64, 0.5]},
        "charges": [{"count": 1, "offset": [1.5, 0.5, 0]}],
        "ticks": 10,
        "target": [7.5, None, 0.5],
        "tolerance": 2,
        "ground": 50,
    }
    reason = answer("solve", spec, code=1)["reason"]
    assert reason["code"] == "flies_on" and "1 charges" not in reason["message"]


def test_a_miss_says_when_the_listed_blocks_leave_the_cannon_bare():
    spec = {"charges": [{"count": 4, "offset": [2, 1, 0]}], "ticks": 41, "target": [60, 0, 30]}
    far = {"at": [60, -1, 30], "block": "stone"}
    under = {"at": [-2, -3, 0], "block": "stone"}
    assert "bare_cannon" in codes(answer("solve", {**spec, "blocks": [far]}, code=1))
    assert "bare_cannon" not in codes(answer("solve", {**spec, "blocks": [far, under]}, code=1))
