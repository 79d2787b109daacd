"""export: every file is read back by other means, and its commands are replayed."""
import functools
import gzip
import itertools
import json
import math
import re
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

import pytest
from harness import ROOT, answer, config, refusal, run

KINDS = ["scene", "commands", "datapack", "schem", "litematic"]
needs_readers = pytest.mark.skipif(
    not shutil.which("node")
    or not all((ROOT / "node_modules" / p).is_dir() for p in ("nucleation", "prismarine-nbt")),
    reason="node or the packages of package.json are missing; scripts/test installs them",
)

CELL = r"(-?\d+) (-?\d+) (-?\d+)"
POINT = r"(-?\d+\.\d+) (-?\d+\.\d+) (-?\d+\.\d+)"
STATE = r"(minecraft:\w+(?:\[\w+=\w+(?:,\w+=\w+)*\])?)"


def saved(command, *flags, stdin=b""):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "design.json"
        run(command, *flags, "--save", path, stdin=stdin)
        return json.loads(path.read_text())


@functools.cache
def mount(game="1.21.10", site="0,64,0", target="300,64,120"):
    design = saved("build", f"--site={site}", f"--target={target}", "--game", game)
    return design


def with_blocks(states, game="1.21.10"):
    """A shot with no charges, beside the blocks given as {cell: state}."""
    return {
        "game": game,
        "projectile": {"position": [-1.5, 70, 0.5]},
        "charges": [{"count": 0, "offset": [2, 0, 0]}],
        "ticks": 1,
        "blocks": [{"at": list(cell), "block": state} for cell, state in states.items()],
    }


def export(design, kind, *flags):
    return run("export", "-", "--as", kind, *flags, stdin=design)


@pytest.fixture
def exported(tmp_path):
    def write(design, kind):
        export(design, kind, "-o", tmp_path / kind)
        return tmp_path / kind

    return write


class Game:
    """Obeys commands, and fails on any that it does not know or that comes out of turn."""

    def __init__(self, game, functions=None):
        self.game, self.functions = game, functions
        self.forced, self.tested, self.cleared, self.ever_forced = set(), set(), set(), set()
        self.blocks, self.entities, self.waits, self.kept = {}, [], [], set()

    def obey(self, text):
        verbs = {
            r"forceload (add|remove) (-?\d+) (-?\d+)": self.forceload,
            rf"execute unless loaded {CELL} run "
            r"(?:say Still loading|return run schedule function tntsolve:wait 1t)": self.test,
            rf"fill {CELL} {CELL} minecraft:air": self.fill,
            rf"setblock {CELL} {STATE}( keep)?": self.setblock,
            rf"summon minecraft:(\w+) {POINT} \{{(.*)\}}": self.summon,
            r"function tntsolve:(\w+)": lambda name: self.obey(self.functions[name]),
            r"schedule function tntsolve:(\w+) (\d+)t": self.schedule,
            r"(?:#.*)?": lambda: None,
        }
        for line in text.splitlines():
            [(verb, words)] = [(v, m) for p, v in verbs.items() if (m := re.fullmatch(p, line))]
            verb(*words.groups())
        return self

    def schedule(self, name, ticks):
        self.waits.append(int(ticks))
        self.obey(self.functions[name])

    def forceload(self, action, x, z):
        (self.forced.add if action == "add" else self.forced.remove)(chunk([int(x), 0, int(z)]))
        self.ever_forced |= self.forced

    def test(self, *cell):
        assert not self.blocks and not self.entities
        self.tested.add(chunk(list(map(int, cell))))

    def fill(self, *corners):
        ends = list(map(int, corners))
        cells = set(itertools.product(*(range(a, b + 1) for a, b in zip(ends, ends[3:]))))
        assert not self.blocks and 0 < len(cells) <= 32768
        assert set(map(chunk, cells)) <= self.forced
        self.cleared |= cells

    def setblock(self, x, y, z, state, keep):
        cell = (int(x), int(y), int(z))
        assert not self.entities and cell not in self.cleared and cell not in self.blocks
        assert chunk(cell) in self.forced
        self.blocks[cell] = state
        self.kept |= {cell} if keep else set()

    def summon(self, kind, x, y, z, tags):
        entity = {"type": kind, "position": [float(x), float(y), float(z)]}
        assert chunk(entity["position"]) in self.forced
        if kind == "tnt":
            entity["fuse"] = int(re.match(r"fuse:(\d+)s,Fuse:\1s", tags)[1])
        if motion := re.search(r"(?:^|,)Motion:\[(\S+)d,(\S+)d,(\S+)d\]", tags):
            entity["velocity"] = list(map(float, motion.groups()))
        self.entities.append(entity)

    def replay(self, **keys):
        blocks = [{"at": cell, "block": state} for cell, state in self.blocks.items()]
        scene = {"game": self.game, "blocks": blocks, "entities": self.entities, **keys}
        return answer("replay", scene)

    def flight(self, **keys):
        return [state["position"] for state in self.replay(**keys)["states"]]


