"""Mending wrong seats and wrong tables, with the totals that each choice would give."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from scoring.player_numbers import find_table, numbers_at
from scoring.queries import outcome_at
from scoring.referee.hall import table_url
from scoring.services.seats import mend_seats, swap_tables
from tournament import history
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.models import Seat, Table, Tournament
from tournament.pages import announce
from tournament.references import PlayerChoiceField, find_player, offer_players, reference
from tournament.rights import Actor, Right

EMPTY = 0


class OrderForm(forms.Form):
    def __init__(self, data: Any, table: Table) -> None:
        super().__init__(data)
        starters = table.seats.filter(from_hand=1).select_related("player")
        self.starters = [s.player for s in starters if s.player]
        people = [(reference(player), player.name) for player in self.starters]
        if len(people) < len(starters):
            people.append((str(EMPTY), _("Empty chair")))
        now = {s.seat: reference(s.player) for s in starters if s.player}
        for seat, named in enumerate(table.tournament.game.all_seats[: len(starters)]):
            field = PlayerChoiceField(label=_(named.name), initial=now.get(seat, EMPTY))
            offer_players(field, self.starters, people)
            self.fields[f"seat{seat}"] = field

    @property
    def players(self) -> list[int | None]:
        """By seat, their numbers as they are now."""
        chosen = (find_player(self.starters, self.cleaned_data[name]) for name in self.fields)
        return [player.number if player else None for player in chosen]


class SwapForm(forms.Form):
    def __init__(self, data: Any, table: Table) -> None:
        super().__init__(data)
        starters = table.session.seats.filter(from_hand=1).order_by("table__number", "seat")
        rows = starters.select_related("player", "table")
        self.seats = {reference(seat.player): seat for seat in rows if seat.player}
        at = _("Table %(table)s: %(name)s")
        here = [(who, str(s.player)) for who, s in self.seats.items() if s.table_id == table.pk]
        elsewhere = [
            (who, at % {"table": s.table.number, "name": s.player})
            for who, s in self.seats.items()
            if s.table_id != table.pk
        ]
        players = [seat.player for seat in rows if seat.player]
        self.fields["one"] = PlayerChoiceField(label=_("Should have sat here"))
        self.fields["other"] = PlayerChoiceField(label=_("Sat here instead"))
        offer_players(self.fields["one"], players, [("", "–"), *here])
        offer_players(self.fields["other"], players, [("", "–"), *elsewhere])

    @property
    def pair(self) -> tuple[Seat, Seat]:
        return self.seats[self.cleaned_data["one"]], self.seats[self.cleaned_data["other"]]


@staff_page(Right.RULE)
def mend(
    request: HttpRequest, tournament: Tournament, actor: Actor, session: int, table: int
) -> HttpResponse:
    row = find_table(tournament, session, table)
    data = request.POST or request.GET
    order = OrderForm(data if "seat0" in data else None, row)
    swap = SwapForm(data if "one" in data else None, row)
    form = order if order.is_bound else swap
    context: dict[str, Any] = {"table": row, "order": order, "swap": swap, "form": form}
    if form.is_valid():
        tables, ways = _ways(row, form, actor)
        try:
            if request.method == "POST" and (way := ways.get(request.POST.get("way", ""))):
                with history.change(row, by=actor, needs=Right.RULE) as change:
                    way()
                announce(request, change.entry)
                return redirect(table_url(tournament, session, table))
            context |= {"ways": list(ways), "rows": preview(tables, ways.values(), actor)}
        except Refused as refusal:
            form.add_error(None, refusal.message)
    context["back"] = table_url(tournament, session, table)
    status = 400 if form.is_bound and form.errors else 200
    return TemplateResponse(request, "scoring/referee/seats.html", context, status=status)


def _ways(
    table: Table, form: OrderForm | SwapForm, by: Actor
) -> tuple[list[Table], dict[str, Callable[[], None]]]:
    if isinstance(form, SwapForm):
        return [table, form.pair[1].table], {"swap": lambda: swap_tables(*form.pair, by=by)}

    def keeping(with_people: bool) -> None:
        if form.players == numbers_at(table, 1):
            raise Refused("no-change", _("That is how they are seated already."))
        mend_seats(table, form.players, with_people=with_people, by=by)

    return [table], {"people": lambda: keeping(True), "chairs": lambda: keeping(False)}


def preview(
    tables: list[Table], ways: Iterable[Callable[[], object]], by: Actor
) -> list[tuple[str, list[int]]]:
    """For each player, their points now and after each way."""

    def points() -> dict[int, int]:
        return {line.player: line.points for t in tables for line in outcome_at(t).lines}

    columns = [points()]
    for way in ways:
        with history.change(tables[0], by=by, needs=Right.RULE, dry_run=True):
            way()
            columns.append(points())
    names = dict(
        tables[0].tournament.player_set.filter(pk__in=columns[0]).values_list("pk", "name")
    )
    return [(names[player], [column.get(player, 0) for column in columns]) for player in columns[0]]
