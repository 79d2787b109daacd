"""tune and sensitivity. The fewest changes are held against brute force in tests/unit."""
import itertools
import json
import math

import pytest
from harness import BLAST_HEIGHT, answer, config, fly, refusal, run

START = [0.5, 64, 0.5]
REAR, SIDE = [2, 0.3, 0.1], [0.2, 0.1, 3]


def design(rear=20, side=5, ticks=41, **keys):
    charges = [
        {"name": "rear", "count": rear, "offset": REAR},
        {"name": "side", "count": side, "offset": SIDE},
    ]
    return {"projectile": {"position": START}, "charges": charges, "ticks": ticks, **keys}


def landing(rear=20, side=5, ticks=41, offset=REAR):
    return fly(START, [(rear, offset), (side, SIDE)], ticks)


def test_each_change_is_an_instruction():
    spec = design(target=landing(rear=23, ticks=43))
    found = answer("tune", spec)
    assert found["status"] == "hit" and found["proven"]
    assert found["solutions"][0]["changes"] == [
        {"path": "charges[0].count", "from": 20, "to": 23},
        {"path": "ticks", "from": 41, "to": 43},
    ]
    text = run("tune", "-", stdin=spec).out
    assert "rear: 20 → 23 charges; T 41 → 43 (one more repeater tick)" in text
    assert "The best that one change can do" in text


def test_the_best_single_change_is_the_nearest_of_all():
    target = landing(rear=23, side=9, ticks=47)
    singles = itertools.chain(
        (landing(rear=n) for n in range(200)),
        (landing(side=n) for n in range(200)),
        (landing(ticks=n) for n in range(1, 72, 2)),
    )
    single = answer("tune", design(target=target))["single_change"]
    assert len(single["changes"]) == 1
    assert single["miss"] == pytest.approx(min(math.dist(at, target) for at in singles))


def test_a_design_that_hits_needs_no_change():
    spec = design(target=landing())
    found = answer("tune", spec)
    assert found["solutions"][0]["changes"] == [] and "single_change" not in found
    assert "needs no change" in run("tune", "-", stdin=spec).out


def test_the_limits_of_the_file_are_kept():
    spec = design(rear={"min": 0, "max": 22, "now": 20}, target=landing(rear=23))
    found = answer("tune", spec, code=1)
    assert found["reason"]["path"] == "charges[0].count"
    assert all(shot["charges"][0]["count"] <= 22 for shot in found["solutions"])


def test_an_even_t_keeps_its_parity():
    found = answer("tune", design(ticks=40, target=landing(ticks=46)))
    assert found["solutions"][0]["changes"] == [{"path": "ticks", "from": 40, "to": 46}]


@pytest.mark.parametrize("axis", range(3))
def test_one_offset_component_is_one_change(axis):
    moved = [value + 0.25 * (i == axis) for i, value in enumerate(REAR)]
    spec = design(target=landing(offset=moved), tolerance=1e-4)
    found = answer("tune", spec, "--vary", "count,ticks,offset", "--top", 1)
    (change,) = found["solutions"][0]["changes"]
    assert change["path"] == f"charges[0].offset[{axis}]"
    assert change["to"] == pytest.approx(moved[axis], abs=1e-5)


def test_a_saved_tuning_needs_no_more(tmp_path):
    run("tune", "-", "--save", tmp_path / "new.json", stdin=design(target=landing(side=8)))
    assert "needs no change" in run("tune", tmp_path / "new.json").out


@pytest.mark.parametrize("count, ticks", [(9, 65), (7, 31), (5, 41)])
def test_among_blocks_the_replay_decides(count, ticks):
    spec, other = config("mount"), config("mount")
    other["charges"][0]["count"], other["ticks"] = count, ticks
    spec.update(target=answer("replay", other)["landing"], tolerance=0.01)
    found = answer("tune", spec)
    assert found["status"] == "hit"
    assert len(found["solutions"][0]["changes"]) <= (count != 7) + (ticks != 65)


def test_a_landed_shot_keeps_its_t():
    spec = design(rear=3, side=0, ticks=71, ground=64, tolerance=0.01)
    spec["target"] = answer("replay", {**design(rear=4, side=0, ticks=71), "ground": 64})["landing"]
    changes = answer("tune", spec)["solutions"][0]["changes"]
    assert changes == [{"path": "charges[0].count", "from": 3, "to": 4}]


def test_it_needs_a_design():
    error = refusal("tune", design(rear={"max": 9}, target=[1, 2, 3]))
    assert (error["code"], error["path"]) == ("not_a_design", "charges[0].count")


@pytest.mark.parametrize("by_position", [False, True])
def test_sensitivity_follows_the_per_tick_rule(by_position):
    spec = design(target=landing())
    if by_position:
        feet = [s - d for s, d in zip(START, spec["charges"][0].pop("offset"))]
        spec["charges"][0]["position"] = [feet[0], feet[1] - BLAST_HEIGHT, feet[2]]
    found = json.loads(run("solve", "-", "--json", "--sensitivity", stdin=spec).out)
    moves = found["solutions"][0]["sensitivity"]

    def moved(**change):
        return pytest.approx([a - b for a, b in zip(landing(**change), landing())], abs=1e-8)

    assert moves["ticks"] == moved(ticks=42)
    assert moves["charges"][1]["count"] == moved(side=6)
    for axis in range(3):
        nudged = [value + 0.01 * (i == axis) for i, value in enumerate(REAR)]
        assert moves["charges"][0]["offset"][axis] == moved(offset=nudged)


def test_only_a_built_cannon_is_said_to_hit_already():
    assert run("solve", "aim", "--minimize", "changes").out.startswith("Hit with")
    design = run("solve", "aim", "--save", "-").out
    assert "already hits" in run("solve", "-", "--minimize", "changes", stdin=design).out
