"""optimize --site: one mount, or one wired cannon, for a list."""
import json
import math
import re

import pytest
from harness import answer, fly, run
from mount_judge import judge

SITE = [0, 64, 0]
SPEC = {"tolerance": 0.5, "max_charges": 14}
ASIDE = [100, 64, -100]
BRIEFLY = ["--work-limit", "8e7"]


def planted(*flags):
    """Where some settings of a built mount land, by the per-tick rule."""
    question = ["--site", "0,64,0", "--target", "150,70,60", "--top", 1, *flags]
    built = answer("build", SPEC, *question)["solutions"][0]
    most, longest = built["total_charges"], built["ticks"]
    settings = [(most, longest), (most, longest - 6), (most - 1, longest), (most - 1, longest - 12)]
    offset = built["charges"][0]["offset"]
    start = built["projectile"]["position"]
    return [fly(start, [(count * built["exposure"], offset)], ticks) for count, ticks in settings]


def optimize(tmp_path, targets, *flags):
    listed, saved = tmp_path / "targets.txt", tmp_path / "cannon.json"
    listed.write_text("".join("{} {} {}\n".format(*target) for target in targets))
    words = ["-", listed, "--site", "0,64,0", "--json", "--save", saved, *BRIEFLY, *flags]
    found = json.loads(run("optimize", *words, stdin=SPEC, code=1).out)
    rows = run("batch", saved, listed, "--json", code=1).out.splitlines()
    assert [json.loads(row)["status"] for row in rows] == [t["status"] for t in found["targets"]]
    return found, json.loads(saved.read_text())


@pytest.mark.parametrize("flags", [[], ["--wired"]], ids=["mount", "wired"])
def test_it_serves_every_target_that_one_cannon_can(tmp_path, flags):
    targets = planted(*flags)
    found, saved = optimize(tmp_path, [*targets, ASIDE], *flags)
    assert [t["status"] for t in found["targets"]] == ["hit"] * len(targets) + ["miss"]
    assert found["targets"][-1]["reason"] and ("presses" in saved) == bool(flags)
    built = found["built"]
    if not flags:
        judge(built, SITE, min(targets, key=lambda t: math.dist(t, built["landing"])))
    for target, row in zip(targets, found["targets"]):
        stack = (row["total_charges"] * built["exposure"], built["charges"][0]["offset"])
        end = fly(built["projectile"]["position"], [stack], row["ticks"])
        assert math.dist(end, target) <= 0.501
        assert not flags or row["total_charges"] <= built["total_charges"]


def test_a_wired_cannons_settings_are_given_as_repeaters(tmp_path):
    (tmp_path / "spec.json").write_text(json.dumps(SPEC))
    listed = "".join("{} {} {}\n".format(*target) for target in planted("--wired"))
    words = [tmp_path / "spec.json", "-", "--site", "0,64,0", "--wired", *BRIEFLY]
    rows = re.findall(
        r" (\d+) +0\.\d\d +([1-4]{9})$", run("optimize", *words, stdin=listed).out, re.M
    )
    assert len(rows) == 4
    assert all(2 * sum(map(int, row)) + 1 == int(ticks) for ticks, row in rows)


def test_the_text_ends_in_a_plan():
    words = ["-", "--area", "100..104,64,40..42", "--site", "0,64,0", "--work-limit", "1e7"]
    text = run("optimize", *words, stdin=SPEC | {"tolerance": 2}).out
    assert "of the area" in text and "Layers from the bottom up" in text and "sticky_piston" in text
