"""Ctrl-C, as the command meets it. tests/unit/test_stopping.c has each kind of search."""
import csv
import json
import random

import pytest
from harness import ROOT, fly, interrupted, refusal

ENDLESS = "--work-limit", 10**15


@pytest.fixture
def hard(tmp_path):
    """Ten stacks with no two alike, whose least miss would take years to prove."""
    rng = random.Random(7)
    offsets = [[rng.uniform(-3, 3) for _ in range(3)] for _ in range(10)]
    charges = [{"count": {"max": 200}, "offset": offset} for offset in offsets]
    spec = {"charges": charges, "target": [123, 4, -56], "tolerance": 1e-6, "minimize": "miss"}
    (tmp_path / "hard.json").write_text(json.dumps(spec))
    return tmp_path / "hard.json"


def test_the_best_so_far_is_printed_and_saved_but_not_drawn(hard, tmp_path):
    saved, plot = tmp_path / "saved.json", tmp_path / "shot.svg"
    out, err = interrupted("solve", hard, *ENDLESS, "--json", "--save", saved, "--plot", plot)
    found = json.loads(out)
    assert not found["proven"] and "search_cancelled" in [w["code"] for w in found["warnings"]]
    shot = found["solutions"][0]
    stacks = [(charge["count"], charge["offset"]) for charge in shot["charges"]]
    assert fly([0, 0, 0], stacks, shot["ticks"]) == pytest.approx(shot["landing"])
    assert json.loads(saved.read_text())["ticks"]["now"] == shot["ticks"]
    assert "only the best so far" in err and set(tmp_path.iterdir()) == {hard, saved}


def test_an_unfinished_design_is_saved_beside_the_file_that_it_would_replace(hard, tmp_path):
    before = hard.read_text()
    out, err = interrupted("solve", hard, *ENDLESS, "--save", hard)
    (beside,) = set(tmp_path.iterdir()) - {hard}
    assert "(the best found, not proven)" in out and hard.read_text() == before
    assert beside.name in err and "now" in json.loads(beside.read_text())["ticks"]


def test_an_unfinished_cannon_is_saved_after_its_json(tmp_path):
    words = "optimize", "one-for-all", ROOT / "examples/village.csv", "--evaluations", 10**6
    out, _ = interrupted(*words, "--json", "--save", tmp_path / "cannon.json")
    saved = json.loads((tmp_path / "cannon.json").read_text())
    found = json.loads(out)
    assert found["cancelled"] and not found["proven"]
    assert len(found["targets"]) == 8 and len(saved["charges"]) == 3


@pytest.mark.parametrize(
    "form, rows_of",
    [
        ("--json", lambda text: json.loads(text)["rows"]),
        ("--csv", lambda text: list(csv.DictReader(text.splitlines()))),
    ],
)
def test_a_table_ends_on_a_whole_row(form, rows_of):
    out, err = interrupted("table", "--offset", "2,1,0", "--max-count", 9999, form)
    assert "unfinished" in err and None not in rows_of(out)[-1].values()


@pytest.mark.parametrize("words", [["table"], ["optimize", "--area", "1..2,0,1..2"]])
def test_csv_and_json_are_refused_together(words):
    assert "--csv and --json" in refusal(words[0], {}, "--csv", *words[1:])["message"]
