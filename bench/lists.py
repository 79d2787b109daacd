"""Long lists of targets for one free stack, through `batch`, file to file."""
import random
import tempfile
from argparse import Namespace
from pathlib import Path

from measure import calls, duration, header, measure_command, row, scipy_root_seconds

RUNS = [(100_000, 1, "CSV"), (1_000_000, 1, "CSV"), (1_000_000, 2, "CSV"), (1_000_000, 1, "JSON")]


def write_targets(path: Path, count: int) -> None:
    uniform = random.Random(1).uniform
    with path.open("w") as file:
        file.write("name,x,y,z\n")
        for i in range(count):
            x, y, z = uniform(-1500, 1500), uniform(24, 104), uniform(-1500, 1500)
            file.write(f"t{i},{x:.2f},{y:.2f},{z:.2f}\n")


def run(options: Namespace) -> None:
    baseline = scipy_root_seconds()
    print(f"\nOne SciPy call: {duration(baseline)}")
    header("targets", "threads", "output", "time", "a target", "SciPy calls", "peak memory")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "spec.json").write_text('{"projectile": {"position": [0.5, 64, 0.5]}}')
        for count, threads, output in RUNS:
            source = folder / f"{count}.csv"
            if not source.exists():
                write_targets(source, count)
            flags = [
                "-o",
                folder / "answers",
                "--threads",
                threads,
                *["--json"] * (output == "JSON"),
            ]
            usage = measure_command(
                [options.program, "batch", folder / "spec.json", source, *flags]
            )
            seconds = usage.processor_seconds if threads == 1 else usage.seconds
            each = seconds / count
            times = duration(seconds), duration(each), calls(each, baseline)
            row(f"{count:,}", threads, output, *times, f"{usage.megabytes:.1f} MB")
