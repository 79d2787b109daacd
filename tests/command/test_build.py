"""`build`, and the mounts of `tune` and `batch`, held to the rules by mount_judge."""
import collections
import csv
import io
import json
import math
import random
import re

import pytest
from harness import DATA, HAS_ASAN, ROOT, SCALE, answer, refusal, run
from mount_blocks import State, step
from mount_judge import judge

SITE = (0, 64, 0)
TARGET = (300, 64, 120)
COMMON = ("cobblestone", "obsidian", "netherite_block", "slab", "trapdoor", "fence", "wall")
COMMON += ("chest", "anvil", "chain", "bars", "water", "gate", "sticky_piston")
BRIEFLY = ("--work-limit", "2e7")
# The hit rate for each choice of blocks and span of ranges.
PUBLISHED = {
    (blocks, int(nearest), int(farthest.replace(",", ""))): float(percent) / 100
    for blocks, nearest, farthest, percent in re.findall(
        r"^\| (common|all) \| (\d+) to ([\d,]+) \| ([\d.]+)% \|",
        (ROOT / "docs" / "performance.md").read_text(),
        re.MULTILINE,
    )
}


def text(point):
    return ",".join(str(c) for c in point if c is not None)


def where(site=SITE, target=TARGET):
    return "--site", text(site), "--target", text(target)


def build(*flags, spec=None, site=SITE, target=TARGET, code=0):
    return answer("build", spec or {}, *where(site, target), *flags, code=code)


def hits(*flags, spec=None, site=SITE, target=TARGET, **rules):
    """Every solution, each of which has passed the judge."""
    solutions = build(*flags, spec=spec, site=site, target=target)["solutions"]
    assert solutions
    for solution in solutions:
        solution["flight"] = judge(solution, site, target, **rules)
    return solutions


def names(solution):
    return {State(block["block"]).name for block in solution["blocks"]}


def seeded_targets(seed, count, nearest, farthest):
    rng = random.Random(seed)
    shots = [(rng.uniform(nearest, farthest), rng.uniform(0, math.tau)) for _ in range(count)]
    return [
        [round(r * math.cos(a), 2), 64 + rng.randint(-40, 40), round(r * math.sin(a), 2)]
        for r, a in shots
    ]


@pytest.fixture
def batch(tmp_path):
    (tmp_path / "spec.json").write_text("{}")

    def run_batch(targets, *flags):
        rows = "\n".join(map(json.dumps, targets))
        site = ("--site", text(SITE))
        return run("batch", tmp_path / "spec.json", "-", *site, *flags, stdin=rows, code=(0, 1)).out

    return run_batch


@pytest.fixture
def design(tmp_path):
    path = tmp_path / "design.json"
    return path, hits("--save", path)[0]


@pytest.mark.parametrize("blocks", ["common", "all"])
@pytest.mark.parametrize(
    "game, ranges, count",
    [("1.21.10", (30, 500), 60), ("1.21.10", (500, 1500), 30)]
    + [(game, (30, 700), 10) for game in ("1.13.2", "1.14.4", "1.16.1", "1.20.1", "26.2")],
)
def test_every_mount_of_a_batch_keeps_the_rules(batch, blocks, game, ranges, count):
    targets = seeded_targets(f"{game} {ranges}", count, *ranges)
    flags = ("--blocks", blocks, "--game", game, "--max-charges", 256, *BRIEFLY)
    rows = [json.loads(line) for line in batch(targets, "--json", *flags).splitlines()]
    assert [row["target"] for row in rows] == targets
    for row in rows:
        judge(row, SITE, row["target"], None, game=game)
        assert (row["status"] == "hit") == (row["miss"] <= 0.5)
        assert row["ticks"] % 2 == 1 and row["ticks"] <= 61 and row["total_charges"] <= 256
    rate = min(rate for (kit, *_), rate in PUBLISHED.items() if kit == blocks)
    rate = PUBLISHED.get((blocks, *ranges), rate)
    chance = 3 * math.sqrt(rate * (1 - rate) / count)
    assert sum(row["status"] == "hit" for row in rows) / count >= rate - chance
    assert all(n.endswith(COMMON) for row in rows for n in names(row)) == (blocks == "common")


