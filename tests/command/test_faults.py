"""Fails each allocation, and each step of writing a file, in turn.

Each step of writing is failed alone, and again together with all that follow it. So is each
allocation, with TNT_FAULTS=every. Otherwise each line of ours that allocates is tried once for each
way to it, at both ends of the allocations that it causes.
"""
import itertools
import json
import os
import shutil
import subprocess
from dataclasses import dataclass

import pytest
from harness import BUILD, HAS_ASAN, PROGRAM, ROOT, run

INJECTOR = BUILD / "tests" / "libinject.so"
IS_THOROUGH = os.environ.get("TNT_FAULTS") == "every"
OLD = b"what the file held before\n"

pytestmark = [
    pytest.mark.skipif(not INJECTOR.exists(), reason="faults are injected through glibc's loader"),
    pytest.mark.skipif(
        HAS_ASAN and "TNT_FAULTS" not in os.environ,
        reason="thousands of runs are slow under ASan; scripts/checks/faults makes them",
    ),
]

FEET = "--from 12.51,70.5625,-7.49"
BRIEFLY = "--top 1 --work-limit 3000"
JOBS = {
    "solve": "solve @aim.json --top 1 --sensitivity --save old --plot new.svg",
    "solve from flags": "solve --target 2650,0,0 --max-charges 64 --json",
    "solve with modes": "solve @modes.json --json --top 1",
    "solve among blocks": f"solve @mount.json {BRIEFLY} --json",
    "build": f"build --site 0,64,0 --target 100,64,40 --ticks 41 {BRIEFLY} --save old",
    "tune": f"tune @tune.json --target 560,70,0.5 {BRIEFLY}",
    "tune a mount": f"tune @built.json --target 103,64,40 --vary count,mount {BRIEFLY}",
    "reach": "reach --height 64 --max-charges 8 --ticks 21 --json",
    "simulate": "simulate @utf-16.json --json --plot old.svg",
    "replay": "replay @mount.json --shots 3 --loose z --plot new.svg",
    "replay a scene": "replay @scene.json --json --plot new.svg",
    "table": "table @mount.json --ticks 61 --max-charges 3 --plot new.svg",
    "table to a file": "table @built.json --ticks 61 --max-charges 3 --json -o old",
    "batch": "batch @small.json @shift-jis.csv --threads 1 -o old --plot new.svg",
    "optimize": "optimize @small.json @list.json --evaluations 3 --threads 1 -o old",
    "batch on threads": "batch @small.json @utf-16.txt --threads 2 --json -o new",
    "batch of JSON": "batch @small.json @list.json --threads 1",
    "batch of NBT": "batch @small.json @journeymap6-a.dat --threads 1",
    "batch of a table in JSON": "batch @small.json @nested-json-c.json --threads 1",
    "batch with ditto marks": "batch @small.json @ditto-marks.csv --threads 1",
    "calibrate": "calibrate @unknown-cannon.json @shots.csv --json --save old",
    "import a log": f"import @latest.log --shot 1 {FEET} -o old",
    "import heading switches": "import @heading-bits-a.json --game 1.21.4",
    "import a config": "import @pearl-calculator.json --game 1.21.4",
    "import a schematic": "import @packed.schem",
    "import regions": "import @regions.litematic",
    "import old names": "import @old.litematic",
    **{
        f"export {kind}": f"export @built.json --as {kind} -o old"
        for kind in ("scene", "commands", "datapack", "schem", "litematic")
    },
}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    for name in ("configs", "examples", "tests/data/inputs", "tests/fuzz/corpus/schematics"):
        shutil.copytree(ROOT / name, folder, dirs_exist_ok=True)
    built = folder / "built.json"
    run("build", "--site", "0,64,0", "--target", "100,64,40", "--game", "1.21.10", "--save", built)
    run("export", built, "--as", "scene", "-o", folder / "scene.json")
    stacks = [
        {"name": "A", "count": {"max": 7}, "offset": [2, 1, 0], "switches": [1, 2, 4]},
        {"name": "B", "count": {"max": 7}, "offset": [0, {"choices": [1, 2]}, 2]},
    ]
    small = {"charges": stacks, "tolerance": 50}
    texts = {
        "small.json": json.dumps(small).encode(),
        "modes.json": json.dumps({**small, "modes": [["A"], ["B"]], "target": [90, 0, 0]}).encode(),
        "utf-16.json": json.dumps(
            {"name": "砲台", "charges": [{"count": 3, "offset": [2, 1, 0]}], "ticks": 21}
        ).encode("utf-16"),
        "shift-jis.csv": f'name,x,y,z\n拠点,90,0,5\n"{"long, " * 40}\n門",80,0,9\n'.encode("cp932"),
        "utf-16.txt": "Café 90 0 5\n門 80 0 9\n70 0 9\n".encode("utf-16"),
        "list.json": b'[{"name": "Caf\xe9", "target": [90, 0, 5]}, [80, 0, 9]]',
    }
    for name, text in texts.items():
        (folder / name).write_bytes(text)
    return folder


