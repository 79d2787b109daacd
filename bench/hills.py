"""The same targets on a strip of hills, and on hills ten times as wide."""
import json
import math
import tempfile
from argparse import Namespace
from pathlib import Path

from measure import duration, header, measure_command, row

EASTINGS = range(60, 210, 2)


def height(x: int, z: int) -> int:
    return 62 + round(7 * math.sin(x / 23 + 1) * math.cos(z / 31 + 5))


def spec_of(half_width: int) -> dict[str, object]:
    cells = [(x, z) for x in range(10, 220) for z in range(-half_width, half_width)]
    return {
        "projectile": {"position": [0.5, 70, 0.5]},
        "charges": [{"exposure": 1}],
        "tolerance": 1.5,
        "blocks": [{"at": [x, height(x, z), z], "block": "grass_block"} for x, z in cells],
    }


def run(options: Namespace) -> None:
    lines = [f"{x + 0.5},{height(x, x % 9 - 4) + 1},{x % 9 - 3.5}\n" for x in EASTINGS]
    header("blocks", "first target", "each further one", "memory")
    with tempfile.TemporaryDirectory() as folder:
        spec, targets = Path(folder, "hills.json"), Path(folder, "targets.csv")
        for half_width in (10, 100):
            spec.write_text(json.dumps(spec_of(half_width)))
            usages = []
            for listed in (lines[:1], lines):
                targets.write_text("".join(listed))
                words = [options.program, "batch", spec, targets, "--threads", "1"]
                usages.append(measure_command(words))
            one, every = usages
            each = (every.seconds - one.seconds) / (len(lines) - 1)
            blocks = f"{420 * half_width:,}"
            row(blocks, duration(one.seconds), duration(each), f"{every.megabytes:.0f} MB")
