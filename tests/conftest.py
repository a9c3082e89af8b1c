"""Every module in `tests/support` may offer fixtures, and property tests are seeded."""

import gc
import signal
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")
pytest_plugins = [f"tests.support.{path.stem}" for path in sorted(Path(__file__).parent.glob("support/*.py"))]

# A shell's background job ignores Ctrl-C, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def rough_seconds(item):
    """Only a very slow test has a timeout of its own."""
    if timeout := item.get_closest_marker("timeout"):
        return timeout.args[0] / 4
    return 30 if item.get_closest_marker("full") else 3 if item.get_closest_marker("browser") else 0


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Mark the tests that need a browser before `-m` selects, and afterwards put the slowest files first."""
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        needs = {"chromium", "other_browser", "built_site"}.intersection(item.fixturenames)
        if needs or parameters.get("host") == "browser":
            item.add_marker(pytest.mark.browser)
    yield
    seconds = Counter()
    for item in items:
        seconds[item.path] += rough_seconds(item)
    items.sort(key=lambda item: (-seconds[item.path], item.path))


def pytest_collection_finish():
    """All that has been imported stays, and searching it for garbage again and again is slow."""
    gc.freeze()
    gc.set_threshold(50_000)
