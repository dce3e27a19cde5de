import pytest

pytest.register_assert_rewrite("harness")

from harness import Judge


@pytest.fixture(scope="session")
def common_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def judge(tmp_path, tmp_path_factory, common_cache):
    """Tests share one cache, for speed. Each must leave its scratch folder empty."""
    scratch = tmp_path_factory.mktemp("scratch")
    yield Judge(tmp_path, common_cache, scratch)
    assert not list(scratch.iterdir())
