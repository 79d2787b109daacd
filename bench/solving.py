"""Single searches through the library, on one thread."""
import json
import subprocess
from argparse import Namespace

from measure import ROOT, calls, duration, header, measure_command, row, scipy_root_seconds

WORKLOADS = [
    ("One free stack", "one-stack", 1),
    ("Four free stacks", "four-stacks", 1),
    ("Four free stacks", "four-stacks", 5),
    ("Four stacks, each free in its own box", "four-boxes", 1),
    ("Four stacks, each free in its own box", "four-boxes", 5),
    ("A design of 1 to 8 stacks, half freed", "freed", 5),
    ("A built cannon of four stacks, `solve`", "four-built", 5),
    ("The same, `tune`", "four-tuned", 5),
]


def run(options: Namespace) -> None:
    baseline = scipy_root_seconds()
    print(f"\nOne SciPy call: {duration(baseline)}")
    header("1,000 problems", "`--top`", "hit", "proven", "median", "SciPy calls", "slowest")
    for title, name, top in WORKLOADS:
        words = [options.build / "bench/bench_library", name, str(top)]
        found = json.loads(subprocess.run(words, capture_output=True, check=True).stdout)
        median = found["median"]
        times = duration(median), calls(median, baseline), duration(found["worst"])
        row(title, top, found["good"], found["proven"], *times)
    peak = max(
        measure_command([options.program, "solve", spec, "--target", "300,64,120"]).megabytes
        for spec in (ROOT / "configs").glob("*.json")
        if spec.stem != "trough"  # A machine is tuned, not solved.
    )
    print(f"\nPeak memory of `solve`, over the specs in configs/: {peak:.1f} MB")
