"""A real sidecar process on loopback."""

import os
import queue
import re
import subprocess
import sys
import threading

COMMAND = [sys.executable, "-m", "engagement_zones"]
ENVIRONMENT = {**os.environ, "LC_ALL": "C.UTF-8", "PYTHONUTF8": "1"}


class Sidecar:
    def __init__(self, data, *options, port=0):
        self.data, self.options, self.port = data, [str(option) for option in options], port
        self.output = []
        self.start()

    def start(self):
        """After a stop, starts again on the same port and data."""
        arguments = ["serve", "--no-browser", "--port", str(self.port), "--data", str(self.data), *self.options]
        self.process = subprocess.Popen(
            [*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", env=ENVIRONMENT
        )
        self._lines = queue.Queue()
        threading.Thread(target=self._read, args=(self.process, self._lines), daemon=True).start()
        self.port = int(self.says(r"http://[^/]+:(\d+)/")[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def _read(self, process, lines):
        with process.stdout:
            for line in process.stdout:
                self.output.append(line)
                lines.put(line)
        lines.put(None)

    def says(self, pattern):
        """Waits for the next console line that matches."""
        while (line := self._lines.get(timeout=60)) is not None:
            if match := re.search(pattern, line):
                return match
        raise AssertionError("The sidecar ended:\n" + "".join(self.output))

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()
        assert "Traceback" not in "".join(self.output), "".join(self.output)


def failed_start(data, *options, port=0):
    """What a sidecar says that must refuse to start."""
    arguments = ["serve", "--no-browser", "--port", str(port), "--data", str(data), *map(str, options)]
    ended = subprocess.run([*COMMAND, *arguments], capture_output=True, encoding="utf-8", env=ENVIRONMENT, timeout=60)
    assert ended.returncode == 1, ended
    assert "Traceback" not in ended.stderr, ended.stderr
    return ended.stderr
