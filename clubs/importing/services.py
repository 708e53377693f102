"""Importing a file of games: all of it as one change in the history, or none of it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from clubs.evenings import tonight
from clubs.importing.matching import Facts, day_order, match
from clubs.importing.names import match_names
from clubs.importing.reading import FileGame, Upload, read_games
from clubs.importing.stored import Stored, stored_games
from clubs.models import ClubGame, Person, PersonLink
from clubs.services.game_rows import NewGame, add_games, seats_for
from organising.importing.parsers.cells import clean
from organising.importing.report import BadFile, Remark, Report
from scoring.models import Totals
from tournament import history, staging
from tournament.models import Seat, Table, Tournament
from tournament.rights import Actor, Right

# Its session, table, four seats, totals and date.
ROWS_A_GAME = 8


def import_games(club: Tournament, upload: Upload, *, by: Actor, dry_run: bool = False) -> Report:
    """Raises BadFile with the bad rows. No game is removed because a file lacks it."""
    report = Report(clean(upload.name, guarded=False)[-200:])
    games = read_games(upload, club.game, club.rules, report)
    _stop_at_problems(report)
    today = tonight(club)
    if ahead := next((game for game in games if (game.day - today).days > 1), None):
        report.warnings.append(Remark(ahead.row, _("this date is in the future.")))

    def work() -> Report:
        return _write(club, games, report.copy(), by, dry_run)

    run = staging.rehearse if dry_run else staging.run
    return run(club, work, rows=ROWS_A_GAME * len(games), also=(Person, PersonLink))


def _write(
    club: Tournament, games: Sequence[FileGame], report: Report, by: Actor, dry_run: bool
) -> Report:
    with history.change(club, by=by, needs=Right.MANAGE, dry_run=dry_run) as change:
        main = match_names(club, games, report)
        _stop_at_problems(report)
        _Import(club, games, main, report, by).write()
        _stop_at_problems(report)
        change.say(
            "import",
            gettext_noop("Imported %(file)s. Games: %(new)s new, %(changed)s changed."),
            file=report.source,
            new=report.counts["new"],
            changed=report.counts["changed"],
        )
    report.entry = change.entry
    return report


def _stop_at_problems(report: Report) -> None:
    if report.problems:
        raise BadFile(report)


class _Import:
    def __init__(
        self,
        club: Tournament,
        games: Sequence[FileGame],
        main: Mapping[int, int],
        report: Report,
        by: Actor,
    ) -> None:
        self.club, self.report, self.by = club, report, by
        self.given = {_facts(game, main): game for game in games}
        days, labels = {game.day for game in games}, {game.label for game in games}
        self.stored = stored_games(club, days, labels, main)
        self.pairs = match(list(self.given), list(self.stored))

    def write(self) -> None:
        positions, reordered = self._positions()
        results = {(old.day, old.result): old for old in self.stored}
        new = []
        for facts, game in self.given.items():
            if old := self.pairs.get(facts):
                self._update(game, facts, old, old in reordered)
                continue
            if twin := results.get((facts.day, facts.result)):
                text = _("game %(game)s equals the club’s game %(number)s, and is added beside it.")
                self.report.warnings.append(self._remark(game, text, self.stored[twin]))
            position = positions[facts]
            new.append(
                NewGame(game.day, position, game.players, game.winds, game.points, game.label)
            )
        for old, row in self.stored.items():
            if (position := positions.get(old, row.position)) != row.position:
                ClubGame.objects.filter(pk=row.id).update(position=position)
        self.report.counts["new"] = len(add_games(self.club, new, self.by.name))

    def _positions(self) -> tuple[dict[Facts, int], set[Facts]]:
        """Of the new games and the stored ones; and the stored ones that change their order."""
        given: dict[date, list[Facts]] = defaultdict(list)
        stored: dict[date, list[Facts]] = defaultdict(list)
        for facts in self.given:
            given[facts.day].append(self.pairs.get(facts, facts))
        moved = {old for facts, old in self.pairs.items() if facts.day != old.day}
        for old in self.stored:
            if old not in moved:
                stored[old.day].append(old)
        positions: dict[Facts, int] = {}
        reordered: set[Facts] = set()
        for day, games in given.items():
            were = stored[day]
            order = day_order(were, games)
            if order == were:
                continue
            positions |= {game: position for position, game in enumerate(order, 1)}
            kept = [game for game in order if game in self.stored and game not in moved]
            reordered |= {now for now, was in zip(kept, were, strict=True) if now is not was}
        return positions, reordered

    def _update(self, game: FileGame, facts: Facts, old: Facts, reordered: bool) -> None:
        row = self.stored[old]
        if (facts.day, facts.label) != (old.day, old.label) and old.from_a_file:
            ClubGame.objects.filter(pk=row.id).update(day=game.day, label=game.label)
        elif facts.day != old.day:
            ClubGame.objects.filter(pk=row.id).update(day=game.day)
        if facts.result != old.result:
            self._correct(game, row)
            text = _("game %(game)s corrects the club’s game %(number)s.")
        elif facts.day != old.day or reordered:
            text = _("game %(game)s gives the club’s game %(number)s another date or order.")
        else:
            self.report.counts["same"] += 1
            return
        self.report.counts["changed"] += 1
        self.report.changes.append(self._remark(game, text, row))

    def _correct(self, game: FileGame, row: Stored) -> None:
        if row.table.entered or row.table.play.rulings:
            text = _(
                "game %(game)s differs from the club’s game %(number)s, which has hands or "
                "penalties. Correct it on its own page, or leave it out of the file."
            )
            self.report.problems.append(self._remark(game, text, row))
            return
        replaced = {line.player for line in row.table.outcome.lines} - {*game.players}
        if self.club.player_set.filter(pk__in=replaced, anonymous=True).exists():
            text = _(
                "game %(game)s would name someone who is anonymous in the club’s game %(number)s. "
                "Write their stand-in name in the file."
            )
            self.report.problems.append(self._remark(game, text, row))
            return
        table = Table.objects.get(pk=row.table.id)
        table.wind_rounds, table.ended = game.winds, False
        table.save()
        if [stint.player for stint in row.table.play.stints] != game.players:
            table.seats.all().delete()
            Seat.objects.bulk_create(seats_for(table, game.players))
        totals = Totals.objects.filter(table=table).first() or Totals(table=table)
        totals.points, totals.entered_by = game.points, self.by.name[:120]
        totals.accepted = bool(self.club.game.imbalance(game.points))
        totals.save()

    def _remark(self, game: FileGame, text: str, row: Stored) -> Remark:
        return Remark(game.row, text % {"game": game.label, "number": row.table.session})


def _facts(game: FileGame, main: Mapping[int, int]) -> Facts:
    players = (main.get(player, player) for player in game.players)
    return Facts(
        game.day, game.label, game.winds, frozenset(zip(players, game.points, strict=True))
    )
