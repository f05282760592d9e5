"""A real Redis, real workers and a real nginx on loopback, configured as the operator's page says."""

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

PAGE = Path(__file__).parents[2] / "docs/shared-sidecar.md"


def documented(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1]


def program(name):
    return shutil.which(name) or shutil.which(name, path="/usr/sbin") or pytest.skip(f"{name} is not installed")


def reserved_port():
    """A bound socket that does not listen. No other test is given its port, and a server can still listen there."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder


class _Server:
    def __init__(self, folder):
        self.folder, self._holder = folder, reserved_port()
        self.port, self.process = self._holder.getsockname()[1], None
        folder.mkdir(parents=True, exist_ok=True)

    def _run(self, *command):
        with (self.folder / "output.log").open("a") as output:
            self.process = subprocess.Popen(command, stdout=output, stderr=output)

        def is_up():
            assert self.process.poll() is None, (self.folder / "output.log").read_text()
            with suppress(OSError, redis.ConnectionError):
                return self._answers()

        eventually(is_up)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()
        self._holder.close()


class Redis(_Server):
    def __init__(self, folder, *settings):
        self._program = program("redis-server")
        super().__init__(folder)
        self.url = f"redis://127.0.0.1:{self.port}/0"
        lines = [documented("redis"), f"port {self.port}", f'dir "{folder}"', *settings]
        (folder / "redis.conf").write_text("\n".join(lines))
        self.start()

    def start(self):
        self._run(self._program, self.folder / "redis.conf")

    def _answers(self):
        with suppress(redis.AuthenticationError):
            self.ask("PING")
        return True

    def ask(self, *command):
        pool = redis.ConnectionPool.from_url(self.url, decode_responses=True, protocol=2)
        with closing(redis.Redis.from_pool(pool)) as client:
            return client.execute_command(*command)


def worker(store, *options):
    """Its data folder is never made."""
    return Sidecar(store.folder / "unused", "--redis", store.url, *options)


class Nginx(_Server):
    """Has its address before it starts, since the workers must be told."""

    def __init__(self, folder):
        self._program = program("nginx")
        super().__init__(folder)
        self.url = f"https://127.0.0.1:{self.port}/zones/"

    def start(self, first, second):
        self.certificate, site = write_certificate(self.folder / "site.pem"), documented("nginx")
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

    def _answers(self):
        socket.create_connection(("127.0.0.1", self.port)).close()
        return True
