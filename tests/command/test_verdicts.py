"""What is called a hit, and what is said beside it."""
import json
import math
import random
import re
import signal
import subprocess
import time

import pytest
from harness import PROGRAM, answer, config, fly, run

FIRST_EXAMPLE = ["--from", "0.5,64,0.5", "--target", "300,64,120"]
MOUNT = config("mount")


def said(result):
    return {warning["code"]: warning["message"] for warning in result["warnings"]}


def saved(command, spec, *flags, code=0):
    return json.loads(run(command, "-", "--save", "-", *flags, stdin=spec, code=code).out)


def test_an_answer_that_nothing_holds_says_what_it_needs():
    assert re.search("Note: .*floor.*build", run("solve", *FIRST_EXAMPLE).out)
    replayed = answer("replay", saved("solve", {}, *FIRST_EXAMPLE))
    assert replayed["status"] == "miss" and "stack_scatters" in said(replayed)


def test_a_cannon_that_is_built_is_not_told_to_get_a_mount():
    assert "charges_held" not in said(answer("solve", config("aim")))
    assert "charges_held" not in said(
        answer("build", {}, "--site", "0,64,0", "--target", "90,64,9")
    )


@pytest.mark.parametrize("target,status", [("90.5,64,0.5", "hit"), ("94,64,0.5", "miss")])
def test_a_replay_gives_its_status_and_exits_0(target, status):
    assert answer("replay", MOUNT, "--target", target)["status"] == status
    assert ("No hit." in run("replay", "mount", "--target", target).out) == (status == "miss")


def test_a_replay_without_a_target_has_no_status():
    assert "status" not in answer("replay", {**MOUNT, "target": None})


@pytest.mark.parametrize("ticks,status", [(80, "hit"), (81, "miss")])
def test_a_flight_past_the_fuse_is_no_hit(ticks, status):
    target = fly([0, 0, 0], [(1, [2, 1, 0])], ticks)
    design = {"charges": [{"count": 1, "offset": [2, 1, 0]}], "ticks": ticks, "ground": -500}
    result = answer("replay", {**design, "target": target})
    assert result["miss"] < 1e-6 and result["status"] == status
    assert ("past_fuse" in said(result)) == (status == "miss")


def test_simulate_and_replay_agree_on_the_formulas():
    built = saved("build", {}, "--site", "0,64,0", "--target", "300,64,120")
    for design in (MOUNT, built):
        simulated = answer("simulate", design)
        formulas = answer("replay", design)["formulas"]
        assert formulas == {key: simulated[key] for key in ("landing", "velocity")}
    assert "The two agree" in run("replay", "-", stdin=built).out


@pytest.mark.parametrize("command", ["solve", "build"])
@pytest.mark.parametrize("x", [150, -150, 185, -170, 700, -3900])
def test_a_search_warns_of_the_server_as_the_replay_does(command, x):
    flags = ["--site", "0,64,0", "--blocks", "all"] if command == "build" else ["--ground", "-900"]
    spec = {"target": [x, 64, 40]}
    result = answer(command, spec, *flags, code=(0, 1))
    replayed = answer("replay", saved(command, spec, *flags, code=(0, 1)))
    for code in ("leaves_loaded_chunks", "tnt_per_tick"):
        assert said(result).get(code) == said(replayed).get(code)
    assert ("leaves_loaded_chunks" in said(result)) == (abs(x) > 160)
    assert ("tnt_per_tick" in said(result)) == (result["solutions"][0]["total_charges"] >= 100)


@pytest.mark.parametrize("kind,game", [("ender_pearl", "1.20.1"), ("ender_pearl", "1.21.4")])
def test_a_block_in_the_cell_named_stops_a_pearl_at_the_target(kind, game):
    rng = random.Random(game)
    for _ in range(25):
        target = [rng.randint(-300, 300), rng.randint(-40, 90), rng.randint(-300, 300)]
        spec = {"game": game, "projectile": {"type": kind}, "target": target}
        result = answer("solve", spec, "--minimize", "miss", "--ticks", rng.randint(10, 120))
        shot = result["solutions"][0]
        cell = re.search(r"passes through .* at (\S+) (\S+) (\S+) ", said(result)["passes_through"])
        launch = answer(
            "simulate", saved("solve", spec, "--minimize", "miss", "--ticks", shot["ticks"])
        )
        first = launch["states"][0]
        pearl = {"type": kind, "position": first["position"], "velocity": first["velocity"]}
        block = {"at": [int(n) for n in cell.groups()], "block": "stone"}
        struck = answer("replay", {"game": game, "entities": [pearl], "blocks": [block]})["hit"]
        assert struck["tick"] >= shot["ticks"] and math.dist(struck["position"], target) < 1.8