def chunk(position):
    return (math.floor(position[0] / 16), math.floor(position[2] / 16))


def obeyed(design):
    return Game(design["game"]).obey(export(design, "commands").out)


def assert_hits(game, design):
    flight = game.flight()
    assert math.dist(flight[-1], design["target"]) <= 0.5
    assert flight[-1] == answer("replay", design)["landing"]
    assert set(map(chunk, flight)) <= game.ever_forced and not game.forced


def warned_landing(done):
    return list(map(float, re.search(r"lands at (\S+) (\S+) ([^\s,]+)", done.err).groups()))


@pytest.mark.parametrize(
    "game, site, target",
    [
        ("1.13.2", "0,64,0", "300,64,120"),
        ("1.15.2", "-17,80,31", "-140,70,-60"),
        ("1.16.5", "0,64,0", "90,64,-200"),
        ("1.20.1", "15,-20,15", "-250,-10,40"),
        ("1.21.10", "3000000,64,-20000000", "3000300,64,-20000120"),
        ("26.3", "0,64,0", "-700,64,300"),
    ],
)
def test_commands_and_scenes_replay_onto_the_target(game, site, target):
    design = mount(game, site, target)
    assert_hits(obeyed(design), design)
    done = export(design, "scene")
    scene = json.loads(done.out)
    assert done.err == "" and len(scene["blocks"]) == len(design["blocks"])
    for block in scene["blocks"]:
        del block["block"]
    assert answer("replay", scene)["states"] == answer("replay", design)["states"]


@pytest.mark.parametrize(
    "game, folder, formats, waits_blind",
    [
        ("1.14.4", "functions", {"pack_format": 4}, True),
        ("1.20.2", "functions", {"pack_format": 18}, True),
        ("1.20.6", "functions", {"pack_format": 41}, False),
        ("1.21", "function", {"pack_format": 48}, False),
        ("1.21.8", "function", {"pack_format": 81}, False),
        ("1.21.9", "function", {"min_format": 88, "max_format": 88}, False),
        ("26.2", "function", {"min_format": 107, "max_format": 107}, False),
    ],
)
def test_a_pack_loads_waits_fires_and_releases(game, folder, formats, waits_blind, exported):
    design = mount(game)
    paths = {n: f"data/tntsolve/{folder}/{n}.mcfunction" for n in "fire wait shoot release".split()}
    with zipfile.ZipFile(exported(design, "datapack")) as pack:
        assert pack.namelist() == ["pack.mcmeta", *paths.values()]
        assert json.loads(pack.read("pack.mcmeta"))["pack"] == {
            **formats,
            "description": "TNT cannon",
        }
        functions = {name: pack.read(path).decode() for name, path in paths.items()}
    played = Game(game, functions).obey("function tntsolve:fire")
    assert_hits(played, design)
    assert played.waits == [200 if waits_blind else 1, design["ticks"]["now"] + 20]
    assert played.tested == (set() if waits_blind else played.ever_forced)


def read_schematic(path):
    script = ROOT / "tests" / "command" / "read_schematic.mjs"
    found = json.loads(subprocess.check_output(["node", script, path.name, path]))
    blocks = {tuple(at): split(state) for at, state in found["blocks"] if state != "minecraft:air"}
    return found["root"], found["tags"], blocks


def split(state):
    return sorted(re.findall(r"[\w:=]+", state))


def many_states():
    """Over 128, which takes two bytes in one format, and straddles longs in the other."""
    sides = list(itertools.product(["false", "true"], repeat=5))
    states = [
        "minecraft:%s_fence[east=%s,north=%s,south=%s,waterlogged=%s,west=%s]" % (wood, *side)
        for wood in "oak birch spruce jungle acacia dark_oak cherry crimson warped".split()
        for side in sides
    ]
    return with_blocks(dict(zip(itertools.product(range(9), range(3, 10), range(-5, 0)), states)))


@needs_readers
@pytest.mark.parametrize("kind", ["schem", "litematic"])
@pytest.mark.parametrize("make", [mount, many_states])
def test_a_schematic_reads_back_cell_for_cell(kind, make, exported):
    design = make()
    root, tags, blocks = read_schematic(exported(design, kind))
    corner = [min(axis) for axis in zip(*(block["at"] for block in design["blocks"]))]
    assert blocks == {
        tuple(a - c for a, c in zip(block["at"], corner)): split(block["block"])
        for block in design["blocks"]
    }
    if kind == "schem":
        site = map(math.floor, design["projectile"]["position"])
        assert (root, tags["Version"], tags["Offset"]) == ("Schematic", 2, corner)
        assert [tags["Metadata"][f"WEOffset{a}"] + s for a, s in zip("XYZ", site)] == corner
    else:
        assert (root, tags["Metadata"]["TotalBlocks"]) == ("", len(blocks))
        assert tags["Metadata"]["Description"].endswith("%d %d %d" % tuple(corner))


