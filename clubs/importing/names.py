"""Which member a file's name means. Namesakes are never joined, and never guessed between."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from clubs.importing.reading import FileGame, Named
from clubs.members import main_players
from clubs.services.members import enrol
from organising.importing.parsers.cells import quoted
from organising.importing.parsers.headers import key
from organising.importing.report import Remark, Report
from tournament.models import Player, Tournament


def match_names(club: Tournament, games: Sequence[FileGame], report: Report) -> dict[int, int]:
    """Fills in each game's `players`, and adds the new ones. Returns `main_players`."""
    main = main_players(club)
    members: dict[str, list[Player]] = defaultdict(list)
    for player in club.player_set.all():
        members[player.name.casefold()].append(player)
    rows: dict[Named, int] = {}
    numbers: dict[str, set[int]] = defaultdict(set)
    for game in games:
        for named in game.named:
            if named not in rows:
                rows[named] = game.row
                numbers[named.name.casefold()].update(filter(None, [named.number]))

    found: dict[Named, int] = {}
    new: dict[tuple[str, int | None], list[Named]] = defaultdict(list)
    for named, row in rows.items():
        name = named.name.casefold()
        alike, several = members.get(name, []), len(numbers[name]) > 1
        exact = [player for player in alike if player.number == named.number]
        people = {main.get(player.pk, player.pk) for player in alike}
        if exact or (len(people) == 1 and not several):
            found[named] = (exact or alike)[0].pk
        elif not alike and (named.number or not several):
            new[name, named.number if several else None].append(named)
        else:
            text = _(
                "more than one player is called %(name)s. Give the member’s number in a column "
                "“player_number”, or tell them apart by name."
            )
            report.problems.append(Remark(row, text % {"name": quoted(named.name)}))
    if report.problems:
        return main

    firsts = [spellings[0] for spellings in new.values()]
    _warn_of_near_names(firsts, [alike[0].name for alike in members.values()], rows, report)
    for player, spellings in zip(enrol(club, firsts), new.values(), strict=True):
        found |= dict.fromkeys(spellings, player.pk)
        report.newcomers.append((player.number, player.name))
    for game in games:
        game.players = [found[named] for named in game.named]
        if len({main.get(pk, pk) for pk in game.players}) < len(game.players):
            text = _("game %(game)s has the same player twice.") % {"game": game.label}
            report.problems.append(Remark(game.row, text))
    return main


def _warn_of_near_names(
    new: Sequence[Named], known: Sequence[str], rows: dict[Named, int], report: Report
) -> None:
    """Those that differ only in accents, punctuation or the order of their words."""

    def bare(name: str) -> tuple[str, ...]:
        return tuple(sorted(map(key, name.replace("-", " ").split())))

    seen = {bare(name): name for name in known}
    for named in new:
        if (other := seen.setdefault(bare(named.name), named.name)) != named.name:
            text = _("%(name)s is taken as a new member. If this is %(other)s, merge the two.")
            facts = {"name": quoted(named.name), "other": quoted(other)}
            report.warnings.append(Remark(rows[named], text % facts))
