"""Staged shots, against a simulation of their own, brute force, and what the game did."""
import csv
import io
import itertools
import json
import math
import random

import pytest
from harness import DATA, SCALE, answer, best, config, refusal, run
from planted_stages import EYES, KINDS, design_of, path, plant

FIRED = [json.loads(line) for line in (DATA / "game/staged-shots.jsonl").read_text().splitlines()]
PAIR = {
    "game": "1.21.10",
    "projectile": {"position": [0.5, 64, 0.5]},
    "charges": [
        {"name": "late", "count": 3, "tick": 3, "offset": [-1, 0.5, 0.5]},
        {"name": "early", "count": 2, "tick": 1, "offset": [2, 1, 0]},
    ],
    "ticks": 21,
}


def with_late(**keys):
    return {**PAIR, "charges": [{**PAIR["charges"][0], **keys}, PAIR["charges"][1]]}


def total_of(design):
    return sum(stack["count"] for stack in design["charges"])


@pytest.mark.parametrize("kind", KINDS)
def test_planted_shots_are_found_again(kind):
    rng = random.Random(kind)
    is_discrete = kind in KINDS[:4]
    for i in range(round(SCALE * (3 if is_discrete else 1))):
        projectile = "tnt" if kind == "blocks" else list(EYES)[(i + KINDS.index(kind)) % 3]
        spec, design = plant(rng, kind, projectile, 3 - i % 2)
        found = answer("solve", spec)
        shot = found["solutions"][0]
        assert shot["total_charges"] <= total_of(design)
        assert found["proven"] == is_discrete
        flown = path(design_of(spec, shot))
        assert math.dist(flown[-1], shot["landing"]) < 1e-6
        assert math.dist(flown[-1], spec["target"]) <= 0.05


def every_shot(spec):
    """Each allowed design of counts 0 to 2 and ticks 1 to 3, as counts, ticks, T and landing."""
    loads = [(0, 1), *itertools.product((1, 2), (1, 2, 3))]
    for chosen in itertools.product(loads, repeat=len(spec["charges"])):
        stages = [tick for count, tick in chosen if count] or [1]
        if min(stages) > 1:
            continue
        stacks = [{**s, "count": n, "tick": t} for s, (n, t) in zip(spec["charges"], chosen)]
        for ticks, feet in enumerate(path({**spec, "charges": stacks, "ticks": 25}), 1):
            if feet[1] > spec.get("ceiling", math.inf):
                break
            if ticks >= max(stages) and ticks % 2:
                yield *zip(*chosen), ticks, feet


def small_spec(rng, kind, stages):
    spec, _ = plant(rng, kind, "tnt", stages)
    for stack in spec["charges"]:
        stack.update(count={"max": 2, "now": 1}, tick={"max": 3, "now": 1})
    return {**spec, "ticks": {"min": 1, "max": 25, "step": 2, "now": 15}, "ceiling": 75}


def changes_of(counts, stages, ticks):
    moves = [abs(n - 1) for n in counts + stages] + [abs(ticks - 15)]
    return sum(move > 0 for move in moves), sum(moves)


COSTS = {
    "charges": lambda counts, stages, ticks: sum(counts),
    "ticks": lambda counts, stages, ticks: ticks,
    "miss": lambda counts, stages, ticks: 0,
    "changes": changes_of,
}


@pytest.mark.parametrize("kind, stages", [("air", 3), ("ground", 3), ("blocks", 2)])
def test_the_first_design_is_that_of_brute_force(kind, stages):
    rng = random.Random(kind)
    spec = small_spec(rng, kind, stages)
    shots = list(every_shot(spec))
    for _, (minimize, cost) in itertools.product(range(round(SCALE * 5)), COSTS.items()):
        target = [c + rng.uniform(-1, 1) for c in rng.choice(shots)[3]]
        tolerance = rng.choice([0.1, 1, 3])

        def rank(counts, stages, ticks, feet):
            miss = round(math.dist(feet, target), 5)
            first = (0, cost(counts, stages, ticks)) if miss <= tolerance else (1, 0)
            return *first, miss, sum(counts), ticks

        asked = {**spec, "target": target, "tolerance": tolerance, "minimize": minimize}
        found = answer("solve", asked, "--work-limit", 10**7, code=(0, 1))
        shot = found["solutions"][0]
        loads = (tuple(stack[key] for stack in shot["charges"]) for key in ("count", "tick"))
        assert found["proven"]
        assert rank(*loads, shot["ticks"], shot["landing"]) == min(rank(*s) for s in shots)


