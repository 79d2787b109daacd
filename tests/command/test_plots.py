"""--plot: the pictures, read back through their own axes."""
import json
import math
import re
import xml.etree.ElementTree as ET
from collections import Counter

import pytest
from harness import ROOT, config, fly, run

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = "<script>&'\"]]>"


def of_class(element, name):
    """Leaves out the legend's samples."""
    found = [element] if element.get("class") == name else []
    for child in element:
        found += of_class(child, name) if child.get("class") != "key" else []
    return found


def words(element):
    return [text.text for text in element.iter(SVG + "text")]


class Picture:
    """The elements from one heading to the next."""

    def __init__(self, elements):
        self.root = ET.Element("g")
        self.root.extend(elements)

    def axis(self, name):
        """The value at a pixel, by the first and last labelled ticks."""
        group = list(of_class(self.root, f"{name}-axis")[0])
        ticks = [
            (float(line.get(name + "1")), float(label.text))
            for line, label in zip(group, group[1:])
            if label.tag == SVG + "text"
        ]
        (p0, v0), (p1, v1) = ticks[0], ticks[-1]
        return lambda pixel: v0 + (pixel - p0) * (v1 - v0) / (p1 - p0)

    def values(self, pixels):
        x, y = self.axis("x"), self.axis("y")
        return [(x(float(a)), y(float(b))) for a, b in pixels]

    def marks(self, name):
        marks = of_class(self.root, name)
        return self.values(re.findall(r"[-\d.]+", m.get("transform")) for m in marks)

    def line(self, name):
        points = of_class(self.root, name)[0].get("points")
        return self.values(pair.split(",") for pair in points.split())

    def corners(self, name):
        rect = of_class(self.root, name)[0]
        x, y, width, height = (float(rect.get(key)) for key in ("x", "y", "width", "height"))
        return self.values([(x, y), (x + width, y + height)])

    def agree(self, drawn, expected, pixels=0.5):
        (x0, y0), (x1, y1) = self.values([(0, 0), (pixels, pixels)])
        return len(drawn) == len(expected) and all(
            abs(a[0] - b[0]) <= abs(x1 - x0) and abs(a[1] - b[1]) <= abs(y1 - y0)
            for a, b in zip(drawn, expected)
        )


def read(path):
    root = ET.parse(path).getroot()
    assert root.find(SVG + "title").text
    assert not re.search(r"\b(nan|inf)\b", path.read_text(), re.IGNORECASE)
    starts = [i for i, e in enumerate(root) if e.get("class") == "heading"]
    return [Picture(root[a:b]) for a, b in zip(starts, starts[1:] + [len(root)])]


@pytest.fixture
def plot(tmp_path):
    def draw(command, spec, *flags, code=0):
        path = tmp_path / "plot.svg"
        done = run(command, "-", "--json", "--plot", path, *flags, stdin=spec, code=code)
        return json.loads(done.out), read(path)

    return draw


def level(place):
    return place[0], place[2]


@pytest.mark.parametrize("origin", [0, 29999000])
def test_a_solution_follows_the_games_rule_to_its_target(plot, origin):
    start, target = [origin, 64, -origin], [origin - 300, 70, 120 - origin]
    result, (side, above) = plot("solve", {"projectile": {"position": start}, "target": target})
    shot = result["solutions"][0]
    stacks = [(stack["count"], stack["offset"]) for stack in shot["charges"]]
    path = [fly(start, stacks, tick) for tick in range(shot["ticks"] + 1)]
    assert above.agree(above.line("path"), [level(p) for p in path])
    assert side.agree(side.line("path"), [(math.dist(level(p), level(start)), p[1]) for p in path])
    assert above.agree(above.marks("target"), [level(target)])
    assert above.agree(above.marks("charges"), [level(shot["charges"][0]["position"])])
    assert side.agree(side.marks("landing"), [(shot["range"], shot["landing"][1])])


def test_a_range_is_a_box_with_its_tolerance_around_it(plot):
    _, (side, above) = plot(
        "solve", {}, "--target", "100..140,any,20..30", "--tolerance", 5, "--ceiling", 12
    )
    assert above.agree(above.corners("target-box"), [(100, 20), (140, 30)])
    assert above.agree(above.corners("tolerance"), [(95, 15), (145, 35)])
    assert side.axis("y")(float(of_class(side.root, "ceiling")[0].get("y1"))) == pytest.approx(
        12, abs=0.1
    )


