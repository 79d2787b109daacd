"""Calibration, against shots that the per-tick rule fires here."""
import json
import math
import random

import pytest
from harness import BLAST_HEIGHT, answer, best, refusal, run
from planted_cannons import BODIES, START, cannon, fire, random_offsets, random_settings, table

OFFSETS = [[2.6, 0.4, 0.3], [0.7, 1.9, -0.5]]
SETTINGS = [(8, 2, 41), (24, 3, 31), (10, 12, 61), (28, 14, 51), (16, 8, 71), (20, 6, 21)]
MORE_SETTINGS = [*SETTINGS, (12, 5, 55), (26, 10, 37)]


def shots(settings=SETTINGS, offsets=OFFSETS, note=float, **how):
    return [[*s, *map(note, fire(offsets, s, **how))] for s in settings]


@pytest.fixture
def calibrate(tmp_path):
    """The report, with the saved spec under "saved"; or with code=2, the error."""

    def call(spec, rows, *flags, code=0):
        path, saved = tmp_path / "spec.json", tmp_path / "saved.json"
        path.write_text(json.dumps(spec))
        text = table(rows) if isinstance(rows, list) else rows
        done = run("calibrate", path, "-", "--json", "--save", saved, *flags, stdin=text, code=code)
        if code:
            assert done.out == "" and not saved.exists()
            return json.loads(done.err)
        return {**json.loads(done.out), "saved": json.loads(saved.read_text())}

    return call


def offsets_of(fit):
    return [stack["offset"] for stack in fit["saved"]["charges"]]


def codes(fit):
    return {warning["code"] for warning in fit["warnings"]}


def left_out(fit):
    return [i for i, shot in enumerate(fit["shots"]) if shot["outlier"]]


def near(offsets, tolerance=1e-5):
    return [pytest.approx(offset, abs=tolerance) for offset in offsets]


@pytest.mark.heavy
def test_six_bursts_to_the_nearest_block_predict_within_a_block(calibrate):
    rng = random.Random(1)
    good = covered = 0
    for _ in range(100):
        truth, settings = random_offsets(rng), random_settings(rng, 6)
        fit = calibrate(cannon(), shots(settings, truth, round))
        spans = [(min(column), max(column)) for column in zip(*settings)]
        trials = settings + [[rng.randint(*span) for span in spans] for _ in range(10)]
        good += all(math.dist(fire(truth, s), fire(offsets_of(fit), s)) <= 1 for s in trials)
        for value, true in zip(fit["values"], truth[0] + truth[1]):
            covered += abs(value["value"] - true) <= value["uncertainty"]
        assert left_out(fit) == []
    assert good >= 95
    assert 0.6 < covered / 600 < 0.8


@pytest.mark.parametrize("kind", BODIES)
def test_exact_shots_give_the_true_offsets(calibrate, kind):
    fit = calibrate(cannon(kind=kind), shots(kind=kind))
    assert offsets_of(fit) == near(OFFSETS, 1e-4)
    assert codes(fit) == set()


def test_the_saved_spec_is_as_free_as_it_was_and_aims(calibrate):
    count, ticks = {"min": 1, "max": 30, "now": 9}, {"min": 21, "max": 71, "step": 2}
    saved = calibrate(cannon({"count": count}, ticks=ticks), shots())["saved"]
    assert (saved["charges"][0]["count"], saved["ticks"]) == (count, ticks)
    target = fire(OFFSETS, (19, 7, 45))
    shot = best({**saved, "target": target, "tolerance": 0.01})
    setting = [charge["count"] for charge in shot["charges"]] + [shot["ticks"]]
    assert math.dist(fire(OFFSETS, setting), target) < 0.01


def test_a_position_far_out_may_be_partly_known(calibrate):
    move = [2e7, 0, -1e7]
    feet = [s + m - d for s, m, d in zip(START, move, OFFSETS[0])]
    feet[1] -= BLAST_HEIGHT
    rows = [row[:3] + [c + m for c, m in zip(row[3:], move)] for row in shots()]
    spec = cannon({"position": [{"min": -4, "max": 0}, feet[1], None]})
    fit = calibrate(spec, rows, "--from", "20000000.5,64,-9999999.5")
    assert fit["saved"]["charges"][0]["position"] == pytest.approx(feet, abs=1e-6, rel=0)


def test_ranges_steps_and_distances_are_kept_to(calibrate):
    fit = calibrate(cannon({"offset": [{"min": 1, "max": 2.5}, None, None]}), shots())
    assert offsets_of(fit)[0][0] == 2.5 and "fitted_at_limit" in codes(fit)
    fit = calibrate(cannon({"distance": {"min": 3}}), shots())
    assert math.hypot(*offsets_of(fit)[0]) == pytest.approx(3, abs=1e-6)
    listed = [{"choices": [1, 2.6, 2.7]}, {"min": 0, "max": 1, "step": 0.2}, None]
    assert offsets_of(calibrate(cannon({"offset": listed}), shots(note=round)))[0][:2] == [2.6, 0.4]


