"""What a machine's replay says of its shot, and the trough."""
import json
import math
import xml.etree.ElementTree as ElementTree

import pytest
from harness import answer, config, refusal, run

TROUGH = {**config("trough"), "trough": {}}
AHEAD = {"east": (1, 0), "south": (0, 1), "west": (-1, 0), "north": (0, -1)}


def trough(**keys):
    return {**TROUGH, "trough": {**TROUGH["trough"], **keys}}


def in_blocks(spec):
    return json.loads(run("export", "-", "--as", "scene", stdin=spec).out)


def said(result):
    return {warning["code"]: warning["message"] for warning in result["warnings"]}


def without(machine, is_unwanted):
    return {**machine, "blocks": [b for b in machine["blocks"] if not is_unwanted(b)]}


@pytest.mark.parametrize("facing", AHEAD)
@pytest.mark.parametrize(
    "dispensers,length,repeaters", [(6, 7, [4] * 5), (2, 2, [4, 4, 3]), (13, 8, [3] * 10)]
)
def test_a_trough_fires_the_way_that_it_faces(facing, dispensers, length, repeaters):
    keys = {"dispensers": dispensers, "length": length, "repeaters": repeaters}
    result = answer("replay", trough(facing=facing, at=[-90, 64, 7], water="still", **keys))
    delay = 2 * sum(repeaters)
    assert [tnt["tick"] for tnt in result["primed"]] == [4] * dispensers + [4 + delay]
    assert [blast["tick"] for blast in result["explosions"]] == [83] * dispensers + [83 + delay]
    assert result["ticks"] == delay + 1 and 0 < result["total_charges"] <= dispensers
    east, south = AHEAD[facing]
    x, _, z = result["landing"]
    assert (x + 89.5) * east + (z - 7.5) * south > length + 5
    assert result["projectile"]["tick"] == 4 + delay


@pytest.mark.parametrize("water", ["flowing", "still"])
def test_a_trough_ends_as_it_began(water):
    machine = in_blocks(trough(water=water))
    began = {tuple(b["at"]): b["block"] for b in machine["blocks"]}
    result = answer("replay", machine)
    ended = {tuple(change["at"]): change["block"] for change in result["changes"]}
    assert len(ended) > 20 and ended == {cell: began[cell] for cell in ended}
    assert result["damage"] == [] and said(result) == {}


def test_the_spread_is_that_of_the_game():
    """Twenty shots of such a cannon burst 52 to 96 blocks out, in a 1.21.10 server."""
    result = answer("replay", trough(length=4, water="still"), "--shots", 200)
    assert 52 < result["spread"]["mean"][0] - 4.5 < 96 and 15 < result["spread"]["radius_95"] < 60


@pytest.mark.heavy
def test_the_chance_is_that_of_single_shots_and_has_its_error():
    spec = {**trough(water="still"), "target": [72, 64, 3], "tolerance": 15}
    spread = answer("replay", spec, "--shots", 400)["spread"]
    hits = sum(answer("replay", spec, "--seed", n)["status"] == "hit" for n in range(100))
    chance = spread["hit_chance"]
    assert 0.1 < chance < 0.9 and abs(hits / 100 - chance) < 0.17
    assert spread["hit_chance_error"] == pytest.approx(math.sqrt(chance * (1 - chance) / 400), 0.02)


def test_given_kicks_decide_the_shot_and_a_seed_the_rest():
    kicked = {**TROUGH, "kicks": [[0.012, -0.016]] * 7}
    machine = {**in_blocks(TROUGH), "kicks": kicked["kicks"]}
    landings = [answer("replay", machine, "--seed", n)["landing"] for n in (1, 2)]
    assert landings[0] == landings[1] == answer("replay", kicked)["landing"]
    assert answer("replay", TROUGH, "--seed", 2) == answer("replay", TROUGH, "--seed", 2)
    assert answer("replay", TROUGH, "--seed", 2) != answer("replay", TROUGH, "--seed", 3)


def test_a_cut_wire_names_the_dispenser_that_never_fires():
    machine = without(in_blocks(TROUGH), lambda b: b["at"] == [7, 65, -2])
    assert "7 65 -1" in said(answer("replay", machine))["dispenser_never_fires"]


