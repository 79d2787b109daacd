"""export of a machine: its schematics are read back by other means."""
import functools
import gzip
import json
import re
import zipfile

import pytest
import schematic_files as files
from harness import answer, refusal, run
from test_export import export, needs_readers, read_schematic, split

REPEATER = "repeater[delay=%d,facing=west,locked=false,powered=false]"
DISPENSER = "dispenser[facing=east,triggered=false]"
BLOCKS = {
    (0, 0, 0): "stone",
    (0, 1, 0): "stone_button[face=floor,facing=north,powered=false]",
    (1, 0, 0): "stone",
    (1, 1, 0): REPEATER % 4,
    (2, 1, 0): DISPENSER,
    (2, 1, 1): DISPENSER,
    (2, 1, 2): DISPENSER,
    (0, 0, 2): "chest[facing=north,type=single,waterlogged=false]",
    (1, 0, 2): "oak_sign[rotation=3,waterlogged=false]",
    (4, 3, 3): "air",
}
ITEMS = {
    (2, 1, 0): [files.item("tnt", 5)],
    (2, 1, 1): [files.item("tnt", 7)],
    (0, 0, 2): [files.item("tnt", 3)],
    (1, 0, 2): [files.item("the_words_on_the_sign", 1)],
}
AT = (100, 64, -30)
WRITERS = {
    "litematic": files.litematic,
    "schem": files.sponge,
    "schem 3": functools.partial(files.sponge, version=3),
    "structure": files.structure,
}


def imported(tree, *flags):
    data = tree if isinstance(tree, bytes) else files.packed(tree)
    return json.loads(run("import", "-", "--at=%d,%d,%d" % AT, *flags, stdin=data).out)


def block_at(machine, cell):
    return next(b for b in machine["blocks"] if b["at"] == [a + c for a, c in zip(AT, cell)])


def tuned(machine):
    block_at(machine, (1, 1, 0))["block"] = REPEATER % 2
    del block_at(machine, (2, 1, 1))["items"]
    return machine


def by_cell(machine):
    return {
        tuple(b["at"]): (split(b["block"].removeprefix("minecraft:")), b.get("items"))
        for b in machine["blocks"]
    }


def written(machine, kind, folder):
    export(machine, kind, "-o", folder / kind)
    return folder / kind


def holdings(tags):
    """{cell: [(item, count)]}, from what prismarine-nbt found."""
    entries = tags.get("BlockEntities") or next(iter(tags["Regions"].values()))["TileEntities"]
    return {
        tuple(e.get("Pos") or (e[a] for a in "xyz")): [
            (item["id"], item.get("count") or item["Count"]) for item in e["Items"]
        ]
        for e in entries
    }


@pytest.mark.parametrize("kind", ["litematic", "schem"])
@pytest.mark.parametrize("source", WRITERS)
def test_a_tuned_machine_is_imported_again_as_it_was_tuned(source, kind, tmp_path):
    machine = tuned(imported(WRITERS[source](BLOCKS, ITEMS)))
    data = written(machine, kind, tmp_path).read_bytes()
    assert by_cell(imported(data)) == by_cell(machine)
    assert b"the_words_on_the_sign" in gzip.decompress(data)


@needs_readers
@pytest.mark.parametrize("source, kind", [("litematic", "schem"), ("schem 3", "litematic")])
def test_other_readers_find_the_size_the_blocks_and_the_items(source, kind, tmp_path):
    machine = tuned(imported(WRITERS[source](BLOCKS, ITEMS)))
    _, tags, blocks = read_schematic(written(machine, kind, tmp_path))
    expected = {**BLOCKS, (1, 1, 0): REPEATER % 2}
    assert blocks == {c: split(f"minecraft:{s}") for c, s in expected.items() if s != "air"}
    if kind == "schem":
        assert [tags[key] for key in ("Width", "Height", "Length", "Offset")] == [5, 4, 4, [*AT]]
    else:
        assert tags["Metadata"]["EnclosingSize"] == files.xyz((5, 4, 4))
    assert holdings(tags) == {
        (2, 1, 0): [("minecraft:tnt", 5)],
        (2, 1, 1): [],
        (2, 1, 2): [("minecraft:tnt", 64)] * 9,
        (0, 0, 2): [("minecraft:tnt", 3)],
        (1, 0, 2): [("minecraft:the_words_on_the_sign", 1)],
    }


