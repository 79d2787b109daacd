"""Lists of kinds that are easily misread: the samples in tests/data/inputs, and their like."""
import csv
import io
import json
import struct

import pytest
from harness import DATA, ROOT, run

INPUTS = DATA / "inputs"
CASES = [c for c in json.loads((INPUTS / "cases.json").read_text()) if c["command"][0] == "batch"]
SPEC = ROOT / "configs/offset.json"
MILL, QUAY = ("Mill", [240, 66, 90]), ("Quay", [310, 64, -75])
BOTH = [MILL, QUAY]
MILL_BLOCK = [240.5, 66, 90.5]


def batch(text, *flags, code=(0, 1, 2)):
    return run("batch", SPEC, "-", *flags, stdin=text, code=code)


def summary(row):
    """A row's name, target and any dimension; or for a bad row its line and its error's code."""
    if row["status"] == "error":
        return row["reason"]["line"], row["reason"]["code"]
    return row["name"], row["target"], *([row["dimension"]] if "dimension" in row else [])


def read(text, *flags):
    return [summary(json.loads(line)) for line in batch(text, "--json", *flags).out.splitlines()]


def cases(*pairs):
    return pytest.mark.parametrize("text,expected", pairs, ids=range(len(pairs)))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_sample_has_its_right_reading(case):
    done = run(*case["command"], cwd=INPUTS, code=(0, 1, 2))
    rows, expect = [json.loads(line) for line in done.out.splitlines()], case["expect"]
    assert expect.get("says", "") in done.err
    bad = [row["reason"]["code"] for row in rows if row["status"] == "error"]
    good = [row for row in rows if row["status"] != "error"]
    if "two ways" in expect.get("or", ""):
        assert (bad, good) == (["ambiguous_name"] * len(expect["rows"]), [])
    elif "rows" in expect:
        assert (len(bad), len(good)) == (expect.get("bad_rows", 0), len(expect["rows"]))
        assert [{k: row[k] for k in want} for row, want in zip(good, expect["rows"])] == expect[
            "rows"
        ]


@cases(
    ("Name,X,Y,Z\nMill,240,66,90\n\nDocks,,,\nZ;Y;X;Name\n-75;64;310;Quay", BOTH),
    ("Mill 240 66 90\n" * 6 + "name z y x\nQuay -75 64 310", [MILL] * 6 + [QUAY]),
    ("name,x,y,z\nMill,240,66,90\nname,x,z\nQuay,310,-75", [MILL, ("Quay", [310, None, -75])]),
    ("name,x,y,z\n# of mine,240,66,90\n# a remark, no more", [("# of mine", MILL[1])]),
    ("\tx\ty\tz\n0\t240\t66\t90", [("", MILL[1])]),
    ("\tname,x,y,z,old; new\nMill,240,66,90\n  # x, z\nQuay,310,64,-75", BOTH),
    ("name,x,y,z\n# 2,24O,66,90", [(2, "bad_number")]),
    ('name,x,y,z,a,b\nMill,240,66,90,","\nQuay,310,64,-75,red,"', BOTH),
    ('name;x;y;z;a\n"Mill";240;66;90; "\nQuay;310;64;-75;"a; b"', BOTH),
    ('owner\tname\tx\ty\tz\n"\tMill\t240\t66\t90\n"\tQuay\t310\t64\t-75', BOTH),
    ('name,x,y,z,a\nMill,240,66,90,"\nnote"\nQuay,310,64,-75,', BOTH),
    ('name,x,y,z\nMill,240,",90\nQuay,310,",-75', [(2, "bad_number"), (3, "bad_number")]),
    ("| **Name** | **X** | Y | Z |\n|-|-|-|-|\n| **Mill** | `240` | 66 | *90* |", [MILL]),
    ("Name | X | Y | Z\n--- | --- | --- | ---\nMill | 240 | - | 90", [("Mill", [240, None, 90])]),
    ("| Base | X / Y / Z |\n|--|--|\n| Mill | (240, 66, 90) |\n| Quay | x310 y64 z-75 |", BOTH),
    ("Name\tCoords (X, Z, Y)\nMill\t240 90 66", [MILL]),
    (
        "Name;Location\nMill;240 ~ 90\nQuay;near",
        [("Mill", [240, None, 90]), (3, "bad_coordinates")],
    ),
    ("Name,Position\nMill,240,66,90", [MILL]),
    ("Base coordinates, all checked\nMill 240 66 90", [(1, "bad_row"), MILL]),
    (
        '{| class="wikitable"\n! Name !! X !! Y !! Z\n|-\n| Mill || 240 || 66 || 90\n|-\n'
        "| Quay || 310 || 64 || \u201575\n|}",
        BOTH,
    ),
)
def test_a_table(text, expected):
    assert read(text) == expected


