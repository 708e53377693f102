"""Telling a tournament's own backup from another event's, before it is restored."""

from dataclasses import dataclass
from datetime import datetime
from typing import IO

from organising.backups import format
from tournament.models import Tournament
from tournament.models.entry import made_at


@dataclass(frozen=True)
class Identity:
    slug: str
    name: str
    # The time of the history's first entry. Unlike an id or a mark, it survives a restore.
    made: datetime | None

    def same_event(self, other: "Identity") -> bool:
        """A copy that has been given both another slug and another name is an event of its own."""
        return self.made == other.made and (self.slug == other.slug or self.name == other.name)


def of_tournament(tournament: Tournament) -> Identity:
    return Identity(tournament.slug, tournament.name, made_at(tournament.pk))


def of_backup(file: IO[bytes], *, limited: bool = True) -> Identity:
    with format.read(file, limited=limited) as lines:
        try:
            fields = next(lines)[1]
            first = next((line[1] for line in lines if line[0] == "entry"), None)
            made = datetime.fromisoformat(first["at"]) if first else None
            slug, name = fields["slug"], fields["name"]
            # Both go to the database or onto a page before restoring has checked them.
            if b"\0" in (slug + name).encode():
                raise ValueError("name")
        except (AttributeError, LookupError, StopIteration, TypeError, ValueError) as error:
            raise format.damaged(error) from error
    file.seek(0)
    return Identity(slug, name, made)
