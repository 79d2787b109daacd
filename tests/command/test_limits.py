"""Each limit in docs/ is refused with little memory and little processor time, whatever follows."""
import json
import resource
import subprocess

import pytest
from harness import HAS_ASAN, PROGRAM, ROOT

CAPS = {resource.RLIMIT_AS: 256 << 20, resource.RLIMIT_CPU: 5}

pytestmark = pytest.mark.skipif(HAS_ASAN, reason="ASan cannot start with its address space capped")


def apply_caps():
    for kind, cap in CAPS.items():
        resource.setrlimit(kind, (cap, cap))


def refuse(words, **options):
    flags = [] if words[0] == "export" else ["--json"]
    done = subprocess.run(
        [PROGRAM, *words, *flags], cwd=ROOT, capture_output=True, preexec_fn=apply_caps, **options
    )
    assert (done.returncode, done.stdout) == (2, b""), done.stderr
    return done.stderr.decode().replace(",", "")


def stack(count=1, **keys):
    return {"count": count, "offset": [2, 1, 0], **keys}


def stacks(how_many, **keys):
    return {"charges": [stack(**keys)] * how_many}


def stones(*cells):
    return {"blocks": [{"at": cell, "block": "stone"} for cell in cells]}


def scene(how_many, **keys):
    return {"entities": [{"position": [0, 0, 0], **keys}] * how_many}


def wall(count):
    return [[10 + i % 200, 10 + i // 40_000, i // 200 % 200] for i in range(count)]


FREE = {"min": 0, "max": 9999}
COMMANDS = "export --as commands"
DESIGN = {"game": "1.21.4", **stacks(1), "ticks": 21, "target": [9, 0, 0]}

# The command, what differs from DESIGN, and what the error must hold.
PAST_A_LIMIT = [
    ("solve", {"notes": "x" * (4 << 20)}, "4194304 bytes"),
    ("solve", {"notes": json.loads("[" * 32 + "]" * 32)}, "32 deep"),
    ("solve", stacks(10_001), "to 10000"),
    ("solve", stacks(257, count=FREE), "limit is 256"),
    ("solve", {"modes": [["A"]] * 257}, "to 256"),
    ("solve", stacks(1, count=10_000_001), "to 10000000"),
    ("solve", stacks(1, switches=[1] * 65), "to 64"),
    ("solve --top 1000", stacks(10_000), "at most 40 designs"),
    ("solve", stacks(256, count={"max": 1e7}, switches=[156_250] * 64), "limit is 1000000000"),
    ("solve", {"ticks": 100_001}, "to 100000"),
    ("solve", {"target": [1e9 + 1, 0, 0]}, "to 1000000000"),
    ("solve", {"projectile": {"velocity": [1e6 + 1, 0, 0]}}, "to 1000000"),
    ("solve", {"ticks": {"choices": [1] * 100_001}}, "to 100000"),
    ("solve", stacks(1, offset=[{"min": 2, "max": 3, "step": 9e-7}, 0, 0]), "step"),
    ("solve", stacks(1, name="x" * 101), "100 bytes"),
    ("solve", stones(*wall(50_001)), "to 50000"),
    ("solve", {"blocks": [{"at": [5, 5, 5], "boxes": [[0, 0, 0, 1, 1, 1]] * 65}]}, "to 64"),
    ("solve", stones([33_000_001, 0, 0]), "to 33000000"),
    ("solve", stones([0, 2041, 0]), "to 2040"),
    ("solve --top 1001", {}, "to 1000"),
    ("replay", stacks(2000), "replay_too_large"),
    ("replay", stacks(1, count=1_000_000), "replay_too_large"),
    ("replay", stacks(1000, count=21), "replay_too_large"),
    ("replay", scene(2001), "2000"),
    ("replay", scene(2, count=500_001), "replay_too_large"),
    ("replay --shots 100001", {}, "to 100000"),
    ("replay --shots 100000 --loose x", stacks(1, count=1000), "shots"),
    ("table", stacks(3, count=FREE), "1000000 rows"),
    ("table", {**stacks(2, count={"max": 141}), "ground": -9}, "table_too_large"),
    (COMMANDS, stacks(1, offset=[300, 0, 0]), "at most 256"),
    (COMMANDS, stacks(1, count=60_001), "60000"),
    (COMMANDS, {"projectile": {"velocity": [10.1, 0, 0]}}, "faster than 10"),
    ("calibrate examples/shots.csv", stacks(257), "at most 256"),
    ("calibrate examples/shots.csv", stacks(17, offset=None), "of which 16"),
]


@pytest.mark.parametrize(
    "command, keys, complaint", PAST_A_LIMIT, ids=[f"{c[0]}: {c[2]}" for c in PAST_A_LIMIT]
)
def test_a_spec_past_a_limit(command, keys, complaint):
    name, *rest = command.split()
    spec = keys if "entities" in keys else {**DESIGN, **keys}
    assert complaint in refuse([name, "-", *rest], input=json.dumps(spec).encode())


BATCH = "batch configs/tnt-cannon.json"
CALIBRATE = "calibrate examples/unknown-cannon.json"
SPEC_READERS = ["solve", "simulate", "replay", "tune", "table", "reach --height 0", COMMANDS]


@pytest.mark.parametrize(
    "command, complaint",
    [
        *((command, "4194304 bytes") for command in SPEC_READERS),
        *((command, "binary file") for command in (BATCH, CALIBRATE, "import")),
    ],
)
def test_endless_zeros(command, complaint):
    assert complaint in refuse([*command.split(), "/dev/zero"])


HEADER = "echo rear,lift,ticks,x,y,z"


@pytest.mark.parametrize(
    "command, feed, complaint",
    [
        ("solve", "yes ' '", "4194304 bytes"),
        ("import", "echo {; yes ' '", "4194304 bytes"),
        ("import", "yes '{Pos:[0d,0d,0d],Motion:[0d,0d,0d],fuse:1s}'", "log_too_long"),
        (CALIBRATE, f"{HEADER}; yes 8,2,41,162,98,8", "1000 shots"),
        (CALIBRATE, f"{HEADER}; yes 1 | tr -d '\\n'", "65536 bytes"),
        (CALIBRATE, "printf '{\"x\": '; yes 1 | tr -d '\\n'", "1048576 bytes"),
    ],
)
def test_endless_standard_input(command, feed, complaint):
    with subprocess.Popen(feed, shell=True, stdout=subprocess.PIPE) as feeder:
        assert complaint in refuse([*command.split(), "-"], stdin=feeder.stdout)
