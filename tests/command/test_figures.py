"""`minimize: apex` and `minimize: sensitivity`, through the command."""
import csv
import io
import itertools
import json
import math

import pytest
from harness import run

FIGURES = ["apex", "sensitivity"]
START = {"position": [0.5, 64, 0.5]}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def answer(*words):
    return json.loads(run(*words, "--json").out)


def figure_of(shot, figure):
    if figure == "apex":
        return shot["apex"]
    moves = [move for stack in shot["sensitivity"]["charges"] for move in stack["offset"]]
    overall = math.hypot(*itertools.chain(*moves))
    assert shot["sensitivity"]["overall"] == pytest.approx(overall, rel=1e-12)
    return overall


def write(name, spec):
    with open(name, "w") as file:
        json.dump(spec, file)
    return name


@pytest.mark.parametrize("figure", FIGURES)
@pytest.mark.parametrize(
    "projectile, question",
    [
        ("tnt", "solve --target 300,0,120 --max-charges 32"),
        ("tnt", "solve --target 900,20,120 --max-charges 90 --game 1.8.9"),
        ("tnt", "solve --target 90,0,40 --max-charges 16 --ground 0"),
        ("falling_block", "solve --target 90,0,40 --max-charges 16 --ground 0 --ticks 1..40"),
        ("ender_pearl", "solve --target 90,0,40 --max-charges 16 --game 1.20.1"),
        ("tnt", "build --site 0,64,0 --target 300,64,120 --max-charges 40"),
        ("tnt", "build --site 0,64,0 --target 60,64,25 --max-charges 6 --wired"),
    ],
)
def test_it_beats_the_fewest_charges_and_hits_in_the_replay(projectile, question, figure):
    words = [*question.split(), write("spec.json", {"projectile": {"type": projectile}}), "--top=2"]
    plain = answer(*words, "--sensitivity")["solutions"][0]
    found = answer(*words, "--minimize", figure, "--save", "shot.json")["solutions"]
    figures = [figure_of(shot, figure) for shot in found]
    assert figures[0] < figure_of(plain, figure)
    assert figures[0] <= figures[-1] + 1e-6
    # A ground far below makes the replay hold the stack, as the formulas do.
    held = [] if "--ground" in words or "--site" in words else ["--ground=-60"]
    replayed = answer("replay", "shot.json", *held)
    if projectile == "ender_pearl":
        assert math.dist(replayed["states"][found[0]["ticks"] - 1]["position"], [90, 0, 40]) <= 0.5
    else:
        assert replayed["status"] == "hit"


@pytest.mark.parametrize("figure", FIGURES)
@pytest.mark.parametrize("tick, ground", [(1, {"ground": 64}), (2, {})], ids=["ground", "staged"])
def test_a_replayed_search_finds_the_best_of_every_design(figure, tick, ground):
    def spec(first, second, ticks):
        charges = [
            {"count": first, "offset": [3, 0.5, 0]},
            {"count": second, "offset": [5, 2, 0], "tick": tick},
        ]
        aim = {"target": [30, 64, 0.5], "tolerance": 12}
        return {"projectile": START, "charges": charges, "ticks": ticks, **aim, **ground}

    hits = []
    for design in itertools.product([2, 3, 4], [1, 2], [15, 25]):
        result = run(
            "solve", write("one.json", spec(*design)), "--sensitivity", "--json", code=(0, 1)
        )
        if result.returncode == 0:
            hits.append(figure_of(json.loads(result.out)["solutions"][0], figure))
    write("all.json", spec({"min": 2, "max": 4}, {"min": 1, "max": 2}, {"choices": [15, 25]}))
    found = answer("solve", "all.json", "--minimize", figure)
    assert len(hits) > 2 and found["proven"]
    assert figure_of(found["solutions"][0], figure) == pytest.approx(min(hits), abs=1e-6)


@pytest.mark.parametrize("figure", FIGURES)
def test_a_list_gains_the_figure_and_each_row_is_solved_as_if_alone(figure):
    targets = ["200,64,10", "150,80,-20", "-200,64,0", "120,30,5"]
    with open("list.csv", "w") as file:
        file.write("x,y,z\n" + "\n".join(targets))
    listed = run("batch", "flattest", "list.csv", "--minimize", figure, code=1).out
    for target, row in zip(targets, csv.DictReader(io.StringIO(listed)), strict=True):
        words = "solve", "flattest", f"--target={target}", "--minimize", figure, "--top", "1"
        alone = json.loads(run(*words, "--json", code=int(row["status"] == "miss")).out)
        assert float(row[figure]) == pytest.approx(figure_of(alone["solutions"][0], figure))
