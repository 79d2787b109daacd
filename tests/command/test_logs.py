"""import, on what the game prints."""
import gzip
import json
import math
import random
import re

import pytest
from harness import BLAST_HEIGHT, DATA, ROOT, answer, fly, refusal, run

LOGS = DATA / "logs"
EXPECTED = json.loads((LOGS / "expected.json").read_text())
FULL = (LOGS / "carpet-tnt-full.log").read_text()
FULL_FROM = ("--from", "102.49,64.5,-20.49")
CHAT = "[14:02:09] [Render thread/INFO]: [System] [CHAT] "

CHARGE, SEAT, LIT = [0.51, 64, 0.5], [2.49, 64.5, 0.5], [2.5, 65, 0.5]
FROM = ("--from", "2.49,64.5,0.5")


def typed(point):
    return ",".join(map(repr, point))


def imported(log, *flags):
    return json.loads(run("import", "-", *flags, stdin=log).out)


def blast(tick, index, primed, feet):
    p, e = ("[ " + ", ".join(f"{x:.6f}" for x in v) + " ]" for v in (primed, feet))
    return f"{CHAT}#{index}@{tick}: P {p} [ 0.012000, 0.200000, -0.016000 ] E {e}\n"


def volley(tick, count, first=1, feet=CHARGE):
    return "".join(blast(tick, first + i, feet, feet) for i in range(count))


def landing(tick, x=90, index=1):
    return blast(tick, index, LIT, [x, 70, 0.5])


def entity(feet, fuse=60, motion=(0, 0, 0), on_ground=1):
    pos, motion = (", ".join(f"{float(x)!r}d" for x in v) for v in (feet, motion))
    return (
        f"{CHAT}Primed TNT has the following entity data: "
        f"{{Motion: [{motion}], fuse: {fuse}s, OnGround: {on_ground}b, Pos: [{pos}]}}\n"
    )


def summary(spec):
    return sum(stack["count"] for stack in spec["charges"]), spec["ticks"], spec["target"][0]


def shots_of(log):
    found = []
    while True:
        done = run("import", "-", *FROM, "--shot", len(found) + 1, stdin=log, code=(0, 2))
        if done.returncode:
            assert "there is no shot" in done.err
            return found
        found.append(summary(json.loads(done.out)))


@pytest.mark.parametrize("name", ["carpet-tnt-full.log", "carpet-decimal-commas.log"])
def test_a_sample_log_gives_a_design_that_lands_where_the_log_says(name):
    want, feet = EXPECTED[name]["derived"], EXPECTED[name]["projectile_feet"]
    spec = imported((LOGS / name).read_bytes(), "--from", typed(feet))
    stacks = [(stack["count"], stack["position"]) for stack in spec["charges"]]
    assert stacks == [(want["charges"], want["charge_feet"])]
    assert (spec["ticks"], spec["target"]) == (want["T"], want["impact_feet"])
    assert spec["projectile"]["position"] == feet
    assert math.dist(answer("simulate", spec)["landing"], want["impact_feet"]) < 1e-4


@pytest.mark.parametrize("seed", range(25))
def test_scattered_charges_land_where_the_per_tick_rule_takes_them(seed):
    rng = random.Random(seed)
    seat = [rng.uniform(-3e6, 3e6), rng.uniform(-60, 300), rng.uniform(-3e6, 3e6)]
    points = [[round(s - rng.uniform(0.5, 4), 6) for s in seat] for _ in range(rng.randint(1, 12))]
    charges = rng.choices(points, k=rng.randint(3, 60))
    ticks = rng.randint(5, 80)
    offsets = [[s - c for s, c in zip(seat, (x, y + BLAST_HEIGHT, z))] for x, y, z in charges]
    end = fly(seat, [(1, offset) for offset in offsets], ticks)
    log = "".join(blast(700, i + 1, feet, feet) for i, feet in enumerate(charges))
    spec = imported(log + blast(699 + ticks, 1, seat, end), "--from", typed(seat))
    in_order = [list(point) for point in dict.fromkeys(map(tuple, charges))]
    assert [stack["position"] for stack in spec["charges"]] == in_order
    assert [stack["count"] for stack in spec["charges"]] == [charges.count(p) for p in in_order]
    assert math.dist(answer("simulate", spec)["landing"], end) < 1e-6


def coloured(sign):
    return FULL.replace("@", f"{sign}d@").replace("[ ", f"{sign}a[ {sign}r").replace("E ", "E  ")


