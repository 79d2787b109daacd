"""A cannon given as flags, and a list that comes without a spec."""
import json

import pytest
from harness import ROOT, answer, fly, refusal, run

OFFSET = [1.5, 1, -0.25]
STACK = ["--count", 20, "--offset", "1.5,1,-0.25"]
DESIGN = {"charges": [{"count": 20, "offset": OFFSET}], "ticks": 23}


def asked(*words, code=0):
    return json.loads(run(*words, "--json", code=code).out)


def landing(count=20, ticks=23):
    return fly([0, 0, 0], [(count, OFFSET)], ticks)


def typed(point):
    return ",".join(map(repr, point))


@pytest.mark.parametrize("timing", [["--repeaters", "4,4,3"], ["--ticks", 23], ["--delay", 22]])
def test_flags_fly_as_the_rule_says(timing):
    assert asked("replay", *STACK, *timing) == answer("replay", DESIGN)
    shot = asked("simulate", *timing, *STACK)
    assert shot["landing"] == pytest.approx(landing())
    assert shot["ticks"] == 23 and shot["repeaters"] == [4, 4, 3]


@pytest.mark.parametrize("kind", ["falling_block", "ender_pearl"])
def test_type_is_the_files_key(kind):
    flags = ["--game", "1.21.10", "--target", "200,20,30", "--top", 1]
    found = asked("solve", *flags, "--type", kind)
    assert found == answer("solve", {"projectile": {"type": kind}}, *flags)
    assert "repeaters" not in found["solutions"][0]


def test_export_and_table_need_no_file():
    flags = ["--game", "1.21.10", "--as", "commands"]
    exported = run("export", *STACK, "--repeaters", "4,4,3", *flags).out
    assert exported == run("export", "-", *flags, stdin=DESIGN).out
    rows = asked("table", "--count", "10..20:5", *STACK[2:], "--ticks", "21..23:2")["rows"]
    assert [row["landing"] for row in rows] == [
        pytest.approx(landing(count, ticks)) for count in (10, 15, 20) for ticks in (21, 23)
    ]


def test_ranges_limit_the_search():
    flags = ["--target", "150,0,0", "--count", "30..40", "--offset", "2..3,any,0"]
    for solution in asked("solve", *flags)["solutions"]:
        stack = solution["charges"][0]
        assert 30 <= stack["count"] <= 40
        assert 2 <= stack["offset"][0] <= 3 and stack["offset"][2] == 0


def test_an_offset_replaces_a_position():
    spec = {"charges": [{"count": 20, "position": [5, 5, 5]}], "ticks": 23}
    assert answer("simulate", spec, *STACK[2:])["landing"] == pytest.approx(landing())


@pytest.mark.parametrize(
    "before, ticks, after",
    [
        (["--repeaters", "2,4,4,1"], 27, "2,4,4,1 → 2,4,4,3"),
        (["--repeaters", "3,4,4"], 25, "3,4,4 → 4,4,4"),
        (["--repeaters", "3,4,4"], 29, "3,4,4 → 4,4,4,2"),
        (["--repeaters", "2,4,4,1"], 17, "2,4,4,1 → 2,4,1,1"),
        (["--repeaters", "2,4,4,1"], 5, "2,4,4,1 → 1,1"),
        (["--ticks", 23], 21, "4,4,3 → 4,4,2"),
    ],
)
def test_tune_turns_the_row_that_was_built(before, ticks, after):
    words = ["tune", "--target", typed(landing(ticks=ticks)), *before, *STACK]
    assert f"repeaters {after}\n" in run(*words).out
    best = asked(*words)["solutions"][0]
    assert best["changes"] == [{"path": "ticks", "from": 23, "to": ticks}]
    assert ",".join(map(str, best["repeaters"])) == after.split()[-1]


def test_an_even_t_has_no_row():
    assert "repeaters" not in asked("simulate", *STACK, "--ticks", 24)
    assert "alone\n" in run("simulate", *STACK, "--ticks", 6).out


@pytest.mark.parametrize(
    "words, says",
    [
        (["simulate", *STACK], "--ticks"),
        (["simulate", *STACK, "--repeaters", "4,5"], "from 1 to 4"),
        (["simulate", *STACK, "--repeaters", "4,,3"], "from 1 to 4"),
        (["simulate", *STACK, "--repeaters", "4", "--delay", 8], "keep one"),
        (["simulate", *STACK[2:], "--count", "1..5", "--ticks", 9], "one value"),
        (["table", "--count", 5], "--offset"),
        (["solve", "--offset", "1,2"], "not an offset"),
        (["solve", "--count", 1.5], "whole"),
        (["solve", "--type", "arrow"], "falling_block"),
        (["solve", "tnt-cannon", "--count", 5], "one stack"),
        (["replay", "trough", "--repeaters", 4], "machine"),
        (["batch", "tnt-cannon"], "is a spec"),
        (["batch", ROOT / "configs" / "aim.json"], "is a spec"),
        (["optimize", "one-for-all"], "list of targets"),
    ],
)
def test_refusals(words, says):
    assert says in run(*words, code=2).err


@pytest.mark.parametrize("command", ["batch", "optimize", "calibrate"])
def test_a_piped_spec_is_not_taken_for_a_list(command):
    assert "is a spec" in refusal(command, {**DESIGN, "target": [50, 0, 0]})["message"]


def test_a_machine_has_no_stack():
    machine = json.loads(run("config", "trough").out)
    assert refusal("replay", machine, "--count", 3)["code"] == "not_for_machines"


@pytest.mark.parametrize("flags", [[], ["--site", "0,64,0", "--wired"]])
def test_a_list_alone_has_the_default_spec(tmp_path, flags):
    targets = tmp_path / "targets.json"
    targets.write_text('{"name": "Gate", "target": [90, 64, 20]}')
    assert run("batch", targets, *flags).out == run("batch", "-", targets, *flags, stdin={}).out


def test_optimize_takes_a_list_or_an_area_alone(tmp_path):
    flags = ["--evaluations", 5, "--tolerance", 5, "--count", "1..40", "--json"]
    targets = tmp_path / "targets.txt"
    targets.write_text("100 0 0\n")
    for asking in ([targets], ["--area", "100..102,0,0..2"]):
        alone = run("optimize", *asking, *flags).out
        assert alone == run("optimize", "-", *asking, *flags, stdin={}).out
