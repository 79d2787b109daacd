"""What comes out of build --wired: the saved design, its exports, the plan and a list's rows."""
import collections
import csv
import io
import json
import math
import re
import zipfile
from xml.etree import ElementTree

import jsonschema
import pytest
from harness import ROOT, answer, refusal, run
from test_export_presses import split

TARGET = [-220.5, 70, 95.5]
QUESTION = ["--site=-100,64,7", "--wired", "--game", "1.21.10"]
FAR_BLOCK = {"at": [200, 60, -300], "block": "stone"}
SPEC = {"target": TARGET, "max_charges": 40, "blocks": [FAR_BLOCK]}
ARROWS = {"north": "^", "south": "v", "west": "<", "east": ">", "up": "u", "down": "d"}
BEHIND = {"north": "south", "south": "north", "west": "east", "east": "west"}

Built = collections.namedtuple("Built", "solution saved plan svg")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    saved, svg = (tmp_path_factory.mktemp("wired") / name for name in ("a.json", "a.svg"))
    plan = run("build", "-", *QUESTION, "--top", 1, "--save", saved, "--plot", svg, stdin=SPEC).out
    solution = answer("build", SPEC, *QUESTION, "--top", 1)["solutions"][0]
    return Built(solution, json.loads(saved.read_text()), plan, svg.read_text())


def state_of(block):
    return split(block["block"].removeprefix("minecraft:"))


def by_cell(blocks):
    return {tuple(b["at"]): (state_of(b), b.get("items")) for b in blocks}


def assert_hits(machine, solution, *flags):
    shot = answer("replay", machine, *flags)
    assert shot["status"] == "hit" and math.dist(shot["landing"], TARGET) <= 0.5
    assert (shot["total_charges"], shot["ticks"]) == (solution["total_charges"], solution["ticks"])
    assert shot["damage"] == []
    return shot


def test_the_saved_design_is_a_machine_that_keeps_its_design(built):
    saved, solution = built.saved, built.solution
    jsonschema.validate(saved, json.loads((ROOT / "docs" / "spec.schema.json").read_text()))
    assert by_cell(saved["blocks"]) == by_cell([FAR_BLOCK, *solution["blocks"]])
    assert saved["presses"] == [{"at": solution["wiring"]["button"], "tick": 1}]
    assert saved["projectile"]["position"] == solution["projectile"]["position"]
    assert saved["charges"][0]["count"]["now"] == solution["total_charges"]
    assert (saved["ticks"]["now"], saved["max_charges"]) == (solution["ticks"], 40)
    shot = assert_hits(saved, solution)
    assert shot["explosions"][0]["tick"] == solution["wiring"]["launch_tick"]
    assert 2 * sum(solution["wiring"]["repeaters"]) + 1 == shot["ticks"]


def test_it_is_saved_again_unchanged(built):
    flags = ["--vary", "ticks", "--work-limit", "2e7", "--save", "-"]
    again = json.loads(run("tune", "-", *flags, stdin=built.saved).out)
    assert again == built.saved | {"minimize": "changes"}


def test_it_plays_for_every_press_unless_told_otherwise(built):
    first = built.saved["presses"][0]
    twice = built.saved | {"presses": [first, first | {"tick": 2000}]}
    assert len(answer("replay", twice)["explosions"]) == 2 * (built.solution["total_charges"] + 1)
    assert answer("replay", twice, "--ticks", 50)["explosions"] == []


def test_its_scene_has_every_box_and_hits(built):
    scene = json.loads(run("export", "-", "--as", "scene", stdin=built.saved).out)
    assert all("boxes" in block for block in scene["blocks"])
    played = assert_hits(scene, built.solution)
    assert played["changes"] == answer("replay", built.saved)["changes"]


@pytest.mark.parametrize("kind", ["litematic", "schem"])
def test_its_schematic_is_imported_as_the_same_cannon(kind, built, tmp_path):
    run("export", "-", "--as", kind, "-o", tmp_path / kind, stdin=built.saved)
    corner = map(min, zip(*(block["at"] for block in built.solution["blocks"])))
    again = json.loads(run("import", tmp_path / kind, "--at=%d,%d,%d" % tuple(corner)).out)
    assert by_cell(again["blocks"]) == by_cell(built.solution["blocks"])
    assert_hits(again | {"target": TARGET}, built.solution)


def test_an_old_pack_sets_supports_first_water_last_and_tnt_later(built, tmp_path):
    flags = ["--game", "1.21.4", "--as", "datapack", "-o", tmp_path / "pack.zip"]
    run("export", "-", *flags, stdin=built.saved)
    with zipfile.ZipFile(tmp_path / "pack.zip") as pack:
        build, load = (
            pack.read(f"data/tntsolve/function/{name}.mcfunction").decode()
            for name in ("build", "load")
        )
    placed, is_wet = set(), False
    for *cell, state in re.findall(r"^setblock (\S+) (\S+) (\S+) (\S+)$", build, re.M):
        x, y, z = map(int, cell)
        assert (x, y - 1, z) in placed or not re.search("wire|repeater|comparator|button", state)
        assert is_wet <= (is_wet := bool(re.search(r":water\b|waterlogged=true", state)))
        placed.add((x, y, z))
    assert is_wet and placed == set(by_cell(built.solution["blocks"]))
    assert "setblock 200 60 -300 minecraft:stone keep" in build and 'tnt"' not in build
    assert load.count('"minecraft:tnt",count:64') == built.solution["total_charges"] + 1


