"""ASan makes each run of the command several times dearer, so there TNT_TEST_SCALE thins the cases
of each test too, down to one, and leaves out the heaviest tests."""
import collections
import math

import pytest
from harness import HAS_ASAN, SCALE


def pytest_configure(config):
    config.addinivalue_line("markers", "heavy: left out under ASan unless at full scale")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if not HAS_ASAN or SCALE >= 1:
        return
    seen = collections.Counter()
    kept, dropped = [], []
    for item in items:
        test = item.nodeid.partition("[")[0]
        is_kept = seen[test] % math.ceil(1 / SCALE) == 0 and not item.get_closest_marker("heavy")
        (kept if is_kept else dropped).append(item)
        seen[test] += 1
    items[:] = kept
    config.hook.pytest_deselected(items=dropped)
