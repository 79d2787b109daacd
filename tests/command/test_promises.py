"""Nothing that a release offered may go or change. tests/stored/README.md says what to do."""
import json
import struct

import promises
import pytest
from harness import run
from promises import STORED, documents, leaves, promised

ANSWERS = json.loads((STORED / "answers.json").read_text())
SPECS = ["spec", "saved", "built", "calibrated", "imported"]


def test_the_shared_library_exports_the_listed_symbols_and_no_others():
    assert promises.symbols() == promised(promises.symbols)


@pytest.mark.skipif(struct.calcsize("P") != 8, reason="the layouts are those of 64 bits")
def test_structs_enums_and_signatures_only_grow():
    assert promised(promises.abi) - promises.abi() == set()


@pytest.mark.parametrize("kind", [promises.commands, promises.codes, promises.keys])
def test_nothing_is_removed(kind):
    assert promised(kind) - kind() == set()


@pytest.mark.parametrize("job", ANSWERS)
def test_a_stored_file_gives_its_stored_answer(job):
    answers = documents(run(*job.split(), "--json", cwd=STORED, code=(0, 1)).out)
    assert len(answers) == len(ANSWERS[job])
    found = dict(leaves(answers))
    expected = dict(leaves(ANSWERS[job]))
    assert {path: found.get(path) for path in expected} == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("name", SPECS)
def test_a_stored_spec_opens_whole(name, tmp_path):
    """Saved again, it has every value that it had. The stored answers show that `now` is read."""
    stored = json.loads((STORED / f"{name}.json").read_text())
    run("solve", STORED / f"{name}.json", "--top", 1, "--save", tmp_path / "again.json")
    again = dict(leaves(json.loads((tmp_path / "again.json").read_text())))
    expected = {path: value for path, value in leaves(stored) if not path.endswith(".now")}
    assert {path: again.get(path) for path in expected} == pytest.approx(expected, abs=1e-6)
