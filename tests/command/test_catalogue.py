"""The block catalogue against the game's own registry."""
import itertools
import json

import pytest
from harness import DATA, answer, refusal, run

SHAPES = [json.loads(line) for line in (DATA / "game" / "block-states.jsonl").open()]


def boxes_of(states, game="1.21.10"):
    design = {"game": game, "ticks": 1, "charges": [{"count": 0, "offset": [2, 0, 0]}]}
    design["blocks"] = [{"at": [i, -9, 9], "block": state} for i, state in enumerate(states)]
    scene = json.loads(run("export", "-", "--as", "scene", stdin=design).out)
    return [block["boxes"] for block in scene["blocks"]]


def fill_the_same_space(first, second):
    cuts = [sorted({box[i + end] for box in first + second for end in (0, 3)}) for i in range(3)]
    middles = [[(a + b) / 2 for a, b in zip(cut, cut[1:])] for cut in cuts]

    def holds(boxes, point):
        return any(all(box[i] < point[i] < box[i + 3] for i in range(3)) for box in boxes)

    return all(holds(first, p) == holds(second, p) for p in itertools.product(*middles))


def test_states_collide_as_in_the_game():
    expected = {state: shape["boxes"] for shape in SHAPES for state in shape["states"]}
    found = dict(zip(expected, boxes_of(expected)))
    assert [s for s in expected if not fill_the_same_space(found[s], expected[s])] == []


def test_walls_before_1_16_have_the_shapes_of_later_ones():
    def states(no, yes):
        sides = itertools.product([no, yes], [no, yes], [no, yes], ["false", "true"], [no, yes])
        return ["brick_wall[east=%s,north=%s,south=%s,up=%s,west=%s]" % side for side in sides]

    assert boxes_of(states("false", "true"), "1.15.2") == boxes_of(states("none", "low"))


def test_old_names_and_those_of_later_releases_have_their_kinds_shape():
    names = {"chain": "iron_chain", "grass_path": "dirt_path", "grass": "air", "sign": "air"}
    names |= {f"poplar_{kind}": f"oak_{kind}" for kind in ("slab", "door", "wall_hanging_sign")}
    assert boxes_of(names) == boxes_of(names.values())


def pearl_in(state, game="1.21.10"):
    pearl = {"type": "ender_pearl", "position": [0.1, 0.1, 0.1], "velocity": [0.1, 0, 0]}
    blocks = [{"at": [0, 0, 0], "block": state}]
    return {"game": game, "ticks": 1, "entities": [pearl], "blocks": blocks}


@pytest.mark.parametrize(
    "state, drag",
    [("kelp", 0.8), ("conduit", 0.8), ("conduit[waterlogged=false]", 0.99), ("lantern", 0.99)],
)
def test_a_block_holds_water_if_it_does_by_default(state, drag):
    [after] = answer("replay", pearl_in(state))["states"]
    assert after["velocity"][0] == pytest.approx(0.1 * drag)


def test_what_a_state_does_not_tell_is_asked_for():
    assert refusal("replay", pearl_in("bamboo"))["code"] == "unknown_block"
    assert refusal("replay", pearl_in("lectern", "1.15.2"))["code"] == "outline_needed"
