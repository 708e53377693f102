"""Standings: of players, teams or countries; now, after a session, or if the gong went."""

from functools import lru_cache, partial

from django.http import Http404, HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from publishing.pages import adjustments, games, people, progress, rankings, stages
from publishing.public import public_page
from publishing.public.memo import once, remembered
from scoring.read_model import Record, Row

SESSION_COLUMNS = 12
KINDS = {
    "standings": (_("Players"), rankings.players),
    "team-standings": (_("Teams"), rankings.teams),
    "country-standings": (_("Countries"), rankings.countries),
}


def _kinds(record: Record) -> list[str]:
    countries = {player.country for player in record.players.values()} - {""}
    offered = [True, bool(record.team_standings), len(countries) > 1]
    return [kind for kind, worth in zip(KINDS, offered, strict=True) if worth]


@lru_cache(1000)
def _url(slug: str, kind: str, after: int | None = None, in_play: bool = False) -> str:
    if after is not None:
        return reverse(f"{kind}-after", args=[slug, after])
    return reverse(f"{kind}-now" if in_play else kind, args=[slug])


def _entries(
    record: Record, kind: str, after: int | None, in_play: bool, columns: list[int]
) -> list[rankings.Entry]:
    entries = rankings.with_movement(KINDS[kind][1], record, after, in_play)
    if columns:
        latest: list[list[rankings.Entry]] = remembered(
            record, ("entries", kind, after, in_play), columns[0], lambda: [[]]
        )
        rankings.adjust(record, entries, columns[0], latest[0])
        latest[0] = entries
    return entries


@public_page
def standings(
    request: HttpRequest, record: Record, kind: str, after: int | None = None, in_play: bool = False
) -> TemplateResponse:
    url = partial(_url, record.tournament.slug)
    counted = progress.counted(record)
    if after is not None and after not in (session.number for session in counted):
        raise Http404
    under_way = progress.tables_under_way(record)
    sessions = [session for session in counted if after is None or session.number <= after]
    if in_play:
        sessions = [
            session
            for session in record.published
            if any(table.finished or progress.under_way(table) for table in session.tables)
        ]
    last = sessions[-1] if sessions else None
    columns = [session.number for session in sessions[-SESSION_COLUMNS:]]
    view = f"{kind} {after} {in_play}"
    entries = once(record, view, lambda: _entries(record, kind, after, in_play, columns))
    adjusted = adjustments.kinds(record, [entry.adjusted for entry in entries if entry.adjusted])
    rows = [entry.subject for entry in entries if isinstance(entry.subject, Row)]
    of_teams = (
        penalty
        for penalty in record.penalties
        if penalty.foul.team
        and (after is None or (penalty.foul.session or penalty.foul.after_session) <= after)
    )
    context = {
        "section": "standings",
        "kind": kind,
        "kind_label": KINDS[kind][0],
        "after": after,
        "in_play": in_play,
        "entries": entries,
        "last": last,
        "last_finished": sum(table.finished for table in last.tables) if last else 0,
        "columns": columns,
        "adjustments": adjusted,
        "view": view,
        "shape": (bool(last), columns, adjusted),
        "finalists_note": adjustments.teams_note(record.rows(after, in_play=in_play))
        if kind == "team-standings"
        else adjustments.finalists_note(record, rows),
        "more_columns": len(sessions) > SESSION_COLUMNS,
        "under_way": under_way,
        "kinds": [(KINDS[k][0], url(k, after, in_play), k == kind) for k in _kinds(record)],
        "latest_url": url(kind),
        "now_url": url(kind, in_play=True),
        "earlier": [(session.number, url(kind, session.number)) for session in counted],
        "order_note": stages.order_note(record, after) if kind == "standings" and last else "",
        "best_of_country": rankings.BEST_OF_COUNTRY,
        "penalties": people.penalties(record, of_teams) if kind == "team-standings" else [],
        **(games.part("standings", record) if kind == "standings" else {}),
    }
    return TemplateResponse(request, "publishing/standings.html", context)


@public_page
def groups(request: HttpRequest, record: Record) -> TemplateResponse:
    context = {"section": "groups", "stage": stages.group_stage(record)}
    return TemplateResponse(request, "publishing/groups.html", context)
