"""Prints the tables of docs/performance.md. Start it through scripts/bench."""
import argparse
from pathlib import Path

import solving

BENCHMARKS = {"solve": solving.run}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="a release build's directory")
    parser.add_argument("--only", choices=BENCHMARKS, help="run just this benchmark")
    options = parser.parse_args()
    options.program = options.build / "src/tntsolve"
    for name, benchmark in BENCHMARKS.items():
        if options.only in (None, name):
            benchmark(options)


if __name__ == "__main__":
    main()
