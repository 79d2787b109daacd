import json
import math
import os
import random
import re
import resource

import pytest
from harness import BLAST_HEIGHT, ROOT, answer, best, config, fly, refusal, run
from pytest import approx

START = [0.5, 64, 0.5]
SHOT = ["--from", "0.5,64,0.5", "--target", "300,64,120"]


def test_the_first_example_needs_no_file_and_lands():
    result = json.loads(run("solve", *SHOT, "--json").out)
    assert (result["format"], result["status"], result["proven"]) == (1, "hit", True)
    assert [s["total_charges"] for s in result["solutions"]] == [11, 12, 13, 14, 15]
    for solution in result["solutions"]:
        (charge,) = solution["charges"]
        landing = fly(START, [(charge["count"], charge["offset"])], solution["ticks"])
        assert landing == approx([300, 64, 120], abs=1e-9)
        centre = [p + h for p, h in zip(charge["position"], [0, BLAST_HEIGHT, 0])]
        assert [s - c for s, c in zip(START, centre)] == approx(charge["offset"], abs=1e-12)


@pytest.mark.parametrize("target,tolerance", [("300,64,120", 0.5), ("-90000,200,31000", 1e-6)])
def test_the_tables_digits_still_hit_when_typed_back(target, tolerance):
    table = run("solve", *SHOT[:2], "--target", target, "--tolerance", tolerance).out
    row = next(line for line in table.splitlines() if line.startswith("  A "))
    count, *numbers = map(float, re.findall(r"-?[\d.]+", row))
    ticks = int(re.search(r"T = (\d+)", table)[1])
    world, relative, offset = numbers[0:3], numbers[3:6], numbers[6:9]
    lift = [0, BLAST_HEIGHT, 0]
    for typed in (
        offset,
        [s - w - h for s, w, h in zip(START, world, lift)],
        [-r - h for r, h in zip(relative, lift)],
    ):
        landing = fly(START, [(count, typed)], ticks)
        assert math.dist(landing, map(float, target.split(","))) <= tolerance


@pytest.mark.parametrize(
    "ticks,words",
    [
        (41, ["40 game ticks", "set to 4,4,4,4,4\n"]),
        (23, ["22 game ticks", "set to 4,4,3\n"]),
        (1, ["0 game ticks", "repeaters   none"]),
        (24, ["23 game ticks", "cannot be had from repeaters alone", "4,4,1, then two pistons"]),
    ],
)
def test_timing_is_given_as_repeater_settings(ticks, words):
    table = run("solve", *SHOT, "--ticks", ticks).out
    assert all(word in table for word in words), table


@pytest.mark.parametrize(
    "flags,codes",
    [
        (["--target", "150,0,120", "--ticks", "71"], []),
        (["--target", "150,0,120", "--ticks", "72"], ["still_hopping"]),
        (["--target", "150,120"], ["ends_far_below"]),
        (["--target", "150,120", "--ticks", "5"], []),
        (["--target", "300,0,120"], ["leaves_loaded_chunks"]),
        (["--target", "150,0,120", "--ticks", "1"], ["tnt_per_tick"]),
    ],
)
def test_warnings_reach_both_json_and_standard_error(flags, codes):
    done = run("solve", "--json", *flags)
    warnings = json.loads(done.out)["warnings"]
    assert [w["code"] for w in warnings] == ["charges_held", *codes]
    assert done.err == "".join(f"tntsolve: warning: {w['message']}\n" for w in warnings)


def test_out_of_reach_names_the_limit_and_the_need():
    result = answer("solve", {"target": [2650, 0, 0], "max_charges": 64}, code=1)
    reach = 50 * (1 - 0.98**71)
    carry = int(64 * (1 - 1.5 / 8) * reach)
    needs = math.ceil(math.hypot(2650, 142 - 1.96 * reach) / reach / (1 - 1.5 / 8))
    assert result["reason"] == {
        "code": "too_few_charges_at_distance",
        "path": "max_charges",
        "message": f"at distance 1.5 or more, a charge count of 64 carries at most {carry:,} "
        f"blocks this way; this needs {needs}",
        "remedies": [{"set": {"max-charges": str(needs)}}],
    }
    misses = [s["miss"] for s in result["solutions"]]
    assert result["solutions"][0]["total_charges"] == 64 and misses == sorted(misses)