@needs_readers
@pytest.mark.parametrize("kind", ["schem", "litematic"])
@pytest.mark.parametrize("far", [[150, 130, -150], [12, 64, 3], [5000, 64, 0]])
def test_a_schematic_leaves_out_the_world_away_from_the_cannon(kind, far, exported, tmp_path):
    design = {**mount(), "blocks": [*mount()["blocks"], {"at": far, "block": "stone"}]}
    done = export(design, kind, "-o", tmp_path / "far")
    assert "%d %d %d, which the world has to supply" % tuple(far) in done.err
    assert (tmp_path / "far").read_bytes() == exported(mount(), kind).read_bytes()


@needs_readers
def test_a_schematic_has_what_is_built_on_to_the_cannon_but_not_a_whole_wall(exported):
    design = with_blocks({(x, 69, 0): "stone" for x in range(-2, 100)})
    assert len(read_schematic(exported(design, "schem"))[2]) == 17


@pytest.mark.parametrize(
    "game, keys", [("26.2", ("Name", "Properties")), ("26.3", ("id", "properties"))]
)
def test_a_state_in_nbt_has_the_keys_of_its_release(game, keys, exported):
    def tag(kind, name):
        return bytes([kind, 0, len(name)]) + name.encode()

    design = with_blocks({(0, 70, 0): "oak_slab[type=top]"}, game)
    state = tag(8, keys[0]) + b"\0\x12minecraft:oak_slab" + tag(10, keys[1]) + tag(8, "type")
    assert state in gzip.decompress(exported(design, "litematic").read_bytes())
    design["projectile"]["type"] = "falling_block"
    assert f'BlockState:{{{keys[0]}:"minecraft:sand"}}' in export(design, "commands").out


@needs_readers
@pytest.mark.parametrize(
    "game, data_version, version",
    [("1.13", 1519, 5), ("1.16.5", 2586, 5), ("1.20.4", 3700, 6), ("26.1.2", 4790, 7)],
)
def test_a_schematic_names_its_release(game, data_version, version, exported):
    design = with_blocks({(0, 0, 0): "stone"}, game)
    assert read_schematic(exported(design, "schem"))[1]["DataVersion"] == data_version
    tags = read_schematic(exported(design, "litematic"))[1]
    assert (tags["MinecraftDataVersion"], tags["Version"]) == (data_version, version)


@pytest.mark.parametrize(
    "game, written, placed",
    [
        ("1.21.8", "iron_chain[axis=x]", "chain[axis=x]"),
        ("1.21.9", "Minecraft:Chain[axis = x]", "iron_chain[axis=x]"),
        ("1.16.5", "dirt_path", "grass_path"),
        (
            "1.15.2",
            "cobblestone_wall[east=none,west=low]",
            "cobblestone_wall[east=false,west=true]",
        ),
        (
            "1.16",
            "brick_wall[east=false,up=true,west=true]",
            "brick_wall[east=none,up=true,west=low]",
        ),
        ("1.16", "cobblestone_wall[east=none,west=low]", "cobblestone_wall[east=none,west=low]"),
        ("1.20.1", "skeleton_skull[powered=false]", "skeleton_skull"),
    ],
)
def test_blocks_are_spelt_for_the_release(game, written, placed):
    assert obeyed(with_blocks({(0, 70, 0): written}, game)).blocks == {
        (0, 70, 0): f"minecraft:{placed}"
    }


def test_supports_are_set_first_and_water_last():
    states = {
        (0, 60, 0): "water",
        (0, 62, 0): "ladder[facing=west]",
        (1, 62, 0): "oak_trapdoor[facing=east,open=true]",
        (3, 65, 0): "anvil",
        (3, 64, 0): "stone_slab[type=top,waterlogged=true]",
        (40, 99, 70): "air",
    }
    order = list(obeyed(with_blocks(states)).blocks)
    assert order == [(1, 62, 0), (3, 64, 0), (0, 62, 0), (3, 65, 0), (0, 60, 0)]


def test_coordinates_have_a_point_and_every_digit_but_no_exponent():
    projectile = {"position": [100, 1.25e-20, -3e-12], "velocity": [1e-30, -10, 0]}
    [entity] = obeyed({**with_blocks({}), "projectile": projectile}).entities
    assert entity == {"type": "tnt", "fuse": 1, **projectile}


def test_the_ground_is_not_cleared():
    design = {**config("mount"), "blocks": []}
    done = export(design, "commands")
    assert "ground at y = 64" in done.err
    assert min(y for _, y, _ in Game("1.21.4").obey(done.out).cleared) == 64


