from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError
from django.utils import timezone

from clubs.management.arguments import day
from clubs.models import Ranking
from clubs.people.rights import AT_CONSOLE
from clubs.rankings import changes, importing, seeding, services
from clubs.rankings.exports import EXPORTS
from clubs.rankings.standings import Standings, standings_of, told_double
from organising.importing.parsers import limits
from publishing.exports.commands import add_output_options, write_listing
from tournament import commands
from tournament.formatting import figure, some
from tournament.registry import DEFAULT, GAMES
from tournament.rights import CONSOLE


class Command(commands.Command):
    help = "Make a ranking list, fill it from files and tournaments, and export its standings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        action = commands.actions(parser, slug="the list's short name, as in its address")

        add = action("create", "Make an empty list.")
        add("--name", default="")
        add("--method", choices=Ranking.Kind.values, default=Ranking.Kind.EMA.value)
        add("--best", type=int, default=3, metavar="N", help="results that count, with best")
        add("--first-month", type=int, default=1, metavar="N", help="of a season, with best")
        add("--game", choices=list(GAMES), default=DEFAULT, dest="game_slug")
        add("--members-only", action="store_true", help="list only people with an EMA number")
        add("--private", action="store_true", help="keep it from the public")

        add = action("import", "Read past events, their places or an EMA report, all or nothing.")
        add("kind", choices=importing.KINDS)
        add("file", help="CSV, XLSX, XLS, ODS or JSON; - for standard input")
        add("--dry-run", action="store_true", help="say what would change, and change nothing")
        add("--encoding", default="", metavar="NAME", help="such as windows-1250")

        add = action("add", "Count a final tournament of this site.")
        add("tournament")
        add("--join-names", action="store_true", help="take a player's only namesake to be them")

        add = action("remove", "Take an event off the list.")
        add("event", help="its number, or the tournament's short name")

        action("changes", "List the changes that can be undone, the newest first.")

        add = action("undo", "Undo the last change, or an earlier one with all that came after it.")
        add("change", nargs="?", type=int, help="its number, as `ranking changes` gives it")

        add = action("export", "Write the standings, the events or their results.")
        add("kind", choices=list(EXPORTS))
        add("--on", type=day, metavar="DATE", help="the standings of that day; default: today")
        add_output_options(add)

        add = action("seed", "Seed a tournament by today's standings.")
        add("tournament")
        add("--club", action="store_true", help="the short name is a club's: seed by its rating")
        add("--even", action="store_true", help="even out the opponents in a fixed schedule")

    def handle(self, *args: Any, action: str, slug: str, **options: Any) -> None:
        if action == "create":
            names = (
                "name",
                "method",
                "best",
                "first_month",
                "game_slug",
                "members_only",
                "private",
            )
            made = services.create(slug, by=AT_CONSOLE, **{name: options[name] for name in names})
            self.stdout.write(f"Made the ranking list {made.name} at /rankings/{made.slug}/")
        elif action == "seed":
            source = f"{'club' if options['club'] else 'ranking'}:{slug}"
            tournament = self.tournament(options["tournament"])
            entry = seeding.seed(tournament, source, even=options["even"], by=CONSOLE)
            self.stdout.write(entry.sentence if entry else "Nothing changed.")
        else:
            work = {
                "import": self.read,
                "add": self.add,
                "remove": self.remove,
                "changes": self.list_changes,
                "undo": self.undo,
                "export": self.export,
            }
            work[action](self.ranking(slug), options)

    def ranking(self, slug: str) -> Ranking:
        if found := Ranking.objects.filter(slug=slug).first():
            return found
        slugs = some(Ranking.objects.order_by("slug").values_list("slug", flat=True))
        hint = f"These exist: {slugs}." if slugs else "Make one with `windround ranking create`."
        raise CommandError(f"There is no ranking list “{slug}”. {hint}")

    def read(self, ranking: Ranking, options: dict[str, Any]) -> None:
        file = self.read_file(options["file"], limits.MAX_BYTES)
        choices = {name: options[name] for name in ("dry_run", "encoding")}
        outcome = importing.import_file(ranking, options["kind"], *file, by=AT_CONSOLE, **choices)
        for warning in outcome.warnings:
            self.tell(f"Warning: {warning}")
        self.tell_of_namesakes(standings_of(ranking))
        trial = " This was a dry run, so nothing was changed." if options["dry_run"] else ""
        self.stdout.write(outcome.summary + trial)

    def add(self, ranking: Ranking, options: dict[str, Any]) -> None:
        tournament, join = self.tournament(options["tournament"]), options["join_names"]
        event = services.add_tournament(ranking, tournament, by=AT_CONSOLE, join_names=join)
        standings = standings_of(ranking)
        for other in standings.events:
            if standings.doubles.get(other.pk) == event:
                self.tell(f"Warning: {told_double(other, event)}")
        self.tell_of_namesakes(standings)
        self.stdout.write(
            f"{event} counts, with {event.players} players and weight {figure(event.weight)}."
        )

    def tell_of_namesakes(self, standings: Standings) -> None:
        if names := some(standings.namesakes):
            self.tell(
                f"Warning: these have a namesake, and count apart: {names}. "
                "Merge those who are one person under People, or with `windround people merge`."
            )

    def remove(self, ranking: Ranking, options: dict[str, Any]) -> None:
        if (
            event := ranking.events.filter(key=options["event"]).order_by("source").first()
        ) is None:
            raise CommandError(f"The list has no event “{options['event']}”.")
        services.remove_event(event, by=AT_CONSOLE)
        self.stdout.write(f"Removed {event}.")

    def list_changes(self, ranking: Ranking, options: dict[str, Any]) -> None:
        for one in changes.of(ranking, by=AT_CONSOLE):
            self.stdout.write(f"{one.pk}  {timezone.localtime(one.at):%Y-%m-%d %H:%M}  {one}")

    def undo(self, ranking: Ranking, options: dict[str, Any]) -> None:
        own = changes.of(ranking, by=AT_CONSOLE)
        if not (asked := [one for one in own if options["change"] in (None, one.pk)]):
            raise CommandError("There is no such change. `windround ranking changes` lists them.")
        changes.go_back(asked[0], by=AT_CONSOLE)
        self.stdout.write(f"The list is as it was before “{asked[0]}”.")

    def export(self, ranking: Ranking, options: dict[str, Any]) -> None:
        standings = standings_of(ranking)
        for event in standings.events:
            if event.paused:
                self.tell(f"Warning: {event} does not count. {event.get_paused_display()}.")
        listing = EXPORTS[options["kind"]](standings, options["on"], True)
        write_listing(self, listing, options)