def test_a_replay_shows_both_paths_and_the_spread(plot):
    flight, (side, above, _, spread) = plot("replay", config("mount"), "--shots", 200, "--loose=z")
    for name, shot in (("path", flight), ("formulas", flight["formulas"])):
        assert side.agree(side.line(name)[-1:], [(shot["landing"][0] - 2.5, shot["landing"][1])])
    shots = spread.marks("shot")
    mean = level(flight["spread"]["mean"])
    assert len(shots) == 200
    assert spread.agree([tuple(sum(values) / 200 for values in zip(*shots))], [mean])
    assert spread.agree(spread.marks("mean"), [mean])


@pytest.mark.parametrize("command", ["solve", "tune"])
def test_a_shot_over_ground_takes_the_replays_path(plot, command):
    result, (side, *_) = plot(command, config("mount"))
    shot = result["solutions"][0]
    assert side.agree(side.line("path")[-1:], [(shot["range"], shot["landing"][1])])
    assert min(y for _, y in side.line("path")) > 63.95


def nearest(numbers, letter, axis):
    return int(min(numbers, key=lambda n: abs(float(n.get(axis)) - float(letter.get(axis)))).text)


def lettered_cells(picture):
    """(letter, cell) for each letter, by the numbers beside its layer."""
    for layer in of_class(picture.root, "layer"):
        title, *letters = of_class(layer, "label")
        notes = of_class(layer, "note")
        bottom = max(float(note.get("y")) for note in notes)
        xs = [n for n in notes if float(n.get("y")) == bottom]
        zs = [n for n in notes if n.get("text-anchor") == "end"]
        for letter in letters:
            yield letter.text, [
                nearest(xs, letter, "x"),
                int(title.text[4:]),
                nearest(zs, letter, "y"),
            ]


@pytest.mark.parametrize("target", ["300,64,120", "-200,80,40", "90,64,-400"])
def test_a_mount_has_every_block_and_seat_in_its_cell(plot, tmp_path, target):
    saved = tmp_path / "cannon.json"
    result, (*_, mount) = plot("build", {}, "--site=0,64,0", "--target", target, "--save", saved)
    shot = result["solutions"][0]
    states = [block["block"] for block in shot["blocks"]]
    letters = {state: chr(ord("a") + i) for i, state in enumerate(dict.fromkeys(states))}
    expected = [(letters[block["block"]], block["at"]) for block in shot["blocks"]]
    expected += [(name[0].upper(), seat["primed"]) for name, seat in shot["seats"].items()]
    assert sorted(lettered_cells(mount)) == sorted(expected)
    for state, count in Counter(states).items():
        name = re.match(r"minecraft:(\w+)", state)[1]
        assert any(text.startswith(f"{count} × {name}") for text in words(mount.root))
    _, (*_, replayed) = plot("replay", saved.read_text())
    assert sorted(lettered_cells(replayed)) == sorted(expected)


def tiles(picture):
    for shade in range(5):
        runs = re.findall(
            r"M(\d+) (\d+)h(\d+)v(\d+)", of_class(picture.root, f"shade{shade}")[0].get("d")
        )
        for x, y, width, size in (map(int, each) for each in runs):
            yield from ((left + size / 2, y + size / 2) for left in range(x, x + width, size))


def test_the_reach_map_has_the_tables_rows_and_no_others(plot):
    table, (above, _) = plot("table", config("aim"), "--max-charges", 3, "--ticks", "21..61:20")
    drawn = above.values(tiles(above))
    rows = [level(row["landing"]) for row in table["rows"]]
    assert len(drawn) > 20
    for these, those in ((drawn, rows), (rows, drawn)):
        assert all(any(above.agree([a], [b], pixels=2.5) for b in those) for a in these)


def test_a_huge_table_is_sampled_up_to_its_longest_shot(plot):
    result, (_, side) = plot("reach", config("tnt-cannon"), "--height", 64)
    assert any("sample" in text for text in words(side.root))
    longest = max(x for x, _ in side.values(tiles(side)))
    assert longest == pytest.approx(result["solutions"][0]["range"], rel=0.05)


def test_a_built_cannons_map_keeps_near_its_target_and_says_so(plot):
    stack = {"offset": [2, 0.6, 0], "count": {"min": 0, "max": 10000, "now": 12}}
    spec = {"charges": [stack], "ticks": {"min": 21, "max": 61, "step": 20}, "target": [300, 0, 0]}
    _, (side,) = plot("table", spec)
    assert 300 < max(x for x, _ in side.values(tiles(side))) < 1200
    assert any("Only up to" in text for text in words(side.root))