def read_layers(plan):
    """{cell: symbol}, as a person would take it from the drawings."""
    layers = {}
    for band in re.findall(r"^  y = .*\n(?:.+\n)*", plan, re.M):
        lines = band.splitlines()
        titles = list(re.finditer(r"y = (\S+?)(?: -> (\S+)|, x = (\S+)\.\.\S+)", lines[0]))
        for title, end in zip(titles, [t.start() for t in titles[1:]] + [None]):
            rows = [line[slice(title.start(), end)].split() for line in lines[2:]]
            layers[int(title[1])] = (
                layers[int(title[2])]
                if title[2]
                else {
                    (x, int(row[0])): symbol
                    for row in rows
                    for x, symbol in enumerate(row[1:], int(title[3]))
                }
            )
    return {(x, y, z): s for y in layers for (x, z), s in layers[y].items() if s != "."}


def symbol_of(name, values):
    facing = values.get("facing")
    if name in ("repeater", "comparator"):
        mark = values.get("delay") or values["mode"][0].upper()
        return mark + ARROWS[BEHIND[facing]]
    if name in ("dispenser", "sticky_piston"):
        return "DP"[name != "dispenser"] + ARROWS[facing]
    return {"cobblestone": "##", "glass": "::", "redstone_wire": "+", "stone_button": "B"}.get(name)


def test_the_plans_layers_give_every_block(built):
    drawn = read_layers(built.plan)
    legend = dict(re.findall(r"^ +([a-z])  (\S+)$", built.plan, re.M))
    blocks = by_cell(built.solution["blocks"])
    assert drawn.keys() == blocks.keys()
    for cell, ((name, values), _) in blocks.items():
        if drawn[cell] in legend:
            listed, shown = split(legend[drawn[cell]])
            assert listed == name and shown.items() <= values.items()
        else:
            assert drawn[cell] == symbol_of(name, values)


def test_the_plan_counts_items_and_says_how_to_fire(built):
    blocks, wiring = built.solution["blocks"], built.solution["wiring"]
    items = collections.Counter(state_of(b)[0].removesuffix("_wire") for b in blocks)
    items["water_bucket"] = items.pop("water", 0) + json.dumps(blocks).count("waterlogged=true")
    items["tnt"] = wiring["shots"] * items["dispenser"]
    parts = built.plan.partition("blocks in all:\n")[2].partition("\n\n")[0]
    rows = re.findall(r"^  (\w+) +([\d,]+)(?:  (\d+) stacks?(?: \+ (\d+))?)?", parts, re.M)
    assert {name: int(count.replace(",", "")) for name, count, *_ in rows} == items
    for name, _, stacks, rest in rows:
        assert divmod(items[name], 64) == (int(stacks or 0), int(rest or 0)) or items[name] < 64
    axes = list(zip(*(block["at"] for block in blocks)))
    for words in (
        "the box from %d %d %d to %d %d %d," % (*map(min, axes), *map(max, axes)),
        "at %d %d %d;" % tuple(wiring["button"]),
        f"({wiring['ready_tick']} game ticks) between presses",
        f"lasts {wiring['shots']} shots",
        "set to " + ",".join(map(str, wiring["repeaters"])),
    ):
        assert words in built.plan
    assert "up to you" not in built.plan
    feed = re.search(r"projectile's dispenser, at (\S+ \S+ \S+),", built.plan)[1]
    assert list(map(int, feed.split())) == answer("replay", built.saved)["projectile"]["from"]


def test_the_plot_has_the_mount_and_the_whole_cannon(built):
    words = " ".join(ElementTree.fromstring(built.svg).itertext())
    assert "layer by layer" in words and f"{len(built.solution['blocks'])} blocks, from" in words


def test_the_plotted_flight_lands_where_the_answer_does(tmp_path):
    """The projectile's dispenser is its floor here, and shields it from part of the blast."""
    question = ["--site", "0,64,0", "--target", "120,64,40", "--wired", "--top", 1]
    solution = answer("build", {}, *question, "--plot", tmp_path / "a.svg")["solutions"][0]
    assert any("dispenser[facing=up" in block["block"] for block in solution["blocks"])
    drawn = re.search(r"Lands at (\S+), (\S+), (\S+),", (tmp_path / "a.svg").read_text())
    assert list(map(float, drawn.groups())) == pytest.approx(solution["landing"], abs=1e-3)


def test_a_lists_rows_have_the_wiring(built, tmp_path):
    (tmp_path / "list").write_text("near %g %g %g\nbroken 1 2 x\n" % tuple(TARGET))
    batch = ["batch", "-", tmp_path / "list", *QUESTION]
    row = json.loads(run(*batch, "--json", stdin=SPEC, code=2).out.splitlines()[0])
    assert row.items() >= built.solution.items()
    cells, broken = csv.DictReader(io.StringIO(run(*batch, stdin=SPEC, code=2).out))
    wiring = row["wiring"]
    assert [int(cells[f"button_{axis}"]) for axis in "xyz"] == wiring["button"]
    assert [int(cells[key]) for key in ("shots", "ready_tick")] == [64, wiring["ready_tick"]]
    assert cells["blocks"].count(" at ") == len(row["blocks"])
    assert broken["ready_tick"] == "" and "line 2" in broken["reason"]


def test_wiring_needs_a_site_and_a_cannon_without_any(built, tmp_path):
    (tmp_path / "list").write_text("1 2 3\n")
    assert refusal("batch", {}, tmp_path / "list", "--wired")["code"] == "wired_needs_site"
    assert "--site" in run("build", "--wired", "--target", "90,64,0", code=2).err
    assert refusal("build", built.saved, *QUESTION)["code"] == "wired_already"
