"""Seeded cannons, calibrated from ten craters, with and without a wrong one among them."""
import math
import random
import statistics
import sys
import tempfile
from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from measure import ROOT, Answer, calls, duration, header, row, scipy_root_seconds, timed_answer

sys.path.append(str(ROOT / "tests/command"))
from planted_craters import Craters, plant_craters  # noqa: E402

CANNONS = 40


class Outcome(NamedTuple):
    seconds: float
    blames_rightly: bool
    miss: float
    errors: list[float]


def calibrate(program: Path, cannon: Craters) -> Answer:
    with tempfile.TemporaryDirectory() as folder:
        shots = Path(folder) / "shots.csv"
        shots.write_text(cannon.table())
        return timed_answer([program, "calibrate", "-", shots], cannon.spec())


def try_cannon(program: Path, stacks: int, seed: int, is_spoilt: bool) -> Outcome:
    cannon = plant_craters(random.Random(seed), stacks, is_spoilt)
    seconds, fit = calibrate(program, cannon)
    blamed = [i for i, shot in enumerate(fit["shots"]) if shot["outlier"]]
    return Outcome(seconds, blamed == cannon.wrong, cannon.mean_miss(fit), cannon.errors(fit))


def run(options: Namespace) -> None:
    baseline = scipy_root_seconds()
    print(f"\nOne SciPy call: {duration(baseline)}")
    header(
        *("stacks", "wrong craters", "rightly blamed", "prediction", "within 2 errors"),
        *("median", "SciPy calls", "slowest", "SciPy calls"),
    )
    for stacks in (1, 2, 3):
        for is_spoilt in (False, True):
            fits = [try_cannon(options.program, stacks, seed, is_spoilt) for seed in range(CANNONS)]
            errors = [error for fit in fits for error in fit.errors if not math.isnan(error)]
            times = [fit.seconds for fit in fits]
            row(
                stacks,
                int(is_spoilt),
                sum(fit.blames_rightly for fit in fits),
                f"{statistics.median(fit.miss for fit in fits):.2f}",
                f"{sum(error <= 2 for error in errors) / len(errors):.0%}",
                *(duration(statistics.median(times)), calls(statistics.median(times), baseline)),
                *(duration(max(times)), calls(max(times), baseline)),
            )
