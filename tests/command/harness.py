"""Runs the built command as a user would."""
import json
import math
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests" / "data"
PROGRAM = os.environ["TNTSOLVE"]
BUILD = Path(os.environ["TNTSOLVE_BUILD"])
HAS_ASAN = b"__asan_init" in Path(PROGRAM).read_bytes()
SCALE = float(os.environ.get("TNT_TEST_SCALE", 1))
BLAST_HEIGHT = 0.061250001192092896

# Every program that a test starts speaks English, whatever the developer's locale.
for variable in [name for name in os.environ if name.startswith(("LC_", "LANG"))]:
    del os.environ[variable]
os.environ["LANG"] = "C.UTF-8"

SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="there is no ../shared with the reference files"
)


def run(*arguments, stdin=b"", code=0, **options):
    """`stdin` may be bytes, text or a spec. `code` is the exit code expected, or a tuple."""
    if isinstance(stdin, (dict, list)):
        stdin = json.dumps(stdin)
    if isinstance(stdin, str):
        stdin = stdin.encode()
    done = subprocess.run(
        [PROGRAM, *map(str, arguments)], input=stdin, capture_output=True, timeout=300, **options
    )
    done.out = done.stdout.decode()
    done.err = done.stderr.decode()
    assert done.returncode in (code if isinstance(code, tuple) else (code,)), done.err
    return done


def catches_interrupts(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("SigCgt:")[1].split()[0], 16) >> (signal.SIGINT - 1) & 1


def interrupted(*arguments):
    """The output and errors of a long run that gets Ctrl-C as soon as it is ready for one."""
    if sys.platform != "linux":
        pytest.skip("reads /proc")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([PROGRAM, *map(str, arguments)], **pipes) as process:
        while process.poll() is None and not catches_interrupts(process):
            time.sleep(0.002)
        process.send_signal(signal.SIGINT)
        try:
            printed = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == -signal.SIGINT, printed
    return printed


def answer(command, spec, *flags, code=0):
    return json.loads(run(command, "-", "--json", *flags, stdin=spec, code=code).out)


def best(spec, *flags, code=0):
    return answer("solve", spec, *flags, code=code)["solutions"][0]


def refusal(command, spec, *flags):
    """The error of a run that must fail on its input and print no result."""
    done = run(command, "-", "--json", *flags, stdin=spec, code=2)
    assert done.out == ""
    return json.loads(done.err)


def config(name):
    return json.loads((ROOT / "configs" / f"{name}.json").read_text())


def fly(start, stacks, ticks):
    """Where TNT ends, by the game's per-tick rule. `stacks` holds (count, offset) pairs."""
    position, velocity = list(start), [0.0, 0.0, 0.0]
    for count, offset in stacks:
        distance = math.hypot(*offset)
        velocity = [v + count * (1 - distance / 8) * d / distance for v, d in zip(velocity, offset)]
    for _ in range(ticks):
        velocity[1] -= 0.04
        position = [p + v for p, v in zip(position, velocity)]
        velocity = [v * 0.98 for v in velocity]
    return position