def test_an_empty_dispenser_is_named():
    machine = in_blocks(TROUGH)
    next(b for b in machine["blocks"] if b["at"] == [5, 64, 1])["items"] = {}
    result = answer("replay", machine)
    assert "5 64 1" in said(result)["dispenser_is_empty"] and len(result["primed"]) == 6


def test_a_dry_trough_could_break():
    result = answer("replay", without(in_blocks(TROUGH), lambda b: "water[" in b["block"]))
    assert {"charges_leave_water", "could_break_cannon"} <= set(said(result))
    assert "tick 83" in said(result)["could_break_cannon"] and result["damage"][0]["tick"] == 83


def test_a_blocked_barrel_is_named():
    machine = in_blocks(trough(water="still"))
    cells = [[8, y, z] for y in range(64, 70) for z in range(-2, 3)]
    cells += [[x, 67, z] for x in range(5, 8) for z in range(-2, 3)] + [[7, 65, 1], [7, 66, 1]]
    machine["blocks"] += [{"at": at, "block": "obsidian"} for at in cells]
    assert "explodes_in_barrel" in said(answer("replay", machine))


def test_a_button_that_works_nothing_is_said_to():
    machine = without(in_blocks(TROUGH), lambda b: "redstone_wire" in b["block"])
    result = answer("replay", machine, "--shots", 5, "--target", "90,64,0")
    assert result["projectile"] is None and result["status"] == "miss"
    assert "nothing_is_primed" in said(result) and result["spread"]["hit_chance"] == 0
    assert "Nothing is thrown" in run("replay", "-", stdin=machine).out


def test_a_run_that_is_cut_short_says_so():
    result = answer("replay", {**TROUGH, "ticks": 100})
    assert "tick 100" in said(result)["still_running"] and result["status"] == "miss"
    assert set(said(answer("replay", {**TROUGH, "ticks": 30}))) == {"still_running"}


def test_a_projectile_that_is_lit_too_late_is_named():
    assert "tick 84" in said(answer("replay", trough(repeaters=[4] * 10)))["lit_too_late"]


def test_wiring_saved_without_its_ground_asks_for_it():
    machine = without(in_blocks(TROUGH), lambda b: b["at"] == [0, 64, -3])
    assert "0 65 -3" in said(answer("replay", machine))["wiring_has_no_floor"]


def test_a_few_lucky_shots_are_no_hit():
    result = answer("tune", TROUGH, "--tolerance", 500, "--work-limit", 4000, code=1)
    assert (
        result["solutions"][0]["hit_chance"] == 1
        and result["reason"]["code"] == "too_few_fresh_shots"
    )
    assert answer("tune", TROUGH, "--tolerance", 500, "--work-limit", "4e7")["status"] == "hit"


@pytest.mark.heavy
def test_the_ready_trough_tunes_to_its_target_and_fresh_shots_bear_that_out():
    tuned = json.loads(run("tune", "trough", "--save", "-").out)
    assert answer("replay", tuned, "--shots", 500, "--seed", 77)["spread"]["hit_chance"] > 0.93


def test_the_craters_are_plotted(tmp_path):
    run("replay", "trough", "--shots", 30, "--plot", tmp_path / "craters.svg")
    picture = ElementTree.parse(tmp_path / "craters.svg").getroot()
    assert "Shots: 30" in "".join(picture.itertext())


@pytest.mark.parametrize(
    "keys,path",
    [
        ({"length": 9}, "trough.length"),
        ({"length": 3, "dispensers": 5}, "trough.dispensers"),
        ({"repeaters": [5]}, "trough.repeaters[0]"),
        ({"mouth": "stone_slabb"}, "trough.mouth"),
        ({"at": [33_000_000, 64, 0]}, "trough.at"),
    ],
)
def test_a_trough_that_cannot_be_is_refused(keys, path):
    assert refusal("replay", trough(**keys))["path"] == path


@pytest.mark.parametrize("command", ["solve", "simulate", "reach --height 0"])
def test_a_machine_is_no_design(command):
    name, *flags = command.split()
    assert refusal(name, TROUGH, *flags)["code"] == "machine_is_no_design"
