import sqlite3
from contextlib import closing

from django.db import connection


def overwrite(file, name, filling=b"\0"):
    """The first page of a table or an index, or the page with this number."""
    connection.close()
    with closing(sqlite3.connect(file)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name LIKE ?"
        page = name if isinstance(name, int) else database.execute(query, [name]).fetchone()[0]
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(filling * 4096)
