"""Schematics that are damaged or too large."""
import gzip
import resource
import struct

import pytest
from harness import HAS_ASAN, refusal, run
from schematic_files import (
    Tag,
    litematic,
    litematic_of,
    longs,
    mcedit,
    packed,
    plain,
    region,
    short,
    sponge,
    structure,
    xyz,
)

BLOCKS = {(0, 0, 0): "dispenser", (0, 1, 0): "stone_button"}
PART = region(BLOCKS)
HUGE = dict.fromkeys(["Width", "Height", "Length"], short(65535))
NESTED = Tag(9, struct.pack(">bi", 9, 1) * 100_000 + struct.pack(">bi", 0, 0))


def with_part(**changes):
    return litematic_of([PART | changes])


def with_sponge(**changes):
    return sponge(BLOCKS) | changes


def with_cell(position, state):
    return structure(BLOCKS) | {"blocks": [{"pos": position, "state": state}]}


def solid(side):
    sides = dict.fromkeys(["Width", "Height", "Length"], short(side))
    return with_sponge(**sides, BlockData=b"\1" * side**3)


CASES = [
    ({"Data": {"LevelName": "world"}}, "not_a_schematic"),
    (b"\x0a\0\0\x03\x0e\0format_version\1\0\0\0\0", "bedrock_schematic"),
    (mcedit({(0, 0, 0): (1, 0)}) | {"Materials": "Pocket"}, "bedrock_schematic"),
    (packed(sponge(BLOCKS))[:-8] + bytes(8), "damaged_packing"),
    (with_sponge(Metadata=NESTED), "bad_nbt"),
    (with_sponge(BlockData=Tag(7, struct.pack(">i", 2**31 - 1))), "bad_nbt"),
    (with_sponge(Entities=Tag(9, struct.pack(">bi", 0, 2**31 - 1))), "bad_nbt"),
    (with_sponge(Version=4), "newer_sponge"),
    (with_sponge(Height=None), "damaged_schematic"),
    (with_sponge(Height=short(0)), "sizeless_schematic"),
    (with_sponge(**HUGE), "schematic_too_large"),
    (with_sponge(BlockData=b"\1"), "damaged_schematic"),
    (with_sponge(BlockData=b"\1\2\0"), "damaged_schematic"),
    (with_sponge(BlockData=b"\xff" * 9), "damaged_schematic"),
    (with_sponge(BlockData=b"\1\3"), "bad_palette_index"),
    (with_sponge(Palette={"stone": 0, "dirt": 2}), "bad_palette_index"),
    (with_sponge(Palette={"stone": 1, "dirt": 1}), "damaged_schematic"),
    (with_sponge(Palette={"stone": -1}), "damaged_schematic"),
    (with_sponge(Palette={"stone": 2**31 - 1}), "too_many_states"),
    (with_sponge(Palette={"stone[\x1b": 0}), "damaged_state"),
    (solid(128), "machine_too_large"),
    (litematic_of([]), "damaged_schematic"),
    (litematic_of([PART] * 257), "too_many_regions"),
    (with_part(Size=xyz([-(2**31), 1, 1])), "damaged_schematic"),
    (with_part(Size=xyz([-30_000_000] * 3)), "schematic_too_large"),
    (with_part(BlockStates=longs([])), "damaged_schematic"),
    (with_part(BlockStates=longs([3])), "bad_palette_index"),
    (with_part(TileEntities=[xyz([0, 0, 0])] * 100_001), "too_many_containers"),
    (with_cell([0, 2, 0], 0), "damaged_schematic"),
    (with_cell([0, 0, 0], 2), "bad_palette_index"),
    (mcedit({(1, 1, 1): (1, 0)}) | {"Data": b"\0"}, "damaged_schematic"),
    (
        with_sponge(Junk=Tag(9, struct.pack(">bi", 10, 2**23) + bytes(2**23))),
        "schematic_too_intricate",
    ),
]


@pytest.mark.parametrize("file, code", CASES, ids=[code for _, code in CASES])
def test_the_cause_is_named(file, code):
    assert refusal("import", file if isinstance(file, bytes) else packed(file))["code"] == code


@pytest.mark.parametrize("pack, code", [(packed, "damaged_packing"), (plain, "bad_nbt")])
def test_a_file_that_is_cut_short(pack, code):
    file = pack(litematic(BLOCKS))
    for length in [*range(4, len(file), 19), len(file) - 1]:
        assert refusal("import", file[:length])["code"] == code


def limited_to(megabytes):
    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20,) * 2)

    return None if HAS_ASAN else limit


def test_a_file_that_unpacks_past_the_limit_takes_no_memory():
    file = gzip.compress(plain(with_sponge(BlockData=bytes(65 << 20))), 1)
    done = run("import", "-", stdin=file, code=2, preexec_fn=limited_to(16))
    assert "up to 64 MB" in done.err
    understated = file[:-4] + struct.pack("<I", 100)
    assert "up to 64 MB" in run("import", "-", stdin=understated, code=2).err


def test_the_largest_volume_is_read():
    cells = b"\1" + bytes(256**3 - 2) + b"\2"
    file = gzip.compress(plain(solid(256) | {"BlockData": cells}), 1)
    done = run("import", "-", stdin=file, preexec_fn=limited_to(100))
    assert "stone_button at 255,255,255" in done.err
