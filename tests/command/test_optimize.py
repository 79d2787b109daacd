"""One cannon for a list or an area. Landings are checked by the game's per-tick rule."""
import csv
import itertools
import json
import math
import random
from xml.etree import ElementTree

import pytest
from harness import ROOT, config, fly, refusal, run

START = [0.5, 64, 0.5]
LISTS = [json.loads(line) for line in (ROOT / "bench/workloads/lists.jsonl").open()]
BASE = LISTS[0]["targets"]
BANK = {"count": {"min": 0, "max": 31}}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cannon(*stacks, **keys):
    return {"projectile": {"position": START}, "charges": list(stacks), **keys}


def write_list(targets):
    with open("list.json", "w") as file:
        json.dump(targets, file)
    return "list.json"


def optimize(spec, targets, evaluations, *flags):
    """Saves cannon.json, and holds the answer to what batch makes of that."""
    words = write_list(targets), "--json", "--evaluations", evaluations, "--save", "cannon.json"
    done = run("optimize", "-", *words, *flags, stdin=spec, code=(0, 1))
    found = json.loads(done.out)
    rows = run("batch", "cannon.json", "list.json", "--json", code=done.returncode).out
    assert [json.loads(row) for row in rows.splitlines()] == found["targets"]
    assert found["hits"] == sum(row["status"] == "hit" for row in found["targets"])
    assert found["evaluations"] <= evaluations
    return found


def flown_misses(found, targets):
    offsets = [stack["offset"] for stack in found["charges"]]
    for row, target in zip(found["targets"], targets, strict=True):
        counts = [stack["count"] for stack in row["charges"]]
        yield math.dist(fly(START, zip(counts, offsets), row["ticks"]), target)


@pytest.mark.parametrize("name, evaluations", [("base-1", 900), ("sector-2", 40), ("around-1", 9)])
def test_it_beats_differential_evolution(name, evaluations):
    workload = next(each for each in LISTS if each["name"] == name)
    found = optimize(workload["spec"], workload["targets"], evaluations)
    misses = list(flown_misses(found, workload["targets"]))
    hits, mean = sum(m <= workload["spec"]["tolerance"] for m in misses), sum(misses) / len(misses)
    assert (found["hits"], found["mean_miss"]) == (hits, pytest.approx(mean, abs=1e-4))
    assert (hits, -mean) > (workload["baseline"]["hits"], -workload["baseline"]["mean_miss"])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("stacks, most, tolerance", [(1, 31, 0.1), (2, 6, 0.5), (2, 15, 0.5)])
def test_a_planted_cannons_list_is_all_hit(stacks, most, tolerance, seed):
    draw = random.Random(seed)
    offsets = [[draw.uniform(2, 4), draw.uniform(0, 1), draw.uniform(-3, 3)] for _ in range(stacks)]
    targets = [
        fly(START, [(draw.randint(1, most), d) for d in offsets], draw.randrange(21, 72, 2))
        for _ in range(12)
    ]
    spec = cannon(*[{"count": {"min": 0, "max": most}}] * stacks, tolerance=tolerance)
    assert max(flown_misses(optimize(spec, targets, 900), targets)) <= tolerance


def test_the_descent_reaches_what_no_random_move_would():
    """Nine unknowns can put three shots exactly on their targets."""
    found = optimize(cannon(BANK, BANK, BANK, tolerance=0.001), BASE[:3], 60)
    assert max(flown_misses(found, BASE[:3])) <= 0.001


def test_a_small_stepped_problem_agrees_with_brute_force():
    draw = random.Random(4)
    targets = [[draw.uniform(30, 70), draw.uniform(56, 66), draw.uniform(0, 30)] for _ in range(7)]
    first = [{"min": 1, "max": 4, "step": 1}, {"choices": [0.5, 1]}, 0]
    second = [2, 0.75, {"min": 1, "max": 2, "step": 0.5}]
    stacks = [{"count": {"min": 0, "max": 4}, "offset": offset} for offset in (first, second)]
    spec = cannon(*stacks, ticks={"choices": [21, 31, 41]}, tolerance=6)

    def rank(offsets):
        settings = itertools.product(range(5), range(5), (21, 31, 41))
        landings = [fly(START, zip((a, b), offsets), ticks) for a, b, ticks in settings]
        misses = [min(math.dist(landing, target) for landing in landings) for target in targets]
        return sum(miss > 6 for miss in misses), sum(misses)

    grid = itertools.product((1, 2, 3, 4), (0.5, 1), (1, 1.5, 2))
    allowed = [[[x, y, 0], [2, 0.75, z]] for x, y, z in grid if math.hypot(x, y) >= 1.5]
    found = optimize(spec, targets, 900)
    assert [stack["offset"] for stack in found["charges"]] == min(allowed, key=rank)
    assert found["proven"] and found["evaluations"] == len(allowed) + 1
    assert not optimize(spec, targets, 12)["proven"]


