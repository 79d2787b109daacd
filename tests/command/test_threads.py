"""Every way in which batch's threads meet. scripts/checks/threads runs these under TSan."""
import pytest
from harness import ROOT, run

ROWS = [f"{100 + i % 97},64,{i % 89}" if i % 50 else "1,six,3" for i in range(1, 1500)]


@pytest.mark.parametrize(
    "spec, flags, rows",
    [
        ("offset", ["--json"], 1500),
        ("tnt-cannon", [], 300),
        ("mount", ["--tolerance", 200], 60),
        ("design", ["--work-limit", "1e5"], 60),
    ],
)
def test_many_threads_give_one_threads_rows_errors_and_map(spec, flags, rows, tmp_path):
    def outcome(threads):
        plot = tmp_path / "map.svg"
        words = [ROOT / f"configs/{spec}.json", "-", *flags, "--threads", threads, "--plot", plot]
        done = run("batch", *words, stdin="\n".join(ROWS[:rows]), code=2)
        return done.out, done.err.splitlines()[:-1], plot.read_bytes()

    assert outcome(6) == outcome(1)


def test_many_threads_build_one_threads_mounts(tmp_path):
    (tmp_path / "spec").write_text("{}")
    words = ["batch", tmp_path / "spec", "-", "--site", "0,64,0", "--work-limit", "1e5"]
    rows = "\n".join(ROWS[:6])
    outputs = [run(*words, "--threads", n, stdin=rows, code=(0, 1)).out for n in (1, 3)]
    assert outputs[0] == outputs[1] and outputs[0].count("\n") == 7
