"""Exported shots hit, keep their chunks until they end, and spare the world."""
import itertools
import json
import math
import random
import re

import pytest
from harness import DATA, answer, config, fly
from test_export import Game, chunk, export, mount, obeyed, saved, warned_landing, with_blocks

FIRED = [json.loads(line) for line in (DATA / "game" / "exported-shots.jsonl").open()]


def free_design(game="1.21.10", kind="tnt", *flags):
    spec = {"game": game, "projectile": {"type": kind, "position": [0.5, 70, 0.5]}}
    return saved("solve", "-", "--target=-150,64,90", *flags, stdin=spec)


def landing(design, game=None):
    keys = {"ground": design["ground"]} if "ground" in design else {}
    ticks = json.loads(export(design, "scene").out)["ticks"]
    return (game or obeyed(design)).replay(ticks=ticks, **keys)["landing"]


def release_wait(design):
    return int(re.search(r"Wait (\d+) ticks, and release", export(design, "commands").out)[1])


def cells_of(position):
    x, y, z = position
    spans = [(x - 0.48, x + 0.48), (y + 0.01, y + 0.97), (z - 0.48, z + 0.48)]
    return set(itertools.product(*({math.floor(end) for end in span} for span in spans)))


@pytest.mark.parametrize("shot", FIRED, ids=lambda shot: shot["name"])
def test_commands_and_scenes_do_what_the_pack_did_in_the_game(shot):
    design, seen = shot["design"], shot["seen"]
    keys = {"ground": design["ground"]} if "ground" in design else {}
    scene = json.loads(export(design, "scene").out)
    assert answer("replay", {**scene, "ticks": seen["tick"]})["landing"] == seen["position"]
    game = obeyed(design)
    assert game.replay(ticks=seen["tick"], **keys)["landing"] == seen["position"]
    assert chunk(shot["end"]["position"]) in game.ever_forced
    assert release_wait(design) > shot["end"]["tick"]


@pytest.mark.parametrize("flags", [(), ("--ground", 64, "--tolerance", 2)], ids=["air", "ground"])
@pytest.mark.parametrize("kind", ["tnt", "falling_block", "ender_pearl"])
@pytest.mark.parametrize("game", ["1.8.9", "1.13.2", "1.16.5", "1.21.1", "26.3"])
def test_charges_that_nothing_holds_hit(game, kind, flags):
    design = free_design(game, kind, *flags)
    done = export(design, "scene")
    ends = [answer("replay", json.loads(done.out))["landing"]]
    ends += [landing(design)] if game != "1.8.9" else []
    assert done.err == ""
    assert all(math.dist(end, design["target"]) <= design["tolerance"] for end in ends)


@pytest.mark.parametrize("seed", range(20))
def test_stacks_at_any_heights_do_not_push_one_another(seed):
    rng = random.Random(seed)
    stacks = [(rng.randint(1, 6), [rng.uniform(-4.5, 4.5) for _ in "xyz"]) for _ in range(6)]
    design = {**with_blocks({}), "ticks": 30}
    design["charges"] = [{"count": count, "offset": offset} for count, offset in stacks]
    expected = fly(design["projectile"]["position"], stacks, 30)
    assert landing(design) == pytest.approx(expected, abs=1e-9)


def test_charges_come_in_from_the_side_under_a_roof_through_a_cleared_lane():
    design = free_design()
    roof = itertools.product(range(1, 7), [76], range(-6, 2))
    design["blocks"] = [{"at": cell, "block": "obsidian"} for cell in roof]
    game = obeyed(design)
    assert math.dist(landing(design, game), design["target"]) < 1e-6
    start, velocity = game.entities[0]["position"], game.entities[0]["velocity"]
    assert start[1] < 75 and export(design, "commands").err == ""
    for step in range(10):
        move = [velocity[0] * step / 9, 0, velocity[2] * step / 9]
        assert cells_of([a + b for a, b in zip(start, move)]) <= game.cleared


