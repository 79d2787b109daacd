import copy
import json
import os

import jsonschema
import pytest
from harness import ROOT, SCALE, config, refusal, run

SCHEMA = jsonschema.Draft202012Validator(json.loads((ROOT / "docs/spec.schema.json").read_text()))
DESIGN = json.dumps({**config("design"), "name": "砲台 \U0001f4a5"}, indent=2, ensure_ascii=False)


@pytest.mark.parametrize(
    "text,code,line,column",
    [
        ('{"ticks": 5,\n "tolerance": 1,\n}', "json_trailing_comma", 2, 16),
        ('{"ticks": 5}\r\n{}', "json_trailing_text", 2, 1),
        ('{"ticks": 5}\0', "json_trailing_text", 1, 13),
        ('\ufeff{"name": "砲", "ticks" 5}', "json_syntax", 1, 23),
        ('{"tolerance": 1e999}', "json_number", 1, 15),
        ('{"tolerance": NaN}', "json_number", 1, 15),
        ('{"tolerance": .5}', "json_number", 1, 15),
        ('{"ticks": 041}', "json_number", 1, 11),
        ('{"ticks": 5 // five\n}', "json_comment", 1, 13),
        ("{“ticks”: 5}", "json_quotes", 1, 2),
        ('{"name": "a\\u0000b"}', "json_string", 1, 18),
        ('{"name": "a\\ud800b"}', "json_string", 1, 18),
        (b'{"name": "caf\xe9"}', "bad_encoding", 1, 14),
        ('{"ticks": [5', "json_ends_early", 1, 13),
        ("[" * 5000, "json_too_deep", 1, 33),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_bad_json_is_located(text, code, line, column):
    error = refusal("solve", text)
    assert (error["code"], error["line"], error["column"]) == (code, line, column)


def stacks(*keys):
    return {"charges": list(keys)}


@pytest.mark.parametrize(
    "spec,code,path",
    [
        ("", "empty_file", ""),
        (" " * (5 << 20), "file_too_large", ""),
        ("[]", "expected_object", ""),
        ('{"ticks": 5, "ticks": 7}', "repeated_key", "ticks"),
        ({"tolerence": 1}, "misspelt_key", "tolerence"),
        ({"Target": [1, 2, 3]}, "misspelt_key", "Target"),
        ({"wind": 1}, "unknown_key", "wind"),
        ({"format": 2, "wind": 1}, "unknown_format", "format"),
        ({"tolerance": "0.5"}, "expected_number", "tolerance"),
        ({"tolerance": -1}, "out_of_range", "tolerance"),
        ({"target": [1, 2]}, "expected_three", "target"),
        ({"target": [1, {"min": 3, "max": 2}, 3]}, "min_above_max", "target[1]"),
        ({"target": [1e10, 2, 3]}, "out_of_range", "target[0]"),
        ({"target": None}, "target_needed", "target"),
        ({"ticks": 20.5}, "expected_whole_number", "ticks"),
        ({"ticks": {"max": 1e9}}, "out_of_range", "ticks.max"),
        ({"ticks": {"min": 75}}, "min_above_default_max", "ticks"),
        ({"ticks": {"max": 9, "step": 2}}, "step_needs_min", "ticks"),
        ({"ticks": {"choices": []}}, "list_length", "ticks.choices"),
        ({"minimize": "tnt"}, "expected_word", "minimize"),
        ({"game": "1.22"}, "unknown_game", "game"),
        ({"game": "1.7.10"}, "unknown_game", "game"),
        ({"game": "Bedrock"}, "bedrock", "game"),
        ({"game": "1.21.50"}, "bedrock", "game"),
        ({"game": 1.2}, "expected_text", "game"),
        ({"projectile": {"type": "ender_pearl"}}, "game_needed", "game"),
        ({"floor": 5, "ceiling": 4}, "floor_above_ceiling", "floor"),
        (stacks({}, {"name": "A"}), "repeated_name", "charges[1].name"),
        (stacks({"name": "a\nb"}), "bad_name", "charges[0].name"),
        (stacks({"count": 1e8}), "out_of_range", "charges[0].count"),
        (stacks({"offset": [1, 1, 1], "position": [1, 1, 1]}), "conflicting_keys", "charges[0]"),
        (
            stacks({"offset": [{"min": 0, "max": 1}, 0, 0]}),
            "no_allowed_offset",
            "charges[0].distance",
        ),
        (stacks({"count": 3, "switches": [2, 4]}), "no_switch_sum", "charges[0].switches"),
        (stacks(*[{}] * 10001), "list_length", "charges"),
        (stacks(*[{}] * 257), "too_many_searched_stacks", "charges"),
        ({**stacks({"count": 9}), "max_charges": 8}, "counts_exceed_max_charges", "max_charges"),
        ({**stacks({}, {}), "modes": [["A"]]}, "stack_in_no_mode", "modes"),
        ({"modes": [["A", "Z"]]}, "unknown_stack", "modes[0][1]"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_bad_spec_names_its_key(spec, code, path):
    error = refusal("solve", {"target": [9, 0, 0], **spec} if isinstance(spec, dict) else spec)
    assert (error["code"], error["path"]) == (code, path)


def test_an_error_for_people_names_the_file_the_key_and_the_fix(tmp_path):
    path = tmp_path / "mine.json"
    path.write_text('{"charges": [{"ofset": [1, 2, 3]}]}')
    assert run("solve", path, code=2).err == (
        f'tntsolve: {path}: charges[0].ofset: unknown key "ofset"; did you mean "offset"?\n'
    )


def test_simulate_needs_a_design():
    assert refusal("simulate", config("design"))["path"] == "charges[0].count"


@pytest.mark.parametrize(
    "words,complaint",
    [
        ([], "no command"),
        (["slove"], "not a command"),
        (["solve"], "no target"),
        (["solve", "missing.json"], "missing.json: cannot read"),
        (["solve", "--targte", "1,2,3"], "did you mean --target"),
        (["solve", "--target"], "needs a value"),
        (["solve", "--target", "300", "64", "120"], "as one argument"),
        (["solve", "--target", "300,5 64"], "two ways"),
        (["solve", "--target", "1,050,64"], "two ways"),
        (["solve", "--target", "1,,3"], "not a target"),
        (["solve", "--target", "nan,2,3"], "not a target"),
        (["solve", "--target", "1,2,3", "--target", "1,2,3"], "twice"),
        (["solve", "--from", "1,2"], "not a position"),
        (["solve", "--ticks", "71..21"], "above max"),
        (["solve", "--ticks", "5", "--delay", "4"], "keep one"),
        (["solve", "--target", "1,2,3", "--top", "0"], "from 1 to 1000"),
        (["solve", "--tolerance", "0,5"], "not a number"),
        (["simulate"], "file is missing"),
    ],
)
def test_bad_usage(words, complaint):
    assert complaint in run(*words, code=2).err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_from_notepad_in_germany_reads_the_same(encoding, tmp_path):
    def solve_and_save(text, **options):
        out = run("solve", "-", "--save", tmp_path / "saved", stdin=text, **options).out
        return out, (tmp_path / "saved").read_bytes()

    german = {**os.environ, "LC_ALL": "de_DE.UTF-8"}
    saved = DESIGN.replace("\n", "\r\n").encode(encoding)
    assert solve_and_save(saved, env=german) == solve_and_save(DESIGN)


EVERY_KEY = {
    "$schema": "spec.schema.json",
    "format": 1,
    "name": "n",
    "notes": "n",
    "game": "1.20.1",
    "dimension": "the_end",
    "blast_height": 0.49,
    "projectile": {"type": "tnt", "position": [0, 0, 0], "velocity": [0, 0, 0], "loose": ["x"]},
    "charges": [
        {
            "name": "A",
            "count": {"min": 0, "max": 3, "step": 1, "now": 1},
            "offset": [2, {"choices": [1, 2], "now": 1}, {"min": 0, "max": 1, "step": 0.5}],
            "distance": {"min": 0, "max": 8},
            "exposure": {"min": 0.5, "max": 1, "now": 1},
            "switches": [1, 2],
            "loose": ["z"],
            "heading_switches": "01",
            "fit": {"offset": [2, 1, 0], "errors": [[0.001, 0, 0]]},
        },
        {"name": "B", "count": 1, "position": [1, 2, 3]},
    ],
    "fit_scatter": 0.25,
    "modes": [["A"], ["B"]],
    "max_charges": 9,
    "ticks": {"choices": [3, 5]},
    "target": [1, {"min": 0, "max": 9}, None],
    "tolerance": 1,
    "minimize": "miss",
    "ceiling": 99,
    "floor": -99,
    "ground": -9,
    "terrain": None,
    "blocks": [{"at": [5, 5, 5], "block": "stone", "boxes": [[0, 0, 0, 1, 1, 1]], "outline": []}],
}

EVERY_MACHINE_KEY = {
    "blocks": [{"at": [0, 0, 0], "block": "dispenser", "items": {"tnt": 64}}],
    "presses": [{"at": [0, 1, 0], "tick": 2}],
    "kicks": [[0.02, 0]],
    "schematic": {"at": [0, 0, 0], "file": "AA=="},
    "expect": {},
}

# Rules that span several values, or need the game's tables, are beyond a schema.
BEYOND_THE_SCHEMA = {
    *("min_above_max", "min_above_default_max", "default_min_above_max", "floor_above_ceiling"),
    *("unknown_stack", "stack_in_no_mode", "no_allowed_offset", "no_switch_sum", "target_needed"),
    *("empty_box", "exposure_needed", "exposure_is_range"),
}


def mutations(value):
    """The value with each of its parts, in turn, replaced by something else."""
    yield from (None, True, "x", -1, 0.5, 1e12, [], {})
    if isinstance(value, dict):
        yield {**value, "extra": 1}
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            for part in mutations(value[key]):
                changed = copy.copy(value)
                changed[key] = part
                yield changed


@pytest.mark.heavy
def test_the_schema_and_the_reader_agree():
    assert {*EVERY_KEY, *EVERY_MACHINE_KEY, "trough"} == set(SCHEMA.schema["properties"])
    ready = [json.loads(path.read_text()) for path in (ROOT / "configs").glob("*.json")]
    saved = json.loads(run("solve", "-", "--save", "-", stdin=EVERY_KEY, code=(0, 1)).out)
    assert all(SCHEMA.is_valid(spec) for spec in [saved, *ready])
    for spec in list(mutations(EVERY_KEY))[:: max(1, round(1 / SCALE))]:
        flags = ["--json", "--work-limit", "1000"]
        done = run("solve", "-", *flags, stdin=json.dumps(spec), code=(0, 1, 2))
        if done.returncode == 2 and json.loads(done.err)["code"] in BEYOND_THE_SCHEMA:
            continue
        assert SCHEMA.is_valid(spec) == (done.returncode != 2), (spec, done.err)


@pytest.mark.heavy
def test_the_schema_and_the_reader_agree_on_machines():
    troughs = [{"trough": trough} for trough in mutations(config("trough")["trough"])]
    for machine in [EVERY_MACHINE_KEY, *mutations(EVERY_MACHINE_KEY), *troughs]:
        if not isinstance(machine, dict) or machine.get("presses", machine.get("trough")) is None:
            continue
        done = run("export", "-", "--as", "scene", "--json", stdin=machine, code=(0, 2))
        if done.returncode == 0 or json.loads(done.err)["code"] != "unknown_block":
            assert SCHEMA.is_valid(machine) == (done.returncode == 0), (machine, done.err)
