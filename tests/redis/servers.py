"""Starts a real Redis, workers and nginx on loopback, with the configuration in docs/shared-sidecar.md."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import pytest
import redis

from tests.support.client import eventually
from tests.support.extension import write_certificate
from tests.support.sidecar import Sidecar

OPERATOR_DOCS = Path(__file__).parents[2] / "docs/shared-sidecar.md"


def documented_config(language):
    """Returns the code block in this language from the operator's documentation."""
    return re.search(rf"```{language}\n(.*?)```", OPERATOR_DOCS.read_text("utf-8"), re.DOTALL)[1]


def find_program(name):
    """Returns the path of a program, or skips the test if it is not installed."""
    return shutil.which(name) or shutil.which(name, path="/usr/sbin") or pytest.skip(f"{name} is not installed")


def reserved_port():
    """Returns a socket that is bound but not listening.

    While it is open, no other test is given its port, and a server can still listen there.
    """
    reservation = socket.socket()
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind(("127.0.0.1", 0))
    return reservation


class _Server:
    """A server process on a reserved port. As a context manager, it is killed on exit."""

    def __init__(self, folder):
        self.folder, self._reservation = folder, reserved_port()
        self.port, self.process = self._reservation.getsockname()[1], None
        folder.mkdir(parents=True, exist_ok=True)

    def _run(self, *command):
        with (self.folder / "output.log").open("a") as output:
            self.process = subprocess.Popen(command, stdout=output, stderr=output)

        def is_up():
            assert self.process.poll() is None, (self.folder / "output.log").read_text()
            with suppress(OSError, redis.ConnectionError):
                return self._is_ready()

        eventually(is_up)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()
        self._reservation.close()


class Redis(_Server):
    def __init__(self, folder, *settings):
        self._program = find_program("redis-server")
        super().__init__(folder)
        self.url = f"redis://127.0.0.1:{self.port}/0"
        lines = [documented_config("redis"), f"port {self.port}", f'dir "{folder}"', *settings]
        (folder / "redis.conf").write_text("\n".join(lines))
        self.start()

    def start(self):
        self._run(self._program, self.folder / "redis.conf")

    def _is_ready(self):
        with suppress(redis.AuthenticationError):
            self.execute("PING")
        return True

    def execute(self, *command):
        """Runs one Redis command on a new connection, and returns its reply."""
        pool = redis.ConnectionPool.from_url(self.url, decode_responses=True, protocol=2)
        with closing(redis.Redis.from_pool(pool)) as client:
            return client.execute_command(*command)


def worker(store, *options):
    """Starts a sidecar on this Redis. It never creates the data folder that it is given."""
    return Sidecar(store.folder / "unused", "--redis", store.url, *options)


class Nginx(_Server):
    """The proxy. Its `url` is known before `start`, because the workers need it for `--public-url`."""

    def __init__(self, folder):
        self._program = find_program("nginx")
        super().__init__(folder)
        self.url = f"https://127.0.0.1:{self.port}/zones/"

    def start(self, first, second):
        self.certificate, site = write_certificate(self.folder / "site.pem"), documented_config("nginx")
        changes = {
            r"127\.0\.0\.1:5817 ": f"127.0.0.1:{first.port} ",
            r"127\.0\.0\.1:5818 ": f"127.0.0.1:{second.port} ",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            r"/etc/ssl/\S+\.pem": str(self.certificate),
        }
        for pattern, text in changes.items():
            site, found = re.subn(pattern, text, site)
            assert found, pattern
        paths = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        main = f"daemon off; master_process off; pid pid; events {{}} http {{ access_log access.log; {paths}\n{site} }}"
        (self.folder / "nginx.conf").write_text(main)
        self._run(self._program, "-p", f"{self.folder}{os.sep}", "-c", "nginx.conf", "-e", "stderr")

    def _is_ready(self):
        socket.create_connection(("127.0.0.1", self.port)).close()
        return True
