"""What a machine's blocks refuse, fill in and limit. What they do is in test_machine_traces.py."""
import pytest
from harness import BLAST_HEIGHT, answer, refusal

BUTTON = "stone_button[face=floor]"


def machine(blocks, press=(0, 65, 0), **rest):
    """`blocks` maps a cell to a state, or to a state and its items. They stand on a stone floor."""
    floor = {(x, 64, z): "stone" for x, _, z in blocks}
    listed = [
        {"at": at, "block": given}
        if isinstance(given, str)
        else {"at": at, "block": given[0], "items": given[1]}
        for at, given in {**floor, **blocks}.items()
    ]
    return {"blocks": listed, "presses": [{"at": press, "tick": 1}], **rest}


def replayed(scene):
    return answer("replay", scene, code=(0, 1))


def changes_at(report, at):
    return [(c["tick"], c["block"]) for c in report["changes"] if tuple(c["at"]) == at]


def test_dust_with_no_sides_joins_its_neighbours():
    line = {(x, 65, 0): "redstone_wire" for x in (1, 2)}
    lamps = {(3, 65, 0): "redstone_lamp", (2, 65, 1): "redstone_lamp"}
    report = replayed(machine({(0, 65, 0): BUTTON, **line, **lamps}))
    assert changes_at(report, (2, 65, 0))[0] == (
        1,
        "minecraft:redstone_wire[east=side,north=none,power=14,south=none,west=side]",
    )
    # A stone button stays on for 20 ticks, and a lamp for 4 more.
    assert [tick for tick, _ in changes_at(report, (3, 65, 0))] == [1, 24]
    assert changes_at(report, (2, 65, 1)) == []


def test_a_button_that_is_down_cannot_be_pushed_again():
    scene = machine({(0, 65, 0): BUTTON})
    scene["presses"] += [{"at": [0, 65, 0], "tick": tick} for tick in (30, 10)]
    assert [tick for tick, _ in changes_at(replayed(scene), (0, 65, 0))] == [1, 20, 30, 49]


def test_bedrock_is_not_taken_for_the_ground():
    tnt = {(1, 65, 0): "tnt", (1, 64, 0): "bedrock"}
    report = replayed(machine({(0, 65, 0): BUTTON, **tnt}, kicks=[[0, 0]], ground=0))
    assert report["explosions"][0]["centre"] == [1.5, 65 + BLAST_HEIGHT, 0.5]


@pytest.mark.parametrize(
    "given",
    [
        "hopper",
        "powered_rail",
        "activator_rail",
        "crafter",
        "command_block",
        ("dropper", {"tnt": 1}),
        ("dispenser", {"arrow": 1}),
    ],
)
def test_what_is_not_modelled_is_refused_only_if_it_takes_part(given):
    error = refusal("replay", machine({(0, 65, 0): BUTTON, (1, 65, 0): given}))
    name = given if isinstance(given, str) else given[0]
    assert f"the {name} at 1 65 0 takes part" in str(error)
    assert len(replayed(machine({(0, 65, 0): BUTTON, (4, 65, 0): given}))["changes"]) == 2


@pytest.mark.parametrize("soil", ["dirt_path", "farmland"])
def test_a_path_is_refused_only_once_a_block_is_pushed_over_it(soil):
    pushing = {(0, 65, 0): BUTTON, (1, 65, 0): "piston[facing=east]", (2, 65, 0): "stone"}
    assert f"the {soil} at 3 64 0" in str(refusal("replay", machine({**pushing, (3, 64, 0): soil})))
    assert replayed(machine({**pushing, (4, 64, 0): soil}))["changes"]


def test_a_hopper_that_would_drain_a_dispenser_is_refused():
    blocks = {(0, 67, 0): BUTTON, (0, 66, 0): ("dispenser", {"tnt": 9}), (0, 65, 0): "hopper"}
    assert "the hopper at 0 65 0" in str(refusal("replay", machine(blocks, press=(0, 67, 0))))


def test_a_comparator_lit_by_unknown_contents_is_refused_only_if_it_is_read():
    reader = {(5, 65, 0): "chest", (4, 65, 0): "comparator[facing=east,powered=true]"}
    assert replayed(machine({(0, 65, 0): BUTTON, **reader}))["changes"]
    wire = {(x, 65, 0): "redstone_wire" for x in (1, 2, 3)}
    error = refusal("replay", machine({(0, 65, 0): BUTTON, **wire, **reader}))
    assert "the comparator at 4 65 0" in str(error)


@pytest.mark.parametrize(
    "scene, words",
    [
        (machine({(0, 65, 0): "oak_sign"}), "no button or lever to press at 0 65 0, only oak_sign"),
        (machine({(1, 65, 0): BUTTON}), "no button or lever to press at 0 65 0, only air"),
        (machine({(0, 400, 0): BUTTON}, press=(0, 400, 0)), "outside the world"),
        (machine({(0, 65, 0): BUTTON}, game="1.15.2"), "1.16 and later"),
        (machine({(0, 65, 0): BUTTON, (5, 65, 0): "repeater[delay=5]"}), "repeater[delay=5]"),
        (
            machine({(0, 65, 0): BUTTON, (4, 65, 0): "sculk_sensor", (5, 65, 0): "redstone_wire"}),
            "the sculk_sensor at 4 65 0",
        ),
        (machine({(0, 65, 0): "lever[face=flor]"}), "lever[face=flor]"),
    ],
)
def test_a_mistake_is_named(scene, words):
    assert words in str(refusal("replay", scene))


def repeater_clock(length, ticks):
    """A torch turns itself off through a repeater, and drives a line of observers."""
    blocks = {
        (0, 66, 0): "lever[face=floor,powered=true]",
        (0, 65, 0): "stone",
        (1, 65, 0): "redstone_wall_torch[facing=east,lit=false]",
        (1, 65, 1): "redstone_wire",
        (1, 65, 2): "redstone_wire",
        (0, 65, 2): "redstone_wire",
        (0, 65, 1): "repeater[facing=south,delay=2]",
    }
    blocks |= {(2 + x, 65, 0): "observer[facing=west]" for x in range(length)}
    return machine(blocks, press=(0, 66, 0), ticks=ticks)


def test_a_clock_runs_until_the_ticks_do():
    toggles = changes_at(replayed(repeater_clock(0, 600)), (1, 65, 0))
    # The torch takes 2 ticks and the repeater 4.
    assert [tick for tick, _ in toggles] == list(range(2, 601, 6))


def test_a_runaway_stops_at_a_stated_limit():
    assert "more than 1000000 blocks" in str(refusal("replay", repeater_clock(100, 100000)))
