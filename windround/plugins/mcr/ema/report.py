"""The report's rows, and the check of what it still lacks. What is unknown stays empty."""

from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _
from django_countries import countries

from publishing.exports.writers import Cell, Listing
from scoring.integrity import verify
from scoring.read_model import PlayerRecord, Record
from scoring.read_model.participants import filling_places, participants
from tournament.formatting import some
from tournament.models import Tournament
from tournament.names import Name
from windround.plugins.mcr.ema import mers

SHEET = "MCR template"
HEADERS = (
    "Tournament name", "Number of participants", "Place", "Player's first name",
    "Player's last name", "EMA number", "Table points", "Score", "EMA member", "Country", "Date",
    "Countrycourt", "city", "mers", "shortname", "rules", "period", "NbDays", "Extra",
)  # fmt: skip


@dataclass(frozen=True)
class Weight:
    days: int | None
    players: int
    countries: int
    qualifying: bool

    @property
    def parts(self) -> list[Fraction]:
        return mers.weight_parts(self.days or 0, self.players, self.countries, self.qualifying)

    @property
    def total(self) -> Fraction | None:
        return sum(self.parts, Fraction()) if self.days else None


@dataclass(frozen=True)
class Gap:
    text: str
    route: str  # the page where it is mended
    players: tuple[PlayerRecord, ...] = ()
    harmless: bool = False  # the report is right with it, if it is meant


def weight(record: Record) -> Weight:
    first, last = record.tournament.first_day, record.tournament.last_day
    players = [row.player for row in record.standings]
    return Weight(
        days=((last or first) - first).days + 1 if first else None,
        players=len(players) + min(len(filling_places(record)), mers.MOST_SUBSTITUTES),
        countries=len({player.country for player in players} - {""}),
        qualifying=Tournament.objects.filter(pk=record.tournament.id, qualifying=True).exists(),
    )


def _olympic(code: str) -> str:
    """Territories without an Olympic code get their three-letter ISO one."""
    return str(countries.ioc_code(code) or countries.alpha3(code)) if code else ""


def listing(record: Record) -> Listing:
    event, facts = record.tournament, weight(record)
    first = event.first_day
    period = mers.period(first, event.last_day or first) if first else ""
    rows: list[list[Cell]] = []
    placed = participants(record)
    for row in placed:
        player = row.player
        # A name goes whole into the last name while its split is unknown or spells another name.
        name = Name.of(player)
        given, family = name.parts if name.last_name and not name.conflicting else ("", name.name)
        rows.append(
            [
                event.name, len(placed), row.rank, given, family.upper(), player.ema_id,
                row.table_points, row.points, "YES" if player.ema_id else "NO",
                _olympic(player.country), first, _olympic(event.country), event.city, facts.total,
                event.slug, "Chinese official", period, facts.days, "NO",
            ]
        )  # fmt: skip
    return Listing(SHEET, HEADERS, rows)


def gaps(record: Record) -> list[Gap]:
    event, rows = record.tournament, record.standings
    found = [
        Gap(text, "settings")
        for known, text in (
            (event.first_day, _("The dates are missing, and with them the MERS weight.")),
            (event.city, _("The city is missing.")),
            (event.country, _("The host country is missing.")),
        )
        if not known
    ]
    if unfinished := [session.number for session in record.sessions if not session.finished]:
        text = _("These sessions are not finished: %(sessions)s.")
        found.append(Gap(text % {"sessions": some(unfinished)}, "manage"))
    if any(table.under_protest for session in record.sessions for table in session.tables):
        found.append(Gap(_("A protest is not decided yet."), "manage"))
    if findings := verify(record):
        text = _("Queries are still open (%(count)s), so figures may change.")
        found.append(Gap(text % {"count": len(findings)}, "final"))
    if not rows:
        found.append(Gap(_("There are no players."), "players"))
    players, holders = [row.player for row in rows], dict[str, int]()
    for player in players:
        holders[player.ema_id] = holders.get(player.ema_id, 0) + 1
    idle = [row.player for row in rows if not row.played and not row.byes and not unfinished]
    everyone = players + [record.players[pk] for pk in sorted(filling_places(record))]
    for text, route, named, harmless in (
        (
            _("The first and last names do not match the name, so the name is reported whole"),
            "ema-names",
            [p for p in everyone if Name.of(p).conflicting],
            False,
        ),
        (
            _("Nobody has said which is the first name and which the last"),
            "ema-names",
            [p for p in players if not (p.first_name and p.last_name)],
            False,
        ),
        (_("No country"), "ema-names", [p for p in players if not p.country], False),
        (
            _("An EMA number that another player has too"),
            "ema-names",
            [p for p in players if p.ema_id and holders[p.ema_id] > 1],
            False,
        ),
        (
            _("No EMA number, so reported as not a member"),
            "ema-names",
            [p for p in players if not p.ema_id],
            True,
        ),
        (
            _("Reported in another script than the name, so check the spelling yourself"),
            "ema-names",
            [p for p in everyone if Name.of(p).transliterated],
            True,
        ),
        (
            _("Never played, but counted unless you strike them from the list"),
            "players",
            idle,
            True,
        ),
    ):
        if named:
            found.append(Gap(text, route, tuple(named), harmless))
    return found


def lacks(record: Record) -> list[str]:
    return [
        f"{gap.text}: {some(f'{p.name} ({p.number})' for p in gap.players)}."
        if gap.players
        else gap.text
        for gap in gaps(record)
    ]
