"""Each job at a large size and at ten times that. Timed, so only scripts/checks/limits runs it."""
import json
import os
import subprocess

import pytest
from harness import PROGRAM, ROOT
from test_limits import DESIGN, stack, stones, wall

# Below these, a run measures the start of a process and not its job.
LEAST_SECONDS, LEAST_KIB = 0.03, 6000
FLAT, LINEAR = 1.5, 12
SLOWER = 20


def scattered(count):
    charges = [stack(offset=[3 + i / count, 1, i % 7 / 7]) for i in range(count)]
    return {**DESIGN, "charges": charges}


def aimed(count):
    return {**scattered(count), "ticks": {"min": 1, "max": 71}}


def walled(count):
    return {**DESIGN, **stones(*wall(count))}


def walled_aim(count):
    return {**walled(count), "charges": [stack({"max": 20})], "tolerance": 3}


def long_flight(ticks):
    return {**DESIGN, "projectile": {"type": "ender_pearl"}, "ticks": ticks}


def with_choices(count):
    offset = [{"choices": [2 + i / count for i in range(count)]}, 1, 0]
    return {**DESIGN, "charges": [stack({"max": 20}, offset=offset)], "ticks": None}


def heap_scene(count):
    heap = {"position": [0, 0, 0], "fuse": 1, "count": count}
    return {"entities": [heap, {"position": [7, 1, 0]}]}


def walled_scene(count):
    return {**heap_scene(5), **stones(*wall(count))}


def counted(rows):
    return {**DESIGN, "charges": [stack({"min": 1, "max": rows // 36})], "ticks": None}


def points(count):
    return [[100 + i % 997, 64, i % 991] for i in range(count)]


def csv_list(count):
    return "x,y,z\n" + "".join("{},{},{}\n".format(*point) for point in points(count))


def japanese_list(count):
    return "".join("拠点 {} {} {}\n".format(*point) for point in points(count)).encode("cp932")


def shots(count):
    """Of one stack at (2, 0, 0), by the published formula, to the nearest block."""
    rows = ["A,ticks,x,y,z"]
    for i in range(count):
        charges, ticks = 1 + i % 29, 11 + i % 61
        reach = 50 * (1 - 0.98**ticks)
        rows.append(
            f"{charges},{ticks},{0.75 * charges * reach:.0f},{1.96 * reach - 2 * ticks:.0f},0"
        )
    return "\n".join(rows)


def chatty_log(lines):
    chat = "[18:31:05] [Render thread/INFO]: [CHAT] <Alex> three more at the back\n"
    return chat * lines + (ROOT / "examples/latest.log").read_text()


def busy_log(count):
    def blast(number, tick, x):
        return f"#{number}@{tick}: P [ 0.5, 64.0, 0.5 ] [ 0.0, 0.2, 0.0 ] E [ {x}, 64.0, 0.5 ]\n"

    return "".join(
        blast(1, tick, 0.5) + blast(2, tick, 0.5) + blast(1, tick + 40, 99.5)
        for tick in range(100, 100 + 200 * count, 200)
    )


BATCH = f"batch {ROOT}/configs/offset.json input --threads 1"
KINDS = ("scene", "commands", "datapack", "schem", "litematic")

# The command, its input, the smaller size, and how many times the memory may grow.
JOBS = [
    ("simulate input --json", scattered, 1000, LINEAR),
    ("solve input --save out", aimed, 1000, LINEAR),
    ("replay input --plot out.svg", scattered, 199, LINEAR),
    ("replay input --json --plot out.svg", walled, 5000, LINEAR),
    ("solve input --save out --plot out.svg", walled_aim, 5000, LINEAR),
    ("solve input", with_choices, 10_000, LINEAR),
    ("simulate input --json --plot out.svg", long_flight, 10_000, LINEAR),
    ("replay input --json", heap_scene, 90_000, FLAT),
    ("replay input --json", walled_scene, 5000, LINEAR),
    ("table input -o out", counted, 100_000, FLAT),
    ("table input --json --plot out.svg", counted, 100_000, LINEAR),
    (f"{BATCH} -o out --plot out.svg", csv_list, 20_000, FLAT),
    (f"{BATCH} --json", points, 20_000, FLAT),
    (BATCH, japanese_list, 20_000, FLAT),
    ("calibrate unknown input", shots, 100, LINEAR),
    ("import input", chatty_log, 200_000, FLAT),
    ("import input --from 2.5,64,0.5", busy_log, 30_000, LINEAR),
    *((f"export input --as {kind} -o out", walled, 5000, LINEAR) for kind in KINDS),
    *((f"export input --as {kind} -o out", scattered, 199, LINEAR) for kind in KINDS[:3]),
]


def measure(command, content, folder):
    text = content if isinstance(content, (str, bytes)) else json.dumps(content)
    (folder / "input").write_bytes(text if isinstance(text, bytes) else text.encode())
    (folder / "unknown").write_text("{}")
    words = ["/usr/bin/time", "-qo", "cost", "-f", "%U %S %M", PROGRAM, *command.split()]
    with open(os.devnull, "wb") as nowhere:
        done = subprocess.run(words, cwd=folder, stdout=nowhere, stderr=subprocess.PIPE)
    assert done.returncode in (0, 1), done.stderr
    user, system, kib = map(float, (folder / "cost").read_text().split())
    return user + system, kib


@pytest.mark.parametrize("command, make, size, memory_growth", JOBS)
def test_ten_times_the_input(command, make, size, memory_growth, tmp_path):
    seconds, kib = measure(command, make(size), tmp_path)
    more_seconds, more_kib = measure(command, make(10 * size), tmp_path)
    print(
        f"\n{command.replace(f'{ROOT}/', '')}, {make.__name__} {size}: {seconds:.2f} s, "
        f"{kib / 1024:.0f} MiB; ten times that: {more_seconds:.2f} s, {more_kib / 1024:.0f} MiB"
    )
    assert more_seconds <= SLOWER * max(seconds, LEAST_SECONDS)
    assert more_kib <= memory_growth * max(kib, LEAST_KIB)
