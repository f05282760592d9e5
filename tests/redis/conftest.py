"""Fixtures for the Redis tests: a Redis for one test, and two workers that a module's tests share."""

import pytest

from tests.redis.servers import Redis, worker
from tests.support.client import Pages


@pytest.fixture
def store(tmp_path):
    with Redis(tmp_path / "redis") as running:
        yield running


@pytest.fixture(scope="module")
def workers(tmp_path_factory):
    """Two workers on one Redis, for tests that stop neither the workers nor Redis."""
    with (
        Redis(tmp_path_factory.mktemp("redis")) as store,
        worker(store, "--rate", 100_000) as first,
        worker(store, "--rate", 100_000) as second,
    ):
        yield first, second


@pytest.fixture
def first_pages(workers):
    """Opens pages on the first worker."""
    with Pages(workers[0]) as pages:
        yield pages


@pytest.fixture
def second_pages(workers):
    """Opens pages on the second worker."""
    with Pages(workers[1]) as pages:
        yield pages
