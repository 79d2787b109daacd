"""Prints the tables of docs/performance.md. Start it through scripts/bench."""
import argparse
from pathlib import Path

import aiming
import building
import calibrating
import figures
import hills
import lists
import machines
import optimizing
import replaying
import slow
import solving
import survey
import stages
import webassembly
import wired

BENCHMARKS = {
    "solve": solving.run,
    "figure": figures.run,
    "aim": aiming.run,
    "stages": stages.run,
    "list": lists.run,
    "optimize": optimizing.run,
    "calibrate": calibrating.run,
    "replay": replaying.run,
    "machine": machines.run,
    "build": building.run,
    "wired": wired.run,
    "slow": slow.run,
    "hills": hills.run,
    "survey": survey.run,
    "web": webassembly.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="a release build's directory")
    parser.add_argument("--web-build", type=Path, required=True, help="that of scripts/web")
    parser.add_argument("--only", choices=BENCHMARKS, help="run just this benchmark")
    parser.add_argument(
        "--peer",
        metavar="COMMAND",
        help="a calculator to time on the aiming workloads; it is given each file's path",
    )
    parser.add_argument(
        "--release", type=Path, help="the program of 0.1.0, to compare answers with"
    )
    parser.add_argument("--kind", default="", help="of the slow questions, only those so named")
    parser.add_argument(
        "--question", type=int, help="of the survey, only print the one so numbered"
    )
    options = parser.parse_args()
    options.program = options.build / "src/tntsolve"
    for name, benchmark in BENCHMARKS.items():
        if options.only in (None, name):
            benchmark(options)


if __name__ == "__main__":
    main()
