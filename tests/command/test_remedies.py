"""Messages carry their remedies as data, and those of a miss make it a hit."""
import csv
import json
import random
import re

import pytest
from harness import ROOT, SCALE, answer, config, refusal, run

BASE = ROOT / "src" / "base"
MESSAGES = {
    code: json.loads(pattern)
    for path in (BASE / "messages").glob("*.def")
    for code, pattern in re.findall(r'^MESSAGE\((\w+), (".*")\)$', path.read_text(), re.M)
}


def test_no_message_names_a_flag_or_sends_the_user_to_a_command():
    commands = "solve|tune|build|replay|simulate|batch|calibrate|optimize"
    pattern = rf"--[a-z{{]|tntsolve |\b(run|with|to|the) ({commands})( command|$| for )"
    assert len(MESSAGES) > 200
    assert [code for code, text in MESSAGES.items() if re.search(pattern, text)] == []


def test_no_message_can_say_1_charges():
    fixed_limits = {"too_many_to_wire", "too_far_to_wire"}
    assert {code for code, text in MESSAGES.items() if "} charges" in text} <= fixed_limits


def test_the_table_names_real_messages_flags_and_arguments():
    flags = re.findall(
        r'^\w+\(\w+, "([a-z-]+)"', (ROOT / "src/cli/flags/flags.def").read_text(), re.M
    )
    rows = re.findall(r'^REMEDY\((\w+), "(.*)"\)$', (BASE / "remedies.def").read_text(), re.M)
    assert len(dict(rows)) == len(rows) > 0
    for code, remedies in rows:
        for setting in re.split("[ |]", remedies):
            name, _, value = setting.partition("=")
            assert name in flags and code in MESSAGES
            assert "{" not in value or value in MESSAGES[code]


def test_what_the_user_must_choose_is_null_and_the_command_names_its_flag():
    pearl = {"projectile": {"type": "ender_pearl"}, "target": [100, 0, 0]}
    error = refusal("solve", pearl)
    assert error["remedies"] == [{"set": {"game": None}}] and "--" not in error["message"]
    assert run("solve", "-", stdin=pearl, code=2).err.endswith("(use --game)\n")


def test_the_command_words_a_remedy_in_text_and_in_csv(tmp_path):
    flags = ("--target", "60000,0,0", "--max-charges", 1)
    reason = answer("solve", {}, *flags, code=1)["reason"]
    needed = reason["remedies"][0]["set"]["max-charges"]
    assert int(needed) > 1000 and f"{int(needed):,}" in reason["message"]
    worded = f"{reason['message']} (try --max-charges {needed})"
    assert worded in run("solve", *flags, code=1).out
    (tmp_path / "list.csv").write_text("60000,0,0\n")
    batch = ("batch", "-", tmp_path / "list.csv", "--max-charges", 1)
    (row,) = csv.DictReader(run(*batch, stdin={}, code=1).out.splitlines())
    assert row["reason"] == worded
    assert json.loads(run(*batch, "--json", stdin={}, code=1).out)["reason"] == reason


def attempt(command, spec, settings):
    flags = [
        word for name, value in settings.items() for word in (f"--{name}", value) if word != ""
    ]
    return answer(command, spec, *flags, code=(0, 1))


def remedied(command, spec, settings):
    """The names that a miss's remedies set, each remedy having been seen to hit."""
    reason = attempt(command, spec, settings).get("reason")
    if not reason:
        return set()
    offers = [r["set"] for r in reason.get("remedies", []) if None not in r["set"].values()]
    assert offers, (settings, reason)
    for offer in offers:
        assert "reason" not in attempt(command, spec, settings | offer), (settings, reason)
    return {name for offer in offers for name in offer}


def somewhere(rng, far, y):
    return f"{rng.randint(-far, far)},{y + rng.randint(-10, 30)},{rng.randint(-far, far)}"


def test_the_remedies_of_seeded_stacks_hit():
    rng = random.Random(1)
    fixed = {"charges": [{"offset": [1, 0.3, 0], "count": {"min": 1, "max": 400}}]}
    few = {"charges": [{"count": {"min": 1, "max": 3}}]}
    corners = [{"offset": [x, 0.4, z], "count": {"min": 0, "max": 4}} for x, z in [(1, 1), (1, -1)]]
    seen = set()
    for _ in range(round(3 * SCALE)):
        target = somewhere(rng, 900, 0)
        for spec, settings in [
            ({}, {"max-charges": 2}),
            ({}, {"ceiling": 1, "target": "300,20,0"}),
            ({}, {"floor": -1, "ceiling": 50, "target": "300,-20,0"}),
            ({}, {"ticks": 90}),
            (few, {}),
            (fixed, {}),
            (fixed, {"target": f"{rng.randint(50, 300)},0", "tolerance": 2, "turn": 90}),
            (fixed, {"target": f"0,{rng.randint(50, 300)}", "tolerance": 2}),
            (fixed, {"target": f"{rng.randint(50, 300)},0", "tolerance": 2, "ticks": 1}),
            ({"charges": corners}, {"target": f"{rng.randint(500, 900)},20", "tolerance": 3}),
            (config("aim"), {"tolerance": 0.001}),
        ]:
            seen |= remedied("solve", spec, {"target": target} | settings)
    assert seen >= {"max-charges", "max-count", "ceiling", "floor", "ticks", "turn", "tolerance"}


@pytest.mark.parametrize(
    "command, name, settings",
    [
        ("solve", "scattered", {"target": "100,70,0", "tolerance": 0.01}),
        ("solve", "stages", {"max-charges": 2}),
        ("tune", "tune", {"target": "150,70,40"}),
        ("tune", "mount", {"target": "90,80,-200", "vary": "count"}),
        ("tune", "trough", {"target": "30,64,30", "work-limit": "4e7"}),
    ],
)
def test_the_remedies_of_ready_cannons_hit(command, name, settings):
    assert remedied(command, config(name), settings)


@pytest.mark.parametrize(
    "settings, name",
    [
        ({"max-charges": 2}, "max-charges"),
        ({"ceiling": 66, "max-charges": 20, "work-limit": "4e7"}, "ceiling"),
        ({"target": "150,-10,40"}, "site"),
        ({"tolerance": 0.0001, "max-charges": 12, "work-limit": "2e7"}, "tolerance"),
        ({"wired": "", "max-charges": 2, "top": 1}, "max-charges"),
    ],
)
def test_the_remedies_of_a_mount_hit(settings, name):
    assert name in remedied("build", {}, {"site": "0,64,0", "target": "200,70,120"} | settings)


def test_the_remedies_of_a_wired_cannon_hit(tmp_path):
    path = tmp_path / "wired.json"
    run("build", "--site", "0,64,0", "--target", "120,70,60", "--wired", "--top=1", "--save", path)
    wired = json.loads(path.read_text())
    assert remedied("tune", wired, {"max-charges": 3, "top": 1}) == {"max-charges"}
    assert remedied("solve", wired, {"target": "90,70,60", "top": 1}) == {"tolerance"}
