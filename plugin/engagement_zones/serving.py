"""Runs the sidecar until it is told to stop. gevent must have patched the standard library before this is imported."""

import logging
import signal
import webbrowser
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import gevent

from . import console
from .rooms.sqlite_store import SqliteStore
from .rules.refusal import Refusal
from .server import listener
from .server.app import Options, create_app
from .server.guard import normal_origin

_ANY_ADDRESS = ("0.0.0.0", "::", "")


def serve(bind: str, port: int, data: Path, options: Options, *, browser: bool) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    if options.host_dir and not (options.host_dir / "index.html").is_file():
        raise Refusal("host_dir", path=str(options.host_dir))
    with listener.listen(bind, port) as socket, closing(SqliteStore(data)) as store:
        host = "127.0.0.1" if bind in _ANY_ADDRESS else f"[{bind}]" if ":" in bind else bind
        address = f"http://{host}:{socket.getsockname()[1]}/"

        def show_claim(name: str, path: str) -> None:
            console.say("claim", name="".join(filter(str.isprintable, name)), link=address + path)

        # The address that is printed must work, even if --bind gave a name.
        options = replace(options, allowed_origins=(*options.allowed_origins, normal_origin(address)))
        server = listener.server(socket, create_app(store, options, show_claim))
        server.start()
        # Between two commands, and with no traceback: Ctrl+C is the usual way to stop.
        for stop in (signal.SIGINT, signal.SIGTERM):
            gevent.signal_handler(stop, server.close)
        console.say("serving_host" if options.host_dir else "serving", address=address, data=str(data))
        if browser:
            gevent.spawn(webbrowser.open, address)
        # Windows may raise it all the same.
        gevent.get_hub().NOT_ERROR += (KeyboardInterrupt,)
        with suppress(KeyboardInterrupt):
            server.serve_forever(stop_timeout=0)