@pytest.mark.skipif(HAS_ASAN, reason="too slow")
@pytest.mark.parametrize("blocks", ["common", "all"])
@pytest.mark.parametrize("ranges", [(30, 500), (500, 1500)], ids=str)
def test_mounts_hit_as_often_as_published(batch, blocks, ranges):
    """The targets are those of bench/building.py. A miss is slow, so the limit on work is lower."""
    uniform = random.Random(1).uniform
    targets = []
    for _ in range(1000):
        bearing, distance = uniform(0, math.tau), uniform(*ranges)
        point = distance * math.cos(bearing), 64 + uniform(-40, 40), distance * math.sin(bearing)
        targets.append([round(c, 2) for c in point])
    table = batch(targets, "--blocks", blocks, "--max-charges", 256, *BRIEFLY)
    rate = sum(row["status"] == "hit" for row in csv.DictReader(io.StringIO(table))) / len(targets)
    assert rate >= PUBLISHED[(blocks, *ranges)] - 1e-9


RECORDS = [
    json.loads(line) for line in (DATA / "mounts" / "1.21.10.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: text(record["target"]))
def test_the_judge_passes_just_the_mounts_that_worked_in_the_game(record):
    solution, game = record["solution"], record["game"]
    arguments = solution, record["site"], record["target"]
    if game["changed"] or game["unseated"] > 1e-7 or game["off"] > 1e-3:
        with pytest.raises(AssertionError, match=record["cause"]):
            judge(*arguments)
    else:
        assert judge(*arguments)[-1] == pytest.approx(game["landing"], abs=1e-3)


@pytest.mark.parametrize(
    "record", [record for record in RECORDS if "cause" in record], ids=lambda r: text(r["target"])
)
def test_a_target_whose_mount_failed_in_the_game_gets_one_that_loads(record):
    hits(*record["flags"], site=record["site"], target=record["target"])


def without(solution, cell):
    solution["blocks"] = [b for b in solution["blocks"] if tuple(b["at"]) != tuple(cell)]


def add(solution, cell, state):
    without(solution, cell)
    solution["blocks"].append({"at": cell, "block": state})


def drain(solution):
    for block in solution["blocks"]:
        block["block"] = block["block"].replace("waterlogged=true", "waterlogged=false")
        block["block"] = block["block"].replace("water[level=0]", "cobblestone")


def beside_seat(solution, way, times=1):
    return step(solution["seats"]["projectile"]["primed"], way, times)


FENCE = "oak_fence[east=false,north=false,south=false,waterlogged=false,west=false]"
SPOILERS = {
    "share a cell": lambda s: s["blocks"].append(s["blocks"][0]),
    "no piston": lambda s: without(
        s, beside_seat(s, (s["seats"]["projectile"]["shove"][0], 0, 0), -2)
    ),
    "has no support": lambda s: add(s, (0, 90, 0), "anvil[facing=north]"),
    "honey": lambda s: add(s, (0, 90, 0), "honey_block"),
    "minecraft:chain": lambda s: add(s, (0, 90, 0), "minecraft:chain[axis=x,waterlogged=false]"),
    "would become": lambda s: (add(s, (0, 90, 0), FENCE), add(s, (1, 90, 0), "obsidian")),
    "runs into": lambda s: add(s, (0, 90, 0), "water[level=0]"),
    "is dry": drain,
    "way down": lambda s: add(s, beside_seat(s, (0, 1, 0)), "obsidian"),
    "no time": lambda s: s.update(ticks=79),
    "lands elsewhere": lambda s: s["charges"][0].update(count=1),
}


@pytest.mark.parametrize("complaint", SPOILERS)
def test_the_judge_refuses_a_spoiled_mount(complaint):
    solution = hits("--top", 1)[0]
    SPOILERS[complaint](solution)
    with pytest.raises(AssertionError, match=complaint):
        judge(solution, SITE, TARGET)


@pytest.mark.parametrize(
    "minimize, key", [("charges", "total_charges"), ("ticks", "ticks"), ("miss", "miss")]
)
def test_mounts_rank_by_what_is_minimized_and_then_by_their_blocks(minimize, key):
    for target in seeded_targets(minimize, 3, 60, 300):
        flags = ("--minimize", minimize, "--top", 8, "--max-charges", 256, *BRIEFLY)
        solutions = hits(*flags, target=target)
        ranks = [(round(s[key], 7), len(s["blocks"]), len(names(s))) for s in solutions]
        assert len(ranks) > 1 and ranks == sorted(ranks)
        assert len({s["total_charges"] for s in solutions}) == len(solutions)


@pytest.mark.parametrize("flags", [(), ("--blocks", "all"), ("--game", "1.16.4")], ids=str)
def test_a_saved_design_replays_as_reported(flags, tmp_path):
    path = tmp_path / "design.json"
    for target in seeded_targets("save", 4, 60, 500):
        solution = build(*flags, "--top", 1, "--save", path, target=target)["solutions"][0]
        assert json.loads(path.read_text())["blocks"] == solution["blocks"]
        replayed = json.loads(run("replay", path, "--json").out)
        assert replayed["landing"] == solution["landing"]
        assert replayed["miss"] == solution["miss"]
        assert math.dist(replayed["landing"], target) <= 0.5
        assert not {w["code"] for w in replayed["warnings"]} & {"dry_charge", "starts_in_block"}


def test_the_formulas_agree_with_a_saved_design_whose_flight_is_clear(design):
    path, solution = design
    simulated = json.loads(run("simulate", path, "--json").out)
    assert simulated["landing"] == pytest.approx(solution["flight"][-1], abs=1e-6)


def test_building_from_a_saved_design_replaces_its_mount(design):
    path, _ = design
    target = (-200, 70, 90)
    solution = hits("--save", path, spec=json.loads(path.read_text()), target=target)[0]
    assert json.loads(path.read_text())["blocks"] == solution["blocks"]


@pytest.mark.parametrize(
    "forbidden, gone",
    [
        ("chain,oak_fence", {"iron_chain", "oak_fence"}),
        ("trapdoor, minecraft:chest", {"oak_trapdoor", "chest"}),
        ("gate", {"oak_fence_gate"}),
        ("cobblestone", {"cobblestone"}),
    ],
)
def test_forbidden_blocks_are_not_used(forbidden, gone):
    assert gone & set().union(*map(names, hits("--top", 20)))
    assert not gone & set().union(*map(names, hits("--without", forbidden)))


@pytest.mark.parametrize(
    "site", [(-1, -60, -1), (-4097, 5, 8191), (29_999_000, 300, -29_999_000)], ids=str
)
def test_a_site_may_be_anywhere(site):
    for aim in ((300, 0, 120), (-90, 12, -210)):
        hits(site=site, target=step(site, aim))


@pytest.mark.parametrize(
    "game, y",
    [("1.21.10", -64), ("1.21.10", -63), ("1.21.10", 319), ("1.17.1", 1), ("1.17.1", 255)],
)
def test_a_mount_stays_inside_the_world(game, y):
    for aim in ((300, 0, 120), (-90, 12, -210)):
        site, target = (0, y, 0), step((0, y, 0), aim)
        result = build("--game", game, *BRIEFLY, site=site, target=target, code=(0, 1))
        assert result["solutions"] or y == -64
        for solution in result["solutions"]:
            judge(solution, site, target, None, game=game)


@pytest.mark.parametrize(
    "spec, site, code",
    [
        ({}, (0, 320, 0), "site_outside_heights"),
        ({}, (0, -65, 0), "site_outside_heights"),
        ({"game": "1.17.1"}, (0, -1, 0), "site_outside_heights"),
        ({"game": "1.17.1"}, (0, 256, 0), "site_outside_heights"),
        ({"dimension": "the_nether"}, (0, 256, 0), "site_outside_heights"),
        ({"dimension": "the_end"}, (0, -1, 0), "site_outside_heights"),
        ({}, (29_999_984, 64, 0), "site_past_border"),
    ],
)
def test_a_site_outside_the_world_is_refused(spec, site, code):
    assert refusal("build", spec, *where(site, step(site, (-200, 0, 0))))["code"] == code


def test_the_nether_is_refused_since_it_holds_no_water(tmp_path):
    saved, targets = tmp_path / "design.json", tmp_path / "targets.txt"
    run("build", *where(), "--dimension", "the_end", "--save", saved)
    targets.write_text(text(TARGET))
    for command, spec, *flags in (
        ("build", {}, *where()),
        ("batch", {}, targets, "--site", text(SITE)),
        ("tune", json.loads(saved.read_text()), "--vary", "count,mount"),
    ):
        error = refusal(command, spec, *flags, "--dimension", "the_nether")
        assert (error["code"], error["path"]) == ("mount_needs_water", "dimension")


def test_snow_keeps_away_from_the_specs_own_lights():
    flags = ("--blocks", "all", "--top", 20)
    target = (642, 38, -87)
    blocks = [block for solution in hits(*flags, target=target) for block in solution["blocks"]]
    snow = next(block["at"] for block in blocks if State(block["block"]).name == "snow")
    for way in ((0, -3, 0), (-2, 0, 0), (0, 1, -2)):
        terrain = [{"at": step(snow, way), "block": "conduit[waterlogged=false]"}]
        hits(*flags, spec={"blocks": terrain}, target=target, terrain=terrain)


def test_a_target_may_have_any_height():
    hits(target=(410, None, -75))


@pytest.mark.parametrize("ticks", [40, 67, 69, 71])
def test_the_user_may_choose_t(ticks):
    assert {s["ticks"] for s in hits("--ticks", ticks)} == {ticks}


def test_the_tolerance_and_the_counts_of_a_spec_hold():
    spec = {"charges": [{"name": "main", "count": {"min": 30, "max": 90, "step": 3}}]}
    for solution in hits("--tolerance", 0.25, spec=spec, tolerance=0.25):
        assert solution["total_charges"] in range(30, 91, 3)
        assert solution["charges"][0]["name"] == "main"


def test_the_flight_keeps_between_floor_and_ceiling():
    assert max(y for _, y, _ in hits()[0]["flight"]) > 76
    for solution in hits(spec={"floor": 63.9, "ceiling": 76}):
        assert all(63.9 <= y <= 76 for _, y, _ in solution["flight"])


def test_a_shot_ends_on_or_over_the_ground():
    for solution in hits(spec={"ground": 60}, target=(120, 60, -40), ground=60):
        assert solution["landing"][1] >= 60


def test_a_mount_fits_among_blocks_and_its_shot_clears_them(tmp_path):
    in_the_open = hits()[0]
    x, y, z = map(math.floor, in_the_open["flight"][20])
    cells = [step((x, y, z), (dx, dy, dz)) for dx in (0, 4) for dy in range(-3, 3) for dz in (0, 1)]
    cells += [tuple(in_the_open["blocks"][0]["at"]), (0, 62, 0), (2, 64, 0)]
    terrain = [{"at": list(cell), "block": "obsidian"} for cell in dict.fromkeys(cells)]
    path = tmp_path / "design.json"
    solution = hits("--save", path, spec={"blocks": terrain}, terrain=terrain)[0]
    assert json.loads(path.read_text())["blocks"] == terrain + solution["blocks"]
    assert json.loads(run("replay", path, "--json").out)["landing"] == solution["landing"]


@pytest.mark.parametrize(
    "flags, target, code",
    [
        (("--max-charges", 3), TARGET, "mount_needs_charges"),
        ((), (30, -200, 0), "too_low_for_mount"),
        (("--floor", 70), TARGET, "heights_in_mounts_way"),
        (("--tolerance", 1e-6, "--work-limit", 1e5), TARGET, "mount_work_ran_out"),
        (("--tolerance", 1e-6, "--ticks", 41, "--max-charges", 40), TARGET, "no_common_mount_hits"),
    ],
)
def test_a_target_that_cannot_be_had_gets_the_nearest_mount_and_why(flags, target, code):
    limit = () if "--tolerance" in flags else BRIEFLY
    result = build(*flags, *limit, target=target, code=1)
    assert (result["status"], result["reason"]["code"]) == ("miss", code)
    assert result["solutions"] or "--floor" in flags
    misses = [solution["miss"] for solution in result["solutions"]]
    assert misses == sorted(misses)
    for solution in result["solutions"]:
        judge(solution, SITE, target, None)


@pytest.mark.parametrize("target", [(303, 64, 120), (280, 70, 130), (150, 60, 50)], ids=str)
def test_tuning_a_mount_lists_exactly_what_changes(design, target):
    path, before = design
    flags = ("--target", text(target), "--vary", "count,ticks,mount", *BRIEFLY)
    solutions = json.loads(run("tune", path, *flags, "--json", "--save", path).out)["solutions"]
    for solution in solutions:
        judge(solution, None, target)
        blocks = {tuple(b["at"]): b["block"] for b in before["blocks"]}
        numbers = {"charges[0].count": before["total_charges"], "ticks": before["ticks"]}
        for change in solution["changes"]:
            held, key = (
                (blocks, tuple(change["at"])) if "at" in change else (numbers, change["path"])
            )
            assert held.get(key, "minecraft:air") == change["from"] != change["to"]
            held[key] = change["to"]
        standing = {cell: state for cell, state in blocks.items() if state != "minecraft:air"}
        assert standing == {tuple(b["at"]): b["block"] for b in solution["blocks"]}
        assert list(numbers.values()) == [solution["total_charges"], solution["ticks"]]
    counts = [len(solution["changes"]) for solution in solutions]
    assert counts == sorted(counts)
    assert json.loads(run("replay", path, "--json").out)["landing"] == solutions[0]["landing"]


def test_a_mount_that_hits_needs_no_tuning(design):
    tuned = json.loads(run("tune", design[0], "--vary", "count,ticks,mount", "--json").out)
    assert tuned["solutions"][0]["changes"] == []


def test_solve_shows_the_mount_that_it_varied(design):
    plan = run("solve", design[0], "--vary", "count,ticks,mount").out
    assert "sticky_piston" in plan and "Layers from the bottom up" in plan


def test_a_batchs_table_has_its_jsons_blocks_for_any_number_of_threads(batch):
    targets = seeded_targets("table", 12, 30, 500)
    table = batch(targets, "--threads", 1)
    assert table == batch(targets, "--threads", 3)
    lines = batch(targets, "--json").splitlines()
    for row, line in zip(csv.DictReader(io.StringIO(table)), lines, strict=True):
        blocks = json.loads(line)["blocks"]
        listed = [f"{b['block']} at {' '.join(map(str, b['at']))}" for b in blocks]
        assert row["blocks"].split("; ") == listed


def read_plan(plan):
    """The parts by their letters, and the letter in each cell of the drawing."""
    parts = re.findall(r"^  ([a-z]) +(\d+)  (\S+)$", plan, re.MULTILINE)
    drawn = {}
    for y, xs, rows in re.findall(r"^  y = (-?\d+)(.*)\n((?:.+\n)+)", plan, re.MULTILINE):
        for z, *letters in map(str.split, rows.splitlines()):
            for x, letter in zip(xs.split(), letters, strict=True):
                drawn[int(x), int(y), int(z)] = letter
    return parts, {cell: letter for cell, letter in drawn.items() if letter != "."}


@pytest.mark.parametrize("site", [SITE, (-20_000_000, -30, 1_000_000)], ids=str)
def test_the_plan_shows_the_mount_that_the_json_holds(site):
    target = step(site, (-700, 20, 400))
    first, *others = hits("--blocks", "all", site=site, target=target)
    plan = run("build", "--blocks", "all", *where(site, target)).out
    parts, drawn = read_plan(plan)
    for which, seat in first["seats"].items():
        assert drawn.pop(tuple(seat["primed"])) == which[0].upper()
        x, _, z = seat["shove"]
        shoves = f"{'east' if x > 0 else 'west'}, at tick {seat['first_shove']} +"
        shoves += f"{'south' if z > 0 else 'north'}, at tick {seat['first_shove'] + 4}"
        assert re.search(f"{which} +{' '.join(map(str, seat['primed']))} +{shoves}", plan)
    assert collections.Counter(drawn.values()) == {letter: int(n) for letter, n, _ in parts}
    shown = {letter: State(state) for letter, _, state in parts}
    for block in first["blocks"]:
        part, state = shown[drawn.pop(tuple(block["at"]))], State(block["block"])
        assert (part.name, part.facing, part.is_wet) == (state.name, state.facing, state.is_wet)
        assert part.has.items() <= state.has.items()
    assert drawn == {}
    settings = re.search(r"set to ([\d,]+)", plan)[1].split(",")
    assert 2 * sum(map(int, settings)) == first["ticks"] - 1
    assert "Feeding the TNT in and the wiring are up to you" in plan and "build --wired" in plan
    rows = [line.split() for line in plan.partition("Next best")[2].splitlines()[2:]]
    assert [(int(r[1]), int(r[5])) for r in rows] == [
        (s["total_charges"], len(s["blocks"])) for s in others
    ]


@pytest.mark.parametrize(
    "spec, flags, code",
    [
        ({}, ("--game", "1.12.2"), "mount_needs_states"),
        ({}, ("--without", "sticky_piston"), "mount_lacks_block"),
        ({}, ("--without", "cobblestone,andesite,netherite_block"), "mount_lacks_block"),
        ({}, ("--without", "chain,,fence"), "unknown_mount_block"),
        ({}, ("--without", "diamond"), "unknown_mount_block"),
        ({}, ("--ticks", 75), "no_time_to_seat"),
        ({"charges": [{}, {}]}, (), "mount_needs_one_stack"),
        ({"projectile": {"type": "falling_block"}}, (), "mount_needs_tnt"),
        ({"projectile": {"velocity": [0, 1, 0]}}, (), "mount_needs_rest"),
    ],
)
def test_what_no_mount_can_do_is_refused(spec, flags, code):
    assert refusal("build", spec, *where(), *flags)["code"] == code


@pytest.mark.parametrize(
    "line, words",
    [
        ("build - --target 9,9", "--site 0,64,0"),
        ("build - --site 0,64,0", "no target"),
        ("build - --target 9,9 --site 0.5,64,0", "whole numbers"),
        ("build - --target 9,9 --site 0,5000,0", "with y from"),
        ("build - --target 9,9 --site 4e7,64,0", "past the limit"),
        ("build - --target 9,9 --site 1,2", "X,Y,Z"),
        ("build - --target 9,9 --site 0,64,0 --blocks some", "common, all"),
        ("build - --target 9,9 --site 0,64,0 --from 0,64,0", "no flag --from"),
        ("batch - targets.csv --blocks all", "need --site"),
        ("batch - targets.csv --site 0,64,0 --from 0,64,0", "give one"),
        ("tune - --target 9,9 --without chain", "mount in --vary"),
        ("tune - --target 9,9 --vary mount,offset", "one or the other"),
        ("tune - --target 9,9 --vary count,mount", "not a mount"),
    ],
)
def test_bad_flags_are_named(line, words):
    spec = {"charges": [{"count": 5, "offset": [2, 0, 0]}], "ticks": 41}
    done = run(*line.split(), stdin=spec, code=2)
    assert done.out == "" and words in done.err


@pytest.mark.parametrize("words", [["table"], ["reach", "--height", 64]], ids=str)
def test_commands_that_search_no_mounts_say_so(design, words):
    assert "can vary a mount" in run(*words, design[0], "--vary", "mount", code=2).err


def test_leaving_out_cobblestone_brings_another_cheap_block():
    flags = ["--site", "0,64,0", "--target", "120,64,40", "--without", "cobblestone"]
    names = {b["block"] for b in answer("build", {}, *flags)["solutions"][0]["blocks"]}
    assert "minecraft:polished_andesite" in names
    assert not names & {"minecraft:netherite_block", "minecraft:cobblestone"}


@pytest.mark.parametrize("seed", range(4))
def test_least_miss_and_fewest_ticks_beat_every_mount_found_by_its_count(seed):
    rng = random.Random(seed)
    target = [round(rng.uniform(*span), 2) for span in [(-300, 300), (50, 90), (60, 300)]]
    flags = ["--site", "0,64,0", "--target", " ".join(map(str, target)), "--max-charges", 90]
    flags += ["--blocks", "all" if seed % 2 else "common"]
    others = answer("build", {}, *flags, "--top", 40)["solutions"]
    for key in ("miss", "ticks"):
        first = answer("build", {}, *flags, "--minimize", key)["solutions"][0]
        judge(first, [0, 64, 0], target)
        assert first[key] <= min(other[key] for other in others) + 1e-6


@pytest.mark.parametrize("seed", range(max(round(4 * SCALE), 1)))
def test_least_apex_and_sensitivity_beat_every_mount_found_by_its_count(seed):
    """The search count by count uses none of the bounds by which these two are narrowed."""
    site = "0,60..64,0" if seed % 2 else "0,64,0"
    (target,) = seeded_targets(seed, 1, 300, 450)
    flags = ["--site", site, "--target", text(target), "--max-charges", 90]
    others = answer("build", {}, *flags, "--top", 30, "--sensitivity")["solutions"]
    lowest = answer("build", {}, *flags, "--minimize", "apex")["solutions"][0]
    steadiest = answer("build", {}, *flags, "--minimize", "sensitivity")["solutions"][0]
    for solution in (lowest, steadiest):
        judge(solution, solution.get("site", SITE), target)
    assert lowest["apex"] <= min(other["apex"] for other in others) + 1e-3
    least = min(other["sensitivity"]["overall"] for other in others)
    assert steadiest["sensitivity"]["overall"] <= least + 1e-5


@pytest.mark.parametrize(
    "target, ceiling, tolerance",
    [("1.3 * 51.3", 85, 0.1), ("9.6 73.7 49.1", 78, 2), ("-36 61.9 23.7", 72, 0.5)],
)
def test_a_near_target_under_a_ceiling_needs_little_work(target, ceiling, tolerance):
    flags = ["--site", "0,64,0", "--blocks", "all", "--target", target, "--work-limit", "6e7"]
    found = answer("build", {"ceiling": ceiling, "tolerance": tolerance}, *flags)
    assert len(found["solutions"]) == 5
    assert "work_limit" not in [warning["code"] for warning in found["warnings"]]
