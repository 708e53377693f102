import time
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from signal import SIGINT, signal
from threading import current_thread, main_thread
from typing import Any

from django.core.management.base import CommandError

from games.game import SETTINGS
from games.groups import group_name
from organising.models import SeatingChoices
from organising.seating import formats, misfits, planning, reports, seat_changes, services, ways
from organising.seating.assessing import assess
from organising.seating.state import Choice, State
from seating.budget import Budget, default_seconds
from tournament import commands
from tournament.formatting import say, some
from tournament.models import Session, Tournament
from tournament.models.sessions import MOST_GROUPS
from tournament.rights import CONSOLE


def seconds(text: str) -> float:
    if not 0 <= (value := float(text)) <= planning.MOST_SECONDS:
        raise ArgumentTypeError(f"give 0 to {planning.MOST_SECONDS} seconds")
    return value


def seed(text: str) -> int:
    if not 0 <= (value := int(text)) <= planning.HIGHEST_SEED:
        raise ArgumentTypeError(f"give a whole number from 0 to {planning.HIGHEST_SEED}")
    return value


def count_from(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= (value := int(text)) <= MOST_GROUPS:
            raise ArgumentTypeError(f"give a whole number from {least} to {MOST_GROUPS}")
        return value

    return number


class Command(commands.Command):
    help = "Seat and publish the sessions that have no seating, and say how good the schedule is."
    refuses_clubs = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("slug")
        add("--method", default="", metavar="M", help="one of the game's, such as fixed or swiss")
        add("--session", type=int, metavar="N", help="only this session")
        add("--draft", action="store_true", help="do not publish")
        add("--replace", action="store_true", help="also reseat sessions that have not started")
        add("--seed", type=seed, metavar="N", help="the same seed gives the same schedule")
        add("--seconds", type=seconds, metavar="S", help="the longest that the search may take")
        add("--finalists", type=int, metavar="N", help="how many play in a final")
        add("--carry", default="", choices=Session.Carry.values, help="the finalists' figures")
        add("--groups", type=count_from(2), metavar="N", help="how many groups there are")
        add("--seeded", action=BooleanOptionalAction, help="seed the groups, or draw them by lot")
        add("--advance", type=count_from(0), metavar="N", help="how many of each group go on")
        add("--runners-up", type=count_from(0), metavar="N", help="how many of the next best do")
        add("--third-place", action=BooleanOptionalAction, help="a knockout's match for it")
        add("--remainder", default="", choices=Choice.values, help="if the tables are not full")
        add("--apart", default="", choices=SeatingChoices.Spread.values, help="who seldom meets")
        add("--way", default=ways.FEWEST, choices=ways.SLUGS, help="which repair --repair makes")
        instead = parser.add_mutually_exclusive_group().add_argument
        instead("--repair", action="store_true", help="fit the seating to a changed field instead")
        instead("--publish", action="store_true", help="publish the drafts instead")
        instead("--add-sessions", action="store_true", help="add those that the format lacks")

    def handle(self, *args: Any, **options: Any) -> None:
        tournament = self.tournament(options["slug"])
        state = State.of(tournament)
        if options["publish"]:
            self.publish(tournament, state, options["session"])
        elif options["add_sessions"]:
            entry = services.add_missing_sessions(tournament, by=CONSOLE)
            self.stdout.write(entry.sentence if entry else "The format lacks no session.")
        elif options["repair"]:
            state = state.choosing(options["remainder"], options["apart"])
            self.repair(tournament, state, options["way"])
        else:
            self.seat(tournament, state, options)
        self.report(State.of(tournament))

    def seat(self, tournament: Tournament, state: State, options: dict[str, Any]) -> None:
        same = ("session", "method", "finalists", "carry", "replace", "remainder", "seed")
        request = planning.Request(
            publish=not options["draft"],
            spread=options["apart"],
            **{name: options[name] for name in (*same, *SETTINGS)},
        )
        limit = options["seconds"]
        if limit is None:
            limit = default_seconds(len(state.record.active))
        with self.watching(limit) as budget:
            plan = planning.plan(state, request, budget)
        for warning in plan.warnings:
            self.tell(warning)
        if not plan.sessions:
            self.tell("Nothing was seated. --replace reseats the sessions that have not started.")
            return
        services.carry_out(tournament, plan, by=CONSOLE)
        numbers = ", ".join(str(session.number) for session, _ in plan.sessions)
        outcome = "Drafted" if options["draft"] else "Seated and published"
        plural = "s" * (len(plan.sessions) > 1)
        self.stdout.write(f"{outcome} session{plural} {numbers}, with seed {plan.seed}.")
        if any(session.groups for session, _ in plan.sessions):
            for index, group in enumerate(State.of(tournament).groups):
                names = ", ".join(state.names[player] for player in group)
                self.stdout.write(f"Group {group_name(index)}: {names}")
        if state.missing and not any(session.groups for session, _ in plan.sessions):
            self.tell(
                f"{len(state.record.active)} players do not fill their tables: "
                f"{Choice(plan.state.filling).label.lower()} make up for it (see --remainder)."
            )
        if budget.cut_short:
            self.tell("The search was cut short, so this seed may give another schedule next time.")

    @contextmanager
    def watching(self, limit: float) -> Iterator[Budget]:
        """Progress on standard error. Ctrl-C ends the search and keeps the best so far."""
        shown = time.monotonic()

        def watch(share: float) -> bool:
            nonlocal shown
            if time.monotonic() - shown >= 1:
                shown = time.monotonic()
                self.tell(f"Searching: {share:.0%} of {limit:g} s. Ctrl-C keeps the best so far.")
            return False

        def stop(*_: object) -> None:
            budget.stopped = True
            signal(SIGINT, before)

        self.tell(f"Searching for at most {limit:g} s.")
        budget = Budget(limit, watch)
        if current_thread() is not main_thread():
            yield budget
            return
        before = signal(SIGINT, stop)
        try:
            yield budget
        finally:
            signal(SIGINT, before)

    def repair(self, tournament: Tournament, state: State, way: str = ways.FEWEST) -> None:
        plan = ways.plan(state, way)
        entry = services.carry_out(tournament, plan, by=CONSOLE, text=services.REPAIRED)
        self.stdout.write(entry.sentence if entry else "The seating fits the field.")
        for warning in (*plan.warnings, *(say(effect.phrase) for effect in assess(plan).harm)):
            self.tell(warning)
        for session in seat_changes.of_plan(plan):
            for move in session.moves:
                self.stdout.write(
                    f"Session {session.number}: {move.name}: {move.was} -> {move.now}"
                )

    def publish(self, tournament: Tournament, state: State, only: int | None) -> None:
        drafts = [session.number for session in state.open_sessions if session.draft]
        if not (numbers := drafts if only is None else [only]):
            raise CommandError("There is no draft to publish.")
        entry = services.publish(tournament, numbers, by=CONSOLE)
        self.stdout.write(entry.sentence if entry else "It is published already.")

    def report(self, state: State) -> None:
        if lines := reports.lines(state):
            self.stdout.write(f"{'':<22}{'found':>7}{'bound':>7}")
        for line in lines:
            figures = f"{line.measure.value:>7}{line.measure.bound:>7}"
            self.stdout.write(f"{line.name:<22}{figures}  {line.verdict}")
        for wish in reports.unmet(state):
            self.tell(wish)
        if misfit := misfits.misfit(state):
            self.tell(
                f"Session {some(misfit.sessions)} no longer fits the field "
                f"({some([*misfit.gone, *misfit.unseated])}). --repair moves the fewest players."
            )
        if short := formats.shortfall(state.record):
            self.tell(f"{short.sentence} --add-sessions adds what is lacking.")
        for session in state.outdated():
            self.tell(
                f"The standings have changed since session {session.number} was seated by rank. "
                f"--session {session.number} --replace seats it again."
            )