FIXED = {"offset": [2, 0, 0]}


@pytest.mark.parametrize(
    "spec,code,path",
    [
        ({"charges": [{"count": {"max": 3}}]}, "too_few_charges_at_distance", "charges[0].count"),
        ({"ceiling": 1, "max_charges": 12}, "ceiling_in_the_way", "ceiling"),
        ({"floor": -5, "target": [300, -20, 0]}, "floor_in_the_way", "floor"),
        ({"charges": [{"position": [-2, 64, 0]}]}, "charges_too_far", "charges[0].position"),
        ({"charges": [{"exposure": 0}]}, "no_exposure", "charges[0].exposure"),
        ({"charges": [{"offset": [-2, 0, 0]}]}, "wrong_direction", "charges[0].offset"),
        ({"charges": [FIXED], "target": [300, 0, 90]}, "offsets_in_the_way", "charges[0].offset"),
        (
            {"charges": [{"count": 500, "distance": {"max": 2}}], "ticks": 41},
            "count_in_the_way",
            "charges[0].count",
        ),
        (
            {"charges": [FIXED], "ticks": 41, "target": fly([0, 0, 0], [(9, [2, 0, 0])], 42)},
            "ticks_in_the_way",
            "ticks",
        ),
        (
            {"charges": [FIXED], "target": [100, None, 0], "tolerance": 1e-6},
            "tolerance_in_the_way",
            "tolerance",
        ),
    ],
)
def test_a_miss_names_the_limit_in_the_way(spec, code, path):
    result = answer("solve", {"target": [300, 0, 0], **spec}, code=1)
    assert (result["status"], result["reason"]["code"]) == ("miss", code)
    assert result["reason"]["path"] == path and result["solutions"]


@pytest.mark.parametrize(
    "flags,landing",
    [
        (["--target", "300 64 120"], [300, 64, 120]),
        (["--target=-12, 64, -3"], [-12, 64, -3]),
        (["--target", "-12,64,-3"], [-12, 64, -3]),
        (["--target", "312.700 / 71.00000 / -1048.300"], [312.7, 71, -1048.3]),
        (["--target", "~100,~,~-20.5"], [100.5, 64, -20]),
        (["--target", "300,64,-121", "--centre"], [300.5, 64, -120.5]),
        (["--target", "300..310,64,0.5"], [300, 64, 0.5]),
    ],
)
def test_targets_as_people_type_them(flags, landing):
    assert best({}, *flags, *SHOT[:2], "--tolerance", 0)["landing"] == approx(landing, abs=1e-7)


def test_from_moves_the_charges_with_the_projectile():
    here = answer("simulate", config("scattered"))["landing"]
    there = answer("simulate", config("scattered"), "--from", "100.5,74.5,-9.5")["landing"]
    assert [b - a for a, b in zip(here, there)] == approx([100, 10, -10], abs=1e-9)


def test_vary_frees_what_it_names_and_holds_the_rest():
    offset = [2, 0.5, 1]
    design = {"charges": [{"count": 6, "offset": offset}], "ticks": 40, "tolerance": 1e-6}
    design["target"] = fly([0, 0, 0], [(9, offset)], 22)
    found = best(design, "--vary", "count,ticks")
    assert (found["total_charges"], found["ticks"]) == (9, 22)
    assert best(design, "--vary", "count", code=1)["ticks"] == 40
    found = best(design, "--vary", "offset")
    assert (found["total_charges"], found["ticks"]) == (6, 40)
    assert refusal("solve", config("design"), "--vary", "count")["code"] == "nothing_to_hold"


def test_a_now_inside_the_default_distance_widens_it():
    near = [{"min": 0, "max": 3, "now": 1}, 0, 0]
    spec = {"charges": [{"count": 10, "offset": near}], "ticks": 21, "tolerance": 1e-6}
    spec["target"] = fly([0, 0, 0], [(10, [1.2, 0, 0])], 21)
    assert best(spec)["charges"][0]["offset"] == approx([1.2, 0, 0])
    del near[0]["now"]
    assert answer("solve", spec, code=1)["status"] == "miss"


