"""Runs the sidecar until it is told to stop. gevent must have patched the standard library before this is imported."""

import signal
import webbrowser
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import gevent

from . import console
from .rooms.sqlite_store import SqliteStore
from .rooms.store import Store
from .rooms.stores import open_redis
from .rules.refusal import Refusal
from .server import listener, logs
from .server.app import Options, create_app
from .server.guard import normal_origin

_ANY_ADDRESS = ("0.0.0.0", "::", "")


def _public_address(text: str) -> str:
    with suppress(ValueError):
        url = urlsplit(text.strip())
        # Shims pass on only an https address.
        if url.scheme == "https" and url.port != 0 and not (url.query or url.fragment or url.username):
            return f"{normal_origin(text)}{url.path.rstrip('/')}/"
    raise Refusal("public_url", value=text)


def serve(bind: str, port: int, data: Path, redis: str | None, options: Options, *, browser: bool) -> None:
    public = _public_address(options.public_url) if options.public_url else None
    is_shared = bool(redis or public)
    logs.start(discreet=is_shared)
    if options.host_dir and not (options.host_dir / "index.html").is_file():
        raise Refusal("host_dir", path=str(options.host_dir))
    with listener.listen(bind, port) as socket, ExitStack() as stack:
        store: Store
        if redis:
            store = shared = stack.enter_context(closing(open_redis(redis)))
            from .server.worker import Worker

            worker = Worker(redis, shared)
        else:
            store, worker = stack.enter_context(closing(SqliteStore(data))), None
        host = "127.0.0.1" if bind in _ANY_ADDRESS else f"[{bind}]" if ":" in bind else bind
        address = f"http://{host}:{socket.getsockname()[1]}/"

        def show_claim(name: str, path: str) -> None:
            console.say("claim", name="".join(filter(str.isprintable, name)), link=(public or address) + path)

        # The address that is printed must work, even if --bind gave a name.
        own = (normal_origin(each) for each in (address, public) if each)
        options = replace(options, allowed_origins=(*options.allowed_origins, *own))
        server = listener.server(socket, create_app(store, options, show_claim, worker))
        server.start()
        # Between two commands, and with no traceback: Ctrl+C is the usual way to stop.
        for stop in (signal.SIGINT, signal.SIGTERM):
            gevent.signal_handler(stop, server.close)
        if is_shared:
            console.say("serving_shared", address=address, public=public or address)
        else:
            console.say("serving_host" if options.host_dir else "serving", address=address, data=str(data))
        if browser and not is_shared:
            gevent.spawn(webbrowser.open, address)
        # Windows may raise it all the same.
        gevent.get_hub().NOT_ERROR += (KeyboardInterrupt,)
        with suppress(KeyboardInterrupt):
            server.serve_forever(stop_timeout=0)
        if worker:
            worker.retire()
