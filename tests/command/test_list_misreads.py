"""Lists whose rows could be misread or lost without a word."""
import pytest
from test_list_kinds import MILL, batch, cases, read

KILN = ("Kiln", [40, 70, 30], "the_nether")


@pytest.mark.parametrize("text", ["Hut 1 260 140\nHut 2 330 95", "Hut 1, 260 140"])
def test_a_digit_after_a_name_is_not_taken_for_x_silently(text):
    assert "1 is taken for x" in batch(text).err


@pytest.mark.parametrize("text", ["Kiln 40 70 30", "Hut: 1 260 140", "Spawn 0 64 300"])
def test_an_ordinary_x_gets_no_warning(text):
    assert "taken for x" not in batch(text).err


@cases(
    (
        "Hut 1 260 140\nHut 2 330 95\nGate 100 50",
        [("Hut 1", [260, None, 140]), ("Hut 2", [330, None, 95]), ("Gate", [100, None, 50])],
    ),
    ("Hut 1 66 140\nGate 100 50", [("Hut", [1, 66, 140]), (2, "wrong_number_count")]),
    (
        "## Nether\nKiln 40 70 30\n## Overworld farms\nMill 240 66 90",
        [KILN, (*MILL, "overworld")],
    ),
    ("## Nether\nKiln 40 70 30\n## Farms\nMill 240 66 90", [KILN, MILL]),
    ("## Nether hub\n### Farms\n# a remark\nKiln 40 70 30", [KILN]),
    ("200 64 200 end", [("end", [200, 64, 200])]),
    (
        'name,x,y,z,note\nGate,250,64,120,"6 high\nMill,240,66,90,pipe 6"',
        [(2, "bad_quotes"), MILL],
    ),
    ('name,x,y,z,note\nMill,240,66,90,"two,\nor 3 lines"', [MILL]),
    (
        '{"name":"Base","x":100,"y":64,"z":100,"children":[{"name":"Mill","x":240,"y":66,"z":90}]}',
        [("Base", [100, 64, 100]), MILL],
    ),
)
def test_each_row_is_read_as_meant(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "## Overworld bases\nMill 240 66 90\n## Nether hub\nKiln 40 70 30",
        "Mill (Overworld) 240 66 90\nKiln (Nether) 40 70 30",
        "name,x,y,z,type\nMill,240,66,90,Overworld\nKiln,40,70,30,Nether",
        "Mill 240 66 90\n## Nether\nKiln 40 70 30",
        "name,x,y,z,dimension\nMill,240,66,90,\nKiln,40,70,30,nether",
    ],
)
def test_a_mixed_list_warns_and_can_be_narrowed(text):
    assert "mixes dimensions" in batch(text).err
    assert [row[1] for row in read(text, "--dimension", "overworld")] == [MILL[1]]
