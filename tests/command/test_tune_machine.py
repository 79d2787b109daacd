"""`tune` and `table` on a machine, judged by `replay` of machines that the tests change."""
import copy
import csv
import io
import itertools
import json
import math
import re

import pytest
from harness import PROGRAM, answer, refusal, run
from planted_settings import named, trough, tune_for_planted, volley

QUICK = ("--work-limit", "6e7")


@pytest.fixture(scope="module")
def machine():
    """A trough that scatters little, so that a few shots tell its settings apart."""
    return trough(PROGRAM, water="still", mouth="soul_sand", repeaters=[4, 4, 4, 3, 2])


def changed(machine, changes):
    made = copy.deepcopy(machine)
    for change in changes:
        [block] = [block for block in made["blocks"] if block["at"] == change["at"]]
        if change["path"] == "delay":
            assert f"delay={change['from']}" in block["block"]
            block["block"] = re.sub(r"delay=\d", f"delay={change['to']}", block["block"])
        elif change["path"] == "items":
            assert block.get("items", {}).get("tnt", 0) == change["from"]
            block["items"] = {"tnt": change["to"]}
        else:
            assert block["block"] == change["from"]
            block["block"] = change["to"]
    return made


def aimed(machine, at, share=1.0):
    """At where another machine lands, with a tolerance in proportion to that one's spread."""
    spread = volley(PROGRAM, at, 100, 1)
    return {**machine, "target": spread["mean"], "tolerance": share * spread["radius_95"]}


def tuned(machine, *flags):
    return answer("tune", machine, *QUICK, *flags, code=(0, 1))


@pytest.mark.heavy
def test_a_planted_setting_is_matched(machine):
    chances = tune_for_planted(PROGRAM, machine, 0, 600)
    assert chances.tuned >= chances.planted - 0.05


def test_a_machine_that_hits_is_left_as_it_is(machine):
    spec = aimed(machine, machine, 3)
    found = answer("tune", spec, *QUICK)
    assert found["status"] == "hit" and found["solutions"][0]["changes"] == []
    assert "leave it as it is" in run("tune", "-", *QUICK, stdin=spec).out


def test_the_saved_machine_has_the_changes_and_the_chance_reported(machine, tmp_path):
    spec = {**machine, "target": [35, 63, 0.5], "tolerance": 5}
    found = tuned(spec, "--save", tmp_path / "tuned.json", "--plot", tmp_path / "tuned.svg")
    best = found["solutions"][0]
    assert found == tuned(spec) and best["changes"]
    saved = volley(PROGRAM, json.loads((tmp_path / "tuned.json").read_text()), 400, 7)
    assert saved == volley(PROGRAM, changed(spec, best["changes"]), 400, 7)
    error = math.hypot(best["hit_chance_error"], saved["hit_chance_error"])
    assert abs(saved["hit_chance"] - best["hit_chance"]) <= 3 * error
    assert "<svg" in (tmp_path / "tuned.svg").read_text()


def test_an_unloaded_machine_is_filled(machine):
    spec = aimed(copy.deepcopy(machine), machine, 2)
    for block in named(spec, "dispenser"):
        block.pop("items")
    best = tuned(spec, "--vary", "count")["solutions"][0]
    assert {(c["path"], c["to"]) for c in best["changes"]} == {("items", 64)}
    assert volley(PROGRAM, changed(spec, best["changes"]), 100, 3)["hit_chance"] >= 0.9
    assert "fill the dispenser at 7,65,-1 with TNT" in run("tune", "-", *QUICK, stdin=spec).out


def test_one_repeater_is_turned_rather_than_two(machine):
    slowest = named(machine, "repeater[delay=4")[0]["at"]
    quicker = changed(machine, [{"path": "delay", "at": slowest, "from": 4, "to": 1}])
    spec = aimed(machine, quicker, 0.7)
    [change] = tuned(spec, "--vary", "ticks")["solutions"][0]["changes"]
    assert change["path"] == "delay" and change["to"] < change["from"]
    text = run("tune", "-", *QUICK, "--vary", "ticks", stdin=spec, code=1).out
    place = ",".join(map(str, change["at"]))
    assert f"set the repeater at {place} from {change['from']} to {change['to']}" in text


