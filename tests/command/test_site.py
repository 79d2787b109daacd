"""A range in `--site`, held to a search of each of its cells, and the advice to move a site."""
import itertools
import json
import math
import re

import pytest
from harness import answer, refusal, run
from mount_judge import judge
from test_build import TARGET, seeded_targets, text

BRIEFLY = ("--work-limit", "4e6", "--max-charges", 256)


def build(site, target, *flags, spec=None, code=0):
    flags = ("--site", site, "--target", text(target), *flags)
    return answer("build", spec or {}, *flags, code=code)


def stone(xs, ys, zs):
    return [{"at": list(at), "block": "cobblestone"} for at in itertools.product(xs, ys, zs)]


@pytest.mark.parametrize(
    "spans, spec, height",
    [
        (((-1, 1), (63, 64), (0, 1)), {}, 70),
        (((0, 0), (58, 64), (0, 0)), {"ceiling": 72}, None),
        (((0, 0), (58, 64), (0, 0)), {"floor": 61, "ground": 40}, 66),
        (((0, 8), (64, 64), (0, 0)), {"blocks": stone(range(2, 7), [64], [0])}, None),
    ],
    ids=["open", "ceiling", "floor", "terrain"],
)
@pytest.mark.heavy
def test_a_range_is_as_good_as_the_best_of_its_sites(tmp_path, spans, spec, height):
    targets = [[x, height, z] for x, _, z in seeded_targets(str(spans), 4, 200, 700)]
    (tmp_path / "spec.json").write_text(json.dumps(spec))

    def batch(site):
        words = ("batch", tmp_path / "spec.json", "-", "--site", site, "--json", *BRIEFLY)
        done = run(*words, stdin="\n".join(map(json.dumps, targets)), code=(0, 1))
        return [json.loads(line) for line in done.out.splitlines()]

    home = (sum(spans[0]) // 2, spans[1][1], sum(spans[2]) // 2)

    def rank(row, site):
        return (row["total_charges"] if row["status"] == "hit" else math.inf, math.dist(site, home))

    cells = list(itertools.product(*(range(lo, hi + 1) for lo, hi in spans)))
    alone = {cell: batch(text(cell)) for cell in cells}
    for i, row in enumerate(batch(",".join(f"{lo}..{hi}" for lo, hi in spans))):
        assert tuple(row["site"]) in cells
        assert rank(row, row["site"]) <= min(rank(alone[cell][i], cell) for cell in cells)
        flight = judge(row, row["site"], targets[i], terrain=spec.get("blocks", ()))
        assert all(spec.get("floor", 0) <= y <= spec.get("ceiling", 999) for _, y, _ in flight)


def test_the_plan_and_the_saved_design_are_at_the_site_chosen(tmp_path):
    path, target = tmp_path / "design.json", (900, 20, -400)
    solutions = build("0,20..60,0", target, "--save", path)["solutions"]
    for solution in solutions:
        judge(solution, solution["site"], target)
    x, y, z = solutions[0]["site"]
    assert (x, z) == (0, 0) and 20 <= y < 60
    assert json.loads(run("replay", path, "--json").out)["landing"] == solutions[0]["landing"]
    plan = run("build", "--site", "0,20..60,0", "--target", text(target)).out
    assert re.search(rf"^  site +0 {y} 0$", plan, re.MULTILINE)


def test_a_range_may_be_relative_or_a_single_cell():
    spec = {"projectile": {"position": [10.5, 64, -3.5]}}
    relative = build("~-1..~1 ~-4..~ ~", TARGET, spec=spec)
    assert relative["solutions"] == build("9..11,60..64,-4", TARGET)["solutions"]
    assert build("0..0,64..64,0", TARGET) == build("0,64,0", TARGET)


@pytest.mark.parametrize(
    "site, target",
    [
        ("0,-90..-55,0", (300, -90, 120)),
        ("0,310..400,0", (300, 330, 120)),
        ("29999970..29999983,64,0", (29999990, 64, 300)),
        ("-256..256,-64..319,-256..256", (1400, 0, 900)),
    ],
)
def test_a_range_keeps_its_mount_in_the_world(site, target):
    (solution,) = build(site, target, "--top", 1)["solutions"]
    judge(solution, solution["site"], target)
    for x, y, _ in (block["at"] for block in solution["blocks"]):
        assert -64 <= y <= 319 and x < 29999984


@pytest.mark.parametrize(
    "site, code",
    [
        ("0,64..56,0", "min_above_max"),
        ("0,56.5..64,0", "bad_site"),
        ("0..0.5,64,0", "bad_site"),
        ("0..513,64,0", "site_range_too_wide"),
        ("0,..64,0", "bad_site_range"),
        ("0..2,any,0", "bad_site_range"),
        ("0..2,64", "bad_site_range"),
        ("0,56..sixty,0", "bad_site_range"),
        ("0,400..500,0", "site_outside_heights"),
    ],
)
def test_a_bad_range_is_refused(site, code):
    assert refusal("build", {}, "--site", site, "--target", text(TARGET))["code"] == code


@pytest.mark.parametrize(
    "site, lowest, target",
    [
        ("0,64,0", 64, (1200, 26, 300)),
        ("0,64,0", 64, (200, -20, 0)),
        ("0,60..64,0", 60, (200, -20, 0)),
    ],
    ids=["skimming", "too low", "below a range"],
)
def test_a_site_that_sinks_as_far_as_it_is_told_hits(site, lowest, target):
    flags = ("--work-limit", "2e7", "--max-charges", 256)
    reason = build(site, target, *flags, code=1)["reason"]
    assert reason["code"] == "site_must_sink"
    said = re.search(r"(\d+) lower, at 0,(\d+),0, .* count of (\d+)", reason["message"])
    depth, y, charges = map(int, said.groups())
    assert y == lowest - depth
    solution = build(f"0,{y},0", target, *flags)["solutions"][0]
    judge(solution, (0, y, 0), target)
    assert solution["total_charges"] == charges
    build(f"0,{y + 1}..64,0", target, *flags, code=1)


def test_a_buried_site_is_told_to_rise():
    spec = {"blocks": stone(range(-8, 9), range(58, 65), range(-8, 9))}
    reason = build("0,64,0", TARGET, *BRIEFLY, spec=spec, code=1)["reason"]
    assert reason["code"] == "site_must_rise"
    height, y = map(int, re.search(r"(\d+) higher, at 0,(\d+),0,", reason["message"]).groups())
    assert y == 64 + height
    solution = build(f"0,{y},0", TARGET, *BRIEFLY, spec=spec)["solutions"][0]
    judge(solution, (0, y, 0), TARGET, terrain=spec["blocks"])
    build(f"0,{y - 1},0", TARGET, *BRIEFLY, spec=spec, code=1)


def test_a_site_in_a_pillar_is_told_the_way_out():
    spec = {"blocks": stone([0], range(56, 72), [0]), "ground": 56}
    reason = build("0,64,0", TARGET, *BRIEFLY, spec=spec, code=1)["reason"]
    assert reason["code"] == "site_must_move"
    by, site = (json.loads(f"[{cell}]") for cell in re.findall(r"\S+,\S+,-?\d+", reason["message"]))
    assert site == [by[0], 64 + by[1], by[2]]
    solution = build(text(site), TARGET, *BRIEFLY, spec=spec)["solutions"][0]
    judge(solution, site, TARGET, terrain=spec["blocks"])


def test_both_ways_round_a_limit_on_charges_hit():
    flags = ("--work-limit", "2e7", "--max-charges")
    reason = build("0,64,0", TARGET, *flags, 13, code=1)["reason"]
    assert reason["code"] == "charges_or_site"
    more, fewer, site = re.search(r"(\d+), or of (\d+) .* (\S+)$", reason["message"]).groups()
    assert build("0,64,0", TARGET, *flags, more)["solutions"][0]["total_charges"] == int(more)
    assert build(site, TARGET, *flags, 13)["solutions"][0]["total_charges"] == int(fewer)


def test_no_site_is_advised_under_the_ground():
    reason = build("0,64,0", (200, -20, 0), "--ground", 60, *BRIEFLY, code=1)["reason"]
    assert reason["code"] == "too_low_for_mount"
