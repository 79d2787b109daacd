"""Wired cannons beside plain mounts, for the targets of the mounts' benchmark."""
import json
import statistics
import subprocess
import tempfile
from argparse import Namespace
from pathlib import Path

from building import SITE, TARGETS, design_each, seeded_targets
from measure import calls, duration, header, measure_command, row, scipy_root_seconds

WORKLOADS = [("common", 30, 500, 256), ("all", 500, 1500, 99)]
FIRED_TARGETS = 100
KICKS = 20
FEW_CHARGES = 20


def fire_each(program: Path, targets: str, flags: list[str]) -> tuple[int, int, float]:
    """Shots that hit and did no damage, shots fired, and the peak memory of designing them."""
    hits = shots = 0
    with tempfile.TemporaryDirectory() as name:
        spec, listed = Path(name, "spec.json"), Path(name, "targets.txt")
        spec.write_text("{}")
        listed.write_text("".join(targets.splitlines(True)[:FIRED_TARGETS]))
        for target in listed.read_text().splitlines():
            design = [str(program), "build", *flags, "--top", "1", "--target", target]
            saved = subprocess.run([*design, "--save", "-"], capture_output=True)
            if saved.returncode == 0:
                replay = [
                    str(program),
                    "replay",
                    "-",
                    "--json",
                    "--shots",
                    str(KICKS),
                    "--seed",
                    "7",
                ]
                shot = json.loads(
                    subprocess.run(replay, input=saved.stdout, capture_output=True).stdout
                )
                hits += 0 if shot["damage"] else round(KICKS * shot["spread"]["hit_chance"])
                shots += KICKS
        memory = measure_command([program, "batch", spec, listed, *flags], repeats=1).megabytes
    return hits, shots, memory


def run(options: Namespace) -> None:
    baseline = scipy_root_seconds()
    print(f"\nOne SciPy call: {duration(baseline)}")
    header(
        "blocks",
        "range",
        "hit",
        "plain",
        "charges",
        "plain",
        "time",
        "SciPy calls",
        "slowest",
        "shots",
        "memory",
    )
    small: list[float] = []
    for blocks, nearest, furthest, most in WORKLOADS:
        targets = seeded_targets(nearest, furthest)
        settings = [f"site={SITE}", f"blocks={blocks}", f"max-charges={most}", "wired"]
        plain = design_each(options, targets, *settings[:-1])
        wired = design_each(options, targets, *settings)
        both = [pair for pair in zip(wired, plain) if pair[0][0] and pair[1][0]]
        small += [found[2] for found in wired if found[0] and found[1] <= FEW_CHARGES]
        shares = [f"{sum(found[0] for found in rows) / TARGETS:.1%}" for rows in (wired, plain)]
        charges = [f"{statistics.median(pair[i][1] for pair in both):g}" for i in (0, 1)]
        seconds = [found[3] for found in wired]
        median = statistics.median(seconds)
        times = duration(median), calls(median, baseline), duration(max(seconds))
        hits, shots, memory = fire_each(options.program, targets, [f"--{s}" for s in settings])
        fired = f"{hits:,} of {shots:,}", f"{memory:.1f} MB"
        row(blocks, f"{nearest} to {furthest:,}", *shares, *charges, *times, *fired)
    print(f"\nMedian blocks, up to {FEW_CHARGES} charges: {statistics.median(small):g}")
