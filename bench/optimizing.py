"""One cannon for a list: `optimize`, beside SciPy's differential evolution round the same aimer."""
import ctypes
import json
import math
import random
import resource
import subprocess
import tempfile
import time
from argparse import Namespace
from pathlib import Path
from typing import Any, Iterator, NamedTuple

from measure import ROOT, duration, header, row
from scipy.optimize import differential_evolution

EVOLUTION_EVALUATIONS = 10_000
POPULATION_FACTOR = 15
Workload = dict[str, Any]


class Outcome(NamedTuple):
    hits: int
    mean_miss: float
    evaluations: int
    seconds: float


class Options(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_size_t),
        ("top", ctypes.c_size_t),
        ("explain", ctypes.c_bool),
        ("sensitivity", ctypes.c_bool),
        ("progress", ctypes.c_void_p),
        ("progress_context", ctypes.c_void_p),
        ("work_limit", ctypes.c_uint64),
    ]


class Result(ctypes.Structure):
    """The start of a tnt_result. A shot starts with its miss."""

    _fields_ = [
        ("verdicts", ctypes.c_bool * 3),
        ("work", ctypes.c_uint64),
        ("solution_count", ctypes.c_size_t),
        ("solutions", ctypes.POINTER(ctypes.POINTER(ctypes.c_double))),
    ]


def misses(library: ctypes.CDLL, workload: Workload, offsets: list[list[float]]) -> list[float]:
    """One evaluation: the least miss at each target, with those offsets."""
    stacks = [{**s, "offset": o} for s, o in zip(workload["spec"]["charges"], offsets)]
    text = json.dumps({**workload["spec"], "charges": stacks, "minimize": "miss"}).encode()
    spec, solver, result = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.POINTER(Result)()
    options = Options(size=ctypes.sizeof(Options), top=1, work_limit=400_000_000)
    assert not library.tnt_spec_parse(text, ctypes.c_size_t(len(text)), ctypes.byref(spec), None)
    assert not library.tnt_solver_create(spec, ctypes.byref(options), ctypes.byref(solver), None)
    found = []
    for target in workload["targets"]:
        box = (ctypes.c_double * 6)(*target, *target)
        assert not library.tnt_solver_solve(solver, box, ctypes.byref(result), None)
        found.append(result.contents.solutions[0][0])
    library.tnt_solver_free(solver)
    library.tnt_spec_free(spec)
    return found


def offset_at(bearing: float, rise: float, distance: float) -> list[float]:
    level = distance * math.cos(rise)
    return [level * math.cos(bearing), distance * math.sin(rise), level * math.sin(bearing)]


def evolve(library: ctypes.CDLL, workload: Workload) -> Outcome:
    """Each stack is a bearing, a rise and a distance. The best cannon of any evaluation counts."""
    tolerance = workload["spec"]["tolerance"]
    seen = []

    def cost(x: Any) -> float:
        found = misses(library, workload, [offset_at(*x[i : i + 3]) for i in range(0, len(x), 3)])
        missed, mean = sum(miss > tolerance for miss in found), sum(found) / len(found)
        seen.append((missed, mean))
        return float(missed + mean)

    bounds = [(-math.pi, math.pi), (-0.5, 1.0), (1.5, 8.0)] * len(workload["spec"]["charges"])
    generations = EVOLUTION_EVALUATIONS // (POPULATION_FACTOR * len(bounds))
    start = time.process_time()
    differential_evolution(
        cost,
        bounds,
        popsize=POPULATION_FACTOR,
        maxiter=generations - 1,
        tol=0,
        polish=False,
        seed=1,
    )
    missed, mean = min(seen)
    return Outcome(len(workload["targets"]) - missed, mean, len(seen), time.process_time() - start)


def optimize(program: Path, workload: Workload) -> Outcome:
    with tempfile.NamedTemporaryFile("w") as targets:
        json.dump(workload["targets"], targets)
        targets.flush()
        start = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        done = subprocess.run(
            [program, "optimize", "-", targets.name, "--json"],
            input=json.dumps(workload["spec"]).encode(),
            capture_output=True,
        )
    seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - start
    answer = json.loads(done.stdout)
    return Outcome(answer["hits"], answer["mean_miss"], answer["evaluations"], seconds)


def fresh_list(like: Workload, seed: int) -> Workload:
    """Of the same kind and length, with targets that the search was never tried on."""
    kind = like["name"].partition("-")[0]
    draw = random.Random(f"{kind} {seed}")
    heading = draw.uniform(-math.pi, math.pi)
    targets = []
    for _ in like["targets"]:
        if kind == "base":
            x, _, z = offset_at(heading, 0, 240)
            x, y, z = x + draw.uniform(-20, 20), draw.randint(64, 76), z + draw.uniform(-20, 20)
        elif kind == "sector":
            x, _, z = offset_at(heading + draw.uniform(-0.8, 0.8), 0, draw.uniform(90, 400))
            y = draw.randint(48, 84)
        else:
            x, _, z = offset_at(draw.uniform(-math.pi, math.pi), 0, draw.uniform(60, 300))
            y = draw.randint(54, 74)
        targets.append([math.floor(x) + 0.5, y, math.floor(z) + 0.5])
    return {"name": f"{kind}, fresh", "spec": like["spec"], "targets": targets}


def workloads() -> Iterator[Workload]:
    lines = (ROOT / "bench/workloads/lists.jsonl").read_text().splitlines()
    stored = sorted(map(json.loads, lines), key=lambda workload: len(workload["targets"]))
    yield from stored
    yield from (fresh_list(like, 1) for like in stored[::2])


def cells(outcome: Outcome) -> tuple[str, ...]:
    hits, mean_miss, evaluations, seconds = outcome
    return f"{hits} ({mean_miss:.2f})", f"{evaluations:,}", duration(seconds)


def run(options: Namespace) -> None:
    library = ctypes.CDLL(str(options.build / "src/libtntsolve.so"))
    effort = "evaluations", "time"
    header("list", "targets", "`optimize`", *effort, "evolution", *effort, "recorded")
    for workload in workloads():
        recorded = workload.get("baseline")
        row(
            workload["name"],
            len(workload["targets"]),
            *cells(optimize(options.program, workload)),
            *cells(evolve(library, workload)),
            cells(Outcome(**recorded))[0] if recorded else "",
        )
