"""Every module in `tests/support` may offer fixtures, and property tests are seeded."""

import signal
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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the tests that need a browser or the built site, before `-m` selects."""
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        needs = {"chromium", "other_browser", "built_site"}.intersection(item.fixturenames)
        if needs or parameters.get("host") == "browser":
            item.add_marker(pytest.mark.browser)
