"""Machines against what the game itself did, bit for bit."""
import gzip
import json
from collections import defaultdict

import pytest
from harness import DATA, answer


def recorded_families():
    """Scenes by what they try: "trough-a3" is one of "trough-a"."""
    families = defaultdict(list)
    for path in sorted((DATA / "machines").glob("*/*.jsonl.gz")):
        with gzip.open(path) as lines:
            for scene in map(json.loads, lines):
                families[scene["name"].rstrip("0123456789")].append(scene)
    return families


FAMILIES = recorded_families()


def test_the_recordings_are_there():
    assert sum(map(len, FAMILIES.values())) >= 450


@pytest.mark.parametrize("family", FAMILIES)
def test_machines_do_what_they_did_in_the_game(family):
    for scene in FAMILIES[family]:
        expected = scene["expect"]
        played = answer("replay", {key: scene[key] for key in scene if key != "expect"})
        for key in ("changes", "primed", "landed", "explosions"):
            assert played[key] == expected[key], (scene["name"], key)
        # Which blocks break is left to chance, so the replay may warn of more blasts, never fewer.
        warned = {damage["tick"] for damage in played.get("damage", [])}
        assert {blast["tick"] for blast in expected["broken"]} <= warned, scene["name"]
