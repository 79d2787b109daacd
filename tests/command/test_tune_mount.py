"""`tune --vary mount` never does worse than leaving the mount alone."""
import json
import math
import random

import pytest
from harness import DATA, answer, run
from mount_judge import judge

AMONG_BLOCKS = json.loads((DATA / "mounts" / "tune-mount-among-blocks.json").read_text())
RECORDS = [
    json.loads(line) for line in (DATA / "mounts" / "1.21.10.jsonl").read_text().splitlines()
]
BRIEFLY = ("--work-limit", "2e7")


def tune(design, target, vary, *flags):
    flags += ("--target", ",".join(map(str, target)), "--vary", vary)
    return answer("tune", design, *flags, code=(0, 1))


def warnings_of(result):
    return {warning["code"] for warning in result["warnings"]}


def assert_no_worse(design, target, *kit):
    plain = tune(design, target, "count,ticks", *BRIEFLY)
    varied = tune(design, target, "count,ticks,mount", *BRIEFLY, *kit)
    before, after = plain["solutions"][0], varied["solutions"][0]
    if plain["status"] == "hit":
        assert varied["status"] == "hit" and len(after["changes"]) <= len(before["changes"])
    else:
        assert after["miss"] <= before["miss"] + 1e-6
    as_built = math.dist(answer("replay", design)["landing"], target)
    for solution in varied["solutions"] if varied["status"] == "miss" else ():
        assert not solution["changes"] or solution["miss"] < as_built - 1e-7
        if any("at" in change for change in solution["changes"]):
            assert solution["miss"] < before["miss"] - 1e-7
    return after


@pytest.fixture
def design(tmp_path):
    path = tmp_path / "design.json"
    run("build", "--site", "0,64,0", "--target", "300,64,120", "--save", path)
    return json.loads(path.read_text())


@pytest.mark.parametrize("blocks", ["common", "all"])
@pytest.mark.parametrize("target", [(99665, 197, -99892), (99670.694, 197, -99897.979)], ids=str)
def test_a_mount_whose_shot_glances_off_a_block_is_a_candidate(target, blocks):
    assert_no_worse(AMONG_BLOCKS, target, "--blocks", blocks)


def test_blocks_that_do_no_harm_stay():
    best = assert_no_worse(AMONG_BLOCKS, (99670.694, 197, -99897.979), "--blocks", "all")
    assert not any("obsidian" in str(change["from"]) for change in best["changes"])
    assert not any("ender_chest" in str(change["to"]) for change in best["changes"])


@pytest.mark.heavy
def test_varying_the_mount_is_never_worse(design):
    rng = random.Random(3)
    for spread in (0.6, 2, 20):
        target = [round(c + rng.uniform(-spread, spread), 3) for c in design["target"]]
        assert_no_worse(design, target)


def test_a_mount_of_blocks_that_are_not_on_offer_is_a_candidate(design):
    used = {block["block"].partition("[")[0] for block in design["blocks"]}
    without = ",".join(used - {"minecraft:cobblestone", "minecraft:sticky_piston"})
    best = assert_no_worse(design, design["target"], "--without", without)
    assert best["changes"] == []
    judge(best, None, design["target"])


def test_a_mount_on_a_platform_loses_no_block(design, tmp_path):
    y = min(block["at"][1] for block in design["blocks"])
    design["blocks"] += [
        {"at": [x, y - depth, z], "block": "cobblestone"}
        for x in range(-9, 10)
        for z in range(-9, 10)
        for depth in (1, 2)
    ]
    path = tmp_path / "tuned.json"
    tuned = tune(design, design["target"], "count,ticks,mount", "--save", path, *BRIEFLY)
    assert tuned["solutions"][0]["changes"] == []
    assert len(json.loads(path.read_text())["blocks"]) == len(design["blocks"])


def design_of(record):
    solution = record["solution"]
    (stack,) = solution["charges"]
    return {
        "projectile": solution["projectile"],
        "charges": [stack],
        "ticks": solution["ticks"],
        "blocks": solution["blocks"],
    }


@pytest.mark.parametrize("cause", ["second piston", "drifts", None])
def test_a_mount_that_failed_to_load_in_the_game_is_warned_of(cause):
    for record in [record for record in RECORDS if record.get("cause") == cause][:3]:
        tuned = tune(design_of(record), record["target"], "mount", "--blocks", "all", *BRIEFLY)
        assert tuned["status"] == "hit" and tuned["solutions"][0]["changes"] == []
        assert ("mount_may_not_load" in warnings_of(tuned)) == bool(cause)
