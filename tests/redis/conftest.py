import pytest

from tests.redis.servers import Redis, worker
from tests.support.client import Pages


@pytest.fixture
def store(tmp_path):
    with Redis(tmp_path / "redis") as running:
        yield running


@pytest.fixture(scope="module")
def workers(tmp_path_factory):
    """Two on one Redis, for the tests that harm none of them."""
    with (
        Redis(tmp_path_factory.mktemp("redis")) as store,
        worker(store, "--rate", 100_000) as first,
        worker(store, "--rate", 100_000) as second,
    ):
        yield first, second


@pytest.fixture
def here(workers):
    with Pages(workers[0]) as pages:
        yield pages


@pytest.fixture
def there(workers):
    with Pages(workers[1]) as pages:
        yield pages
