"""table and reach, against the per-tick rule."""
import csv
import itertools
import json
import math
import random

import pytest
from harness import answer, config, fly, refusal, run

ORIGIN = [0, 0, 0]
OFFSETS = [[2, 0.3, 0.1], [0.2, 1, 3]]


def cannon(offsets=OFFSETS, most=4, **keys):
    charges = [{"count": {"max": most}, "offset": offset} for offset in offsets]
    return {"charges": charges, "ticks": {"min": 11, "max": 51, "step": 10}, **keys}


def level(at):
    return math.hypot(at[0], at[2])


def test_the_table_has_every_allowed_count_and_t():
    rows = list(csv.DictReader(run("table", "-", "--csv", stdin=cannon(max_charges=6)).out.split()))
    shots = [s for s in itertools.product(range(5), range(5), range(11, 52, 10)) if sum(s[:2]) <= 6]
    assert [(int(r["A"]), int(r["B"]), int(r["ticks"])) for r in rows] == shots
    for row, (a, b, ticks) in zip(rows, shots):
        at = fly(ORIGIN, zip([a, b], OFFSETS), ticks)
        longer = fly(ORIGIN, zip([a, b + 1], OFFSETS), ticks)
        found = [float(row[key]) for key in ["x", "y", "z", "range", "height", "B.gain"]]
        assert found == pytest.approx([*at, level(at), at[1], level(longer) - level(at)], abs=1e-8)


def test_modes_list_a_shared_shot_once():
    rows = answer("table", cannon(modes=[["A"], ["B"]], ticks=11))["rows"]
    counts = [tuple(charge["count"] for charge in row["charges"]) for row in rows]
    assert counts == [(n, 0) for n in range(5)] + [(0, n) for n in range(1, 5)]


def test_rows_keep_above_the_floor():
    rows = answer("table", cannon(floor=-5))["rows"]
    assert rows and all(row["landing"][1] >= -5 for row in rows)
    assert answer("table", cannon(floor=500))["rows"] == []


def test_among_blocks_the_table_is_the_replays():
    spec = config("mount")
    rows = answer("table", spec, "--ticks", 65)["rows"]
    assert rows[6]["landing"] == answer("replay", spec)["landing"]


def test_a_name_stays_text():
    spec = cannon()
    spec["charges"][0]["name"] = "=1+1"
    assert run("table", "-", "--csv", stdin=spec).out.startswith("'=1+1,")


def test_a_table_needs_offsets_and_a_size():
    assert refusal("table", {})["code"] == "not_a_design"
    assert refusal("table", cannon(most=10000))["code"] == "table_too_large"


def test_reach_approaches_the_published_limit_for_64_charges():
    """From the 64-TNT distance challenge at rslatch.hatenablog.com, with its distance near 0."""
    spec = {
        "projectile": {"velocity": [0, 0.2, 0]},
        "charges": [{"count": {"max": 64}, "distance": {"min": 0}}],
        "ticks": {"max": 79},
    }
    found = answer("reach", spec, "--height", -1)
    shot = found["solutions"][0]
    assert found["proven"] and (shot["total_charges"], shot["ticks"]) == (64, 79)
    assert 2550.36 < shot["range"] <= 2550.3656009088304
    assert shot["landing"][1] == pytest.approx(-1, abs=1e-6)


@pytest.mark.parametrize("seed", range(40))
def test_reach_matches_brute_force(seed):
    dice = random.Random(seed)
    offsets = [[dice.uniform(-4, 4) for _ in range(3)] for _ in range(3)]
    height = dice.uniform(-30, 10)
    ends = [
        fly(ORIGIN, zip(counts, offsets), ticks)
        for *counts, ticks in itertools.product(*[range(5)] * 3, range(11, 52, 10))
    ]
    ranges = [level(at) for at in ends if abs(at[1] - height) <= 2]
    spec = cannon(offsets, tolerance=2)
    found = answer("reach", spec, "--height", height, code=0 if ranges else 1)
    assert found["proven"]
    if ranges:
        assert found["solutions"][0]["range"] == pytest.approx(max(ranges), abs=1e-3)


def test_reach_goes_the_way_that_the_projectile_is_moving():
    spec = {"projectile": {"velocity": [-0.3, 0, 0.4]}, "max_charges": 10}
    still = answer("reach", {"max_charges": 10}, "--height", 0)["solutions"][0]["range"]
    moving = answer("reach", spec, "--height", "~")["solutions"][0]["range"]
    assert moving == pytest.approx(still + 0.5 * 50 * (1 - 0.98**71), abs=2e-3)


def test_reach_needs_a_height():
    assert "--height" in run("reach", code=2).err
    assert (
        "--height" in json.loads(run("reach", "--json", "--height", "1..2", code=2).err)["message"]
    )