def test_the_offset_0_gives_no_push_and_can_be_the_answer():
    stack = {"count": 10, "offset": [{"min": 0, "max": 1}, 0, 0], "distance": {"min": 0}}
    assert best({"charges": [stack], "ticks": 11, "target": [0, None, 0]})["miss"] == 0


def test_many_fixed_stacks_are_searched_from_low_totals_up():
    uniform = random.Random(2).uniform
    offsets = [[uniform(-4, 4) for _ in range(3)] for _ in range(14)]
    planted = [(count, offsets[k]) for k, count in ((1, 3), (6, 4), (9, 2))]
    spec = {"charges": [{"count": {"max": 10}, "offset": offset} for offset in offsets]}
    result = answer("solve", {**spec, "target": fly([0, 0, 0], planted, 61)}, "--top", 1)
    assert result["proven"] and result["solutions"][0]["total_charges"] <= 9


def test_blast_height_moves_the_centre():
    stack = {"count": 3, "position": [-2, 0, 0]}
    flight = answer("simulate", {"blast_height": 0.49, "charges": [stack], "ticks": 9})
    assert flight["landing"] == approx(fly([0, 0, 0], [(3, [2, -0.49, 0])], 9), abs=1e-12)


READY_SPECS = [path for path in sorted((ROOT / "configs").glob("*.json")) if path.stem != "trough"]


@pytest.mark.parametrize("path", READY_SPECS, ids=lambda p: p.stem)
def test_every_ready_spec_solves_and_its_saved_design_flies_the_same(path, tmp_path):
    spec = json.loads(path.read_text())
    flags = [] if "target" in spec else ["--target", "any,any,any"]
    saved = tmp_path / "design.json"
    first = answer("solve", spec, "--save", saved, *flags)
    design = json.loads(saved.read_text())
    assert first["proven"] and design["name"] == spec["name"]
    assert (
        answer("replay" if {"ground", "blocks"} & set(spec) else "simulate", design)["landing"]
        == first["solutions"][0]["landing"]
    )
    again = answer("solve", design)["solutions"]
    for key in ("total_charges", "ticks"):
        assert [s[key] for s in again] == [s[key] for s in first["solutions"]]


def test_a_failed_write_leaves_the_old_file_whole(tmp_path):
    saved = tmp_path / "design.json"
    saved.write_text("old")

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    done = run("solve", *SHOT, "--save", saved, code=3, preexec_fn=limit_file_size)
    assert "design.json: cannot write" in done.err
    assert saved.read_text() == "old" and os.listdir(tmp_path) == ["design.json"]


def test_saving_through_a_link_keeps_the_link_and_the_mode(tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    run("solve", *SHOT, "--save", link)
    assert link.is_symlink() and real.stat().st_mode & 0o777 == 0o640
    assert json.loads(real.read_text())["ticks"]["now"] == 67


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_full_disk_on_standard_output_is_a_system_failure(flags):
    def write_to_full_disk():
        os.dup2(os.open("/dev/full", os.O_WRONLY), 1)

    run("solve", *SHOT, *flags, code=3, preexec_fn=write_to_full_disk)


def test_help_and_version():
    assert re.fullmatch(r"tntsolve \d+\.\d+\.\d+\n", run("--version").out)
    assert "simulate" in run("--help").out
    assert "--max-charges N" in run("solve", "--help").out


def test_places_may_be_pasted_from_the_game():
    here = "/execute in minecraft:overworld run tp @s -12.70 71.00 8.30 -1263.45 12.60"
    there = "/setblock 300 64 -121 minecraft:stone"
    typed = answer("solve", {}, "--from", "-12.7,71,8.3", "--target", "300.5,64,-120.5")
    assert answer("solve", {}, "--from", here, "--target", there) == typed
    typed = answer("build", {}, "--site", "-13,71,8", "--target", "300.5,64,-120.5")
    assert answer("build", {}, "--site", here, "--target", there) == typed