@needs_readers
def test_in_its_own_format_nothing_else_changes(tmp_path):
    loaded = ITEMS | {(2, 1, 2): [files.item("tnt", 1)]}
    cannon = files.region(BLOCKS, loaded, backwards=(True, False, True))
    cannon["Entities"] = [{"id": "minecraft:item_frame", "Pos": [0.5, 0.5, 0.5]}]
    wall = files.region({(0, 0, 0): "grass", (2, 3, 3): "mod:crate"}, corner=(5, 0, 0))
    tree = files.litematic_of([cannon, wall], data_version=2586)
    tree["Metadata"] = {"Name": "Bertha", "EnclosingSize": files.xyz((8, 4, 4))}
    original = tmp_path / "original" / "litematic"
    original.parent.mkdir()
    original.write_bytes(files.packed(tree))
    _, before, blocks = read_schematic(original)
    machine = imported(tree)
    assert read_schematic(written(machine, "litematic", tmp_path))[1] == before

    _, after, changed = read_schematic(written(tuned(machine), "litematic", tmp_path))
    assert [s for c, s in changed.items() if blocks[c] != s] == [split("minecraft:" + REPEATER % 2)]
    assert holdings(after) == holdings(before) | {(2, 1, 1): []}
    for tags in (before, after):
        for key in ("BlockStatePalette", "BlockStates", "TileEntities"):
            del tags["Regions"]["part 0"][key]
    assert after == before
    assert "entities" in export(machine, "schem", "-o", tmp_path / "other").err


def test_blocks_may_be_added_and_taken_away(tmp_path):
    machine = imported(files.litematic(BLOCKS, ITEMS))
    machine["blocks"].remove(block_at(machine, (0, 0, 2)))
    for x in (4, 9):
        machine["blocks"].append({"at": [AT[0] + x, *AT[1:]], "block": "glass"})
        again = imported(written(machine, "litematic", tmp_path).read_bytes())
        assert by_cell(again) == by_cell(machine)


def test_a_file_with_numeric_ids_is_written_under_the_new_names(tmp_path):
    machine = imported(files.mcedit({(0, 0, 0): (23, 5), (0, 1, 0): (77, 5)}))
    assert "1.13" in export(machine, "schem", "-o", tmp_path / "new").err
    assert by_cell(imported((tmp_path / "new").read_bytes())) == by_cell(machine)


def test_a_scene_has_every_blocks_boxes_and_plays_the_same():
    scene = json.loads(run("export", "trough", "--as", "scene").out)
    assert all("boxes" in block for block in scene["blocks"])
    played = json.loads(run("replay", "trough", "--json").out)
    for key in ("primed", "explosions", "changes"):
        assert answer("replay", scene)[key] == played[key] != []


@pytest.mark.parametrize("game", ["1.20.1", "1.21.10"])
def test_commands_set_every_block_and_load_it_last_unless_they_are_strict(game, tmp_path):
    machine = imported(files.litematic(BLOCKS | {(3, 0, 0): "tnt"}, ITEMS), "--game", game)
    done = export(machine, "commands")
    assert "press the block at 100 65 -30" in done.err
    lines = [line for line in done.out.splitlines() if re.match("fill|setblock|data", line)]
    sets = [re.match(r"setblock (\S+) (\S+) (\S+) minecraft:([^{ ]+)", line) for line in lines]
    assert {tuple(map(int, m.groups()[:3])): split(m[4]) for m in sets if m} == {
        cell: state for cell, (state, _) in by_cell(machine).items()
    }
    assert all(line.endswith(" strict") == (game == "1.21.10") for line in lines)
    empty, _, loading = done.out.partition("to settle")
    assert "minecraft:tnt" not in empty or game == "1.21.10"
    assert ("Count:5b" in loading) if game == "1.20.1" else ("count:5}" in empty)
    with zipfile.ZipFile(written(machine, "datapack", tmp_path)) as pack:
        functions = "".join(pack.read(name).decode() for name in pack.namelist())
        assert any(name.endswith("/place.mcfunction") for name in pack.namelist())
    assert re.findall("^(?:fill|setblock|data).*", functions, re.M) == lines


@pytest.mark.parametrize(
    "flags, code",
    [
        ("replay --from 0,70,0", "machine_stays_put"),
        ("replay --delay 40", "not_for_machines"),
        ("replay --loose x --shots 9", "not_for_machines"),
        ("tune --blocks all --vary mount", "not_for_machines"),
        ("tune --ticks 21..71", "machine_has_no_range"),
    ],
)
def test_a_setting_that_means_nothing_to_a_machine_is_refused(flags, code):
    command, *rest = flags.split()
    assert refusal(command, imported(files.litematic(BLOCKS)), *rest)["code"] == code


def test_a_relative_target_is_measured_from_the_button():
    assert imported(files.litematic(BLOCKS), "--target", "~50,~,~-5")["target"] == [150, 65, -35]
