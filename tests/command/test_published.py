"""Figures that others have published; tests/data/published.json gives each one's source."""
import json

import pytest
from harness import DATA, answer, best
from pytest import approx

CASES = {c["id"]: c for c in json.loads((DATA / "published.json").read_text())["cases"]}


def of_kind(kind):
    return pytest.mark.parametrize(
        "case", [c for c in CASES.values() if c["kind"] == kind], ids=lambda c: c["id"]
    )


def simulate(position, velocity, ticks, charge=None):
    stack = {"count": 1, "position": charge} if charge else {"count": 0, "offset": [1, 1, 1]}
    projectile = {"position": position, "velocity": velocity}
    return answer("simulate", {"projectile": projectile, "charges": [stack], "ticks": ticks})


@of_kind("flight")
def test_flight(case):
    states = simulate(case["input"]["pos"], case["input"]["motion"], 79)["states"]
    for sample in case["result"]["samples"]:
        state = states[sample["ticks"] - 1]
        assert state["position"] == approx(sample["pos"], abs=1e-11)
        assert state["velocity"] == approx(sample["motion"], abs=1e-13)


@of_kind("push")
def test_push(case):
    given = case["input"]
    vx, vy, vz = simulate(given["pos"], given["motion"], 1, given["charge_pos"])["velocity"]
    assert [vx / 0.98, vy / 0.98 + 0.04, vz / 0.98] == approx(case["result"]["motion"], abs=1e-14)


def test_blast_centre():
    case = CASES["blast-centre"]
    flight = simulate([0, 0, 0], [0, 0, 0], 1, [0, case["input"]["feet_y"], 0])
    assert -flight["charges"][0]["offset"][1] == case["result"]["centre_y"]


def test_drop_from_a_dispenser():
    case = CASES["drop-from-dispenser"]
    flight = simulate([0, 0, 0], [0, case["input"]["vy"], 0], case["input"]["ticks"])
    assert -flight["landing"][1] == approx(case["result"]["fall"], abs=1)


def test_unit_thrust():
    case = CASES["unit-thrust"]
    spec = {"charges": [{"count": 1, "offset": [None, 0, 0]}], "ticks": case["input"]["T"]}
    offset = best({**spec, "target": [case["input"]["unit_thrust"], None, 0]})["charges"][0][
        "offset"
    ]
    assert 1 - offset[0] / 8 == approx(case["result"]["V"], abs=5e-5)


def test_the_range_of_64_charges():
    case = CASES["range-challenge-64"]
    given, limit = case["input"], case["check"]["recomputed"]["range_limit"]
    spec = {
        "projectile": {"velocity": [0, given["v0y"], 0]},
        "charges": [{"count": given["N"], "distance": {"min": 0}}],
        "ticks": given["T"],
        "tolerance": 0,
    }
    shot = best({**spec, "target": [limit - 0.01, given["dy"], 0]})
    lift = (shot["velocity"][1] + 1.96) / 0.98 ** given["T"] - 1.96 - given["v0y"]
    assert lift / given["N"] == approx(case["result"]["Vy"], abs=5e-7)
    best({**spec, "target": [limit + 0.01, given["dy"], 0]}, code=1)
