"""The WebAssembly build under Node, against the native build on the same problems."""
import json
import statistics
import subprocess
from argparse import Namespace

import building
import solving
from measure import duration, header, row


def outputs(options: Namespace, program: str, *words: str, text: str = "") -> list[str]:
    """What a program of bench/ prints natively, and then as WebAssembly."""
    native = [options.build / "bench" / program]
    # Emscripten's loader would try to fetch() a path.
    web = ["node", "--no-experimental-fetch", options.web_build / "bench" / f"{program}.js"]
    return [
        subprocess.run(
            [*start, *words], input=text, capture_output=True, text=True, check=True
        ).stdout
        for start in (native, web)
    ]


def compare(title: str, hits: list[int], seconds: list[float]) -> None:
    native, web = seconds
    row(title, *hits, duration(native), duration(web), f"{web / native:.1f}")


def run(options: Namespace) -> None:
    header("1,000 problems", "hit, native", "hit, web", "median, native", "median, web", "ratio")
    for title, name, top in solving.WORKLOADS:
        both = [json.loads(text) for text in outputs(options, "bench_library", name, str(top))]
        hits, seconds = [found["good"] for found in both], [found["median"] for found in both]
        compare(f"{title}, top {top}", hits, seconds)
    for blocks, nearest, furthest in building.WORKLOADS:
        targets = building.seeded_targets(nearest, furthest)
        both = [
            [line.split() for line in text.splitlines()]
            for text in outputs(
                options, "bench_mounts", f"site={building.SITE}", f"blocks={blocks}", text=targets
            )
        ]
        hits = [sum(int(words[3]) for words in rows) for rows in both]
        seconds = [statistics.median(float(words[6]) for words in rows) for rows in both]
        compare(f"A mount of {blocks} blocks, {nearest} to {furthest:,}", hits, seconds)
