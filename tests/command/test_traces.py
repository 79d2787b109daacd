"""The replay against what the game itself did."""
import json
import math

import pytest
from harness import DATA, SHARED, answer, needs_shared
from pytest import approx
from test_published import CASES, of_kind


def scenes_in(folder):
    return [json.loads(line) for path in sorted(folder.glob("*.jsonl")) for line in path.open()]


def assert_agrees(scene):
    played, expected = answer("replay", scene), scene["expect"]
    states = {state["tick"]: state for state in played["states"]}
    label = scene["game"], scene["name"]
    assert [states.get(state["tick"]) for state in expected["states"]] == expected["states"], label
    assert len(states) == max((state["tick"] for state in expected["states"]), default=0), label
    for key in ("explosion", "landed", "hit"):
        assert played.get(key) == expected.get(key), label


SAMPLE = scenes_in(DATA / "traces")


@pytest.mark.parametrize("scene", SAMPLE, ids=lambda s: f"{s['game']}-{s['name']}")
def test_a_scene_agrees_bit_for_bit(scene):
    assert_agrees(scene)


@needs_shared
def test_every_reference_scene_agrees_bit_for_bit():
    scenes = scenes_in(SHARED / "traces")
    assert len(scenes) > len(SAMPLE)
    for scene in scenes:
        assert_agrees(scene)


def test_whole_shots_agree_with_shapes_from_the_catalogue_alone():
    folder = SHARED / "traces" if SHARED.is_dir() else DATA / "traces"
    for scene in map(json.loads, (folder / "whole-shots.jsonl").open()):
        blocks = [{"at": block["at"], "block": block["block"]} for block in scene["blocks"]]
        assert_agrees({**scene, "blocks": blocks})


def play(*entities, **keys):
    return answer("replay", {"game": "1.20.1", "entities": entities, **keys})


@of_kind("flight")
def test_published_flights(case):
    states = play({"position": case["input"]["pos"], "velocity": case["input"]["motion"]})["states"]
    for sample in case["result"]["samples"]:
        state = states[sample["ticks"] - 1]
        assert (state["position"], state["velocity"]) == (sample["pos"], sample["motion"])


@of_kind("push")
def test_published_pushes(case):
    """Both stand on the ground, and the older one keeps the push until its next tick."""
    given = case["input"]
    pushed = {"position": given["pos"]}
    charge = {"position": given["charge_pos"], "fuse": 1}
    state = play(pushed, charge, watch=0, ticks=1, ground=given["pos"][1])["states"][0]
    assert [v + u for v, u in zip(state["velocity"], given["motion"])] == case["result"]["motion"]


def test_the_published_hop():
    case = CASES["hop-on-floor"]
    primed = {"position": [0.5, -60, 0.5], "velocity": [0.02, case["input"]["vy"], 0]}
    states = play(primed, blocks=[{"at": [0, -61, 0], "block": "stone"}])["states"]
    for sample in case["result"]["samples"]:
        state = states[sample["ticks"] - 1]
        assert (state["position"][1], state["velocity"][1]) == (sample["y"], sample["vy"])
        assert state["velocity"][0] == approx(sample["horizontal_speed"], abs=5e-9)


def test_the_published_blast_centre():
    centre = play({"position": [0, -60, 0], "fuse": 1}, ground=-60)["explosion"]["centre"]
    assert centre[1] == CASES["blast-centre"]["result"]["centre_y"]


def test_the_published_rest_against_a_face():
    post = {"at": [1, 0, 0], "block": "oak_fence"}
    rest = play({"position": [0.5, 0, 0.5], "velocity": [1, 0, 0]}, blocks=[post], ground=0)
    assert round(rest["landing"][0], 15) == CASES["rest-against-face"]["result"]["coordinate"]


@of_kind("drop")
def test_published_drops(case):
    roof = [{"at": [0, 1, 0], "block": "stone"}] if case["input"]["ceiling"] else []
    primed = {"position": [0.5, 0, 0.5], "velocity": [0, case["input"]["vy"], 0]}
    fall = -play(primed, blocks=roof, game="1.16")["landing"][1]
    assert fall == approx(case["check"]["recomputed"]["fall"], abs=1e-9)
    assert math.ceil(fall) == case["result"]["fall"]


def test_the_published_sum_of_many_pushes():
    case = CASES["many-charges-add"]
    given = case["input"]
    design = {
        "game": case["version"],
        "projectile": {"type": "ender_pearl", "position": given["pos"]},
        "charges": [{"count": c["count"], "position": c["pos"]} for c in given["charges"]],
        "ticks": 1,
        "ground": 0,
    }
    assert answer("replay", design)["states"][0]["position"][0] == case["result"]["vx"]