def test_distance_has_no_default(calibrate):
    close = [[0.8, 0.1, 0], [0.1, 0.4, 0.2]]
    fit = calibrate(cannon(), shots(offsets=close))
    assert offsets_of(fit) == near(close)
    assert best({**fit["saved"], "target": fire(close, (5, 3, 41))})["miss"] < 0.5


def test_exposure_is_found_unless_distance_is_unknown_too(calibrate):
    rows, unknown = shots(exposures=(2 / 3, 1)), {"exposure": {"min": 0, "max": 1}}
    fit = calibrate(cannon({**unknown, "offset": [2.6, None, None]}), rows)
    assert fit["saved"]["charges"][0]["exposure"] == pytest.approx(2 / 3)
    assert codes(fit) == set()
    fit = calibrate(cannon(unknown), rows)
    assert codes(fit) == {"distance_or_exposure"} and fit["rms_miss"] < 1e-6
    assert [v["uncertainty"] is None for v in fit["values"]] == [True] * 4 + [False] * 3


def test_other_commands_need_a_ranged_exposures_now():
    spec = {"charges": [{"count": 9, "offset": [2, 1, 0], "exposure": 0.5}], "ticks": 41}
    expected = answer("simulate", spec)["landing"]
    spec["charges"][0]["exposure"] = {"min": 0.2, "max": 1}
    assert refusal("simulate", spec)["code"] == "exposure_is_range"
    spec["charges"][0]["exposure"]["now"] = 0.5
    assert answer("simulate", spec)["landing"] == expected
    saved = run("solve", "-", "--save", "-", stdin={**spec, "target": expected}).out
    assert json.loads(saved)["charges"][0]["exposure"] == spec["charges"][0]["exposure"]


def test_one_ratio_is_named(calibrate):
    fit = calibrate(cannon(), shots([(8, 4, 41), (12, 6, 61), (20, 10, 31), (6, 3, 51)]))
    assert codes(fit) == {"fired_in_one_ratio"}
    assert fire(offsets_of(fit), (16, 8, 45)) == pytest.approx(fire(OFFSETS, (16, 8, 45)))


def test_without_y_only_x_and_z_are_promised(calibrate):
    rows = [[*row[:4], row[5]] for row in shots()]
    fit = calibrate(cannon(), table(rows, "rear lift ticks x z").replace(",", " "))
    assert codes(fit) == {"heights_unknown"} and fit["shots"][0]["residual"][1] is None
    assert fire(offsets_of(fit), (9, 9, 45))[::2] == pytest.approx(fire(OFFSETS, (9, 9, 45))[::2])


def test_centre_takes_numbers_as_blocks(calibrate):
    rows = shots(note=math.floor)
    middles = [row[:3] + [c + 0.5 for c in row[3:]] for row in rows]
    assert calibrate(cannon(), rows, "--centre") == calibrate(cannon(), middles)


@pytest.mark.parametrize("count, wrong", [(6, 1), (8, 1), (8, 2), (30, 5)])
def test_wrong_shots_are_left_out(calibrate, count, wrong):
    rng = random.Random(2)
    found = 0
    for _ in range(30):
        rows = shots(random_settings(rng, count), random_offsets(rng), round)
        spoilt = sorted(rng.sample(range(count), wrong))
        for i in spoilt:
            rows[i][rng.randint(3, 5)] += rng.choice([-1, 1]) * rng.randint(10, 100)
        fit = calibrate(cannon(), rows)
        found += left_out(fit) == spoilt and fit["rms_miss"] < 0.7
    assert found >= 29


def test_scatter_is_no_outlier(calibrate):
    rng = random.Random(3)
    fits = [calibrate(cannon(), shots(note=lambda c: rng.gauss(c, 2))) for _ in range(40)]
    assert not any(map(left_out, fits))
    assert sum(fit["noise"] for fit in fits) / 40 == pytest.approx(2, rel=0.15)


def test_a_repeat_that_disagrees_is_outvoted_or_refused(calibrate):
    rows = shots([(8, 0, 41), (12, 0, 61), (20, 0, 31), (5, 9, 41), (5, 9, 41)], note=round)
    rows[4][3] += 40
    error = calibrate(cannon(), rows, code=2)
    assert error["code"] == "contradictory_shots" and "lines 5 and 6" in error["message"]
    fit = calibrate(cannon(), rows + shots(note=round))
    assert left_out(fit) == [4] and codes(fit) == {"outlier", "contradictory_shots"}


