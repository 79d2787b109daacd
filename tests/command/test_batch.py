import csv
import io
import json
import os
import pty
import random
import resource
import shutil
import signal
import subprocess
import sys
import time

import pytest
from harness import PROGRAM, ROOT, answer, best, config, run
from pytest import approx

sys.path.insert(0, str(ROOT / "bench"))
import workloads  # noqa: E402

FREE = {"projectile": {"position": [0.5, 64, 0.5]}}


@pytest.fixture
def spec_file(tmp_path):
    def write(spec=FREE):
        (tmp_path / "spec.json").write_text(json.dumps(spec))
        return tmp_path / "spec.json"

    return write


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def long_list(count):
    uniform = random.Random(1).uniform
    points = (f"t{i},{uniform(-900, 900):.2f},70,{uniform(-900, 900):.2f}\n" for i in range(count))
    return "name,x,y,z\n" + "".join(points)


@pytest.mark.parametrize("name", workloads.PEER_YARDSTICKS)
def test_the_known_optimum_of_every_target_is_found_and_proven(name, spec_file):
    workload = workloads.load(name)
    source = workloads.FOLDER / f"{name}.json"
    done = run("batch", spec_file(workloads.spec_of(workload)), source, code=1)
    for found, known in zip(rows_of(done.out), workload["targets"], strict=True):
        assert found["proven"] == "true"
        assert float(found["miss"]) == approx(known["best"]["miss"], abs=1e-6)
        assert all(0 <= int(found[s["name"]]) <= s["max"] for s in workload["cannon"]["stacks"])


@pytest.mark.parametrize("name", ["design", "tnt-cannon", "grid"])
def test_rows_are_what_solve_gives(name, spec_file):
    spec, targets = config(name), ROOT / "examples/targets.csv"
    table = rows_of(run("batch", spec_file(spec), targets, code=(0, 1)).out)
    lines = run("batch", spec_file(spec), targets, "--json", code=(0, 1)).out.splitlines()
    for row, line in zip(table, map(json.loads, lines), strict=True):
        alone = best({**spec, "target": line["target"]}, "--top", 1, code=(0, 1))
        assert {key: line[key] for key in alone} == alone
        assert (row["name"], row["status"]) == (line["name"], line["status"])
        assert float(row["miss"]) == approx(alone["miss"], abs=1e-9)
        for charge in alone["charges"]:
            assert int(row[charge["name"]]) == charge["count"]
            if "switches" in charge:
                on = [f"#{i + 1}" for i, is_on in enumerate(charge["switches"]) if is_on]
                assert row[charge["name"] + ".switches"] == " ".join(on)
            else:
                assert [float(row[f"main.offset_{a}"]) for a in "xyz"] == charge["offset"]


def test_the_columns_are_in_their_documented_order(spec_file):
    stacks = [{"name": "x", "offset": [2, None, 0]}, {"name": "=B", "position": [1, 2, 3]}]
    out = run("batch", spec_file({"charges": stacks}), "-", stdin="50 0 0").out
    assert out.splitlines()[0] == (
        "name,x,y,z,status,proven,miss,ticks,total_charges,x.count,'=B,x.offset_y,reason"
    )


def test_output_is_the_same_for_any_number_of_threads(spec_file):
    targets = long_list(20000).replace("\nt777,", "\nt777,oops")
    runs = [
        run("batch", spec_file(), "-", "--threads", n, stdin=targets, code=2) for n in (1, 2, 7)
    ]
    assert [row["name"] for row in rows_of(runs[0].out)] == [f"t{i}" for i in range(20000)]
    assert runs[0].out == runs[1].out == runs[2].out
    assert "20000 targets: 19999 hit, 0 missed, 1 unreadable" in runs[2].err


