"""The same targets on a strip of hills, and on hills ten times as wide."""
import itertools
import json
import math
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from measure import ROOT, duration, header, measure_command, row

sys.path.append(str(ROOT / "tests/command"))
import schematic_files as files  # noqa: E402

SPEC = {"projectile": {"position": [0.5, 70, 0.5]}, "charges": [{"exposure": 1}], "tolerance": 1.5}
EASTINGS = range(10, 220)
LAYERS = range(8, 72)


def height(x: int, z: int) -> int:
    return 62 + round(7 * math.sin(x / 23 + 1) * math.cos(z / 31 + 5))


def write_listed(folder: Path, southings: range) -> tuple[int, list[object]]:
    """The surface alone. Returns how many cells it wrote, and the arguments that name them."""
    cells = itertools.product(EASTINGS, southings)
    blocks = [{"at": [x, height(x, z), z], "block": "grass_block"} for x, z in cells]
    (folder / "spec.json").write_text(json.dumps({**SPEC, "blocks": blocks}))
    return len(blocks), [folder / "spec.json"]


def write_schematic(folder: Path, southings: range) -> tuple[int, list[object]]:
    """The same with the stone below and the air above."""
    tops = [height(x, z) for z in southings for x in EASTINGS]
    cells = bytes((y <= top) + (y < top) for y in LAYERS for top in tops)
    sides = {"Width": EASTINGS, "Height": LAYERS, "Length": southings}
    land = files.sponge({(0, 0, 0): "grass_block", (1, 0, 0): "stone"})
    land |= {key: files.short(len(side)) for key, side in sides.items()}
    (folder / "hills.schem").write_bytes(files.packed(land | {"BlockData": cells}))
    (folder / "spec.json").write_text(json.dumps(SPEC))
    corner = f"{EASTINGS[0]},{LAYERS[0]},{southings[0]}"
    flags = ["--terrain", folder / "hills.schem", "--terrain-at", corner]
    return len(cells), [folder / "spec.json", *flags]


def run(options: Namespace) -> None:
    lines = [f"{x + 0.5},{height(x, x % 9 - 4) + 1},{x % 9 - 3.5}\n" for x in range(60, 210, 2)]
    header("terrain", "cells", "first target", "each further one", "memory")
    forms = [("listed", write_listed), ("schematic", write_schematic)]
    with tempfile.TemporaryDirectory() as folder:
        targets = Path(folder, "targets.csv")
        for (form, write), half_width in itertools.product(forms, (10, 100)):
            count, arguments = write(Path(folder), range(-half_width, half_width))
            usages = []
            for listed in (lines[:1], lines):
                targets.write_text("".join(listed))
                words = [options.program, "batch", *arguments, targets, "--threads", "1"]
                usages.append(measure_command(words))
            first, every = (usage.processor_seconds for usage in usages)
            each = (every - first) / (len(lines) - 1)
            memory = f"{usages[-1].megabytes:.1f} MB"
            row(form, f"{count:,}", duration(first), duration(each), memory)