SAVED_AS = {
    "crlf": FULL.replace("\n", "\r\n").encode(),
    "mark": FULL.encode("utf-8-sig"),
    "utf-16": FULL.encode("utf-16"),
    "utf-16be without a mark": FULL.encode("utf-16-be"),
    "stray bytes": b"\xff\x00\x81\n" + FULL.encode().replace(b"[System]", b"\xe9\x00\x93"),
    "decimal commas": FULL.replace(".", ",").encode(),
    "colours": coloured("§").encode(),
    "western colours": coloured("§").encode("cp1252"),
    "japanese colours": coloured("§").encode("cp932"),
    "terminal colours": FULL.replace("[ ", "\x1b[0;32m[ ").encode(),
    "no-break spaces": FULL.replace(" ", "\xa0").encode(),
    "bare lines": "\n".join(x[x.index("#") :] for x in FULL.split("\n") if "#" in x).encode(),
    "each line twice": "".join(line * 2 for line in FULL.splitlines(True)).encode(),
    "larger than a spec": (f"{CHAT}hello\n" * 100_000 + "x" * 200_000 + "\n" + FULL).encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_log_reads_the_same_however_it_was_saved(form):
    spec, plain = imported(SAVED_AS[form], *FULL_FROM), imported(FULL, *FULL_FROM)
    assert {**spec, "name": ""} == {**plain, "name": ""}


FAR = [900.5, 12, -40.5]
PAIRINGS = {
    "one after another": (
        volley(100, 4) + landing(140) + volley(160, 6) + landing(182, 70),
        [(4, 41, 90), (6, 23, 70)],
    ),
    "a short shot, then a reload": (
        volley(100, 1) + landing(110, 7) + volley(130, 1) + landing(150, 9),
        [(1, 11, 7), (1, 21, 9)],
    ),
    "a dud long before": (volley(10, 9) + volley(100, 4) + landing(179), [(4, 80, 90)]),
    "other TNT in the same ticks": (
        volley(100, 2)
        + volley(100, 1, 3, FAR)
        + volley(100, 2, 4)
        + volley(120, 1, 1, FAR)
        + volley(140, 1, 1, FAR)
        + landing(140, index=2),
        [(4, 41, 90)],
    ),
    "two fuses": (volley(100, 4) + landing(140) + landing(144, 95), [(4, 41, 90), (4, 45, 95)]),
    "two that land together": (volley(100, 4) + landing(140) + landing(140, 91, 2), [(4, 41, 90)]),
    "another world": (
        volley(9000, 4) + landing(9040) + volley(50, 2) + landing(60, 20),
        [(4, 41, 90), (2, 11, 20)],
    ),
    "overlapping": (volley(100, 4) + volley(120, 6) + landing(140), [(4, 41, 90), (6, 21, 90)]),
}


@pytest.mark.parametrize("case", PAIRINGS)
def test_projectiles_are_paired_with_their_charges(case):
    log, shots = PAIRINGS[case]
    assert shots_of(log) == shots


def test_the_last_shot_is_taken_and_the_others_listed():
    done = run("import", "-", *FROM, stdin=PAIRINGS["one after another"][0])
    assert summary(json.loads(done.out)) == (6, 23, 70)
    assert "shot 1 is on line 1: 4 TNT and T = 41" in done.err and "(try --shot 1)" in done.err


SHOT = volley(100, 4) + landing(140)


@pytest.mark.parametrize(
    "log, warning",
    [
        (PAIRINGS["overlapping"][0], "several ticks"),
        (volley(100, 2, first=3) + landing(140), "count of charges may be wrong"),
        (volley(100, 3) + volley(100, 1, 4)[:-20] + "\n" + landing(140), "line 4 is about TNT"),
        (SHOT + volley(500, 4), "no whole shot"),
        (SHOT + "#1->[ 0.5, 64.1, 0.5 ] (affects blocks)", "line 6, have one decimal"),
    ],
    ids=[
        "overlap",
        "first lines lost",
        "line cut short",
        "last shot unfinished",
        "last shot brief",
    ],
)
def test_a_doubt_is_named(log, warning):
    assert warning in run("import", "-", *FROM, stdin=log).err


def test_flags_give_what_the_log_lacks():
    done = run("import", "-", *FROM, "--velocity", "0,-0.25,0", "--target", "~10,~0", stdin=SHOT)
    spec = json.loads(done.out)
    assert done.err == ""
    assert spec["projectile"]["velocity"] == [0, -0.25, 0]
    assert (spec["charges"][0]["position"], spec["target"]) == (CHARGE, [12.49, None, 0.5])
    alone = imported(volley(100, 4), *FROM, "--delay", 40)
    assert alone["ticks"] == 41 and "target" not in alone


def test_a_waiting_projectile_gives_its_own_feet():
    spec = imported(entity(CHARGE) + entity(SEAT) + entity(SEAT, 50, (0, 0, 2e-6)) + SHOT)
    assert spec == {**imported(SHOT, *FROM), "name": spec["name"]}
    falling = imported(entity(SEAT, 41, (0, -0.1, 0), 0) + SHOT)["projectile"]
    assert (falling["position"], falling["velocity"]) == (SEAT, [0, -0.1, 0])
    told = imported(entity(SEAT) + SHOT, "--from", "2,64,0")
    assert told["projectile"]["position"] == [2, 64, 0]


def test_the_example_log_needs_no_flag():
    spec = imported((ROOT / "examples" / "latest.log").read_bytes())
    assert math.dist(answer("simulate", spec)["landing"], spec["target"]) < 1e-4


@pytest.mark.parametrize(
    "log",
    [
        SHOT,
        entity(CHARGE) + SHOT,
        entity(SEAT, 75, (0.01, 0.1, 0), 0) + SHOT,
        entity(SEAT, 40) + SHOT,
        entity(SEAT) + entity([2.51, 64.5, 0.5]) + SHOT,
        entity(SEAT) + SHOT + volley(500, 4) + landing(540),
        SHOT + entity(SEAT),
    ],
    ids=["none", "a charge", "hopping", "short fuse", "two", "an earlier shot's", "a later one's"],
)
def test_the_feet_are_never_guessed(log):
    error = refusal("import", log)
    assert error["code"] == "log_lacks_seat" and error["remedies"] == [{"set": {"from": None}}]


@pytest.mark.parametrize("shot, want", enumerate(EXPECTED["data-get.log"]["entities"], 1))
def test_entity_data_is_read_exactly(shot, want):
    spec = imported((LOGS / "data-get.log").read_bytes(), "--shot", shot)
    assert spec["projectile"]["position"] == want["pos"]
    assert spec["projectile"]["velocity"] == want["motion"]
    assert spec["ticks"] == want["fuse"]


def test_an_entity_is_taken_if_the_blasts_make_no_shot():
    assert imported(entity(SEAT, 30) + landing(140))["ticks"] == 30


def test_an_entity_flies_on_to_where_the_same_shot_was_logged_to_land():
    spec = imported((LOGS / "data-get.log").read_bytes(), "--shot", 1)
    logged = EXPECTED["carpet-tnt-full.log"]["derived"]["impact_feet"]
    assert math.dist(answer("simulate", spec)["landing"], logged) < 1e-6


@pytest.mark.parametrize("sentence", ["", "着火されたTNTは以下のエンティティデータを持っています：", "{x} hat: "])
def test_only_an_entitys_own_keys_count(sentence):
    data = (
        "{Passengers: [{Pos: [9.0d, 9.0d, 9.0d], fuse: 9s}], CustomName: '\"}, fuse: 8s, \\'\"', "
        "Pos:[1.5d,2.0E2d,-3.0d], OldPos: [7.0d, 7.0d, 7.0d], "
        "Motion: [1.0E-4d, 0.0d, 0.0d], Fuse: 7s}"
    )
    spec = imported(sentence + data)
    assert spec["projectile"]["position"] == [1.5, 200, -3]
    assert (spec["projectile"]["velocity"], spec["ticks"]) == ([1e-4, 0, 0], 7)


COARSE = (LOGS / "carpet-decimal-commas.log").read_text().splitlines(True)[3:]
REFUSALS = [
    (COARSE[0], [], "log_too_coarse"),
    (COARSE[1] + COARSE[2], [], "log_too_coarse"),
    (f"{CHAT}Primed TNT has the following entity data: [1.0d, 2.0d, 3.0d]", [], "bare_vector"),
    (entity(SEAT).replace("fuse", "Time"), [], "entity_not_tnt"),
    (entity(SEAT).replace("{", "{Health: 20.0f, "), [], "entity_not_tnt"),
    (entity(SEAT)[:-9], [], "damaged_line"),
    (entity(SEAT, fuse=0), [], "out_of_range"),
    (landing(140).replace("90.0", "\u221290.0"), [], "damaged_line"),
    (volley(100, 4), FROM, "log_lacks_projectile"),
    (volley(100, 4) + landing(180), FROM, "log_lacks_projectile"),
    (SHOT, ["--from", "30,64,0"], "seat_out_of_reach"),
    (SHOT, ["--from", "~2,~,~"], "bad_position"),
    (SHOT, [*FROM, "--velocity", "1e7,0,0"], "out_of_range"),
    (SHOT, [*FROM, "--shot", "2"], "unknown_shot"),
    (SHOT, [*FROM, "--cannon", "flat"], "unknown_cannon"),
    (
        (ROOT / "examples" / "pearl-calculator.json").read_text(),
        ["--shot", 1],
        "config_has_no_shots",
    ),
    (gzip.compress(SHOT.encode()), [], "compressed_log"),
    (b"\0" * 70_000, [], "binary_import"),
    ('// mine\n{"NorthWestTNT": {}}', [], "json_comment"),
    (f"{CHAT}No entity was found", [], "nothing_to_import"),
    ("name,x,y,z\nGate,1,2,3\n", [], "nothing_to_import"),
    (" \n", [], "empty_file"),
]


@pytest.mark.parametrize("log, flags, code", REFUSALS, ids=[case[2] for case in REFUSALS])
def test_a_log_that_will_not_do_is_refused_by_name(log, flags, code):
    assert refusal("import", log, *flags)["code"] == code


def test_a_log_past_a_limit_is_refused():
    scattered = "".join(blast(100, i + 1, CHARGE, [i / 1e4, 64, 0]) for i in range(10_001))
    assert refusal("import", scattered + landing(140), *FROM)["code"] == "too_scattered"
    endless = "{Pos:[0d,0d,0d],Motion:[0d,0d,0d],fuse:1s}\n" * 1_000_001
    assert refusal("import", endless)["code"] == "log_too_long"


INPUTS = DATA / "inputs"
OLD = (INPUTS / "carpet-old-a.log").read_text()
OLD_FLAGS = ("--from", "0.5,64.5,0.5", "--game", "1.12.2")


@pytest.mark.parametrize(
    "log",
    [
        OLD,
        OLD.replace(".", ","),
        re.sub(r", [\d.]+ \] E", " ] [ 0.012000, 0.200000, -0.016000 ] E", OLD),
        OLD.replace("\n", " "),
        OLD.splitlines(True)[0].replace(":20:", ":19:") * 2 + OLD,
        OLD.replace("61.25", "40.25") + OLD,
    ],
    ids=["angle", "decimal commas", "kick", "one line", "after a pause", "second shot"],
)
def test_an_old_carpet_log_gives_all_but_t(log):
    spec = imported(log, *OLD_FLAGS, "--ticks", 41)
    assert [(s["count"], s["position"]) for s in spec["charges"]] == [(3, [-1.49, 64, 0.5])]
    assert (spec["ticks"], spec["target"]) == (41, [61.25, 55.125, 0.5])
    assert refusal("import", log, *OLD_FLAGS)["code"] == "log_lacks_ticks"


def test_an_old_brief_log_is_too_coarse():
    assert refusal("import", re.sub(r"(\.\d)\d+", r"\1", OLD))["code"] == "log_too_coarse"


def test_every_entity_on_a_line_is_found():
    done = run("import", INPUTS / "entity-joined-a.log")
    spec = json.loads(done.out)
    assert "the last of 3" in done.err
    assert (spec["projectile"]["position"], spec["ticks"]) == ([0.5, 64.5, 0.5], 41)


def test_an_entity_without_gravity_is_named():
    log = (INPUTS / "entity-nogravity.log").read_text()
    assert "NoGravity" in run("import", "-", stdin=log).err
    assert "NoGravity" not in run("import", "-", stdin=log.replace("ity: 1b", "ity: 0b")).err


PEARL = (INPUTS / "entity-pearl-a.log").read_text()
ITEM = 'Item: {id: "minecraft:ender_pearl", count: 1}'
TRANSLATED = PEARL.replace("Thrown Ender Pearl has the following entity data", "データ")


@pytest.mark.parametrize(
    "log,kind",
    [
        (PEARL, "ender_pearl"),
        (TRANSLATED, "ender_pearl"),
        (PEARL.replace(ITEM, "Air: 300s"), "ender_pearl"),
        (TRANSLATED.replace(ITEM, 'BlockState: {Name: "minecraft:sand"}'), "falling_block"),
    ],
)
def test_another_projectile_is_imported_as_what_it_is(log, kind):
    assert imported(log, "--game", "1.21.4")["projectile"] == {
        "type": kind,
        "position": [12.0625, 170.25, -7.0625],
        "velocity": [0, 0.25, 0],
    }


@pytest.mark.parametrize(
    "log",
    [
        (INPUTS / "entity-minecart.log").read_text(),
        TRANSLATED.replace("ender_pearl", "snowball"),
        TRANSLATED.replace("LeftOwner: 1b", "Health: 5s"),
    ],
    ids=["minecart", "snowball", "dropped pearl"],
)
def test_what_no_cannon_throws_is_refused(log):
    assert "not primed TNT" in refusal("import", log)["message"]
