"""Reading and writing one campaign file.

It uses SQLite's rollback journal and not a write-ahead log, so that after every commit the one file
is the whole campaign, even if the server is then killed.
"""

import errno
import hashlib
import json
import os
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any, NamedTuple, Self
from weakref import WeakSet

from critical_table.errors import StorageError, unusable
from critical_table.storage import pieces, schema
from critical_table.storage.backups import back_up
from critical_table.storage.patches import Patch
from critical_table.storage.pieces import as_text

_REQUESTS_KEPT = 5000
_LONGEST_PLAIN_PATCH = 4000
#: A file's name has 255 bytes at most, and SQLite adds this to it for its journal.
_LONGEST_NAME = 255 - len("-journal")


@dataclass(frozen=True, slots=True)
class Step:
    id: int
    flight: str
    time: float
    status: str
    about: dict[str, Any]
    patch: Patch


class Line(NamedTuple):
    """An entry of the feed. It is `undone` if the step that told it no longer stands."""

    id: int
    flight: str | None
    time: float
    text: str
    undone: bool

    @property
    def body(self) -> Any:
        return json.loads(self.text)


class Store:
    """Every call belongs inside `reading()` or `writing()`. Not for two threads at once."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self.db = connection
        self._streams = WeakSet[sqlite3.Cursor]()

    @classmethod
    def create(cls, path: Path) -> Self:
        _require_short(path)
        try:
            path.touch(mode=0o600, exist_ok=False)
        except FileExistsError:
            raise StorageError(
                f"{path} already exists. Choose another name; nothing is overwritten."
            ) from None
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise StorageError(f"Cannot create {path}: {reason}. Choose a folder you can write to.") from None
        store = cls(path, _connect(path))
        try:
            with store.writing():
                for statement in schema.TABLES:
                    store.db.execute(statement)
                store.db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
                store.db.execute(f"PRAGMA user_version = {schema.current_format()}")
        except StorageError:
            store.discard()
            raise
        return store

    @classmethod
    def open(cls, path: Path) -> Self:
        """Changes nothing. Of an older format, only the documents can be read before `upgrading`."""
        _require_short(path)
        try:
            found = path.is_file()
        except OSError as error:
            raise unusable(path, error) from None
        if not found:
            raise StorageError(
                f"There is no campaign at {path}. Check the name, or make one with `ctable new`."
            )
        store = cls(path, _connect(path))
        try:
            store._check_format()
        except BaseException:
            store.close()
            raise
        return store

    def _check_format(self) -> None:
        with self.reading():
            if self._one("PRAGMA application_id") != schema.APPLICATION_ID:
                raise _not_a_campaign(self.path)
            found = self._one("PRAGMA user_version")
        if found > schema.current_format():
            raise StorageError(
                f"{self.path} was saved by a newer Critical Table (format {found}). Upgrade to open it."
            )
        if found < 1:
            raise damaged(self.path)

    @contextmanager
    def upgrading(self) -> Iterator[None]:
        """Read the file in the current format. An older one is migrated, after a backup, unless the reading fails."""
        with self.reading():
            if self._one("PRAGMA user_version") == schema.current_format():
                yield
                return
        played, backup = self.path.stat(), back_up(self.db, self.path, "before-upgrade")
        try:
            with self.writing():
                with self._sound():
                    for migrate in schema.MIGRATIONS[self._one("PRAGMA user_version") - 1 :]:
                        migrate(self.db)
                self.db.execute(f"PRAGMA user_version = {schema.current_format()}")
                yield
        except StorageError:
            backup.unlink(
                missing_ok=True
            )  # The file is as it was, and a damaged one is nothing to go back to.
            raise
        with suppress(
            sqlite3.OperationalError
        ):  # Without room for this, the file is only larger than it need be.
            self.db.execute("VACUUM")
        with suppress(OSError):  # The lobby takes this time for when it was last played.
            os.utime(self.path, ns=(played.st_atime_ns, played.st_mtime_ns))

    def _stream(self, query: str) -> sqlite3.Cursor:
        self._streams.add(rows := self.db.execute(query))
        return rows

    def close(self) -> None:
        while self._streams:  # Rows left half read keep the file open, and Windows then cannot remove it.
            self._streams.pop().close()
        self.db.close()

    def discard(self) -> None:
        """Remove a file whose making failed."""
        self.close()
        self.path.unlink(missing_ok=True)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with _explained(self.path):
            self.db.execute(begin)
            try:
                yield
                self.db.execute("COMMIT")
            finally:
                if self.db.in_transaction:
                    self.db.execute("ROLLBACK")

    def reading(self) -> AbstractContextManager[None]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[None]:
        return self._transaction("BEGIN IMMEDIATE")

    def _one(self, query: str, *values: object) -> Any:
        row = self.db.execute(query, values).fetchone()
        return row[0] if row else None

    def _load(self, query: str, *values: object) -> Any:
        text = self._one(query, *values)
        return None if text is None else self._parse(text)

    def _parse(self, text: str | bytes) -> Any:
        try:
            return json.loads(zlib.decompress(text) if isinstance(text, bytes) else text)
        except (ValueError, TypeError, zlib.error):
            raise damaged(self.path) from None

    @contextmanager
    def _sound(self) -> Iterator[None]:
        try:
            yield
        except (LookupError, TypeError, ValueError) as error:
            raise damaged(self.path) from error

    def get(self, name: str) -> Any:
        value = self._load("SELECT json FROM documents WHERE name = ?", name)
        if value is None:
            raise damaged(self.path)
        return value

    def put(self, name: str, value: object) -> None:
        self.db.execute("REPLACE INTO documents VALUES (?, ?)", (name, as_text(value)))

    def add_step(self, flight: str, about: dict[str, Any], patch: Patch) -> None:
        """A new step ends the chance to redo."""
        self.db.execute("UPDATE steps SET status = 'dropped' WHERE status = 'undone'")
        values = (flight, time.time(), as_text(about), _packed(patch))
        self.db.execute("INSERT INTO steps VALUES (NULL, ?, ?, 'done', ?, ?)", values)

    def steps(self, status: str, *, newest_first: bool = False, most: int = -1) -> list[Step]:
        order = "DESC" if newest_first else "ASC"
        rows = self.db.execute(
            f"SELECT * FROM steps WHERE status = ? ORDER BY id {order} LIMIT ?", (status, most)
        ).fetchall()
        return [
            Step(id_, of, when, status, self._parse(about), self._parse(patch))
            for id_, of, when, _, about, patch in rows
        ]

    def outline(self) -> Iterator[Step]:
        """Every step, oldest first, without its patch."""
        rows = self._stream("SELECT id, flight, time, status, json FROM steps ORDER BY id")
        return (Step(id_, of, when, status, self._parse(about), []) for id_, of, when, status, about in rows)

    def stands(self, flight: str) -> bool:
        return bool(self._one("SELECT status FROM steps WHERE flight = ?", flight) == "done")

    def mark_step(self, step: Step, status: str) -> None:
        self.db.execute("UPDATE steps SET status = ? WHERE id = ?", (status, step.id))

    def step(self, id_: int) -> Step:
        """Without its patch."""
        with self._sound():
            of, when, status, about = self.db.execute(
                "SELECT flight, time, status, json FROM steps WHERE id = ?", (id_,)
            ).fetchone()
        return Step(id_, of, when, status, self._parse(about), [])

    def amend_step(self, step: Step, about: dict[str, Any]) -> None:
        self.db.execute("UPDATE steps SET json = ? WHERE id = ?", (as_text(about), step.id))

    def add_line(self, body: dict[str, Any], flight: str | None = None) -> None:
        self.db.execute("INSERT INTO feed VALUES (NULL, ?, ?, ?)", (flight, time.time(), as_text(body)))

    def amend_line(self, line: Line, body: dict[str, Any]) -> None:
        self.db.execute("UPDATE feed SET json = ? WHERE id = ?", (as_text(body), line.id))

    def lines(
        self, *, before: int | None = None, flight: str | None = None, page: int = 100, lasting: bool = False
    ) -> Iterator[Line]:
        """Newest first, read a `page` at a time. With `lasting`, those that are only passing are left out."""
        only = "AND flight = ?" if flight else ""
        only += " AND json_extract(feed.json, '$.event.facts.passing') IS NOT 1" if lasting else ""
        query = f"""SELECT feed.*, status FROM feed LEFT JOIN steps USING (flight)
            WHERE feed.id < ? {only} ORDER BY feed.id DESC LIMIT {page:d}"""
        before = 2**62 if before is None else max(0, min(before, 2**62))
        while rows := self.db.execute(query, (before, flight) if flight else (before,)).fetchall():
            for id_, of, when, text, status in rows:
                yield Line(id_, of, when, text, status not in (None, "done"))
            before = rows[-1][0]

    def all_lines(self) -> Iterator[Line]:
        """Oldest first."""
        rows = self._stream("SELECT feed.*, status FROM feed LEFT JOIN steps USING (flight) ORDER BY feed.id")
        return (
            Line(id_, of, when, text, status not in (None, "done")) for id_, of, when, text, status in rows
        )

    def recall(self, request: str) -> Any:
        return self._load("SELECT json FROM requests WHERE name = ?", request)

    def remember(self, request: str, reply: object) -> None:
        row = self.db.execute("INSERT INTO requests VALUES (NULL, ?, ?)", (request, as_text(reply))).lastrowid
        self.db.execute("DELETE FROM requests WHERE id <= ?", ((row or 0) - _REQUESTS_KEPT,))

    def add_catalogue(self, entries: list[Any]) -> str:
        """Returns the name of this version. Only the entries that no other has take room."""
        return pieces.add_list(self.db, entries)

    def catalogue(self, name: str) -> list[Any]:
        with self._sound():
            return pieces.read_list(self.db, name)

    def catalogues_but(self, names: list[str]) -> tuple[list[Any], list[Any], dict[str, list[int]]]:
        """All the others, as `pieces.packed` gives them."""
        with self._sound():
            return pieces.packed(self.db, names)

    def add_picture(self, data: bytes, media_type: str) -> str:
        name = hashlib.sha256(data).hexdigest()[:32]
        self.db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", (name, media_type, data))
        return name

    def picture(self, name: str) -> tuple[bytes, str] | None:
        row = self.db.execute("SELECT data, type FROM pictures WHERE id = ?", (name,)).fetchone()
        return (row[0], row[1]) if row else None


def damaged(path: Path) -> StorageError:
    return StorageError(
        f"{path} is damaged and was left untouched. Restore a backup from the lobby, or a copy."
    )


def _not_a_campaign(path: Path) -> StorageError:
    return StorageError(
        f"{path} is not a Critical Table campaign. Open a file made by `ctable new` or the lobby."
    )


def _require_short(path: Path) -> None:
    if len(path.name if os.name == "nt" else os.fsencode(path.name)) > _LONGEST_NAME:
        raise unusable(path, OSError(errno.ENAMETOOLONG, ""))


def address_of(path: PurePath, mode: str) -> str:
    """SQLite takes no host in a URI, so that of a Windows share goes into its path."""
    uri = path.as_uri()
    return f"{uri if uri.startswith('file:///') else uri.replace('file://', 'file:////', 1)}?mode={mode}"


def _connect(path: Path) -> sqlite3.Connection:
    with _explained(path):
        address = address_of(path.resolve(), "rw")
        return sqlite3.connect(address, uri=True, timeout=15, isolation_level=None, check_same_thread=False)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.ProgrammingError:
        raise StorageError(f"{path} has been closed. Open it again.") from None
    except sqlite3.DatabaseError as error:
        exact = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        code = exact & 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            raise _not_a_campaign(path) from None
        reason = _REASONS.get(exact) or _REASONS.get(code)
        if reason is None:
            raise damaged(path) from error
        raise StorageError(f"{path}: {reason}, then try again. The campaign is as it was.") from None


_REASONS = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space",
    sqlite3.SQLITE_READONLY: "the file or its disk is read-only. Make it writable or copy it elsewhere",
    sqlite3.SQLITE_READONLY_DBMOVED: "another program, perhaps one that syncs its folder, has replaced or moved "
    "the file. Pause that program, stop the table and start it",
    sqlite3.SQLITE_CANTOPEN: "the file cannot be opened. Check its permissions and its folder's",
    sqlite3.SQLITE_BUSY: "another program is holding the file. Close that program",
    sqlite3.SQLITE_IOERR: "the disk reported an error. Check that it is connected and has space",
}


def _packed(patch: Patch) -> str | bytes:
    """A long one, such as a step that opens a far view on a map, is compressed.

    One that changes content stays text, to be searched.
    """
    text = as_text(patch)
    if len(text) <= _LONGEST_PLAIN_PATCH or any(change[0][:1] != ["state"] for change in patch):
        return text
    return zlib.compress(text.encode(), 9)