def test_the_table_has_every_timing():
    spec = small_spec(random.Random(1), "air", 2)
    expected = {shot[:3]: shot[3] for shot in every_shot(spec)}
    rows = list(csv.DictReader(io.StringIO(run("table", "-", "--csv", stdin=spec).out)))
    assert len(rows) == len(expected)
    for row in rows:
        counts, stages = (tuple(int(row[n + end]) for n in "AB") for end in ("", ".tick"))
        landing = [float(row[axis]) for axis in "xyz"]
        assert landing == pytest.approx(expected[counts, stages, int(row["ticks"])], abs=1e-3)


@pytest.mark.parametrize("shot", FIRED)
def test_a_design_and_its_scene_end_where_the_game_ended(shot):
    scene = run("export", "-", "--as", "scene", stdin=shot["design"]).out
    for played in shot["design"], scene:
        flight = answer("replay", played)
        if "blast" in shot:
            assert flight["explosion"]["centre"] == shot["blast"]
        else:
            assert flight["landing"] == shot["feet"]


def test_stacks_are_lit_and_summoned_in_the_order_of_their_ticks():
    assert answer("replay", PAIR)["landing"] == pytest.approx(path(PAIR)[-1])
    lines = run("export", "-", "--as", "commands", stdin=PAIR).out.splitlines()
    fuses = [line.split("{fuse:")[1].split("s")[0] for line in lines if line.startswith("summon")]
    assert fuses == ["1", "1", "3", "3", "3", "21"]
    plan = run("simulate", "-", stdin=PAIR).out
    assert plan.index("tick 1: light early first") < plan.index("tick 3: light late 2 game ticks")


def test_the_formulas_keep_each_stack_where_it_is_put():
    feet, velocity = [0, 0, 0], [0, 0, 0]
    for tick in range(1, 22):
        for stack in (s for s in PAIR["charges"] if s["tick"] == tick):
            line = [f + d for f, d in zip(feet, stack["offset"])]
            strength = stack["count"] * (1 / math.hypot(*line) - 1 / 8)
            velocity = [v + d * strength for v, d in zip(velocity, line)]
        velocity[1] -= 0.04
        feet = [f + v for f, v in zip(feet, velocity)]
        velocity = [v * 0.98 for v in velocity]
    expected = [f + s for f, s in zip(feet, PAIR["projectile"]["position"])]
    assert answer("simulate", PAIR)["landing"] == pytest.approx(expected)


def test_a_change_of_tick_is_one_change():
    aimed = {**PAIR, "target": path(with_late(tick=2))[-1], "tolerance": 0.001}
    tuned = answer("tune", aimed, "--work-limit", 10**7)["solutions"][0]
    assert tuned["changes"] == [{"path": "charges[0].tick", "from": 3, "to": 2}]
    held = answer("tune", aimed, "--vary", "count", "--work-limit", 10**6, code=1)
    assert [stack["tick"] for stack in held["solutions"][0]["charges"]] == [3, 1]


def test_a_saved_design_keeps_its_ticks_and_its_picture_is_the_replay(tmp_path):
    saved = json.loads(run("solve", "stages", "--save", "-", "--plot", tmp_path / "a.svg").out)
    shot = best(config("stages"))
    assert saved["charges"][2]["tick"] == {"min": 1, "max": 7, "step": 2, "now": 7}
    assert answer("replay", saved)["landing"] == shot["landing"]
    run("solve", "-", "--target", "any,any,any", "--plot", tmp_path / "b.svg", stdin=PAIR)
    assert "replayed path" in (tmp_path / "b.svg").read_text()


