"""Re-aiming a wired cannon. Targets are planted by setting its knobs by hand and replaying it."""
import copy
import json
import math
import random
import re

import pytest
from harness import SCALE, answer, fly, run

TARGET = [120, 64, 40]
GAME = ["--game", "1.21.10"]
ASIDE = [105, 64, 32]
SWAPS = ["--blocks", "all", "--tolerance", 1]
ONE = ["--top", 1]
FIXTURES = re.compile("piston|dispenser|redstone|repeater|comparator|button|glass|note_block")


def at(point):
    return "--target=" + ",".join(map(repr, point))


def block_at(machine, cell):
    return next(b for b in machine["blocks"] if b["at"] == list(cell))


def set_delay(block, delay):
    block["block"] = re.sub(r"delay=\d", f"delay={delay}", block["block"])


class Cannon:
    """As build leaves it, with the knobs that its plan names."""

    def __init__(self, saved):
        plan = run(
            "build", "--wired", "--site=0,64,0", at(TARGET), *GAME, "--top", 1, "--save", saved
        )
        self.machine = json.loads(saved.read_text())
        cell = r"(-?\d+) (-?\d+) (-?\d+)"
        self.feed = [int(n) for n in re.search(f"dispenser, at {cell}", plan.out).groups()]
        ends = [int(n) for n in re.search(f"repeaters from {cell} to {cell}", plan.out).groups()]
        blocks = self.machine["blocks"]
        self.tower = [b["at"] for b in blocks if "items" in b and b["at"] != self.feed]
        self.row = [
            b["at"]
            for b in blocks
            if all(min(p, q) <= n <= max(p, q) for n, p, q in zip(b["at"], ends, ends[3:]))
            and "repeater" in b["block"]
        ]

    def planted(self, rng):
        """A copy with some knobs turned, how many, and its shot, which is safe and exact."""
        machine = copy.deepcopy(self.machine)
        for cell in rng.sample(self.tower, rng.randrange(len(self.tower) // 2)):
            del block_at(machine, cell)["items"]
        for cell in rng.sample(self.row, rng.randrange(1, 5)):
            set_delay(block_at(machine, cell), rng.randint(1, 3))
        shot = answer("replay", machine, "--shots", 20, code=(0, 1))
        if shot["damage"] or shot["spread"]["radius_95"] > 1e-4:
            return self.planted(rng)
        return machine, len(differing(self.machine, machine)), shot


@pytest.fixture(scope="module")
def cannon(tmp_path_factory):
    return Cannon(tmp_path_factory.mktemp("wired") / "cannon.json")


def tuned(machine, target, tmp_path, *flags):
    saved = tmp_path / "tuned.json"
    best = answer("tune", machine, at(target), *ONE, "--save", saved, *flags)["solutions"][0]
    return best, json.loads(saved.read_text())


def assert_replays(machine, best):
    shot = answer("replay", machine, "--seed", 77)
    assert shot["status"] == "hit" and shot["damage"] == []
    assert math.dist(shot["landing"], best["landing"]) < 1e-3 and best["hit_chance"] == 1
    assert (shot["total_charges"], shot["ticks"]) == (best["total_charges"], best["ticks"])


def differing(before, after):
    old, new = ({tuple(b["at"]): b for b in m["blocks"]} for m in (before, after))
    return sorted(list(cell) for cell in old | new if old.get(cell) != new.get(cell))


@pytest.mark.parametrize("seed", range(int(5 * SCALE)))
def test_a_planted_setting_is_found_and_so_is_the_way_back(cannon, seed, tmp_path):
    planted, touched, shot = cannon.planted(random.Random(seed))
    best, saved = tuned(cannon.machine, shot["landing"], tmp_path, "--tolerance", 0.001)
    assert len(best["changes"]) <= touched
    assert {change["path"] for change in best["changes"]} <= {"delay", "items"}
    assert differing(cannon.machine, saved) == sorted(c["at"] for c in best["changes"])
    assert_replays(saved, best)
    assert saved["charges"][0]["count"]["now"] == shot["total_charges"]
    assert saved["ticks"]["now"] == shot["ticks"]

    back, saved = tuned(planted, TARGET, tmp_path)
    assert len(back["changes"]) <= touched
    assert_replays(saved, back)


@pytest.fixture(scope="module")
def swapped(cannon, tmp_path_factory):
    """The answer for a target off its line of fire, and the saved cannon."""
    return tuned(cannon.machine, ASIDE, tmp_path_factory.mktemp("swapped"), *SWAPS)


def test_blocks_are_swapped_in_place(cannon, swapped):
    best, saved = swapped
    swaps = [c for c in best["changes"] if c["path"] == "blocks"]
    assert swaps and not any(FIXTURES.search(c["from"] + c["to"]) for c in swaps)
    assert differing(cannon.machine, saved) == sorted(c["at"] for c in best["changes"])
    assert math.dist(best["landing"], ASIDE) <= 1
    assert_replays(saved, best)
    assert answer("replay", saved, "--shots", 30)["spread"]["hit_chance"] == 1


def test_the_saved_design_has_the_new_seats(swapped):
    best, saved = swapped
    start, feet = saved["projectile"]["position"], saved["charges"][0]["position"]
    offset = [a - b for a, b in zip(start, feet)]
    offset[1] -= 0.06125
    charges = [best["total_charges"] * rays / 27 for rays in range(1, 28)]
    flown = [fly(start, [(count, offset)], best["ticks"]) for count in charges]
    assert min(math.dist(end, best["landing"]) for end in flown) < 1e-3
    assert answer("tune", saved, *ONE)["solutions"][0]["changes"] == []


@pytest.mark.heavy
def test_only_what_may_vary_does(cannon):
    for vary, paths in ("count", {"items"}), ("ticks", {"delay"}):
        flags = [at(ASIDE), *ONE, *SWAPS, "--vary", vary]
        result = answer("tune", cannon.machine, *flags, code=1)
        assert {c["path"] for c in result["solutions"][0]["changes"]} <= paths
        assert result["solutions"][0]["hit_chance"] == 0
        assert result["reason"]["code"] == "wired_must_vary"


def test_a_target_out_of_range_needs_more_dispensers(cannon):
    result = answer("tune", cannon.machine, at([300, 64, 100]), *ONE, code=1)
    assert result["reason"]["code"] == "wired_needs_dispensers"
    assert result["solutions"][0]["total_charges"] == len(cannon.tower)


def test_an_empty_cannon_is_filled(cannon, tmp_path):
    empty = cannon.machine | {
        "blocks": [{"at": b["at"], "block": b["block"]} for b in cannon.machine["blocks"]]
    }
    best, saved = tuned(empty, TARGET, tmp_path)
    assert sorted(c["at"] for c in best["changes"]) == sorted([cannon.feed, *cannon.tower])
    assert_replays(saved, best)


def test_the_words(cannon):
    planted = copy.deepcopy(cannon.machine)
    del block_at(planted, cannon.tower[0])["items"]
    cell = ",".join(map(str, cannon.tower[0]))
    text = run("tune", "-", *ONE, stdin=planted).out
    assert text.startswith(f"Hit with 1 change:\n\n  fill the dispenser at {cell} with TNT\n")
    text = run("tune", "-", at(ASIDE), *ONE, *SWAPS, stdin=cannon.machine).out
    assert "swap the " in text and "Take up the water first" in text


def test_it_is_still_known_after_a_schematic(cannon, tmp_path):
    file = tmp_path / "cannon.litematic"
    run("export", "-", "--as", "litematic", "-o", file, stdin=cannon.machine)
    corner = ",".join(str(min(b["at"][i] for b in cannon.machine["blocks"])) for i in range(3))
    imported = json.loads(run("import", file, f"--at={corner}", *GAME).out)
    assert "charges" not in imported
    _, touched, shot = cannon.planted(random.Random(1))
    best, saved = tuned(imported, shot["landing"], tmp_path, "--tolerance", 0.001)
    assert len(best["changes"]) <= touched
    assert_replays(saved, best)

    best, saved = tuned(imported, ASIDE, tmp_path, *SWAPS)
    assert_replays(saved, best)
    run("export", "-", "--as", "litematic", "-o", file, stdin=saved)
    assert_replays(
        json.loads(run("import", file, f"--at={corner}", at(ASIDE), "--tolerance", 1, *GAME).out),
        best,
    )


def test_the_table_has_every_planted_setting(cannon):
    rows = answer("table", cannon.machine)["rows"]
    by_setting = {(row["total_charges"], row["ticks"]): row for row in rows}
    assert len(by_setting) == len(rows)
    for seed in range(5):
        shot = cannon.planted(random.Random(seed))[2]
        row = by_setting[shot["total_charges"], shot["ticks"]]
        assert math.dist(row["landing"], shot["landing"]) < 1e-3
        assert row["radius_95"] == 0 and not row["damages"]
