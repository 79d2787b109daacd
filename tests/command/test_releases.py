"""Each rule that differs between releases, in the last release before its change and the first
with it. The expected values are worked out here, from the game's rule on each side."""
import math
import struct

import pytest
from harness import BLAST_HEIGHT, answer
from pytest import approx


def f(number):
    """Rounded to a float, as the game does in places."""
    return struct.unpack("f", struct.pack("f", number))[0]


HALF_WIDTH = f(0.98) / 2
STILL = [0, 0.04, 0]  # From 1.14 gravity cancels this exactly.
CUBE = [[0, 0, 0, 1, 1, 1]]
OUTLINE_ONLY = {"at": [1, 0, 0], "boxes": [], "outline": CUBE}


def entity(position, velocity=(0, 0, 0), kind="tnt", **keys):
    return {"type": kind, "position": position, "velocity": velocity, **keys}


def stones(*cells):
    return [{"at": cell, "block": "stone"} for cell in cells]


def play(game, *entities, ticks=1, **keys):
    return answer(
        "replay", {"game": game, "entities": entities, "watch": 0, "ticks": ticks, **keys}
    )


def tick(game, *entities, **keys):
    """The first entity's position and velocity after one tick. It is the oldest, so it has not yet
    moved with any push."""
    [state] = play(game, *entities, **keys)["states"]
    return state["position"], state["velocity"]


def across(**sides):
    """Runs a test with `game` and `expected`; v1_13_2 stands for 1.13.2."""
    cases = {name[1:].replace("_", "."): value for name, value in sides.items()}
    return pytest.mark.parametrize("game, expected", cases.items(), ids=cases)


@pytest.mark.parametrize("kind", ["tnt", "falling_block"])
@across(v1_13_2=(f(0.04), f(0.98)), v1_14=(0.04, 0.98), v26_1_2=(0.04, 0.98), v26_2=(0.04, f(0.98)))
def test_gravity_and_drag(kind, game, expected):
    gravity, drag = expected
    assert tick(game, entity([0, 9, 0], [1, 0, 0], kind))[1] == [drag, -gravity * drag, 0]


@across(v1_13_2=f(0.98) * f(0.7), v1_14=0.98 * 0.7)
def test_friction_on_the_ground(game, expected):
    assert tick(game, entity([0, 0, 0], [1, 0, 0]), ground=0)[1][0] == expected


@across(v1_20_4=-f(0.03), v1_20_5=-0.03)
def test_a_pearls_gravity(game, expected):
    assert tick(game, entity([0, 0, 0], kind="ender_pearl"))[1][1] == expected


@across(v1_21_1=[1, 0, 0], v1_21_2=[f(0.99), -0.03 * f(0.99), 0])
def test_whether_a_pearl_moves_first(game, expected):
    assert tick(game, entity([0, 0, 0], [1, 0, 0], "ender_pearl"))[0] == expected


@across(v1_8_9=6, v1_9=5)
def test_the_tick_in_which_a_fuse_ends(game, expected):
    assert play(game, entity([0, 0, 0], fuse=5), ticks=9)["explosion"]["tick"] == expected


@across(v1_8_9=True, v1_9=False, v1_13_2=False, v1_14=True)
def test_whether_sand_lands_on_a_fence(game, expected):
    sand = entity([0.5, 1.5, 0.5], kind="falling_block")
    played = play(game, sand, blocks=[{"at": [0, 0, 0], "block": "oak_fence"}])
    assert bool(played.get("landed")) == expected


@across(v1_12_2=0.96, v1_13=1)
def test_whether_a_floor_holds_what_has_sunk_in_by_less_than_the_margin(game, expected):
    position, _ = tick(game, entity([0.5, 1 - 5e-8, 0.5]), blocks=stones([0, 0, 0]))
    assert position[1] == approx(expected)


@across(v1_13_2=1 - HALF_WIDTH, v1_14=1.5)
def test_whether_the_faster_axis_moves_first(game, expected):
    position, _ = tick(game, entity([0.5, 0, 0.5], [1, 0, 2]), blocks=stones([1, 0, 0]))
    assert position[0] == approx(expected)


@across(v1_13_2=1e-4, v1_14=0, v1_21_2=0)
def test_a_tiny_move_along_a_floor(game, expected):
    assert tick(game, entity([0, 0, 0], [1e-4, 0, 0]), ground=0)[0][0] == approx(expected)


@across(v1_21_1=0, v1_21_2=1e-4)
def test_a_tiny_move_in_the_air(game, expected):
    assert tick(game, entity([0, 0, 0], [1e-4, 0.04, 0]))[0][0] == expected


