"""A data pack's presses, run by the game's rule: setting a switch updates only its own neighbours,
and removing a powered one also those of the block that it is fixed to."""
import json
import re
import zipfile

import pytest
from harness import answer, refusal, run

CELL = "0 64 0"
CONDITIONAL = r"execute if block 0 64 0 (\S+) run (.*)"


def split(state):
    return state.partition("[")[0], dict(re.findall(r"(\w+)=(\w+)", state))


def machine(switch, ticks=(1,)):
    return {
        "game": "1.16.5",
        "blocks": [
            {"at": [0, 64, 0], "block": f"{switch}[face=wall,facing=west]"},
            {"at": [1, 64, 0], "block": "stone"},
        ],
        "presses": [{"at": [0, 64, 0], "tick": tick} for tick in ticks],
    }


def functions(spec, folder):
    run("export", "-", "--as", "datapack", "-o", folder / "pack.zip", stdin=spec)
    with zipfile.ZipFile(folder / "pack.zip") as pack:
        return {
            re.search(r"(\w+)\.mcfunction", name)[1]: pack.read(name).decode().splitlines()
            for name in pack.namelist()
            if name.endswith(".mcfunction")
        }


def play(pack, state):
    """The switch's last state, and each (tick, powered) that is felt beyond the block behind it."""
    due, felt = {"press": 0}, []
    while due:
        name = min(due, key=due.get)
        now = due.pop(name)
        for line in pack[name]:
            if test := re.fullmatch(CONDITIONAL, line):
                (block, wanted), line = split(test[1]), test[2]
                if block != state[0] or not wanted.items() <= state[1].items():
                    continue
            if later := re.fullmatch(r"schedule function tntsolve:(\w+) (\d+)t", line):
                due[later[1]] = now + int(later[2])
                continue
            old, state = state, split(line.removeprefix(f"setblock {CELL} "))
            if old[0] != state[0] and old[1]["powered"] == "true":
                felt.append((now, state[1]["powered"] == "true"))
    return state, felt


@pytest.mark.parametrize(
    "switch, ticks, felt",
    [
        ("stone_button", [1], [(0, True), (20, False)]),
        ("oak_button", [5], [(0, True), (30, False)]),
        ("stone_button", [41, 1, 11], [(0, True), (20, False), (40, True), (60, False)]),
        ("lever", [1, 8], [(0, True), (7, False)]),
    ],
)
def test_a_press_is_felt_through_the_block_behind_and_leaves_the_switch(
    switch, ticks, felt, tmp_path
):
    pack = functions(machine(switch, ticks), tmp_path)
    at_rest = split(f"minecraft:{switch}[face=wall,facing=west,powered=false]")
    assert play(pack, at_rest) == (at_rest, felt)
    assert play(pack, ("minecraft:air", {})) == (("minecraft:air", {}), [])


def test_fire_keeps_the_flights_chunks_loaded_until_the_shot_is_over(tmp_path):
    trough = json.loads(run("config", "trough").out) | {"game": "1.21.10"}
    pack = functions(trough, tmp_path)
    added = {line for line in pack["fire"] if line.startswith("forceload add")}
    assert added == {line.replace("remove", "add") for line in pack["release_flight"]}
    assert "function tntsolve:press" in pack["shoot"]
    for seed in (11, 12, 13):
        shot = answer("replay", trough, "--seed", seed)
        for x, _, z in (state["position"] for state in shot["states"]):
            assert f"forceload add {int(x // 16) * 16} {int(z // 16) * 16}" in added
        assert int(re.search(r"(\d+)t$", pack["shoot"][-1])[1]) > shot["explosions"][-1]["tick"]


def test_a_press_on_nothing_is_refused(tmp_path):
    spec = machine("lever") | {"presses": [{"at": [1, 64, 0]}]}
    flags = ["--as", "datapack", "-o", tmp_path / "pack.zip"]
    assert refusal("export", spec, *flags)["code"] == "nothing_to_press"
    assert not (tmp_path / "pack.zip").exists()
