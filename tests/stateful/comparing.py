"""Holding what Windround shows against the model."""

from django.apps import apps
from django.db import connection

from scoring.integrity import verify
from scoring.read_model import record_of
from scoring.services.referrals import waiting_referrals
from tests.stateful.model.arithmetic import figures
from tests.stateful.model.queries import queries
from tests.stateful.model.sheet import results
from tests.stateful.model.standings import standings
from tournament.models import Entry, Tournament, Tracked


def stored_rows():
    """Every row that a change can write, history included."""
    kinds = [kind for kind in apps.get_models() if issubclass(kind, Tracked | Tournament)]
    rows = {"entries": Entry.objects.count()}
    with connection.cursor() as cursor:
        for kind in kinds:
            cursor.execute(f"SELECT * FROM {kind._meta.db_table} ORDER BY id")
            rows[kind.__name__] = cursor.fetchall()
    return rows


def compare(tournament, model):
    shown, wanted = _shown(tournament), _wanted(model)
    for name in wanted | shown:
        assert shown.get(name) == wanted.get(name), (
            f"{name}: Windround has {shown.get(name)}, and the model {wanted.get(name)}"
        )
    findings = verify(record_of(tournament))
    assert not [one.code for one in findings if not one.query], "Windround itself finds a breach"
    for table in model.tables:
        raised = {f.code for f in findings if (f.session, f.table) == (table.session, table.number)}
        sure, possible = queries(model, table)
        assert sure <= raised, f"{table} lacks the queries {sorted(sure - raised)}"
        assert raised <= possible, f"{table} has no cause for {sorted(raised - possible)}"


def _wanted(model):
    facts = {"final": model.final is not None}
    for number, session in model.sessions.items():
        facts[f"session {number}"] = session.state, session.paused, sorted(session.byes)
    for table in model.tables:
        finished, sums, earned = figures(model, table)
        facts |= {
            f"{table}, seats": table.sitters,
            f"{table}, hands": results(model, table),
            f"{table}, totals": table.totals and (table.totals.points, table.totals.shares),
            f"{table}, ended and confirmed": (table.ended, bool(table.confirmed)),
            f"{table}, under protest": "open" in table.protests.values(),
            f"{table}, finished and sums": (finished, sums),
            f"{table}, figures": earned,
        }
    return facts | {
        "penalties": [(p.offence, p.player, p.session, p.hand) for p in model.standing_penalties],
        "waiting at the desk": sum(referral.waiting for referral in model.referrals.values()),
        "standings": standings(model),
    }


def _shown(tournament):
    record = record_of(tournament)
    number = {None: None} | {pk: player.number for pk, player in record.players.items()}
    facts = {"final": record.tournament.final}
    for session in record.sessions:
        byes = sorted(number[player] for player in session.byes)
        facts[f"session {session.number}"] = session.state, bool(session.paused_at), byes
        for table in session.tables:
            name, play, outcome = f"table {table.session}.{table.number}", table.play, table.outcome
            facts |= {
                f"{name}, seats": {
                    (s.seat, s.from_hand): (number[s.player], number[s.for_player], s.substitute)
                    for s in play.stints
                },
                f"{name}, hands": list(play.results),
                f"{name}, totals": play.signed and (play.signed.points, play.signed.shares),
                f"{name}, ended and confirmed": (play.ended, table.confirmed),
                f"{name}, under protest": table.under_protest,
                f"{name}, finished and sums": (outcome.finished, outcome.sums),
                f"{name}, figures": {
                    number[line.player]: (line.table_points, line.points) for line in outcome.lines
                },
            }
    fouls = [penalty.foul for penalty in record.penalties if not penalty.cancelled]
    rows = [(r.rank, r.player.number, r.table_points, r.points) for r in record.standings]
    return facts | {
        "penalties": [(f.offence, number[f.player], f.session, f.hand) for f in fouls],
        "waiting at the desk": waiting_referrals(tournament).count(),
        "standings": tuple(sorted(rows)),
    }