@dataclass
class Outcome:
    code: int
    out: bytes
    err: str
    files: dict
    events: list

    def details(self, event):
        return [detail for name, detail in self.events if name == event]


def attempt(words, folder, kind, first=0, last=0):
    for path in folder.iterdir():
        path.unlink()
    for name in {"old", "old.svg"} & set(words):
        (folder / name).write_bytes(OLD)
    report = folder.parent / "report"
    faults = {"KIND": kind, "FIRST": first, "LAST": last, "REPORT": report}
    environment = {
        **os.environ,
        **{f"FAULT_{key}": str(value) for key, value in faults.items()},
        "LD_PRELOAD": str(INJECTOR),
        "ASAN_OPTIONS": "verify_asan_link_order=0:detect_leaks=0:exitcode=99",
    }
    done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, timeout=60)
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    events = [line.split() for line in report.read_text().splitlines()]
    return Outcome(done.returncode, done.stdout, done.stderr.decode(), files, events)


def faults_to_try(clean, kind):
    places = clean.details("call")
    if IS_THOROUGH or kind == "file":
        return [(n, last) for n in range(1, len(places) + 1) for last in (n, 10**9)]
    bursts = {}
    for place, calls in itertools.groupby(range(1, len(places) + 1), lambda n: places[n - 1]):
        bursts.setdefault(place, list(calls))
    return [(n, n) for burst in bursts.values() for n in sorted({burst[0], burst[-1]})]


def leaks_of(outcome):
    """glibc keeps its buffers to the end. GSL loses a workspace that it could not finish."""
    excused = ("libc.so", "ld-", "libasan")
    if any(owner.startswith("libgsl") for owner in outcome.details("failed")):
        excused += ("libgsl",)
    return [owner for owner in outcome.details("leaked") if not owner.startswith(excused)]


def flaw_of(outcome, clean):
    if leaks_of(outcome):
        return f"leaks from {set(leaks_of(outcome))}"
    if (outcome.code, outcome.out, outcome.files) == (clean.code, clean.out, clean.files):
        return None
    if outcome.code != 3:
        return f"another result, with exit code {outcome.code}"
    if not any(cause in outcome.err for cause in ("memory", "No space left")):
        return "no cause is named"
    if not clean.out.startswith(outcome.out):
        return "wrong output"
    if any(text not in (OLD, clean.files.get(name)) for name, text in outcome.files.items()):
        return f"a partial file among {list(outcome.files)}"
    if any(name.startswith("old") and name not in outcome.files for name in clean.files):
        return "the old file is gone"
    return None


def sweep(words, tmp_path, kind):
    """Returns how many of the runs failed as they should."""
    folder = tmp_path / "outputs"
    folder.mkdir(exist_ok=True)
    clean = attempt(words, folder, kind)
    assert clean.code in (0, 1) and not leaks_of(clean), clean.err
    refusals, flaws = 0, []
    for first, last in faults_to_try(clean, kind):
        outcome = attempt(words, folder, kind, first, last)
        refusals += outcome.code == 3
        if flaw := flaw_of(outcome, clean):
            flaws.append(f"{first}..{last} in {outcome.details('failed')}: {flaw}: {outcome.err!r}")
    assert not flaws, "\n".join(flaws)
    return refusals


def command_of(job, inputs):
    return [PROGRAM, *(word.replace("@", f"{inputs}/") for word in JOBS[job].split())]


@pytest.mark.parametrize("job", JOBS)
def test_a_command_survives_each_failed_allocation(job, inputs, tmp_path):
    assert sweep(command_of(job, inputs), tmp_path, "memory") > 0


def test_the_library_survives_each_failed_allocation(tmp_path):
    program = BUILD / "tests" / "faults_library"
    for job in range(int(subprocess.check_output([program]))):
        assert sweep([program, str(job)], tmp_path, "memory") > 0


@pytest.mark.parametrize("job", [job for job in JOBS if " old" in JOBS[job] or " new" in JOBS[job]])
def test_a_command_survives_each_failed_step_of_writing(job, inputs, tmp_path):
    assert sweep(command_of(job, inputs), tmp_path, "file") >= 5


@pytest.mark.parametrize("job", [job for job in JOBS if " -o " not in JOBS[job]])
def test_a_full_standard_output_is_a_failure(job, inputs, tmp_path):
    with open("/dev/full", "wb") as full:
        words = command_of(job, inputs)
        done = subprocess.run(words, cwd=tmp_path, stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 3 and b"No space left" in done.stderr