@across(v1_13_2=5e-8 * f(0.98), v1_14=0, v1_17_1=0, v1_18=5e-8 * 0.98)
def test_a_speed_below_the_margin_in_the_air(game, expected):
    assert tick(game, entity([0, 9, 0], [5e-8, 0, 0]))[1][0] == expected


@across(v1_16_5=((0.1 - HALF_WIDTH) + (0.1 + HALF_WIDTH)) / 2, v1_17=0.1)
def test_whether_the_position_is_the_middle_of_the_box(game, expected):
    assert (0.1 - HALF_WIDTH) + (0.1 + HALF_WIDTH) != 0.2
    assert tick(game, entity([0.1, 9, 0]))[0][0] == expected


@across(v1_18_1=0, v1_18_2=0.98)
def test_the_speed_left_by_a_wall_that_shortens_a_move_by_very_little(game, expected):
    start = [1 - HALF_WIDTH + 5e-6, 0, 0.5]
    assert tick(game, entity(start, [1, 0, 0]), blocks=stones([2, 0, 0]))[1][0] == expected


@across(v1_13_2=0, v1_14=0.98, v1_18_1=0.98, v1_18_2=0)
def test_the_speed_left_by_a_corner(game, expected):
    _, velocity = tick(game, entity([0.5, 0, 0.5], [1, 0, 1]), blocks=stones([1, 0, 0], [0, 0, 1]))
    assert (velocity[0], velocity[2]) == (expected, 0)


@across(v1_13_2=False, v1_14=True)
def test_whether_a_ray_meets_a_block_that_it_never_leaves(game, expected):
    pearl = entity([0.5, 0.5, 0.5], [0.1, 0, 0], "ender_pearl")
    assert bool(play(game, pearl, blocks=stones([0, 0, 0])).get("hit")) == expected


@across(v1_15_2=0, v1_16=0.75)
def test_whether_an_outline_shields(game, expected):
    pushed, charge = entity([2.5, 0, 0.5]), entity([0.5, 0, 0.5], fuse=1)
    _, velocity = tick(game, pushed, charge, ground=0, blocks=[OUTLINE_ONLY])
    assert velocity[0] == approx(expected, abs=1e-3)


@across(v1_16_1=True, v1_16_2=False)
def test_whether_an_outline_stops_a_pearl(game, expected):
    pearl = entity([0.5, 0.5, 0.5], [2, 0, 0], "ender_pearl")
    assert bool(play(game, pearl, blocks=[OUTLINE_ONLY]).get("hit")) == expected


@across(v1_16_5=f, v1_17=float)
def test_how_a_blasts_distance_is_rounded(game, expected):
    distance = expected(math.sqrt(4 + BLAST_HEIGHT * BLAST_HEIGHT))
    _, velocity = tick(game, entity([2, 0, 0]), entity([0, 0, 0], fuse=1), ground=0)
    assert velocity[0] == 2 / distance * (1 - distance / 8)


@across(v1_18_1=f, v1_18_2=float)
def test_how_the_heights_of_exposure_rays_are_rounded(game, expected):
    """The blast is level with the middle row of rays, and a plate's top lies between the heights
    that the two roundings give that row. The top row is clear either way."""
    size = 2 * HALF_WIDTH
    step = 1 / (size * 2 + 1)
    level = step * size
    top = level + (f(step) * size - level) / 8
    plate = {"at": [0, 0, 0], "boxes": [[0, 0, 0, 0.1, top - 1e-7, 1]]}
    pair = entity([1, 0, 0.5], STILL), entity([-4, level - BLAST_HEIGHT, 0.5], STILL, fuse=1)
    exposure = tick(game, *pair, blocks=[plate])[1][0] / tick(game, *pair)[1][0]
    assert exposure == approx(2 / 3 if expected(step) * size > top else 1 / 3)


@across(v1_21_5=True, v1_21_6=False)
def test_whether_a_new_pearl_strikes_what_it_passes_close_by(game, expected):
    pearl = entity([-2, 0.5, HALF_WIDTH + 0.2], [4, 0, 0], "ender_pearl")
    assert bool(play(game, pearl, entity([0, 0, 0])).get("hit")) == expected


@across(v1_21_8=1 - 5e-6 / 8, v1_21_9=0)
def test_the_push_of_a_blast_almost_at_the_feet(game, expected):
    pair = entity([5e-6, BLAST_HEIGHT, 0], STILL), entity([0, 0, 0], STILL, fuse=1)
    assert tick(game, *pair)[1][0] == approx(expected)


@pytest.mark.parametrize("start", [60, 400])
@across(v1_17_1=True, v1_18=False)
def test_whether_sand_is_outside_the_worlds_height(start, game, expected):
    """By tick 101 it has fallen 117 blocks, to a height that only the taller world has."""
    played = play(game, entity([0, start, 0], kind="falling_block"), ticks=101)
    assert bool(played.get("expired")) == expected
