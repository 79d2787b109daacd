"""Wired cannons, fired from their buttons: in the replay, and as the game fired them."""
import gzip
import json
import math
import random

import pytest
from harness import BLAST_HEIGHT, DATA, SCALE, answer, fly, refusal, run

NOT_IN_SURVIVAL = ("command_block", "barrier", "bedrock", "structure", "light[", "minecraft:tnt")


def text(cell):
    return ",".join(map(str, cell))


def wired(site, target, *flags, spec=None, code=0):
    question = [f"--site={text(site)}", f"--target={text(target)}", "--wired", "--top", 1]
    return answer("build", spec or {}, *question, *flags, code=code)


def machine_of(solution, target, presses=(1,), game="1.21.10", others=()):
    return {
        "game": game,
        "blocks": [*solution["blocks"], *others],
        "presses": [{"at": solution["wiring"]["button"], "tick": tick} for tick in presses],
        "target": target,
    }


def feet_of(explosion):
    x, y, z = explosion["centre"]
    return [x, y - BLAST_HEIGHT, z]


def state(text):
    name, _, properties = text.rstrip("]").partition("[")
    return name, set(properties.split(",")) - {""}


def assert_fires(solution, target, **world):
    machine = machine_of(solution, target, **world)
    shot = answer("replay", machine, "--shots", 20, "--seed", 1234)
    assert shot["spread"]["hit_chance"] == 1 and shot["spread"]["radius_95"] < 1e-4
    assert shot["damage"] == []
    assert len(shot["explosions"]) == solution["total_charges"] + 1
    assert math.dist(feet_of(shot["explosions"][-1]), target) <= 0.5
    before = {tuple(b["at"]): state(b["block"]) for b in machine["blocks"]}
    after = {tuple(change["at"]): state(change["block"]) for change in shot["changes"]}
    for cell, (name, properties) in after.items():
        first_name, first_properties = before.get(cell, ("minecraft:air", set()))
        assert name == first_name and first_properties <= properties, cell


@pytest.mark.parametrize("seed", range(max(4, int(8 * SCALE))))
def test_every_shot_hits_in_any_direction_and_at_any_site(seed):
    rng = random.Random(seed)
    site = [
        rng.randint(-(10**7), 10**7),
        rng.randint(50, 150),
        rng.randint(-(10**7), 10**7),
    ]
    bearing, distance = (seed + rng.random()) * math.pi / 2, rng.uniform(30, 500)
    away = [distance * math.cos(bearing), rng.uniform(-30, 40), distance * math.sin(bearing)]
    target = [round(s + a, 2) for s, a in zip(site, away)]
    game, blocks = [("1.21.10", "common"), ("1.16", "all"), ("26.2", "common")][seed % 3]
    solution = wired(site, target, "--game", game, "--blocks", blocks)["solutions"][0]
    assert_fires(solution, target, game=game)
    states = [b["block"] for b in solution["blocks"]]
    assert not [s for s in states if any(word in s for word in NOT_IN_SURVIVAL)]
    assert sum("_button" in s for s in states) == 1
    assert not [s for s in states if "powered=true" in s or "triggered=true" in s]
    stack = (solution["total_charges"] * solution["exposure"], solution["charges"][0]["offset"])
    assert (
        math.dist(fly(solution["projectile"]["position"], [stack], solution["ticks"]), target)
        < 0.501
    )


@pytest.mark.parametrize(
    "target, facing",
    [([-52.69, 27.86, 329.63], "up"), ([-160.87, 25.72, 41.73], "down")],
    ids=["floor", "roof"],
)
def test_a_flat_shot_at_a_low_target_has_a_feed_that_suits_it(target, facing):
    solution = wired([0, 64, 0], target, *(["--ticks", "3..61"] if facing == "down" else []))
    solution = solution["solutions"][0]
    assert any(f"dispenser[facing={facing}" in b["block"] for b in solution["blocks"])
    assert_fires(solution, target)


def test_the_tallest_tower_fires():
    target = [2500, 64, 300]
    spec = {"charges": [{"count": 160}], "max_charges": 160}
    solution = wired([0, "56..64", 0], target, "--blocks", "all", spec=spec)
    assert_fires(solution["solutions"][0], target)


