"""Calibration from ten craters, of which one may be wrong."""
import json
import math
import random
import statistics

import pytest
from harness import interrupted, run
from planted_cannons import fire
from planted_craters import HILLS_FLAGS, hills_file, plant_craters


def calibrate(cannon, folder, *flags):
    spec = folder / "spec.json"
    spec.write_text(json.dumps(cannon.spec()))
    return json.loads(run("calibrate", spec, "-", "--json", *flags, stdin=cannon.table()).out)


def left_out(fit):
    return [i for i, shot in enumerate(fit["shots"]) if shot["outlier"]]


@pytest.fixture(scope="module")
def hills(tmp_path_factory):
    path = tmp_path_factory.mktemp("land") / "hills.schem"
    path.write_bytes(hills_file())
    return *HILLS_FLAGS, path


@pytest.mark.parametrize("stacks", [1, 2, 3])
def test_a_wrong_crater_is_named_and_costs_only_itself(stacks, tmp_path):
    misses, ratios, errors = [], [], []
    for seed in range(4):
        cannon = plant_craters(random.Random(seed), stacks, is_spoilt=True)
        fit = calibrate(cannon, tmp_path)
        named = [w["message"] for w in fit["warnings"] if w["code"] == "outlier"]
        assert len(named) == 1 and f"line {cannon.wrong[0] + 2} " in named[0]
        del cannon.rows[cannon.wrong[0]]
        without = calibrate(cannon, tmp_path)
        assert fit["rms_miss"] < without["rms_miss"] * 1.05
        misses.append((cannon.mean_miss(fit), cannon.mean_miss(without)))
        errors += cannon.errors(fit)
        ratios += [
            (a["uncertainty"] or 1) / (b["uncertainty"] or 1)
            for a, b in zip(fit["values"], without["values"])
        ]
    spoilt, sound = map(statistics.mean, zip(*misses))
    # A load that was not fired may land a tick apart, which here is some three blocks.
    assert spoilt < 1.25 * sound < 3
    assert 0.8 < statistics.median(ratios) < 1.25
    assert statistics.mean(error <= 2 or math.isnan(error) for error in errors) >= 0.9


@pytest.mark.parametrize("stacks, seed", [(1, 0), (1, 1), (2, 0), (2, 1)])
def test_over_hills_the_fit_is_as_close_as_the_true_cannon(stacks, seed, hills, tmp_path):
    cannon = plant_craters(random.Random(seed), stacks, is_spoilt=True, land="hills")
    fit = calibrate(cannon, tmp_path, *hills)
    assert left_out(fit) == cannon.wrong
    offsets = cannon.fitted_offsets(fit)
    for row, shot in zip(cannon.rows, fit["shots"]):
        if not shot["outlier"]:
            assert cannon.crater(offsets, row[:-3]) == pytest.approx(shot["predicted"], abs=1e-3)
    # Rounding alone moves a crater by up to this much.
    assert fit["rms_miss"] < math.sqrt(0.5)


def test_bursts_above_hills_show_a_small_mistake(hills, tmp_path):
    cannon = plant_craters(random.Random(0), 1, is_spoilt=False, land="hills")
    loads = [[count, ticks] for count in range(4, 9) for ticks in (20, 30)]
    cannon.rows = [[*load, *fire([[2, 1.5, 0.3]], load, exposures=[1])] for load in loads]
    cannon.rows[4][-1] += 2.5
    assert left_out(calibrate(cannon, tmp_path, *hills)) == [4]


def test_ctrl_c_shows_the_best_so_far_and_spares_the_saved_fit(tmp_path):
    cannon = plant_craters(random.Random(0), 3, is_spoilt=True)
    spec, shots, saved = (tmp_path / name for name in ("spec.json", "shots.csv", "saved.json"))
    # Among listed blocks nothing holds these stacks, so it replays every shot for seconds.
    spec.write_text(
        json.dumps({**cannon.spec(), "blocks": [{"at": [-9, 60, -9], "block": "stone"}]})
    )
    shots.write_text(cannon.table())
    saved.write_text("earlier")
    out, err = interrupted("calibrate", spec, shots, "--save", saved)
    assert "Fitted 9 values" in out and "only the best fit so far" in err
    assert saved.read_text() == "earlier"
