"""Long lists of blocks, in which an entry that is worded as an earlier one is not parsed again."""
import json
import random

import pytest
from harness import answer, refusal, run

DESIGN = {"game": "1.21.10", "ticks": 1, "charges": [{"count": 0, "offset": [2, 0, 0]}]}
STONE = '{"at": [%s], "block": "stone"}'


def listing(*entries, key="blocks"):
    return f'{json.dumps(DESIGN)[:-1]}, "{key}": [{", ".join(entries)}]}}'


def read_back(spec):
    return json.loads(run("export", "-", "--as", "scene", stdin=spec).out)["blocks"]


def test_each_entry_keeps_its_own_cell_and_shape():
    rng = random.Random(1)
    kinds = [({"block": f"snow[layers={n + 1}]"}, n / 8) for n in range(1, 8)]
    kinds += [({"boxes": [[0, 0, 0, 1, n / 512, 1]]}, n / 512) for n in range(1, 400)]
    entries, expected = [], []
    for z in range(-600, 600):
        keys, height = rng.choice(kinds[: rng.choice([7, None])])
        at = [rng.randint(-33_000_000, 33_000_000), rng.randint(-2040, -9), z]
        written = {"at": [rng.choice([int, float])(n) for n in at]}
        entries.append(json.dumps(rng.choice([written | keys, keys | written])))
        expected.append((at, [[0, 0, 0, 1, height, 1]]))
    assert [(b["at"], b["boxes"]) for b in read_back(listing(*entries))] == expected


def test_the_key_may_be_spelt_with_an_escape():
    (block,) = read_back(listing(STONE % "-0, -9e0, 9", key="bl\\u006fcks"))
    assert block["at"] == [0, -9, 9]


@pytest.mark.parametrize(
    "entry,code,path",
    [
        (STONE % "0, 2041, 0", "out_of_range", "blocks[2].at[1]"),
        (STONE % "0, 1, 33000001", "out_of_range", "blocks[2].at[2]"),
        (STONE % "0.5, 1, 0", "expected_whole_number", "blocks[2].at[0]"),
        (STONE % '0, "1", 0', "expected_number", "blocks[2].at[1]"),
        (STONE % "0, 1, 0, 0", "expected_three", "blocks[2].at"),
        (STONE % "0, 01, 0", "json_number", ""),
        (STONE % "1, 1, 1", "repeated_cell", "blocks[2].at"),
        ("null", "expected_object", "blocks[2]"),
    ],
)
def test_a_bad_entry_after_good_ones_of_its_wording(entry, code, path):
    error = refusal("simulate", listing(STONE % "1, 1, 1", STONE % "2, 1, 1", entry))
    assert (error["code"], error["path"]) == (code, path)


def test_blocks_are_found_whatever_order_they_come_in():
    floor = [(x, -3 - (x + z) % 2, z) for x in range(-20, 20) for z in range(-300, 300, 30)]
    random.Random(2).shuffle(floor)
    blocks = [{"at": cell, "block": "stone"} for cell in floor]
    for x, y, z in floor[:4]:
        sand = {"type": "falling_block", "position": [x + 0.5, 0, z + 0.5]}
        assert answer("replay", {"entities": [sand], "blocks": blocks})["landing"][1] == y + 1
    error = refusal("simulate", DESIGN | {"blocks": blocks + blocks[77:78]})
    assert (error["code"], error["path"]) == ("repeated_cell", f"blocks[{len(floor)}].at")
