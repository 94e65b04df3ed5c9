"""The local models' answers, one row for each question. A cache that fails costs only time."""

import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress

from deskcheck.cache import folder
from deskcheck.project.interrupts import interrupts_held

# A few theses.
_MAX_ROWS = 100_000
_TABLE = "CREATE TABLE IF NOT EXISTS answers (question TEXT UNIQUE, answer BLOB)"


def load(questions: Sequence[str]) -> dict[str, bytes]:
    found = {}
    with suppress(OSError, sqlite3.Error), _database() as database:
        for question in questions:
            for (answer,) in database.execute("SELECT answer FROM answers WHERE question = ?", (question,)):
                found[question] = answer
    return found


def store(answers: Mapping[str, bytes]) -> None:
    with suppress(OSError, sqlite3.Error), interrupts_held(), _database() as database:
        database.executemany("REPLACE INTO answers VALUES (?, ?)", answers.items())
        database.execute("DELETE FROM answers WHERE rowid <= last_insert_rowid() - ?", (_MAX_ROWS,))


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    path = os.path.join(folder.location(), "answers.sqlite")
    os.makedirs(folder.location(), exist_ok=True)
    # The answers tell of the manuscript, which is nobody else's to read.
    os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
    try:
        with closing(sqlite3.connect(path, timeout=1)) as database, database:
            database.execute("PRAGMA synchronous = OFF")
            database.execute(_TABLE)
            yield database
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            os.unlink(path)
        raise