@cases(
    ("Hut 1, 260, 140\nMill, 240, 90", [("Hut 1", [260, None, 140]), ("Mill", [240, None, 90])]),
    ("Hut 12\t260\t140", [("Hut 12", [260, None, 140])]),
    ("Hut 1: 260 140", [("Hut 1:", [260, None, 140])]),
    ("Hut 7; 260; 140\nHut 1 260 64 140", [(1, "ambiguous_name"), (2, "ambiguous_name")]),
    ("Hut 1, 260, 64, 140", [("Hut 1", [260, 64, 140])]),
    ("Mill 240, 66, 90\nWell 4, 5, 6", [MILL, ("Well", [4, 5, 6])]),
    ("Hut 1, 260, 140\nMill, 240, 66, 90", [(1, "ambiguous_name"), MILL]),
    ("Well -4, 5, 6", [("Well", [-4, 5, 6])]),
    ("Plan x2 z3 240 66 90", [("Plan x2 z3", MILL[1])]),
)
def test_a_name_that_ends_in_a_number(text, expected):
    assert read(text) == expected


def test_a_large_number_after_a_name_is_taken_for_x_with_a_warning():
    assert "240 is taken for x" in batch("Mill 240, 66, 90").err
    assert "taken for x" not in batch("Mill: 240, 66, 90").err


CHAT = "[19:04:11] [Render thread/INFO]: [System] [CHAT] "


@cases(
    ("Mill: X 240, Y 66, Z 90\nz=-75 x=310 y=64 Quay", BOTH),
    ("Mill (x: 240,0 / y: 66 / z: 90)\nQuay Ｘ：３１０　Ｙ：６４　Ｚ：－７５", BOTH),
    ("x: 1 y: 6O z: 3\nx=1 z=2 to x=3 z=4", [(1, "bad_waypoint"), (2, "bad_waypoint")]),
    (f'{CHAT}<Ann> see [x:240, y:66, z:90, name:"A, b"]', [("A, b", MILL_BLOCK)]),
    (f"{CHAT}<Ann> [name:Mill, x:240, y:66, z:90, dim:-1]", [("Mill", MILL_BLOCK, "the_nether")]),
    (
        f"[19:04:11] [Server thread/WARN]: Pig[x=1.0, y=2.0, z=3.0]\n{CHAT}x:240 y:66 z:90",
        [("", MILL[1])],
    ),
    (
        f"{CHAT}The nearest minecraft:plains is at [240, 66, 90] (9 blocks away)",
        [("minecraft:plains", MILL_BLOCK)],
    ),
    ("最寄りのiglooは[240, ~, 90]にあります（9ブロック先）", [("", [240.5, None, 90.5])]),
    (f"{CHAT}Located Village at -240 (y?) 90", [("Village", [-239.5, None, 90.5])]),
    ("Village [240, ~, 90]\nBlock: 240,66,90", [("", [240.5, None, 90.5]), ("", MILL_BLOCK)]),
    ("Mill 240 / 66 / 90\nSeen 12/30/2026", [MILL, (2, "bad_row")]),
    ('["Name", "Z", "Y", "X"]\n["Mill", 90, 66, 240]', [MILL]),
    ("Targeted Fluid: 240, 66, 90\nLooking at block: 240 66 90", [("", MILL_BLOCK)] * 2),
    ("[12:30:01] Ann: hello\nMill 240 66 90\nQuay 310 64 -75", [(1, "bad_row"), *BOTH]),
    ("Mill 240 66 90\n12:30:01 Ann: hello\nQuay 310 64 -75", [MILL, (2, "bad_row"), QUAY]),
    (f"{CHAT}hello\n{CHAT}1 2 3\n\tat a.b(C.java:12)\nMill 240 66 90", [MILL]),
)
def test_chat(text, expected):
    assert read(text) == expected


def keyed(target, keys="xyz"):
    return dict(zip(keys, target))


@cases(
    ([{"label": n, "location": keyed(t)} for n, t in BOTH], BOTH),
    ([{"name": n, "spot": keyed(t, ["posX", "Elevation", "posZ"])} for n, t in BOTH], BOTH),
    ([{"name": n, "color": [1, 2, 3], "pos": t} for n, t in BOTH], BOTH),
    ([{"name": n, "coords": "{} {} {}".format(*t)} for n, t in BOTH], BOTH),
    ({"name": "Map", "data": {"markers": [{"name": n, **keyed(t)} for n, t in BOTH]}}, BOTH),
    ({"name": "Map", "homes": {n: keyed(t) for n, t in BOTH}}, BOTH),
    (dict(BOTH), BOTH),
    ([[n, *t] for n, t in BOTH], BOTH),
    ({"range": "A1:D3", "values": [["Z", "Name", "X", "Y"], [90, "Mill", "240", 66]]}, [MILL]),
    ({"columns": ["name", "x", "z", "y"], "data": [["Mill", 240, 90, 66]]}, [MILL]),
    (
        {"markers": [{"name": "Mill", **keyed(MILL[1])}, {"name": "Quay"}]},
        [MILL, (1, "missing_key")],
    ),
    ({"start": keyed(MILL[1]), "end": keyed(QUAY[1])}, [("start", MILL[1]), ("end", QUAY[1])]),
)
@pytest.mark.parametrize("indent", [None, 0, 2])
def test_json_of_any_nesting(text, expected, indent):
    assert read(json.dumps(text, indent=indent)) == expected