def test_a_cannon_on_one_line_is_drawn_by_range_and_height(plot):
    _, (side,) = plot("table", config("tune"), "--ticks", 41)
    assert "range (blocks)" in words(side.root)


def batch(tmp_path, targets, *flags, code):
    path = tmp_path / "map.svg"
    spec = ("-", tmp_path / "targets.csv", "--max-charges", 20)
    (tmp_path / "targets.csv").write_text(targets)
    done = run("batch", *spec, "--json", "--plot", path, *flags, stdin={}, code=code)
    return [json.loads(line) for line in done.out.splitlines()], path


def test_a_list_is_mapped_with_its_names_as_text(tmp_path):
    quoted = HOSTILE.replace('"', '""')
    targets = f'name,x,y,z\n"{quoted}",100,0,50\nbad,x,0,0\n塔\uffff,3000,0,-900\n'
    _, path = batch(tmp_path, targets, code=2)
    (picture,) = read(path)
    assert picture.agree(picture.marks("hit"), [(100, 50)])
    assert picture.agree(picture.marks("miss"), [(3000, -900)])
    assert {HOSTILE, "塔?"} <= set(words(picture.root))


def test_a_long_list_is_thinned_alike_on_any_threads(tmp_path):
    targets = "".join(f"{50 + i % 100} 0 {i // 100}\n" for i in range(5000))
    one = batch(tmp_path, targets, "--threads", 1, code=0)[1].read_text()
    _, path = batch(tmp_path, targets, "--threads", 3, code=0)
    assert path.read_text() == one
    (picture,) = read(path)
    assert "hits: 5,000 (1 in 4 is drawn)" in words(picture.root)
    assert picture.agree(
        picture.marks("hit"), [(50 + i % 100, i // 100) for i in range(0, 5000, 4)]
    )


def test_a_blocks_name_stays_text(plot):
    spec = config("mount")
    spec["blocks"].append({"at": [0, 63, 0], "block": HOSTILE, "boxes": [[0, 0, 0, 1, 1, 1]]})
    _, (*_, mount) = plot("replay", spec)
    assert f"1 × {HOSTILE}" in words(mount.root)


@pytest.mark.parametrize(
    "count, ticks, ground", [(8, 40, {}), (0, 1, {"ground": 0}), (8, 10000, {})]
)
def test_flights_that_go_nowhere_or_last_long(plot, count, ticks, ground):
    spec = {"charges": [{"count": count, "offset": [0, 2, 0]}], "ticks": ticks, **ground}
    for command in ("simulate", "replay"):
        flight, (side, above) = plot(command, spec)
        assert side.agree(side.marks("landing"), [(0, flight["landing"][1])])
        assert above.agree(above.marks("landing"), [(0, 0)])
        assert len(side.line("path")) < 500


def test_a_scene_is_drawn(plot):
    scene = run("export", ROOT / "configs" / "mount.json", "--as", "scene").out
    _, (_, above) = plot("replay", scene)
    flight, _ = plot("replay", config("mount"))
    assert above.agree(above.marks("landing"), [level(flight["landing"])])


def test_a_failed_plot_keeps_the_answer(tmp_path):
    flags = ("--target", "300,0,120", "--save", tmp_path / "shot.json")
    done = run("solve", *flags, "--plot", tmp_path / "no" / "plot.svg", code=3)
    assert "plot.svg" in done.err
    assert (tmp_path / "shot.json").exists()
    assert done.out == run("solve", *flags).out


def test_a_plot_replaces_no_input_and_no_answer(tmp_path):
    spec = tmp_path / "aim.json"
    spec.write_text(json.dumps(config("aim")))
    (tmp_path / "link.svg").symlink_to(spec)
    assert "is an input" in run("solve", spec, "--plot", tmp_path / "link.svg", code=2).err
    assert json.loads(spec.read_text()) == config("aim")
    run("solve", spec, "--save", "new", "--plot", "./new", cwd=tmp_path, code=2)
    assert "charges" in json.loads((tmp_path / "new").read_text())
    assert run("solve", spec, "--plot", "-", code=2).out == ""


def test_a_plot_does_not_pass_for_a_png(tmp_path):
    assert "only SVG" in run("solve", "aim", "--plot", tmp_path / "shot.png", code=2).err
    assert not list(tmp_path.iterdir())
