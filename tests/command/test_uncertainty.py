"""What a calibration claims to know, against cannons whose truth is planted here."""
import json
import math
import random

import pytest
from harness import ROOT, answer, best, refusal, run
from planted_cannons import KINDS, fire, plant, random_settings, table

UNKNOWN = ROOT / "examples" / "unknown-cannon.json"
OFFSETS = [[2.6, 0.4, 0.3], [0.7, 1.9, -0.5]]
ONE_RATIO = [(4, 2, 41), (8, 4, 33), (12, 6, 61), (16, 8, 49), (20, 10, 69), (24, 12, 23)]
VARIED = [(8, 2, 41), (24, 3, 31), (10, 12, 61), (28, 14, 51), (16, 8, 71), (20, 6, 21)]


def noted(settings):
    return [[*setting, *map(round, fire(OFFSETS, setting))] for setting in settings]


def fitted(settings):
    return json.loads(
        run("calibrate", UNKNOWN, "-", "--save", "-", stdin=table(noted(settings))).out
    )


def load(shot):
    return [charge["count"] for charge in shot["charges"]] + [shot["ticks"]]


def place(point):
    return ",".join("any" if c is None else str(c) for c in point)


def miss(end, target):
    return math.hypot(*(a - b for a, b in zip(end, target) if b is not None))


def radius(design, *flags, target="0,0,0"):
    shot = answer("simulate", design, "--target", target, *flags, code=(0, 1))
    return shot["miss_95"] - shot["miss"]


def try_cannons(kind, count, folder):
    """Each value's error in its own uncertainties, and each aimed shot with its true miss."""
    rng = random.Random(7)
    spec, saved = folder / "spec.json", folder / "saved.json"
    errors, shots = [], []
    for _ in range(count):
        cannon = plant(kind, rng)
        spec.write_text(json.dumps(cannon.spec))
        done = run("calibrate", spec, "-", "--json", "--save", saved, stdin=table(cannon.rows))
        fit = json.loads(done.out)
        errors += [
            abs(v["value"] - cannon.true_value(v["path"])) / (v["uncertainty"] or math.inf)
            for v in fit["values"]
        ]
        settings = cannon.settings[:2] + random_settings(rng, 6, "craters" in kind)
        targets = [fire(cannon.offsets, setting, **cannon.how) for setting in settings]
        for target in targets[::2] if "no-y" in kind else []:
            target[1] = None
        listed = "\n".join(["x,y,z", *map(place, targets)])
        rows = run("batch", saved, "-", "--json", stdin=listed, code=(0, 1)).out.splitlines()
        for target, row in zip(targets, map(json.loads, rows)):
            row["true_miss"] = miss(cannon.fire(load(row), rng), target)
            shots.append({**row, "tolerance": fit["tolerance"]})
    return errors, shots


def share(outcomes):
    outcomes = list(outcomes)
    return sum(outcomes) / len(outcomes)


LEAST_HITS = {"exact": 1, "plain": 0.85, "sand": 0.85, "pearl": 0.85, "shielded": 0.85}


@pytest.mark.parametrize(
    "kind, count", [*((kind, 20) for kind in KINDS), ("craters exact", 4)], ids=str
)
def test_errors_cover_the_truth_and_hits_hit(kind, count, tmp_path):
    errors, shots = try_cannons(kind, count, tmp_path)
    hits = [shot for shot in shots if shot["status"] == "hit"]
    assert share(error <= 2 for error in errors) >= 0.9 and max(errors) < 5
    assert share(shot["true_miss"] <= shot["miss_95"] for shot in shots) >= 0.95
    assert share(shot["true_miss"] <= shot["tolerance"] for shot in hits) >= 0.95
    assert len(hits) / len(shots) >= LEAST_HITS.get(kind, 0.2)


def test_without_heights_no_offset_is_known():
    rows = [[*row[:4], "", row[5]] for row in noted(VARIED)]
    fit = json.loads(run("calibrate", UNKNOWN, "-", "--json", stdin=table(rows)).out)
    assert [value["uncertainty"] for value in fit["values"]] == [None] * 6


def test_a_second_solution_is_not_hidden(tmp_path):
    """Without heights, a stack below the projectile throws as far as its mirror image above."""
    spec = json.loads(UNKNOWN.read_text())
    spec["charges"][0]["offset"], spec["charges"][1]["offset"] = OFFSETS[0], [0.7, None, -0.5]
    rows = [[*row[:4], "", row[5]] for row in noted(VARIED)]
    path = tmp_path / "spec.json"
    path.write_text(json.dumps(spec))
    fit = json.loads(run("calibrate", path, "-", "--json", stdin=table(rows)).out)
    assert fit["values"][0]["uncertainty"] is None