@pytest.mark.parametrize("note", [float, round])
@pytest.mark.parametrize("kind", BODIES)
def test_craters_are_fitted_through_the_landing(calibrate, kind, note):
    rng = random.Random(4)
    for _ in range(2):
        truth = [
            [rng.uniform(2, 4), rng.uniform(-0.6, -0.4) if BODIES[kind][0] > 0.5 else 0.1, 0.3],
            [rng.uniform(0, 1), rng.uniform(5.5, 6.5), rng.uniform(-1, 1)],
        ]
        ticks = 71 if kind == "tnt" else 200
        settings = [(rng.randint(2, 6), rng.randint(0, 5), ticks) for _ in range(10)]
        rows = shots(settings, truth, note, kind=kind, ground=60)
        fit = calibrate(cannon(kind=kind), rows, "--ground", 60)
        misses = [
            math.dist(*(fire(o, s, kind, ground=60) for o in (truth, offsets_of(fit))))
            for s in settings
        ]
        assert max(misses) < (1.5 if note is round else 0.01) and left_out(fit) == []


def test_a_wrong_crater_is_left_out(calibrate):
    rng = random.Random(5)
    settings = [(rng.randint(4, 24), rng.randint(0, 16), 71) for _ in range(10)]
    rows = shots(settings, [[3, 0.05, 0.3], [4, 0.3, -1]], round, ground=60)
    rows[3][3] += 25
    fit = calibrate(cannon(ground=60), rows)
    assert left_out(fit) == [3] and fit["rms_miss"] < 1


def as_json_lines(rows):
    keys = ["rear", "lift", "ticks", "x", "y", "z"]
    return "".join(json.dumps({**dict(zip(keys, row)), "notes": "calm"}) + "\n" for row in rows)


UNTIDY = {
    "utf-16": lambda rows: table(rows).replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "decimal commas": lambda rows: table(rows).replace(",", ";").replace(".", ","),
    "title": lambda rows: "Monday's shots\n\n" + table(rows, "Rear, LIFT (TNT), T, X, Y, Z"),
    "comment header": lambda rows: "# " + table(rows).replace(",", " "),
    "delay": lambda rows: table(
        [[i, *r[3:], r[2] - 1, r[1], r[0], "ok"] for i, r in enumerate(rows)],
        "shot,x,y,z,delay,lift,rear,weather",
    ),
    "joined": lambda rows: table(rows[:3])
    + table([[r[1], r[0], *r[2:]] for r in rows[3:]], "lift,rear,ticks,x,y,z"),
    "markdown": lambda rows: "".join(
        f"| {line.replace(',', ' | ')} |\n" for line in table([["---"] * 6, *rows]).splitlines()
    ),
    "json lines": as_json_lines,
}


@pytest.mark.parametrize("form", UNTIDY)
def test_a_table_as_people_have_it(calibrate, form):
    assert offsets_of(calibrate(cannon(), UNTIDY[form](shots()))) == near(OFFSETS)


@pytest.mark.parametrize(
    "text, code, line",
    [
        ("", "too_few_shots", None),
        (table(shots()[:1]), "too_few_shots", None),
        (table(shots(), "rear,lfit,ticks,x,y,z"), "unknown_stack_column", 2),
        (table(shots(), "rear,rear,ticks,x,y,z"), "repeated_column", 2),
        ("rear,ticks,x,y,z\n1,41,5,6,7\n", "missing_stack_column", 2),
        ("rear,lift,x,y,z\n1,4,5,6,7\n", "missing_ticks_column", 2),
        ("rear,lift,ticks,delay,x,y,z\n1,4,41,41,5,6,7\n", "ticks_contradict_delay", 2),
        ("8 2 41 100 64 3\n", "shots_need_header", None),
        (table(shots() + [[1.5, 2, 41, 5, 6, 7]]), "expected_whole_number", 8),
        (table([[-1, 2, 41, 5, 6, 7]]), "out_of_range", 2),
        (table([[1, 2, 41, "far", 6, 7]]), "bad_number", 2),
        (table([[1, 2, 41, "5..9", 6, 7]]), "shot_is_no_point", 2),
        (table(shots([(4, 0, 41), (8, 0, 41), (9, 0, 51)])), "stack_never_fired", None),
        (table(shots() * 167), "too_many_shots", 1002),
    ],
    ids=lambda value: str(value)[:22],
)
def test_a_bad_table_is_refused_by_name(calibrate, text, code, line):
    error = calibrate(cannon(), text, code=2)
    assert (error["code"], error.get("line")) == (code, line)


def test_a_spec_without_unknowns_is_refused(calibrate):
    spec = cannon(*({"offset": offset} for offset in OFFSETS))
    assert calibrate(spec, shots(), code=2)["code"] == "nothing_to_fit"
    assert offsets_of(calibrate(spec, shots(), "--vary", "offset")) == near(OFFSETS)


def test_the_shots_are_never_saved_over(tmp_path):
    path = tmp_path / "shots.csv"
    path.write_text(table(shots()))
    run("calibrate", "-", path, "--save", path, stdin=cannon(), code=2)
    assert path.read_text() == table(shots())
