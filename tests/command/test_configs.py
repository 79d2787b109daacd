"""The ready configs, by name, away from the checkout."""
import json

import pytest
from harness import ROOT, run

FILES = sorted((ROOT / "configs").glob("*.json"))


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_config_is_listed_and_copied_whole():
    for asked in ["--help"], ["config", "--help"]:
        listed = run(*asked).out.split("NAME.json:\n")[1].split("\n\n")[0]
        assert listed.replace(",", "").split() == [file.stem for file in FILES]
    for file in FILES:
        assert run("config", file.stem).stdout == file.read_bytes()


@pytest.mark.parametrize("command, name", [("solve", "pearl-cannon"), ("replay", "mount")])
def test_a_name_stands_for_its_file(command, name):
    expected = run(command, ROOT / "configs" / f"{name}.json").out
    assert run(command, name).out == expected
    for folder in "configs/", "./configs/", "configs\\", ".\\configs\\":
        assert run(command, f"{folder}{name}.json").out == expected


@pytest.mark.parametrize("path", ["aim", "configs/aim.json"])
def test_a_real_file_wins(tmp_path, path):
    (tmp_path / "configs").mkdir()
    run("config", "aim", "-o", path)
    (tmp_path / path).write_text((tmp_path / path).read_text().replace('"west"', '"mine"'))
    assert "mine" in run("solve", path).out
    assert "mine" not in run("config", path).out


def test_a_folder_does_not_hide_a_config(tmp_path):
    (tmp_path / "aim").mkdir()
    assert run("solve", "aim").out.startswith("Hit with")


@pytest.mark.parametrize(
    "typed, meant",
    [
        ("perl-cannon", "pearl-cannon"),
        ("pearl", "pearl-cannon"),
        ("Sand_Cannon", "sand-cannon"),
        ("aim.json", "aim"),
        ("configs/desing.json", "design"),
        ("configs\\desing.json", "design"),
        ("other/configs/aim.json", "aim"),
    ],
)
def test_a_near_name_is_suggested_and_never_used(typed, meant):
    error = json.loads(run("solve", typed, "--json", code=2).err)
    assert (error["code"], error["file"]) == ("read_failed", typed)
    assert error["message"].endswith(f"did you mean the ready config {meant}?")
    assert run("config", typed, code=2).err.endswith(f"did you mean {meant}?\n")


@pytest.mark.parametrize("typed", ["shot.json", "cannon.json", ".json", "none/", "大砲.json"])
def test_a_far_name_gets_no_suggestion(typed):
    assert run("solve", typed, code=2).err.endswith("No such file or directory\n")
    assert run("config", typed, code=2).err.endswith("--help lists them\n")


def test_config_needs_a_name():
    assert "name a ready config" in run("config", code=2).err
