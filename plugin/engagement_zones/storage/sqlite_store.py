"""A store in one SQLite file, which one process uses at a time. `Store` describes its methods."""

import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ..rules.phrases import TranslatableError
from .errors import Conflict, StorageError
from .migrations import FORMAT

FILE_NAME = "rooms.sqlite3"

_CREATE_TABLES = f"""
BEGIN;
CREATE TABLE kept (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE rooms (id TEXT PRIMARY KEY, version INTEGER NOT NULL, deadline REAL) WITHOUT ROWID;
CREATE INDEX deadlines ON rooms (deadline) WHERE deadline IS NOT NULL;
CREATE TABLE parts (room TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (room, name)) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_CHECK_TABLES = """
SELECT name, value FROM kept;
SELECT id, version, deadline FROM rooms LIMIT 1;
SELECT room, name FROM parts LIMIT 1;
"""
_SMALLEST_WRITE = f"PRAGMA user_version = {FORMAT}"
# A commit writes whole pages, and so needs more room than its text.
_COMMIT_OVERHEAD_BYTES = 64 * 1024
# A quota, or a limit on a file's size, is reported as an I/O error.
_DISK_FULL_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE)
_REASONS = {
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_NOTADB: "damaged",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_ERROR: "damaged",  # a table or a column is missing
}


def _reason(error: Exception) -> str | None:
    if code := getattr(error, "sqlite_errorcode", None):
        return _REASONS.get(code & 0xFF)
    # Python raises this by itself for text that is not UTF-8.
    return "damaged" if isinstance(error, sqlite3.OperationalError) else None


class SqliteStore:
    """Rooms in the file `rooms.sqlite3` of a data folder."""

    def __init__(self, folder: Path) -> None:
        self.worker = secrets.token_hex(8)
        # The versions as last written. They stay correct, because this process has locked the file.
        self._versions: dict[str, int] = {}
        # How many bytes must be written to show that a commit which has failed would now succeed.
        self._bytes_to_prove = 0
        path = folder / FILE_NAME
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # The file holds room ids and keys. SQLite would make it readable by all.
            if not path.exists():
                path.touch(mode=0o600)
            self._db = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
            try:
                self._prepare(path)
            except BaseException:
                self._db.close()
                raise
        except (OSError, sqlite3.Error) as error:
            reason = _reason(error) or "unwritable"
            raise TranslatableError(f"cli_error-data.{reason}", path=str(path), cause=str(error)) from None

    def _prepare(self, path: Path) -> None:
        # The lock keeps a second sidecar out, and the system releases it even if this one is killed.
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
        (found,) = self._db.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            raise TranslatableError("cli_error-data.newer", path=str(path))
        # For each megabyte of log, all rooms wait for the disk. A command touches a few pages, so they are small.
        self._db.execute("PRAGMA page_size = 1024")
        self._db.execute("PRAGMA wal_autocheckpoint = 1000")
        self._db.execute("PRAGMA journal_mode = WAL")
        # With a write-ahead log, this survives a killed process. A power cut may cost the last commands.
        self._db.execute("PRAGMA synchronous = NORMAL")
        self._db.executescript(_CHECK_TABLES if found else _CREATE_TABLES)
        try:
            # So that a read-only file is noticed at the start and not during a fight.
            self._db.execute(_SMALLEST_WRITE)
        except sqlite3.Error as error:
            # On a full disk the rooms are still served, so that their fights can be saved.
            if error.sqlite_errorcode not in _DISK_FULL_CODES:
                raise

    def write_problem(self) -> str | None:
        """Tries a write that changes nothing. Returns why it failed, or None."""
        try:
            with self._connection() as db:
                db.execute("BEGIN")
                db.execute(_SMALLEST_WRITE)
                if self._bytes_to_prove:
                    db.execute("REPLACE INTO kept VALUES ('probe', zeroblob(?))", (self._bytes_to_prove,))
                    db.execute("DELETE FROM kept WHERE name = 'probe'")
        except StorageError as error:
            return f"The data folder accepts no writes ({error.phrase.values['cause']})"
        self._bytes_to_prove = 0
        return None

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                yield self._db
        except sqlite3.Error as error:
            # An error that is not SQLite's own quotes the stored text, which may name a hidden token.
            cause = str(error) if hasattr(error, "sqlite_errorcode") else type(error).__name__
            raise StorageError("damaged" if _reason(error) == "damaged" else "failed", cause=cause) from None

    def version(self, room: str) -> int:
        if known := self._versions.get(room):
            return known
        with self._connection() as db:
            found = db.execute("SELECT version FROM rooms WHERE id = ?", (room,)).fetchone()
        return int(found[0]) if found else 0

    def load(self, room: str) -> tuple[int, dict[str, str]]:
        with self._connection() as db:
            return self.version(room), dict(db.execute("SELECT name, value FROM parts WHERE room = ?", (room,)))

    def changes_since(self, room: str, version: int) -> None:
        return None

    def commit(self, room: str, version: int, parts: Mapping[str, str | None], deadline: float | None) -> None:
        try:
            self._write(room, version, parts, deadline)
        except StorageError:
            size = sum(len(text.encode()) for text in parts.values() if text)
            self._bytes_to_prove = max(self._bytes_to_prove, size + _COMMIT_OVERHEAD_BYTES)
            raise
        self._versions[room] = version + 1

    def _write(self, room: str, version: int, parts: Mapping[str, str | None], deadline: float | None) -> None:
        with self._connection() as db:
            db.execute("BEGIN")
            if version:
                update = "UPDATE rooms SET version = version + 1, deadline = ? WHERE id = ? AND version = ?"
                written = db.execute(update, (deadline, room, version))
            else:
                written = db.execute("INSERT OR IGNORE INTO rooms VALUES (?, 1, ?)", (room, deadline))
            if not written.rowcount:
                raise Conflict
            for name, value in parts.items():
                if value is None:
                    db.execute("DELETE FROM parts WHERE room = ? AND name = ?", (room, name))
                else:
                    db.execute("REPLACE INTO parts VALUES (?, ?, ?)", (room, name, value))

    def part(self, room: str, name: str) -> str | None:
        with self._connection() as db:
            found = db.execute("SELECT value FROM parts WHERE room = ? AND name = ?", (room, name)).fetchone()
        return str(found[0]) if found else None

    def delete(self, room: str, version: int) -> None:
        self._versions.pop(room, None)
        with self._connection() as db:
            db.execute("BEGIN")
            if not db.execute("DELETE FROM rooms WHERE id = ? AND version = ?", (room, version)).rowcount:
                raise Conflict
            db.execute("DELETE FROM parts WHERE room = ?", (room,))

    def room_ids(self) -> list[str]:
        with self._connection() as db:
            return [room for (room,) in db.execute("SELECT id FROM rooms")]

    def overdue_room_ids(self, now: float) -> list[str]:
        with self._connection() as db:
            return [room for (room,) in db.execute("SELECT id FROM rooms WHERE deadline <= ?", (now,))]

    def room_count(self) -> int:
        with self._connection() as db:
            return int(db.execute("SELECT count(*) FROM rooms").fetchone()[0])

    def set_default(self, name: str, value: str) -> str:
        with self._connection() as db:
            db.execute("INSERT OR IGNORE INTO kept VALUES (?, ?)", (name, value))
            return str(db.execute("SELECT value FROM kept WHERE name = ?", (name,)).fetchone()[0])

    def is_alive(self, worker: str) -> bool:
        return worker == self.worker

    def close(self) -> None:
        self._db.close()