def test_a_name_stays_text_in_a_spreadsheet(spec_file):
    names = ["=1+1", "+a", "-2", "@SUM(A1)", " =x", "\t=x", 'say "hi", ok\nnow']
    lines = "\n".join(json.dumps({"name": name, "target": [-9, 64, 9]}) for name in names)
    table = rows_of(run("batch", spec_file(), "-", stdin=lines).out)
    assert [row["name"] for row in table] == ["'" + name for name in names[:-1]] + names[-1:]
    assert table[0]["x"] == "-9"
    out = run("batch", spec_file(), "-", "--json", stdin=lines).out
    assert [json.loads(line)["name"] for line in out.splitlines()] == names


def start_batch(spec, *flags, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([PROGRAM, "batch", spec, "-", *flags], **{**pipes, **options})


def test_rows_stream_and_an_interrupt_drops_a_half_typed_one(spec_file):
    with start_batch(spec_file(), "--json") as process:
        process.stdin.write(b"300 64 120\n100 64 12")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["total_charges"] == 11
        process.send_signal(signal.SIGINT)
        assert process.stdout.read() == b"" and process.wait() == -signal.SIGINT


@pytest.mark.parametrize("old", [None, "old"])
def test_an_interrupt_keeps_whole_rows_and_any_old_file(old, spec_file, tmp_path):
    answers = tmp_path / "answers.csv"
    if old:
        answers.write_text(old)
    with start_batch(spec_file(), "-o", answers) as process:
        process.stdin.write(long_list(30000).encode()[:-3])
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT
        said = process.stderr.read().decode()
    (kept,) = tmp_path.glob("answers.csv.*") if old else [answers]
    assert not old or (answers.read_text() == old and str(kept) in said)
    whole = run("batch", spec_file(), "-", stdin=long_list(30000)).out
    assert kept.read_text().endswith("\n") and whole.startswith(kept.read_text())


def test_a_closed_pipe_ends_the_run_quietly(spec_file, tmp_path):
    (tmp_path / "list.csv").write_text(long_list(30000))
    with (tmp_path / "list.csv").open() as source, start_batch(
        spec_file(), stdin=source
    ) as process:
        assert process.stdout.readline().startswith(b"name,")
        process.stdout.close()
        assert process.wait() == -signal.SIGPIPE and process.stderr.read() == b""


def test_a_failed_write_leaves_the_old_answers(spec_file, tmp_path):
    answers = tmp_path / "answers.csv"
    answers.write_text("old")
    run(
        *("batch", spec_file(), "-", "-o", answers),
        stdin=long_list(500),
        code=3,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
    )
    assert answers.read_text() == "old" and not list(tmp_path.glob("answers.csv.*"))


def test_an_input_cannot_be_overwritten_by_the_answers(spec_file, tmp_path):
    targets = shutil.copy(ROOT / "examples/targets.csv", tmp_path)
    for path in (targets, spec_file()):
        assert "is an input" in run("batch", spec_file(), targets, "-o", path, code=2).err


def test_a_terminal_shows_progress(spec_file):
    screen, terminal = pty.openpty()
    with start_batch(spec_file(), stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        os.set_blocking(screen, False)
        while b"targets\x1b[K" not in shown:
            process.stdin.write(b"300 64 120\n")
            process.stdin.flush()
            time.sleep(0.05)
            try:
                shown += os.read(screen, 4096)
            except BlockingIOError:
                assert process.poll() is None
        process.stdin.close()
        assert process.wait() == 0
    os.close(screen)


@pytest.mark.skipif(not shutil.which("parallel"), reason="GNU parallel is not installed")
def test_gnu_parallel_splits_a_list_across_processes(spec_file, tmp_path):
    (tmp_path / "list.csv").write_text(long_list(3000))
    words = ["parallel", "--pipe", "--keep-order", "--header", ":", "--block", "10k"]
    words += [PROGRAM, "batch", spec_file(), "-", "--json", "--threads", "1"]
    with (tmp_path / "list.csv").open() as source:
        split = subprocess.run(
            words, stdin=source, capture_output=True, env={**os.environ, "HOME": tmp_path}
        )
    assert split.stderr.count(b" targets: ") > 3
    assert split.stdout == run("batch", spec_file(), tmp_path / "list.csv", "--json").stdout


def test_a_reason_does_not_depend_on_the_rows_before_it(tmp_path):
    places = [[2, 0.4, 1], [2.5, 0.9, -1], [1.5, -0.2, 0]]
    spec = {
        "projectile": {"position": [0.5, 64, 0.5]},
        "charges": [{"offset": offset, "count": {"max": 24}} for offset in places],
        "ticks": {"min": 5, "max": 45},
        "max_charges": 30,
        "ceiling": 100,
        "tolerance": 2,
    }
    rng = random.Random(1)
    spans = (-250, 500), (30, 110), (-90, 90)
    targets = [",".join(str(rng.randint(*span)) for span in spans) for _ in range(60)]
    source = tmp_path / "spec.json"
    source.write_text(json.dumps(spec))
    done = run("batch", source, "-", "--json", "--threads=1", stdin="\n".join(targets), code=1)
    listed = [json.loads(line).get("reason") for line in done.out.splitlines()]
    assert listed == [
        answer("solve", spec, f"--target={target}", "--top=1", code=(0, 1)).get("reason")
        for target in targets
    ]
    codes = {reason["code"] for reason in listed if reason}
    assert len(codes) >= 5 and "hits_if_turned" in codes


def test_every_miss_has_a_reason_and_the_first_have_the_one_that_solve_gives():
    words = ("batch", "offset", "-")
    targets = "9000 64 0\n" * 1100
    lines = run(*words, "--json", "--threads", 3, stdin=targets, code=1).out.splitlines()
    reasons = [json.loads(line)["reason"] for line in lines]
    alone = json.loads(run("solve", "offset", "--target", "9000,64,0", "--json", code=1).out)
    assert reasons[:1000] == [alone["reason"]] * 1000
    assert {reason["code"] for reason in reasons[1000:]} == {"row_missed"}
    table = rows_of(run(*words, stdin=targets, code=1).out)
    texts = [row["reason"].partition(" (try --")[0] for row in table]
    assert texts == [reason["message"] for reason in reasons]


def test_the_summary_has_the_warnings_about_servers(spec_file):
    warnings = json.loads(run("solve", spec_file(), "--target", "-2800,64,4100", "--json").out)
    wanted = [
        w for w in warnings["warnings"] if w["code"] in ("leaves_loaded_chunks", "tnt_per_tick")
    ]
    summary = run("batch", spec_file(), "-", stdin="-2800 64 4100").err
    assert len(wanted) == 2 and all(warning["message"] in summary for warning in wanted)


@pytest.mark.parametrize(
    "name,line",
    [
        ("targets.csv", "batch aim - -o F < F"),
        ("targets.csv", "batch aim F >> F"),
        ("targets.csv", "batch aim - -o - < F >> F"),
        ("latest.log", "import - -o F < F"),
        ("shots.csv", f"calibrate {ROOT}/examples/unknown-cannon.json - --save F < F"),
        ("../configs/mount.json", "table - -o F < F"),
        ("../configs/mount.json", "export - --as scene -o F < F"),
        ("../configs/mount.json", "replay F >> F"),
    ],
)
def test_no_output_overwrites_an_input(name, line, tmp_path):
    original = (ROOT / "examples" / name).read_bytes()
    (tmp_path / "F").write_bytes(original)
    done = subprocess.run(f"{PROGRAM} {line}", shell=True, cwd=tmp_path, capture_output=True)
    assert done.returncode == 2 and b"is an input" in done.stderr
    assert (tmp_path / "F").read_bytes() == original


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_no_name_steers_the_terminal(flags, spec_file):
    name = "a\x1b[2J\x07\r\x7f\x9bb"
    rows = [{"name": name, "x": x, "z": 9, "dim": name} for x in (90, name)]
    done = run("batch", spec_file(), "-", *flags, stdin=rows, code=2)
    assert len(done.out.splitlines()) >= 2 and not set(done.out + done.err) & set(
        "\x1b\x07\r\x7f\x9b"
    )


def test_a_bad_flag_before_json_gets_an_error_in_json():
    assert json.loads(run("batch", "--nonsense", "--json", code=2).err)["code"] == "usage"
