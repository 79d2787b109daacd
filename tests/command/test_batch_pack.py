"""batch --as datapack: the pack is read back, and its functions are followed as the game would."""
import json
import re
import zipfile

import pytest
from harness import run

GAME = ["--game", "1.21.10"]
SITE = ["--site", "0,64,0"]


def pack(tmp_path, rows, *flags, code=0):
    """The functions by name, and the run."""
    path = tmp_path / "pack.zip"
    lines = rows if isinstance(rows, str) else "".join(json.dumps(row) + "\n" for row in rows)
    done = run("batch", "-", "--as", "datapack", "-o", path, *flags, stdin=lines, code=code)
    if not path.exists():
        return None, done
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        assert len(set(names)) == len(names)
        assert "pack" in json.loads(archive.read("pack.mcmeta"))
        names.remove("pack.mcmeta")
        pattern = r"data/tntsolve/functions?/([a-z0-9_/-]+)\.mcfunction"
        found = {re.fullmatch(pattern, n)[1]: archive.read(n).decode() for n in names}
    return found, done


def follow(functions, name, seen=()):
    """Its commands, with those of every function that it starts."""
    for line in functions[name].splitlines():
        yield line
        for called in re.findall(r"function tntsolve:(\S+)", line):
            if called not in (name, *seen):
                yield from follow(functions, called, (name, *seen))


def test_each_function_does_what_its_rows_own_export_does(tmp_path):
    targets = {"near": [60, 0, 10], "far": [-200, 20, 90]}
    rows = [{"name": name, "target": target} for name, target in targets.items()]
    functions, done = pack(tmp_path, rows, *GAME)
    assert done.out == "/function tntsolve:fire/near  near\n/function tntsolve:fire/far  far\n"
    for name, target in targets.items():
        design = run("solve", "-", *GAME, "--top", 1, "--save", "-", stdin={"target": target}).out
        alone = run("export", "-", "--as", "commands", stdin=design).out.splitlines()
        summons = [c for c in follow(functions, f"fire/{name}") if c.startswith("summon")]
        assert summons and summons == [c for c in alone if c.startswith("summon")]


def test_any_name_gives_its_own_function_and_stays_text(tmp_path):
    names = ["North Gate", "north-gate", "", "城", '"}\nop me\\', "../../x", "a" * 99, "§4red"]
    functions, _ = pack(tmp_path, [{"name": n, "target": [60, 0, 0]} for n in names], *GAME)
    listed = [json.loads(c.removeprefix("tellraw @s ")) for c in functions["list"].splitlines()]
    commands = [entry["click_event"]["command"].split(":")[1] for entry in listed]
    assert sorted(commands) == sorted(f for f in functions if f.startswith("fire/"))
    assert commands[:3] == ["fire/north_gate", "fire/north_gate-2", "fire/shot-3"]
    assert len(set(commands)) == len(names)
    assert listed[3]["text"].endswith("  城") and listed[4]["text"].endswith("op me\\")
    assert "§" not in functions["list"]
    assert not any("op me" in text for name, text in functions.items() if name != "list")


def test_misses_and_bad_rows_are_reported_and_left_out(tmp_path):
    rows = "name,x,y,z\nnear,60,0,0\nfar,90000,0,0\nbroken,1,x,2\n"
    functions, done = pack(tmp_path, rows, *GAME, "--max-charges", 10, code=2)
    assert [f for f in functions if f.startswith("fire/")] == ["fire/near"]
    assert "line 3: left out" in done.err and "line 4" in done.err


@pytest.mark.parametrize(
    "rows, flags, code, says",
    [
        ("90000 0 0\n", [*GAME, "--max-charges", 1], 1, "not written"),
        ("60 0 0\n", [], 2, "game"),
        ("60 0 0\n", ["--game", "1.12.2"], 2, "1.14.4"),
        ("0 0 0\n" * 1001, [*GAME, "--count", 0, "--ticks", 1], 2, "at most 1000"),
    ],
    ids=["no hit", "no game", "old game", "too many"],
)
def test_no_part_of_a_pack_is_left(tmp_path, rows, flags, code, says):
    assert says in pack(tmp_path, rows, *flags, code=code)[1].err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("wired", [[], ["--wired"]])
@pytest.mark.parametrize("game", ["1.21.10", "1.20.1"])
def test_a_row_leaves_only_its_own_blocks_at_the_site(tmp_path, game, wired):
    rows = "a 90 64 20\nb -40 64 -70\n"
    functions, done = pack(tmp_path, rows, "--game", game, *SITE, *wired, "--json")
    world = {}
    for row in map(json.loads, done.out.splitlines()):
        commands = list(follow(functions, f"fire/{row['name']}"))
        for _, x, y, z, state, *_ in (c.split() for c in commands if c.startswith("setblock")):
            world[int(x), int(y), int(z)] = state
        standing = {cell for cell, state in world.items() if state != "minecraft:air"}
        assert standing == {tuple(block["at"]) for block in row["blocks"]}
        assert any("summon" in c for c in commands) != bool(wired)
        assert any("_button[" in c and "powered=true" in c for c in commands) == bool(wired)
