import os

import pytest
from browser import Browser

pytest.register_assert_rewrite("harness")

from harness import Judge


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
