"""The forms that a target list may take."""
import json

import pytest
from harness import ROOT, SHARED, needs_shared, run

GATE, TOWER = ("Gate", [250.5, 64, -120]), ("Tower", [-1030.25, 91.5, 48])
BOTH = [GATE, TOWER]
UNNAMED = [("", target) for _, target in BOTH]
NO_HEIGHT = [(name, [x, None, z]) for name, (x, _, z) in BOTH]
CSV = "name,x,y,z\nGate,250.5,64,-120\nTower,-1030.25,91.5,48\n"


def read(text, *flags, code=(0, 1)):
    """Each row's name and target, or for a bad row its line and its error's code."""
    done = run("batch", ROOT / "configs/offset.json", "-", "--json", *flags, stdin=text, code=code)
    return [
        (row["reason"]["line"], row["reason"]["code"])
        if row["status"] == "error"
        else (row["name"], row["target"])
        for row in map(json.loads, done.out.splitlines())
    ]


def cases(*pairs):
    return pytest.mark.parametrize("text,expected", pairs, ids=range(len(pairs)))


@cases(
    (CSV, BOTH),
    (CSV.replace("\n", "\r").rstrip(), BOTH),
    (CSV.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"), BOTH),
    (CSV.encode("utf-16-be"), BOTH),
    ("sep=;\n" + CSV.replace(",", ";").replace(".", ","), BOTH),
    (CSV.replace(",", "  "), BOTH),
    ("Targets for x and z,,,\nExported,2026,12,\n,,,\n" + CSV + ",,,\n\n", BOTH),
    (CSV + "Total,1,2,3", [*BOTH, ("Total", [1, 2, 3])]),
    (CSV + "Far,-779.75,155.5,-72", [*BOTH, ("Far", [-779.75, 155.5, -72])]),
    (CSV + "\ufeff" + CSV, BOTH * 2),
    (
        'Z,Notes,X (blocks),Name,Height\n-120,"a\nb ""c""",250.5,Gate,64\n'
        '48,5" gun,"-1,030.25",Tower,91.5',
        BOTH,
    ),
    ("Name;X;Y;Z\nGate;250,5;64;\u2212120\nTower;-1.030,25;91,5;4,8E+01", BOTH),
    ("名前,Ｘ,Ｙ,Ｚ\nGate,２５０．５,64,－１２０\n", [GATE]),
    ("name,x,z\nGate,250.5,-120\nTower,-1030.25,48", NO_HEIGHT),
    ("Gate,250.5,,-120\nTower,-1030.25,,48", NO_HEIGHT),
    ("Gate 250.5 -120\nTower -1030.25 48", NO_HEIGHT),
    (CSV.partition("\n")[2], BOTH),
    ("# old: 1 2 3\n250.5 64 -120\n\n  -1030.25, 91.5, 48\n", UNNAMED),
    ("250,5 64 -120\n-1030,25\t91,5\t48", UNNAMED),
    ("250.5 64 -120 Gate\nOld Tower -1030.25 91.5 48", [GATE, ("Old Tower", TOWER[1])]),
    ("Gate: 250.5, 64, -120\n-1030.25, 91.5, 48 Tower", BOTH),
    ("(250.5, 64, -120) # the gate\n;-1030.25 91.5 48", UNNAMED),
    ("# x, y, z\n[VIP] Base 1 2 3\n#2 4 5 6", [("[VIP] Base", [1, 2, 3]), ("#2", [4, 5, 6])]),
    ("Base 1,3,4\nFarm,5,6", [("Base 1", [3, None, 4]), ("Farm", [5, None, 6])]),
    ("300,5 120,5", [("", [300.5, None, 120.5])]),
    ("x;y;z\n250,5;64;1.200", [("", [250.5, 64, 1200])]),
    ('x,y,z\n"1,200",0.5,3', [("", [1200, 0.5, 3])]),
    ("Name X Z Y Notes\nGate 250.5 -120 64 old", [GATE]),
    ("|Name|X|Z|Done (Y/N)|\n|---|---|---|---|\n|Gate|250.5|-120|Y|", NO_HEIGHT[:1]),
    ("~250 ~ -120", [("", GATE[1])]),
    ("x,y,z\n1..2,60..,any", [("", [{"min": 1, "max": 2}, {"min": 60}, None])]),
    ("name,x,y,z\n弾着点ソ,1,2,3\n表,1,2,3".encode("cp932"), [("弾着点ソ", [1, 2, 3]), ("表", [1, 2, 3])]),
    (
        "name,x,y,z\nChâteau,1,2,3\nBob’s,1,2,3".encode("cp1252"),
        [("Château", [1, 2, 3]), ("Bob’s", [1, 2, 3])],
    ),
    ("\n".join(json.dumps({"name": n, "target": t}) for n, t in BOTH), BOTH),
    (
        json.dumps([{"name": n, "target": t} for n, t in NO_HEIGHT], indent=2).encode("utf-16"),
        NO_HEIGHT,
    ),
    (json.dumps({"a": [{}], "targets": [t for _, t in BOTH], "z": {"]": 1}}), UNNAMED),
    ('[{"Name": "Gate", "X": 250.5, "Y": 64, "Z": -120}]', [GATE]),
    ('[{"name": "Gate", "x": "250.5", "y": "64", "z": "-120"}]', [GATE]),
    (
        "/execute in minecraft:overworld run tp @s 250.5 64 -120 0 0".replace(" ", "\xa0"),
        UNNAMED[:1],
    ),
    ("[250.5, 64, -120]\n[-1030.25, 91.5, 48]", UNNAMED),
    (
        "[09:00:01] [Render thread/INFO]: [CHAT] at 1 2 3\n"
        "[09:00:02] [CHAT] xaero-waypoint:G:G:-3:70:5:12:false:0",
        [("G", [-2.5, 70, 5.5])],
    ),
    (
        "/execute in minecraft:overworld run tp @s 250.50 64.00 -120.00 -1263.45 12.60\n"
        "-1030.25 91.5 48",
        UNNAMED,
    ),
    (
        "XYZ: 250.500 / 64.00000 / -120.000\nBlock: -1 7 2\n/setblock 1 2 3 minecraft:stone",
        [UNNAMED[0], ("", [-0.5, 7, 2.5]), ("", [1.5, 2, 3.5])],
    ),
    ("#\nwaypoint:A§§b:A:-4:~:7:4:false:0:set", [("A:b", [-3.5, None, 7.5])]),
    (
        "seeds:\nname:A~comma~b,x:-9,z:16,y:70,enabled:true,dimensions:the_nether#",
        [("A,b", [-1.5, 70, 2.5])],
    ),
    (
        '{\n "name": "A",\n "x": -16, "y": 5, "z": 8,\n "dimensions": [-1]\n}',
        [("A", [-1.5, 5, 1.5])],
    ),
)
def test_a_list_as_people_have_it(text, expected):
    assert read(text) == expected


def between_good_rows(row):
    return CSV.replace("Tower", row + "\nTower")


JSON_GATE = '{"name": "Gate", "target": [250.5, 64, -120]}\n'


@cases(
    (between_good_rows("A,1,six,3"), [GATE, (3, "bad_number"), TOWER]),
    (CSV + "Total,-779.75,155.5,-72", [*BOTH, (4, "row_of_totals")]),
    (CSV + "合計,-780,,-72", [*BOTH, (4, "row_of_totals")]),
    (between_good_rows("A,1,2"), [GATE, (3, "empty_cell"), TOWER]),
    (between_good_rows("A,1,5,2,3"), [GATE, (3, "too_many_cells"), TOWER]),
    (between_good_rows('"A,1,2,3'), [GATE, (3, "bad_quotes"), TOWER]),
    ('x,y,z\n"1,234",2,3', [(2, "ambiguous_number")]),
    (between_good_rows("A,x=1,2,z=3"), [GATE, (3, "bad_number"), TOWER]),
    (between_good_rows("A,x?,2,z?"), [GATE, (3, "bad_number"), TOWER]),
    (between_good_rows("#N/A,#N/A,#N/A,#N/A"), [GATE, (3, "bad_number"), TOWER]),
    ("Base 1,300,120", [(1, "ambiguous_name")]),
    ("Tower 3 250 64 1OO\n/tp 3OO 64 120 90 0", [(1, "bad_row"), (2, "bad_waypoint")]),
    (
        "A 1 2 3\nB 1 2\nC 3 4",
        [(1, "wrong_number_count"), ("B", [1, None, 2]), ("C", [3, None, 4])],
    ),
    ('[\n {"target": [1, 2, 3},\n ' + JSON_GATE + "]", [(2, "json_syntax"), GATE]),
    (between_good_rows("A,1e30,2,3"), [GATE, (3, "out_of_range"), TOWER]),
    (between_good_rows("A,nan,2,3"), [GATE, (3, "bad_number"), TOWER]),
    (between_good_rows("A" * 200000), [GATE, (3, "row_too_long"), TOWER]),
    ("x;y;z\r\n1;2;3\r\n\r\n1.234;2;3", [("", [1, 2, 3]), (4, "ambiguous_number")]),
    ("abc,64,120\nGate,250.5,64,-120", [(1, "wrong_number_count"), GATE]),
    ("250.5 64 -120\n1 2 3 4\nhello", [UNNAMED[0], (2, "wrong_number_count"), (3, "bad_row")]),
    ("// mine\n" + JSON_GATE, [(1, "json_comment"), GATE]),
    ("waypoint:A:A:1:2", [(1, "bad_waypoint")]),
    (
        JSON_GATE + '{"name": "A\n{"target": [1, 2\nhello\n{}\n' + JSON_GATE,
        [
            GATE,
            (2, "json_ends_early"),
            (3, "json_ends_early"),
            (4, "json_syntax"),
            (5, "missing_key"),
            GATE,
        ],
    ),
    (
        "[\n" + JSON_GATE + ',{"target":\n [1, 2, x]},\n' + JSON_GATE,
        [GATE, (4, "json_syntax"), GATE, (6, "json_ends_early")],
    ),
)
def test_a_bad_row_keeps_its_place_and_costs_no_other(text, expected):
    assert read(text, code=2) == expected


@pytest.mark.parametrize(
    "text,complaint",
    [
        ("", "no targets"),
        ("x,y,z\n", "no targets"),
        ("x,y,z,X\n1,2,3,4", "mean the same"),
        ("Name;X;Höhe;Z\nTor;3;64;1", "between x and z"),
        (b"PK\3\4\0", "workbook"),
    ],
)
def test_a_list_that_cannot_be_used_at_all(text, complaint):
    done = run("batch", ROOT / "configs/offset.json", "-", stdin=text, code=2)
    assert complaint in done.err and done.out == ""


@pytest.mark.parametrize("text", [CSV, JSON_GATE], ids=["csv", "json"])
def test_a_list_copied_from_a_chat_keeps_its_code_fence(text):
    assert read(f"```text\n{text}\n```\n") == read(text)


def test_centre_applies_to_plain_numbers_and_not_twice_to_waypoints():
    text = "3 64 -1\nwaypoint:A:A:3:64:-1:4"
    assert read(text, "--centre") == [("", [3.5, 64, -0.5]), ("A", [3.5, 64, -0.5])]


def test_a_list_on_one_line_may_be_longer_than_a_row():
    assert len(read(json.dumps([[i, 64, 0] for i in range(20000)]))) == 20000


def test_the_answers_read_back_as_a_list():
    answers = run("batch", ROOT / "configs/offset.json", "-", stdin=CSV, code=(0, 1)).out
    assert read(answers) == BOTH


@needs_shared
@pytest.mark.parametrize(
    "name",
    [
        "targets.csv",
        "f3c.txt",
        "xaero-waypoints.txt",
        "journeymap-waypoint.json",
        "voxelmap.points",
    ],
)
def test_the_reference_samples(name):
    folder = SHARED / "cases/logs"
    records = json.loads((folder / "expected.json").read_text())["files"][name]["records"]
    expected = [(r.get("name", ""), r.get("aim", r.get("pos"))) for r in records]
    assert read((folder / name).read_bytes()) == expected
