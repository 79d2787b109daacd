"""Seeded cannons, calibrated from ten craters, with and without a wrong one among them."""
import itertools
import math
import random
import statistics
import sys
import tempfile
from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from measure import ROOT, calls, header, row, scipy_root_seconds, timed_answer

sys.path.append(str(ROOT / "tests/command"))
from planted_craters import HILLS_FLAGS, Craters, Land, hills_file, plant_craters  # noqa: E402

CANNONS = 40
LANDS: list[Land] = ["level", "hills"]


class Outcome(NamedTuple):
    calls: float
    blames_rightly: bool
    miss: float
    errors: list[float]


def try_cannon(program: Path, cannon: Craters, hills: Path) -> Outcome:
    shots = hills.with_name("shots.csv")
    shots.write_text(cannon.table())
    flags = [*HILLS_FLAGS, hills] if cannon.land == "hills" else []
    seconds, fit = timed_answer([program, "calibrate", "-", shots, *flags], cannon.spec())
    # The table takes a minute, over which a shared machine's speed drifts.
    cost = seconds / scipy_root_seconds()
    if not fit:
        return Outcome(cost, False, math.inf, [])
    blamed = [i for i, shot in enumerate(fit["shots"]) if shot["outlier"]]
    return Outcome(cost, blamed == cannon.wrong, cannon.mean_miss(fit), cannon.errors(fit))


def summary(fits: list[Outcome]) -> list[object]:
    errors = [error for fit in fits for error in fit.errors if not math.isnan(error)]
    costs = [fit.calls for fit in fits]
    return [
        sum(fit.blames_rightly for fit in fits),
        f"{statistics.median(fit.miss for fit in fits):.2f}",
        f"{sum(error <= 2 for error in errors) / len(errors):.0%}",
        calls(statistics.median(costs), 1),
        calls(max(costs), 1),
    ]


def run(options: Namespace) -> None:
    header(
        *("land", "stacks", "wrong craters", "rightly blamed", "prediction", "within 2 errors"),
        *("median", "slowest"),
    )
    with tempfile.TemporaryDirectory() as folder:
        hills = Path(folder) / "hills.schem"
        hills.write_bytes(hills_file())
        for land, stacks, is_spoilt in itertools.product(LANDS, (1, 2, 3), (False, True)):
            cannons = [
                plant_craters(random.Random(seed), stacks, is_spoilt, land)
                for seed in range(CANNONS)
            ]
            fits = [try_cannon(options.program, cannon, hills) for cannon in cannons]
            row(land, stacks, int(is_spoilt), *summary(fits))