def nbt(value):
    """The tag's type and payload."""
    if isinstance(value, int):
        return 3, struct.pack(">i", value)
    if isinstance(value, float):
        return 6, struct.pack(">d", value)
    if isinstance(value, bytes):
        return 7, struct.pack(">i", len(value)) + value
    if isinstance(value, str):
        units = struct.iter_unpack(">H", value.encode("utf-16-be"))
        text = b"".join(chr(unit).encode("utf-8", "surrogatepass") for (unit,) in units)
        return 8, struct.pack(">H", len(text)) + text
    if isinstance(value, list):
        head = struct.pack(">bi", nbt(value[0])[0] if value else 0, len(value))
        return 9, head + b"".join(nbt(entry)[1] for entry in value)
    members = ((key, *nbt(member)) for key, member in value.items())
    return 10, b"".join(bytes([t]) + nbt(key)[1] + data for key, t, data in members) + b"\0"


def journeymap6(*waypoints):
    return b"\x0a\0\0" + nbt({"waypoints": {str(i): w for i, w in enumerate(waypoints)}})[1]


def waypoint6(name, target, *dimensions):
    pos = {**keyed(target), "dimension": dimensions[0]}
    return {"name": name, "pos": pos, "dimensions": list(dimensions), "icon": b"ab", "tags": []}


def test_journeymap_6_spells_names_as_java_does():
    data = journeymap6(waypoint6("門🧨", [240.0, 66, -91], "minecraft:overworld"))
    assert (
        read(data) == read(data, "--encoding", "GBK") == [("門🧨", [240.5, 66, -90.5], "overworld")]
    )


def test_nbt_that_is_cut_short_or_too_deep_is_refused():
    data = journeymap6(waypoint6("Mill", MILL[1], "minecraft:overworld"))
    deep = b"\x0a\0\0" * 100_000 + b"\0" * 100_000
    for damaged in [data[:length] for length in range(4, len(data), 7)] + [deep]:
        assert "NBT" in batch(damaged, code=2).err


OVER, UNDER = ("Mill", MILL[1], "overworld"), ("Quay", QUAY[1], "the_nether")
BLOCKS = [("Mill", MILL_BLOCK, "overworld"), ("Quay", [310.5, 64, -74.5], "the_nether")]
SCALED = [2487, 64, -593]


@cases(
    ("name,x,y,z,Dimension\nMill,240,66,90,Overworld\nQuay,310,64,-75,The Nether", [OVER, UNDER]),
    ("dim;base;x;y;z\n0;Mill;240;66;90\n-1;Quay;310;64;-75", [OVER, UNDER]),
    ("name,world,x,y,z\nMill,world,240,66,90\nQuay,world_nether,310,64,-75", [OVER, UNDER]),
    ("Mill,240,66,90,overworld\nQuay,nether,310,64,-75", [OVER, UNDER]),
    ("Mill 240 66 90 (Overworld)\nQuay x:310 y:64 z:-75 in the Nether", [OVER, UNDER]),
    ("Overworld:\nMill 240 66 90\n## Nether\nQuay 310 64 -75", [OVER, UNDER]),
    ("# Overworld\nname,x,y,z\nMill,240,66,90\nNether\nname,x,y,z\nQuay,310,64,-75", [OVER, UNDER]),
    (
        json.dumps([{"name": n, "dim": d, "pos": keyed(t)} for n, t, d in (OVER, UNDER)]),
        [OVER, UNDER],
    ),
    (
        "".join(
            json.dumps({"targets": [{"name": n, "pos": t}], "dim": d}) for n, t, d in (OVER, UNDER)
        ),
        [OVER, UNDER],
    ),
    (json.dumps({d: [{"name": n, **keyed(t)}] for n, t, d in (OVER, UNDER)}), [OVER, UNDER]),
    (
        "/execute in minecraft:overworld run tp @s 240 66 90 0 0\n"
        "/execute in minecraft:the_nether run tp @s 310 64 -75 0 0",
        [("", *OVER[1:]), ("", *UNDER[1:])],
    ),
    (
        "xaero-waypoint:Mill:M:240:66:90:1:false:0:Internal-overworld-waypoints\n"
        "xaero-waypoint:Quay:Q:310:64:-75:1:false:0:Internal-the-nether-waypoints",
        BLOCKS,
    ),
    (
        "xaero_waypoint:Mill:M:240:66:90:1:false:0:Internal_overworld_waypoints\n"
        "xaero-waypoint:Quay:Q:310:64:-75:1:false:0:Internal-dim%-1-waypoints",
        BLOCKS,
    ),
    (
        "name:Mill,x:240,z:90,y:66,dimensions:0#\nname:Quay,x:2487,z:-593,y:64,dimensions:-1#",
        BLOCKS,
    ),
    (
        json.dumps({"name": "Mill", **keyed(MILL[1]), "dimensions": [0]})
        + json.dumps({"name": "Quay", **keyed(SCALED), "dimensions": ["minecraft:the_nether"]}),
        BLOCKS,
    ),
    (
        journeymap6(
            waypoint6("Mill", MILL[1], "minecraft:overworld"),
            waypoint6("Quay", SCALED, "minecraft:the_nether", "minecraft:the_end"),
        ),
        BLOCKS,
    ),
)
def test_a_list_of_two_dimensions(text, expected):
    assert read(text) == expected
    done = batch(text)
    assert "--dimension" in done.err
    table = list(csv.DictReader(io.StringIO(done.out)))
    assert [row["dimension"] for row in table] == ["overworld", "the_nether"]
    for row in expected:
        assert read(text, "--dimension", row[2]) == [row]
        assert "dimension" not in batch(text, "--dimension", row[2]).err