def test_it_keeps_out_of_the_ground_and_of_the_builders_blocks():
    wall = [{"at": [-5, y, z], "block": "stone"} for y in range(61, 72) for z in range(-9, 10)]
    target = [150, 70, 60]
    solution = wired([0, 64, 0], target, spec={"blocks": wall, "ground": 61})["solutions"][0]
    cells = [b["at"] for b in solution["blocks"]]
    assert min(y for _, y, _ in cells) >= 61 and not [b for b in wall if b["at"] in cells]
    assert_fires(solution, target, others=[b | {"block": "minecraft:stone"} for b in wall])


@pytest.fixture(scope="module")
def small():
    target = [120, 64, 40]
    return wired([0, 64, 0], target, "--game", "1.21.10")["solutions"][0], target


def test_a_second_press_fires_a_whole_shot_or_nothing(small):
    solution, target = small
    ready, each = solution["wiring"]["ready_tick"], solution["total_charges"] + 1
    for gap in [*range(1, 180, max(1, int(3 / SCALE))), *range(ready - 4, ready + 1)]:
        shot = answer("replay", machine_of(solution, target, (1, 1 + gap)), "--ticks", 500)
        hits = sum(math.dist(feet_of(blast), target) <= 0.5 for blast in shot["explosions"])
        assert shot["damage"] == [] and len(shot["explosions"]) == hits * each, gap
        assert hits == 2 if gap >= ready else hits == 1 or gap > ready - 4, gap


def test_filled_alike_it_runs_empty_without_harm(small):
    solution, target = small
    machine = machine_of(solution, target, (1, 201, 401))
    machine["blocks"] = [
        b | {"items": {"tnt": 2}} if "items" in b else b for b in machine["blocks"]
    ]
    shot = answer("replay", machine, "--ticks", 700)
    assert len(shot["explosions"]) == 2 * (solution["total_charges"] + 1) and shot["damage"] == []


def test_plain_build_has_no_wiring():
    solution = answer("build", {}, "--site", "0,64,0", "--target", "120,64,40")["solutions"][0]
    assert "wiring" not in solution and not any(
        "dispenser" in b["block"] for b in solution["blocks"]
    )


@pytest.mark.parametrize(
    "target, code", [([9000, 64, 0], "too_far_to_wire"), ([4, 64, 3], "too_near_to_wire")]
)
def test_a_miss_names_the_limit_of_wiring(target, code):
    assert (
        wired([0, 64, 0], target, "--work-limit", "1e6", "--ticks", 61, code=1)["reason"]["code"]
        == code
    )


def test_a_miss_does_not_offer_more_charges_than_a_tower_holds():
    """A mount with the feed of a wired cannon hits this only with hundreds."""
    reason = wired([0, 64, 0], [77.53, 41.5, 726.74], code=1)["reason"]
    assert [list(remedy["set"]) for remedy in reason["remedies"]] == [["site"]]


@pytest.mark.parametrize(
    "spec, code",
    [
        ({"game": "1.15.2"}, "wiring_too_old"),
        ({"ticks": 40}, "ticks_cannot_be_wired"),
        ({"ticks": 71}, "ticks_cannot_be_wired"),
        ({"charges": [{"count": 161}], "max_charges": 200}, "too_many_to_wire"),
    ],
)
def test_what_cannot_be_wired_is_refused(spec, code):
    error = refusal("build", spec, "--site", "0,64,0", "--target", "120,64,40", "--wired")
    assert error["code"] == code


def test_the_replay_fires_them_as_the_game_did():
    with gzip.open(DATA / "wired" / "1.21.10.jsonl.gz") as lines:
        cannons = list(map(json.loads, lines))
    assert len(cannons) == 90
    for turn, cannon in enumerate(cannons[:: max(1, int(1 / SCALE))]):
        for shot in cannon["shots"]:
            assert math.dist(feet_of(shot["explosions"][-1]), cannon["target"]) <= 0.5
        shot = cannon["shots"][turn % 3]
        scene = {key: cannon[key] for key in ("game", "blocks", "presses")} | {
            "kicks": shot["kicks"]
        }
        played = json.loads(run("replay", "-", "--json", stdin=scene).out)
        assert played["explosions"] == shot["explosions"], cannon["target"]
