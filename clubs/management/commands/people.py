from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from clubs.models import Person
from clubs.people import anonymity, duplicates, merging
from clubs.people.rights import AT_CONSOLE
from publishing.exports.writers import Cell, Listing, as_csv
from tournament import commands
from tournament.formatting import alphabetical


class Command(commands.Command):
    help = "List the people of this site, merge or part two, or make one anonymous."

    def add_arguments(self, parser: ArgumentParser) -> None:
        action = parser.add_subparsers(dest="action", required=True).add_parser
        action("list", help="Write everybody with their id, as CSV.")
        merge = action("merge", help="Count the first person's results as the second's.")
        merge.add_argument("person", help="an id, or a name that only one person has")
        merge.add_argument("into")
        action("part", help="Take a person's merge back.").add_argument("person")
        action("anonymise", help="Take a name off the site, for good.").add_argument("person")

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        if action == "list":
            self.send(as_csv(_listing()), binary=False)
            return
        person = self.person(options["person"])
        if action == "merge":
            merging.merge(person, into := self.person(options["into"]), by=AT_CONSOLE)
            self.stdout.write(f"Merged {person} into {into}.")
        elif action == "part":
            merging.part(person, by=AT_CONSOLE)
            self.stdout.write(f"{person} has their own results again.")
        else:
            anonymity.make_anonymous(person, by=AT_CONSOLE)
            self.stdout.write(f"The results now stand under “{person}”.")

    def person(self, said: str) -> Person:
        found = Person.objects.filter(public_id=said) or Person.objects.filter(name=said)
        if len(found) != 1:
            who = "Several people are" if found else "Nobody is"
            raise CommandError(f"{who} called “{said}”. `windround people list` gives the ids.")
        return found[0]


def _listing() -> Listing:
    people = sorted(Person.objects.all(), key=lambda person: alphabetical(person.name))
    ids, where = {p.pk: p.public_id for p in people}, duplicates.described(people, AT_CONSOLE)
    rows: list[list[Cell]] = [
        [p.public_id, p.name, p.country, p.ema_ids, ids.get(p.merged_into_id or 0), where.get(p.pk)]
        for p in people
    ]
    return Listing("people", ("id", "name", "country", "ema_ids", "merged_into", "events"), rows)