def test_the_spec_may_choose_the_dimension(tmp_path):
    (tmp_path / "list").write_text('x,z,dim\n1,2,end\n3,4,"\n5,6,aether:the_aether\n7,8,')
    done = run("batch", "-", tmp_path / "list", stdin={"dimension": "the_end"}, code=(0, 1))
    assert [row["x"] for row in csv.DictReader(io.StringIO(done.out))] == ["1", "3", "7"]


def test_a_dimension_without_rows_is_named():
    assert "no row is in the_end" in batch("x,z,dim\n1,2,0", "--dimension", "the_end", code=2).err


@cases(
    ("name:A,x:1,z:2,y:-1,dimensions:0#", None),
    ("name:A,x:1,z:2,y:-1,dimensions:the_end#", None),
    ("name:A,x:1,z:2,y:-1,dimensions:overworld#", -1),
    ("A 1 -1 2", -1),
)
def test_a_waypoint_at_minus_one_has_no_height_where_the_world_has_no_such(text, expected):
    assert read(text)[0][1][1] == expected


@pytest.mark.parametrize(
    "encoding,name",
    [
        ("GBK", "北门"),
        ("EUC-KR", "북문"),
        ("CP1251", "Ворота"),
        ("Big5", "許功蓋"),
        ("ISO-2022-JP", "北門"),
        ("UTF-16", "北門"),
        ("UTF-32", "北門"),
    ],
)
def test_a_named_encoding(encoding, name):
    table = ("name,x,y,z\n" + f"{name},240,66,90\n" * 5000).encode(encoding)
    assert read(table, "--encoding", encoding) == [(name, MILL[1])] * 5000
    lines = json.dumps([{"name": name, "target": MILL[1]}], ensure_ascii=False).encode(encoding)
    assert read(lines, "--encoding", encoding) == [(name, MILL[1])]
    assert "--encoding" not in batch(lines, "--encoding", encoding).err


def test_a_spec_a_config_and_shots_take_the_encoding(tmp_path):
    def in_gbk(text):
        return json.dumps(text, ensure_ascii=False).encode("gbk")

    spec = in_gbk({"charges": [{"name": "北门"}], "target": [90, 0, 0]})
    assert "--encoding" in run("solve", "-", stdin=spec, code=2).err
    assert "北门" in run("solve", "-", "--encoding", "GBK", stdin=spec).out
    config = json.loads((INPUTS / "level-pearl-a.json").read_text())
    config["CannonSettings"][0]["CannonName"] = "北门"
    assert "北门" in run("import", "-", "--encoding", "GBK", stdin=in_gbk(config)).out
    shots = ("# 北门\n" + (ROOT / "examples/shots.csv").read_text()).encode("gbk")
    words = ("calibrate", ROOT / "examples/unknown-cannon.json", "-")
    assert "--encoding" in run(*words, stdin=shots).err
    assert "--encoding" not in run(*words, "--encoding", "GBK", stdin=shots).err


def test_a_wrong_encoding_is_named():
    assert "no encoding named" in batch("1 2 3", "--encoding", "Klingon", code=2).err
    text = "北门 1 2 3\nMill 240 66 90".encode("gbk")
    assert read(text, "--encoding", "UTF-8") == [(1, "bad_encoding"), MILL]
