"""Calibration from ten craters, of which one may be wrong."""
import json
import math
import random
import statistics

import pytest
from harness import interrupted, run
from planted_craters import plant_craters


def calibrate(cannon, folder):
    spec = folder / "spec.json"
    spec.write_text(json.dumps(cannon.spec()))
    return json.loads(run("calibrate", spec, "-", "--json", stdin=cannon.table()).out)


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


def test_ctrl_c_shows_the_best_so_far_and_spares_the_saved_fit(tmp_path):
    cannon = plant_craters(random.Random(0), 3, is_spoilt=True)
    spec, shots, saved = (tmp_path / name for name in ("spec.json", "shots.csv", "saved.json"))
    # A block makes it replay every shot, which takes seconds.
    spec.write_text(
        json.dumps({**cannon.spec(), "blocks": [{"at": [-9, 60, -9], "block": "stone"}]})
    )
    shots.write_text(cannon.table())
    saved.write_text("earlier")
    out, err = interrupted("calibrate", spec, shots, "--save", saved)
    assert "Fitted 9 values" in out and "only the best fit so far" in err
    assert saved.read_text() == "earlier"