def test_no_setting_that_damages_is_offered(machine):
    spec = {**machine, "target": [9, 64, 0.5], "tolerance": 3}
    found = tuned(spec)
    assert found["status"] == "miss" and len(found["solutions"]) > 1
    for solution in found["solutions"]:
        assert volley(PROGRAM, changed(spec, solution["changes"]), 10, 3)


def test_out_of_reach_the_nearest_mean_wins_and_limits_hold(machine):
    spec = {**machine, "target": [900, 63, 0.5]}
    found = tuned(spec, "--vary", "ticks")
    assert found["reason"]["code"] == "no_setting_reaches"
    assert found["solutions"][0]["ticks"] >= 39 and found["solutions"][0]["hit_chance"] == 0
    assert {s["total_charges"] for s in tuned(spec, "--max-charges", 4)["solutions"]} <= {3, 4}


def test_a_small_work_limit_is_said(machine):
    found = answer("tune", aimed(machine, machine), "--work-limit", 1, code=(0, 1))
    assert "work_limit" in [warning["code"] for warning in found["warnings"]]
    assert [(s["changes"], s["shots"]) for s in found["solutions"]] == [([], 1)]


def test_a_machine_that_throws_nothing_says_so(machine):
    found = tuned({**machine, "presses": [], "target": [50, 63, 0.5]})
    assert found["solutions"] == [] and found["reason"]["code"] == "no_setting_throws"
    found = tuned({**machine, "ticks": 85, "target": [50, 63, 0.5]})
    assert found["solutions"] == [] and found["reason"]["code"] == "every_shot_cut_short"


@pytest.mark.parametrize(
    "words",
    [
        ("tune", "--vary", "offset"),
        ("tune", "--sensitivity"),
        ("solve",),
        ("reach", "--height", 63),
    ],
)
def test_what_a_machine_lacks_is_refused(machine, words):
    spec = {**machine, "target": [50, 63, 0.5]}
    assert "machine" in refusal(words[0], spec, *words[1:])["message"]


def test_the_table_has_each_load_and_each_delay_once():
    small = trough(PROGRAM, dispensers=2, repeaters=[4, 1], length=3)
    rows = answer("table", small)["rows"]
    pairs = [(row["total_charges"], row["ticks"]) for row in rows]
    assert pairs == list(itertools.product((1, 2), range(5, 18, 2)))


def test_a_row_is_what_its_setting_does():
    machine = trough(PROGRAM)
    rows = answer("table", machine, "--vary", "ticks")["rows"]
    assert rows[0]["damages"] and not rows[-1]["damages"]
    for row in rows[::5]:
        fired = answer("replay", changed(machine, row["changes"]), "--shots", 200)
        assert math.dist(fired["spread"]["mean"], row["landing"]) < row["radius_95"] / 2
        codes = [warning["code"] for warning in fired["warnings"]]
        assert row["damages"] == ("shots_could_break_cannon" in codes)


def test_the_table_reads_alike_in_every_form():
    small = trough(PROGRAM, dispensers=1)
    flags = ("--vary", "mount")
    rows = answer("table", small, *flags)["rows"]
    cells = list(csv.DictReader(io.StringIO(run("table", "-", "--csv", *flags, stdin=small).out)))
    assert [float(c["range"]) for c in cells] == pytest.approx([row["range"] for row in rows])
    assert [len(re.findall(r"\d=", c["changes"])) for c in cells] == [
        len(r["changes"]) for r in rows
    ]
    text = run("table", "-", *flags, stdin=small).out
    assert all(f" {row['range']:.1f} " in text for row in rows) and "enchanting_table" in text
