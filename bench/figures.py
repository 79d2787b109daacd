"""The least apex and the least sensitivity, beside dense samples of the designs that hit."""
import json
import subprocess
from argparse import Namespace

from measure import calls, duration, header, row, scipy_root_seconds


def run(options: Namespace) -> None:
    baseline = scipy_root_seconds()
    print(f"\nOne SciPy call: {duration(baseline)}")
    header("300 problems", "proven", "most that a sample gains", "median", "SciPy calls", "slowest")
    for figure in "apex", "sensitivity":
        words = [options.build / "bench/bench_figures", figure]
        found = json.loads(subprocess.run(words, capture_output=True, check=True).stdout)
        excess, median = found["excess"], found["median"]
        gain = f"{excess:.5f} blocks" if figure == "apex" else f"{excess:.3%}"
        times = duration(median), calls(median, baseline), duration(found["worst"])
        row(f"`{figure}`", found["proven"], gain, *times)