@pytest.mark.parametrize("lost", ["exposure", "blast_height"])
def test_what_a_file_cannot_carry_is_warned_of_even_without_a_target(lost):
    stack = {"count": 4, "position": [-1.5, 64, 0.5]}
    design = {"game": "1.8.9", "ground": 64, "ticks": 21, "charges": [stack]}
    design["projectile"] = {"position": [0.5, 65, 0.5]}
    assert export(design, "scene").err == ""
    (stack if lost == "exposure" else design)[lost] = 0.49
    done = export(design, "scene")
    real = answer("replay", json.loads(done.out))["states"][-1]["position"]
    assert warned_landing(done) == pytest.approx(real, abs=0.00051)


NAME = '../a"\nsay hello\r大炮\U0001f4a3'
TITLE = '../a" say hello 大炮 '


def test_names_reach_no_command_and_no_path(exported):
    plain = mount()
    named = {
        **plain,
        "name": NAME,
        "notes": NAME,
        "charges": [{**plain["charges"][0], "name": "/say"}],
    }
    assert export(named, "commands").out == export(plain, "commands").out
    packs = []
    for design in (plain, named):
        with zipfile.ZipFile(exported(design, "datapack")) as pack:
            packs.append({path: pack.read(path) for path in pack.namelist()})
    titles = [json.loads(pack.pop("pack.mcmeta"))["pack"]["description"] for pack in packs]
    assert packs[0] == packs[1] and titles[1] == TITLE


@needs_readers
def test_a_long_name_is_cut_between_characters(exported):
    tags = read_schematic(exported({**mount(), "name": NAME + "砲" * 30000}, "litematic"))[1]
    assert tags["Metadata"]["Name"] == TITLE + "砲" * 25


@pytest.mark.parametrize("kind", KINDS[1:])
@pytest.mark.parametrize(
    "block",
    [
        {"block": "a\nsay hello\noak_slab"},
        {"block": "stone[lit=a]\nsay hello[]"},
        {"block": "stone[lit=true,lit=false]"},
        {"block": "command_block{Command:hello}", "boxes": []},
        {"block": "../../stone", "boxes": []},
    ],
)
def test_a_block_is_only_a_name_and_properties(kind, block):
    design = {**with_blocks({}), "blocks": [{"at": [0, 70, 0], **block}]}
    error = refusal("export", design, "--as", kind)
    assert (error["code"], error["path"]) == ("bad_block_state", "blocks[0].block")


@pytest.mark.parametrize(
    "kind, change, code",
    [
        ("scene", {"game": None}, "export_needs_game"),
        ("scene", {"ticks": None}, "not_a_design"),
        ("scene", {"ticks": 40000}, "fuse_too_long"),
        ("commands", {"game": "1.12.2"}, "game_too_old"),
        ("datapack", {"game": "1.14.3"}, "game_too_old"),
        ("schem", {}, "no_blocks_to_export"),
        ("schem", {"blocks": [{"at": [0, 0, 0], "boxes": []}]}, "block_needs_state"),
        ("schem", with_blocks({(0, 0, 0): "mud"}, "1.18.2"), "block_too_new"),
        ("commands", {"charges": [{"count": 1, "offset": [300, 0, 0]}]}, "site_too_large"),
        ("commands", with_blocks({(0, -1, 0): "stone"}, "1.17"), "block_outside_world"),
        ("commands", {"projectile": {"position": [4e7, 0, 0]}}, "shot_outside_world"),
        ("commands", {"projectile": {"velocity": [0, 0, -10.5]}}, "too_fast_to_summon"),
        ("datapack", {"charges": [{"count": 70000, "offset": [2, 0, 0]}]}, "too_many_commands"),
    ],
)
def test_a_refusal_leaves_the_old_file(kind, change, code, tmp_path):
    old = tmp_path / "old"
    old.write_text("old")
    assert refusal("export", {**with_blocks({}), **change}, "--as", kind, "-o", old)["code"] == code
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "old"


def test_usage_errors_say_what_would_do():
    assert "litematic" in refusal("export", mount())["message"]
    assert "litematic" in refusal("export", mount(), "--as", "nbt")["message"]
    assert "-o FILE" in refusal("export", mount(), "--as", "datapack")["message"]


def test_files_record_no_time(exported):
    assert exported(mount(), "schem").read_bytes()[4:8] == bytes(4)
    with zipfile.ZipFile(exported(mount(), "datapack")) as pack:
        assert {entry.date_time for entry in pack.infolist()} == {(1980, 1, 1, 0, 0, 0)}
    for kind in KINDS:
        assert exported(mount(), kind).read_bytes() == exported(mount(), kind).read_bytes()