@pytest.mark.parametrize("target", [[200, 20, 0], [0, 5, -150], [-3, -40, 0]])
def test_a_block_in_the_cell_named_stops_sand(target):
    result = answer("solve", {"projectile": {"type": "falling_block"}, "target": target})
    shot = result["solutions"][0]
    cell = re.search(r"at (\S+) (\S+) (\S+) ", said(result)["sand_passes_through"])
    sand = {"type": "falling_block", "position": shot["landing"], "velocity": shot["velocity"]}
    block = {"at": [int(n) for n in cell.groups()], "block": "stone"}
    flight = answer("replay", {"entities": [sand], "blocks": [block], "ticks": 30})
    x, _, z = flight["landing"]
    assert math.dist((x, z), target[::2]) < 1.6


def test_tnt_does_not_pass_through_and_nor_does_a_miss():
    assert "passes_through" not in said(answer("solve", config("aim")))
    far = answer("solve", config("pearl-cannon"), "--target", "9e6,0", code=1)
    assert "passes_through" not in said(far)
    assert "passes through" in run("solve", "pearl-cannon").out


LOOSE = {
    **MOUNT,
    "projectile": {**MOUNT["projectile"], "loose": ["z"]},
    "charges": [{**MOUNT["charges"][0], "loose": ["z"]}],
}


@pytest.mark.parametrize("command", ["tune", "solve"])
@pytest.mark.parametrize("tolerance,code", [(3, 1), (12, 1), (20, 0), (40, 0)])
def test_loose_tnt_hits_only_if_fresh_kicks_bear_it_out(command, tolerance, code):
    flags = ["--tolerance", tolerance, "--top", 1]
    result = answer(command, LOOSE, *flags, code=code)
    design = saved(command, LOOSE, *flags, code=code)
    chance = answer("replay", design, "--shots", 1000, "--seed", 99)["spread"]["hit_chance"]
    assert result["solutions"][0]["hit_chance"] == pytest.approx(chance, abs=0.08)
    assert (chance > 0.92) == (code == 0) and not result["proven"]
    assert code == 0 or result["reason"]["code"] == "kicks_scatter"


def test_more_loose_tnt_than_can_be_tried_is_no_hit():
    spec = {"charges": [{"loose": ["x"]}], "target": [90000, 0, 0]}
    assert answer("solve", spec, code=1)["reason"]["code"] == "too_loose_to_try"


ESCAPES = "a\x1b[2J\x9b1m\x07b"


@pytest.mark.parametrize(
    "words",
    [
        "solve --sensitivity",
        "solve --json",
        "tune",
        "simulate",
        "replay",
        "table",
        "reach --height 0",
    ],
)
def test_a_name_cannot_steer_the_terminal(words):
    name = "a\x9b[2J"  # The reader refuses the older escapes in a name.
    stack = {"name": name, "count": 3, "offset": [2, 1, 0], "switches": [1, 2, 4]}
    spec = {"charges": [{**stack, "heading_switches": name}], "ticks": 21, "target": [70, 0, 0]}
    command, *flags = words.split()
    done = run(command, "-", *flags, stdin=spec, code=(0, 1))
    assert "[2J" in done.out and not set(done.out + done.err) & set("\x1b\x9b\x07")
    assert "--json" not in flags or name in json.loads(done.out)["solutions"][0].values()


@pytest.mark.parametrize("words", [[ESCAPES], ["solve", ESCAPES], ["solve", "--" + ESCAPES]])
def test_nor_can_an_argument(words):
    done = run(*words, code=2)
    assert "[2J" in done.err and not set(done.err) & set("\x1b\x9b\x07")


@pytest.mark.parametrize("signals", [1, 2])
def test_an_interrupted_table_leaves_the_old_file_and_no_draft(signals, tmp_path):
    spec = {"charges": [{"count": {"max": 9999}, "offset": [2, 1, 0]}], "ticks": {"max": 80}}
    table = tmp_path / "table.csv"
    table.write_text("old")
    words = [PROGRAM, "table", "-", "--ticks", "1..80", "-o", table]
    with subprocess.Popen(words, stdin=subprocess.PIPE) as process:
        process.stdin.write(json.dumps(spec).encode())
        process.stdin.close()
        while process.poll() is None and not list(tmp_path.glob("table.csv.*")):
            time.sleep(0.001)
        for _ in range(signals):
            process.send_signal(signal.SIGINT)
    assert process.returncode == -signal.SIGINT
    assert list(tmp_path.iterdir()) == [table] and table.read_text() == "old"