def test_only_a_staged_list_has_columns_of_ticks(tmp_path):
    (tmp_path / "list.csv").write_text("x,y,z\n%r,%r,%r\n" % tuple(path(with_late(tick=4))[-1]))
    spec = {**with_late(tick={"choices": [2, 4, 6]}), "tolerance": 0.001}
    (row,) = csv.DictReader(io.StringIO(run("batch", "-", tmp_path / "list.csv", stdin=spec).out))
    assert (row["status"], row["late.tick"], row["early.tick"]) == ("hit", "4", "1")
    plain = run("batch", "-", tmp_path / "list.csv", stdin=with_late(tick=1), code=1)
    assert ".tick" not in plain.out


def test_a_miss_names_the_tick_in_the_way():
    spec = {**PAIR, "target": path(with_late(tick=2))[-1], "tolerance": 0.001}
    reason = answer("solve", spec, code=1)["reason"]
    assert (reason["code"], reason["path"]) == ("stages_in_the_way", "charges[0].tick")
    assert reason["message"].endswith('"late" in tick 2')


@pytest.mark.parametrize(
    "count, target, code",
    [
        (3, [0.5, 64, -30], "tolerance_in_the_way"),
        (3, [0.5, 64, -3000], "out_of_reach"),
        ({"min": 0}, [0.5, 64, -3000], "search_stopped"),
    ],
)
def test_a_miss_in_open_air_says_only_what_is_known(count, target, code):
    stacks = [{**stack, "count": count} for stack in PAIR["charges"]]
    spec = {**PAIR, "charges": stacks, "target": target, "tolerance": 0.001}
    found = answer("solve", spec, "--work-limit", 10**5, code=1)
    assert (found["reason"]["code"], found["proven"]) == (code, count == 3)


@pytest.mark.parametrize("projectile", ["ender_pearl", "falling_block"])
def test_a_shot_is_brought_onto_a_far_platform(projectile):
    cells = itertools.product(range(147, 154), [70], range(87, 94))
    stack = {"count": {"max": 15}, "offset": [None] * 3, "exposure": 1}
    spec = {
        "game": "1.21.10",
        "projectile": {"type": projectile, "position": [0.5, 64, 0.5]},
        "charges": [stack, {**stack, "count": {"min": 1, "max": 15}, "tick": 2}],
        "blocks": [{"at": cell, "block": "stone"} for cell in cells],
        "target": [150, 71.2, 90],
        "tolerance": 0.5,
    }
    shot = answer("solve", spec, "--work-limit", 10**6)["solutions"][0]
    assert math.dist(shot["landing"], spec["target"]) <= 0.5


def test_a_search_that_is_cut_short_is_not_proven():
    spec, _ = plant(random.Random(2), "air", "tnt", 3)
    spec.update(minimize="miss", tolerance=1000)
    assert not answer("solve", spec, "--work-limit", 20000)["proven"]


@pytest.mark.parametrize(
    "command, spec, flags, code",
    [
        ("build", PAIR, ["--site", "0,64,0"], "not_for_stages"),
        ("reach", PAIR, ["--height", "64"], "not_for_stages"),
        ("tune", PAIR, ["--vary", "mount"], "not_for_stages"),
        ("solve", with_late(loose=["x"]), [], "not_for_stages"),
        ("solve", {**PAIR, "fit_scatter": 1}, [], "not_for_stages"),
        ("replay", with_late(tick=22), [], "stage_after_flight"),
        ("replay", with_late(tick={"max": 4}), [], "not_a_design"),
        ("solve", with_late(tick=0), [], "out_of_range"),
        ("solve", with_late(tick=81), [], "out_of_range"),
    ],
)
def test_refusals_name_the_tick(command, spec, flags, code):
    error = refusal(command, {**spec, "target": [50, 64, 0]}, *flags)
    assert (error["code"], error["path"]) == (code, "charges[0].tick")


def test_calibrate_refuses_stages(tmp_path):
    (tmp_path / "shots.csv").write_text("late,early,ticks,x,y,z\n3,2,21,10,64,0\n")
    assert refusal("calibrate", PAIR, tmp_path / "shots.csv")["code"] == "not_for_stages"


@pytest.mark.parametrize("command", ["solve", "replay"])
def test_tick_1_needs_a_blast(command):
    spec = {**PAIR, "charges": PAIR["charges"][:1], "target": [50, 64, 0]}
    assert refusal(command, spec)["code"] == "no_first_stage"