def test_charges_that_cannot_come_in_are_said_to_miss():
    design = {**with_blocks({}), "projectile": {"position": [0.5, 70, 0.5]}, "ticks": 30}
    design["charges"] = [{"count": 9, "offset": [2, 0.5, 0]}]
    design["target"] = fly([0.5, 70, 0.5], [(9, [2, 0.5, 0])], 30)
    shell = [cell for cell in itertools.product(range(-6, 7), repeat=3) if 6 in map(abs, cell)]
    design["blocks"] = [{"at": [x, 70 + y, z], "block": "obsidian"} for x, y, z in shell]
    done = export(design, "commands")
    assert "misses the target" in done.err and "nothing under it" in done.err
    assert warned_landing(done) == pytest.approx(landing(design), abs=0.00051)


def test_charges_that_are_meant_to_push_one_another_are_left_to():
    design = {**config("scattered"), "game": "1.21.10", "ground": 64}
    design["target"] = answer("replay", design)["landing"]
    assert landing(design) == design["target"] and export(design, "scene").err == ""


def test_a_pearl_that_nothing_stops_is_warned_of():
    design = {**free_design(kind="ender_pearl"), "blocks": [{"at": [90, 64, 0], "block": "stone"}]}
    [warning] = [w for w in answer("replay", design)["warnings"] if w["code"] == "nothing_stops_it"]
    assert warning["message"] in export(design, "scene").err


@pytest.mark.parametrize("kind", ["falling_block", "ender_pearl"])
@pytest.mark.parametrize("game", ["1.14.4", "1.21.10"])
def test_chunks_stay_loaded_until_the_projectile_has_left_the_world(game, kind):
    design = free_design(game, kind)
    played = obeyed(design)
    void = -64 if game == "1.14.4" else -128
    flight = [p for p in played.flight() if p[1] >= void or kind == "falling_block"]
    assert len(flight) > design["ticks"]["now"] + 20
    assert set(map(chunk, flight)) <= played.ever_forced and release_wait(design) > len(flight)


@pytest.mark.parametrize("game, is_needed", [("1.13.2", True), ("1.14", False)])
def test_old_entities_have_32_blocks_loaded_all_round(game, is_needed):
    played = obeyed(free_design(game))
    places = [entity["position"] for entity in played.entities] + played.flight()
    margin = list(itertools.product(range(-32, 33, 16), repeat=2))
    around = {chunk([x + dx, y, z + dz]) for x, y, z in places for dx, dz in margin}
    assert (around <= played.ever_forced) == is_needed


@pytest.mark.parametrize("far", [(150, 130, -150), (12, 64, 3), (-5000, 64, 9000)])
def test_an_obstacle_is_neither_cleared_nor_replaced_and_widens_nothing(far):
    plain = obeyed(mount())
    obstacle = {"at": far, "block": "chest"}
    played = obeyed({**mount(), "blocks": [*mount()["blocks"], obstacle]})
    assert played.cleared == plain.cleared and len(plain.cleared) < 150
    assert (played.kept, plain.kept) == ({far}, set())
    assert played.ever_forced == plain.ever_forced | {chunk(far)}


def test_an_obstacle_with_no_state_is_left_to_the_world():
    obstacle = {"at": [40, 64, 0], "boxes": [[0, 0, 0, 1, 1, 1]]}
    done = export({**mount(), "blocks": [*mount()["blocks"], obstacle]}, "commands")
    assert done.out == export(mount(), "commands").out and "40 64 0" in done.err


@pytest.mark.parametrize("target", ["300,64,120", "-140,70,-60", "90,40,-200"])
def test_the_lanes_that_load_and_fire_a_mount_are_cleared(target):
    design = mount(target=target)
    found = answer("build", {}, "--site=0,64,0", f"--target={target}", "--game", design["game"])
    played = Game(design["game"]).obey(export(design, "commands").out)
    seats = {"charges": played.entities[0], "projectile": played.entities[-1]}
    needed = set()
    for name, seat in found["solutions"][0]["seats"].items():
        x, y, z = seat["primed"]
        needed |= cells_of([x + 0.5, y + 0.4, z + 0.5]) | cells_of(seats[name]["position"])
    for (x, y, z), state in played.blocks.items():
        if re.search(r"_(fence|wall|bars)\[", state):
            needed |= {(x + 1, y, z), (x - 1, y, z), (x, y, z + 1), (x, y, z - 1)}
    assert needed <= played.cleared | set(played.blocks)