def test_every_limit_is_kept():
    offset = [
        {"min": -6, "max": -1, "step": 0.0625},
        {"choices": [0.25, 0.5]},
        {"min": 0, "max": 2},
    ]
    spec = cannon(
        {**BANK, "offset": offset, "distance": {"min": 3, "max": 5}},
        {"switches": [2, 4, 8], "position": [{"min": 3, "max": 6}, 63.5, None]},
        {"count": {"min": 1, "max": 3}, "offset": [-2, 0.5, 1]},
        max_charges=24,
        ceiling=90,
        floor=60,
        tolerance=2,
    )
    found = optimize(spec, BASE, 60)
    (x, y, z), placed, fixed = [stack["offset"] for stack in found["charges"]]
    assert -6 <= x <= -1 and x * 16 % 1 == 0 and y in (0.25, 0.5) and 0 <= z <= 2
    assert 3 - 1e-9 <= math.hypot(x, y, z) <= 5 + 1e-9 and math.hypot(*placed) >= 1.5 - 1e-9
    feet = found["charges"][1]["position"]
    assert 3 <= feet[0] <= 6 and feet[1] == 63.5 and fixed == [-2, 0.5, 1]
    assert found["hits"] >= 8
    for row, miss in zip(found["targets"], flown_misses(found, BASE)):
        assert row["miss"] == pytest.approx(miss, abs=1e-3)
        assert row["total_charges"] <= 24 and row["apex"] <= 90 + 1e-6
        assert row["charges"][1]["count"] in range(0, 15, 2)


@pytest.mark.parametrize(
    "kind, keys", [("ender_pearl", {"game": "1.20.1"}), ("falling_block", {"ground": 60})]
)
def test_other_projectiles(kind, keys):
    stack = {"count": {"min": 0, "max": 8}}
    spec = cannon(stack, stack, tolerance=1, ticks={"min": 20, "max": 60}, **keys)
    spec["projectile"]["type"] = kind
    assert optimize(spec, [[60.5, 60, 10.5], [75.5, 60, 22.5], [52.5, 60, 19.5]], 20)["hits"] == 3


def test_threads_make_no_difference():
    words = "optimize", "one-for-all", write_list(BASE[:8]), "--json", "--evaluations", 60
    assert run(*words, "--threads", 1).out == run(*words, "--threads", 5).out


SLOW_TO_AIM = {
    "ground": cannon(BANK, BANK, BANK, ground=64),
    "stages": cannon(BANK, BANK, {**BANK, "tick": 3}),
    "loose": cannon(*[{"count": {"min": 0, "max": 2}, "loose": ["x"]}] * 2),
    "six stacks": cannon(*[BANK] * 6),
}


@pytest.mark.parametrize("kind", SLOW_TO_AIM)
def test_the_work_limit_stops_a_cannon_that_is_slow_to_aim(kind):
    targets = [[60, 64, 10], [75, 64, -20], [90, 64, 5], [50, 64, 30]]
    words = "optimize", "-", write_list(targets), "--json", "--work-limit", 10**6
    spec = {**SLOW_TO_AIM[kind], "tolerance": 0.01}
    one, three = (run(*words, "--threads", n, stdin=spec, code=(0, 1)).out for n in (1, 3))
    found = json.loads(one)
    assert "optimize_ran_out" in [warning["code"] for warning in found["warnings"]]
    assert found["evaluations"] < 100 and not found["proven"] and not found["cancelled"]
    assert one == three and all(row["charges"] for row in found["targets"])


def test_an_areas_share_holds_on_other_points():
    words = "--area", "200..240,62..70,-20..20", "--json", "--evaluations", 30, "--save", "c.json"
    spec = cannon(BANK, BANK, tolerance=1.5)
    found = json.loads(run("optimize", "-", *words, stdin=spec).out)
    uniform = random.Random(1).uniform
    points = [[uniform(200, 240), uniform(62, 70), uniform(-20, 20)] for _ in range(2000)]
    share = run("batch", "c.json", write_list(points), code=1).out.count(",hit,") / len(points)
    assert 0.4 < share < 0.95 and found["covered"] == pytest.approx(share, abs=0.06)


def test_the_text_the_csv_and_the_plot_tell_of_a_miss():
    village = ROOT / "examples/village.csv"
    flags = "--evaluations", 30, "-o", "rows.csv", "--plot", "map.svg"
    text = run("optimize", "one-for-all", village, *flags, code=1).out
    assert text.startswith("One cannon hits 7 of the 8") and "Not served:\n  Outpost: " in text
    drawn = text.split("north up")[1].splitlines()[1:-1]
    assert drawn[0].startswith("  C") and drawn[-1].endswith("x") and "o" in "".join(drawn)
    with open("rows.csv") as file:
        assert [row["name"] for row in csv.DictReader(file) if row["reason"]] == ["Outpost"]
    assert "misses: 1" in "".join(ElementTree.parse("map.svg").getroot().itertext())


@pytest.mark.parametrize(
    "text, code",
    [
        ("", "no_targets_to_serve"),
        ("1 2 3\nnonsense here\n4 5 6\n", "bad_row"),
        ("100 64 3\n" * 10_001, "too_many_targets_to_serve"),
    ],
    ids=["empty", "bad", "huge"],
)
def test_a_list_that_will_not_do(text, code):
    with open("list.txt", "w") as file:
        file.write(text)
    error = refusal("optimize", {}, "list.txt")
    assert (error["code"], error["file"]) == (code, "list.txt")


def test_a_question_that_will_not_do():
    assert refusal("optimize", {}, "--area", "100..,64,0..9")["code"] == "area_is_endless"
    assert refusal("optimize", config("trough"), "--area", "1,2")["code"] == "machine_is_no_design"
    assert "give the list after it" in refusal("optimize", {})["message"]
    assert "either a list" in refusal("optimize", {}, write_list(BASE), "--area", "1,2")["message"]
