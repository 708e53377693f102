"""The few figures by which a server knows that a tournament has changed."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import connection

from tournament.models import Tournament


class Stamp(NamedTuple):
    slug: str
    mark: str
    revision: int
    public_revision: int
    private: bool


def read_stamps(slugs: Collection[str]) -> dict[str, Stamp]:
    # Plain SQL: this runs many times a second, and building a queryset costs more than the query.
    columns, table = ", ".join(Stamp._fields), Tournament._meta.db_table
    places = ", ".join(["%s"] * len(slugs))
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {columns} FROM {table} WHERE slug IN ({places})", list(slugs))
        return {row[0]: Stamp(*row) for row in cursor.fetchall()}