@pytest.mark.parametrize("command", ["solve", "tune"])
def test_shots_of_one_ratio_are_aimed_in_that_ratio(command):
    places = [(85, 95, -8), (147, 145, -14), (321, 228, -30), (380, 284, -36), (568, 383, -54)]
    rows = [[*setting, *end] for setting, end in zip(ONE_RATIO, [*places, (337, 282, -32)])]
    spec = json.loads(run("calibrate", UNKNOWN, "-", "--save", "-", stdin=table(rows)).out)
    shot = answer(command, spec, "--target", "380,284,-36")["solutions"][0]
    assert load(shot) == [16, 8, 49] and shot["miss_95"] <= spec["tolerance"]


@pytest.mark.parametrize("command", ["solve", "tune"])
def test_no_other_ratio_is_vouched_for(command):
    spec = fitted(ONE_RATIO)
    on_paper = fire([stack["offset"] for stack in spec["charges"]], (25, 1, 45))
    result = answer(command, spec, "--target", place(on_paper), code=(0, 1))
    shot = result["solutions"][0]
    true_miss = math.dist(fire(OFFSETS, load(shot)), on_paper)
    assert true_miss <= shot["miss_95"] and sum(load(shot)[:2]) > 0
    assert result["status"] == "miss" or true_miss <= spec["tolerance"]


def test_a_table_says_how_far_each_row_may_be_off():
    spec = fitted(ONE_RATIO)
    lines = [line.split() for line in run("table", "-", "--ticks", 49, stdin=spec).out.splitlines()]
    titles = next(line for line in lines if "±" in line)
    rows = [line for line in lines if line and line[0].isdigit()]
    assert len(rows) > 500
    offsets = [stack["offset"] for stack in spec["charges"]]
    for row in rows:
        setting, doubt = list(map(int, row[:3])), float(row[titles.index("±")])
        assert math.dist(fire(OFFSETS, setting), fire(offsets, setting)) <= doubt + 0.005
        assert (doubt < 2) == (setting[0] == 2 * setting[1])


def test_the_tolerance_is_no_finer_than_the_shots():
    spec = fitted(VARIED)
    assert 1 <= spec["tolerance"] <= 2
    for *setting, x, y, z in noted(VARIED):
        assert load(best(spec, "--target", place((x, y, z)))) == setting


def test_a_fit_goes_with_its_design():
    spec = fitted(VARIED)
    aim = "--target", place(fire(OFFSETS, (20, 3, 39))), "--from", "0.5,64,0.5"
    design = json.loads(run("tune", "-", *aim, "--save", "-", stdin=spec).out)
    assert [s["fit"] for s in design["charges"]] == [s["fit"] for s in spec["charges"]]
    here = radius(design)
    assert radius(design, "--from", "9000000.5,70,-20.5") == pytest.approx(here)
    assert radius({**design, "charges": design["charges"][::-1]}) == pytest.approx(here)
    assert radius(design, target="0,any,0") < here
    design["charges"][0]["offset"][0] += 1
    assert radius(design) > 1.2 * here


def test_the_radius_is_a_gaussians():
    """A push's error moves the landing by the count times the reach, which for one tick is 1."""
    stack = {"count": 10, "offset": [2, 0, 0]}
    axes = [[0.1, 0, 0], [0, 0.1, 0], [0, 0, 0.1]]
    for count, chi_square in (1, 3.841), (2, 5.991), (3, 7.815):
        fit = {"offset": [2, 0, 0], "errors": axes[:count]}
        design = {"charges": [{**stack, "fit": fit}], "ticks": 1}
        assert radius(design) == pytest.approx(math.sqrt(chi_square), rel=0.015)
    scattered = {"charges": [stack], "ticks": 1, "fit_scatter": 1}
    assert radius(scattered) == pytest.approx(math.sqrt(7.815), rel=0.015)


def test_an_error_that_stays_inside_the_target_is_no_miss():
    spec = {**fitted(VARIED), "tolerance": 0}
    assert best(spec, "--target", "300..400,100..200,-50..50")["miss"] == 0


@pytest.mark.parametrize(
    "fit, path",
    [
        ({"errors": [[0, 0, 0]]}, "offset"),
        ({"offset": [2, 0, 0]}, "errors"),
        ({"offset": [2, 0, 0], "errors": [[0, 0, 0]] * 65}, "errors"),
        ({"offset": [2, 0, 0], "errors": [[0, 0]]}, "errors[0]"),
    ],
)
def test_a_damaged_fit_is_refused(fit, path):
    assert refusal("solve", {"charges": [{"fit": fit}]})["path"] == f"charges[0].fit.{path}"
