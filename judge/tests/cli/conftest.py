import os

import pytest
from browser import Browser

pytest.register_assert_rewrite("harness")

from harness import REPEAT_LIST, SANITIZED, Judge, repeat_on_plain_judge


def pytest_runtest_logreport(report):
    if report.skipped:
        repeat_on_plain_judge(report.nodeid)


def pytest_collection_modifyitems(items):
    """Under `make test`, the plain judge comes after the sanitized one. It gets the tests that skipped
    there or went without their cap on memory, and those marked `plain` or `timed`."""
    if REPEAT_LIST and not SANITIZED:
        with open(REPEAT_LIST, encoding="utf-8") as listed:
            names = set(listed.read().split("\n"))
        items[:] = [
            item
            for item in items
            if item.nodeid in names or item.get_closest_marker("plain") or item.get_closest_marker("timed")
        ]


@pytest.fixture(scope="session")
def common_cache(tmp_path_factory):
    """Workers that run side by side share it too; their folders are in that of the whole run."""
    own = tmp_path_factory.getbasetemp()
    return (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "cache"


@pytest.fixture
def judge(tmp_path, tmp_path_factory, common_cache):
    """Tests share one cache, for speed. Each must leave its scratch folder empty."""
    scratch = tmp_path_factory.mktemp("scratch")
    yield Judge(tmp_path, common_cache, scratch)
    assert not list(scratch.iterdir())


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def browser(chromium):
    """Whatever a test does, the page must not fail, fetch anything, or run a user's script."""
    yield chromium
    assert chromium.trouble() == []
    assert chromium.run("window.broken") is None
