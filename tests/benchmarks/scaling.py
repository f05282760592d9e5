"""Times every command and panel on the usual table and on one ten times as large: python -m tests.benchmarks.scaling

It uses no sockets, whose constant cost would make every ratio look better.
"""

import gc
import json
import secrets
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from engagement_zones.engine.session import Session
from engagement_zones.storage.room_state import Address
from engagement_zones.storage.sqlite_store import SqliteStore
from tests.benchmarks import cases, tables
from tests.benchmarks.memory import call, local_engine

MAX_RATIO = 15
_SAMPLES = 5


class Room:
    """A room with all its users, which can be put back to an earlier state."""

    def __init__(self, engine, size):
        self._sessions, room_id, users = [Session(engine, Address("socket")) for _ in range(tables.USERS)], None, []
        for session in self._sessions:
            entered = call(session, "enter", {"room": room_id, "secret": secrets.token_urlsafe(18)})
            room_id = entered["room"]
            users.append(entered["user"])
        self.gm, self._room = self._sessions[0], engine.directory.room(room_id)
        for hook, message in cases.setup_messages(size):
            call(self.gm, hook, message)
        self.cases = cases.cases(size, users, call(self.gm, *cases.action("save"))["save"])
        self._start = self._room.read()

    def prepare(self, case):
        """Runs the case's setup from the start, and returns the state that it leads to."""
        self.return_to(self._start)
        for hook, message, *user in case.setup:
            call(self._sessions[user[0]] if user else self.gm, hook, message)
        return self._room.read()

    def return_to(self, saved):
        # A new table object has none of the results that an earlier sample has cached.
        saved = replace(saved.with_table(replace(saved.table)), update_number=self._room.read().update_number)
        # A whole view builds what the engine keeps between messages, even if nothing has changed.
        self._room.transact(lambda state, now: (saved, None), whole_view_for=saved.seats[0].id)

    def time_ms(self, name):
        """Returns the least processor time of a few runs of a case."""
        case, times = self.cases[name], []
        prepared = self.prepare(case)
        for _ in range(_SAMPLES):
            self.return_to(prepared)
            began = time.process_time()
            json.dumps(call(self.gm, *case.message))
            times.append(1000 * (time.process_time() - began))
        return min(times)


def measure(folder):
    """Returns each case's milliseconds on the usual and the large table."""
    with closing(SqliteStore(folder)) as store:
        engine = local_engine(store)
        rooms = [Room(engine, size) for size in (tables.USUAL, tables.LARGE)]
        gc.freeze()
        return {name: [room.time_ms(name) for room in rooms] for name in rooms[0].cases}


def main():
    with tempfile.TemporaryDirectory() as folder:
        times = measure(Path(folder))
    for name, (usual, large) in sorted(times.items(), key=lambda item: item[1][1] / item[1][0]):
        print(f"{name:28} {usual:8.2f} ms {large:8.2f} ms {large / usual:6.1f}")
    sys.exit(any(large > MAX_RATIO * usual for usual, large in times.values()))


if __name__ == "__main__":
    main()
