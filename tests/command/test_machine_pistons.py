"""TNT duplication. What pistons otherwise do is in test_machine_traces.py."""
from harness import answer, refusal

# A torch powers the TNT, which has not noticed. The stroke breaks a second torch, and that tells
# it. The 1.21.10 server lights the TNT in tick 1 and also moves the block; without the second
# torch it lights none in that tick.
DUPLICATOR = {
    (-2, 64, 0): "stone",
    (-1, 64, 0): "lever[face=wall,facing=east]",
    (0, 64, 0): "sticky_piston[facing=east]",
    (1, 64, 0): "slime_block",
    (1, 64, -1): "slime_block",
    (2, 64, -1): "slime_block",
    (1, 65, 0): "tnt",
    (1, 65, -1): "redstone_torch",
    (2, 65, -1): "redstone_torch",
}


def machine(blocks):
    return {
        "blocks": [{"at": at, "block": state} for at, state in blocks.items()],
        "presses": [{"at": [-1, 64, 0], "tick": 1}],
        "ticks": 3,
    }


def test_duplication_is_refused_by_its_cell():
    error = refusal("replay", machine(DUPLICATOR))
    assert error["code"] == "tnt_duplicated"
    assert "tnt at 1 65 0 in tick 1" in error["message"]


def test_tnt_that_is_only_moved_is_not_refused():
    blocks = {at: state for at, state in DUPLICATOR.items() if at != (2, 65, -1)}
    report = answer("replay", machine(blocks), code=(0, 1))
    assert report["primed"] == []
    arrival = {"tick": 3, "at": [2, 65, 0], "block": "minecraft:tnt[unstable=false]"}
    assert arrival in report["changes"]
