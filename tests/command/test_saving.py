"""Whatever is saved reads back; what would not is refused, and the old file stays."""
import json

import pytest
from harness import answer, run

LIMIT = 4 << 20
AIM = {"charges": [{"offset": [2, 1, 0]}], "target": [100, None, 0], "tolerance": 5}


def compact(spec):
    return json.dumps(spec, separators=(",", ":"))


def far_blocks(count, state):
    return [{"at": [-1000 - i % 250, 10, i // 250], "block": state} for i in range(count)]


def refused_save(command, spec, folder, *flags):
    path = folder / "design.json"
    path.write_text("old")
    done = run(command, "-", "--json", "--save", path, *flags, stdin=compact(spec), code=2)
    assert path.read_text() == "old" and list(folder.iterdir()) == [path]
    return json.loads(done.err.splitlines()[-1])["code"]


@pytest.mark.heavy
def test_a_large_design_is_saved_without_white_space(tmp_path):
    state = "oak_stairs[facing=north,half=bottom,shape=straight]"
    spec = {**AIM, "notes": 'a "b c\\" \\', "blocks": far_blocks(50000, state)}
    assert len(compact(spec)) < LIMIT < len(json.dumps(spec)) + 4 * 50000
    spec["charges"] = [{"offset": [2, 1, 0], "count": 3}]
    path = tmp_path / "design.json"
    run("solve", "-", "--save", path, stdin=compact(spec), code=(0, 1))
    saved = json.loads(path.read_text())
    assert (saved["notes"], saved["blocks"]) == (spec["notes"], spec["blocks"])
    assert answer("simulate", path.read_text(), code=(0, 1))["total_charges"] == 3


def test_a_design_past_the_size_limit_is_not_saved(tmp_path):
    spec = {**AIM, "notes": ""}
    spec["notes"] = "x" * (LIMIT - len(compact(spec)))
    assert refused_save("solve", spec, tmp_path) == "too_large_to_save"


@pytest.mark.heavy
def test_a_mount_past_the_limit_on_blocks_is_not_saved(tmp_path):
    spec = {"blocks": far_blocks(50000, "stone")}
    flags = "--site", "0,64,0", "--target", "150,70,40", "--tolerance", "5"
    assert refused_save("build", spec, tmp_path, *flags) == "too_many_blocks_to_save"


def test_a_fit_past_the_size_limit_is_not_saved(tmp_path, tmp_path_factory):
    spec = {"notes": "x" * (LIMIT - 100)}
    shots = tmp_path_factory.mktemp("shots") / "shots.csv"
    shots.write_text("A,ticks,x,y,z\n10,41,84,39,0\n20,41,169,102,0\n")
    assert refused_save("calibrate", spec, tmp_path, shots) == "too_large_to_save"


def design_among(count):
    charges = [{"offset": [2, 1, 0], "count": 3}]
    blocks = far_blocks(count, "oak_stairs[facing=north,half=bottom,shape=straight]")
    return compact({"game": "1.21.10", "charges": charges, "ticks": 21, "blocks": blocks})


@pytest.mark.heavy
def test_a_large_scene_is_exported_without_white_space(tmp_path):
    path = tmp_path / "scene.json"
    run("export", "-", "--as", "scene", "-o", path, stdin=design_among(30000))
    scene = json.loads(path.read_text())
    assert len(scene["blocks"]) == 30000 and len(json.dumps(scene)) > LIMIT
    run("replay", path)


def test_a_scene_past_the_size_limit_is_not_exported(tmp_path):
    path = tmp_path / "scene.json"
    path.write_text("old")
    flags = "--as", "scene", "--json", "-o", path
    done = run("export", "-", *flags, stdin=design_among(45000), code=2)
    assert json.loads(done.err.splitlines()[-1])["code"] == "too_large_to_save"
    assert path.read_text() == "old"
