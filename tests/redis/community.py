"""Starts a complete shared sidecar, as a community would run it: nginx, two workers and Redis."""

from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

from tests.redis.servers import Nginx, Redis, worker


@contextmanager
def community(folder, *options):
    """Yields the public `url` (with TLS and a path prefix), the `proxy` and the `workers`. Stops them all on exit."""
    with ExitStack() as stack:
        store, proxy = stack.enter_context(Redis(folder / "redis")), stack.enter_context(Nginx(folder / "nginx"))
        workers = [stack.enter_context(worker(store, "--public-url", proxy.url, *options)) for _ in range(2)]
        proxy.start(*workers)
        yield SimpleNamespace(url=proxy.url, proxy=proxy, workers=workers)
