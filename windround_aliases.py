"""The names that release 0.1.0 gave to modules and classes which have since moved.

Each top-level package imports this, so that `import organising.day.steps` goes on working. It
lies outside them all because the plain-Python packages need it too. Our own code uses today's
names only.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

# A package's line covers the modules in it, unless one has a line of its own.
MOVED = {
    "games.catalogue": "tournament.registry",
    "games.words": "games.messages",
    "organising.api": "windround.api",
    "organising.api.calls": "windround.api.context",
    "organising.api.describing": "windround.api.schema",
    "organising.api.fields": "windround.api.compat",
    "organising.api.operations": "windround.api.routing",
    "organising.api.paging": "windround.api.compat",
    "organising.api.routes": "windround.api.views",
    "organising.api.routes.results": "windround.api.views.totals",
    "organising.api.routes.seats": "windround.api.views.tables",
    "organising.api.strays": "windround.api.exceptions",
    "organising.api.token_pages": "organising.views.tokens",
    "organising.backups.occasions": "organising.backups.triggers",
    "organising.backups.shelf": "organising.backups.retention",
    "organising.day": "organising",
    "organising.day.services.field": "organising.services.entrants",
    "organising.day.steps": "organising.next_step",
    "organising.demo.mcr": "organising.demo.plans",
    "organising.demo.sixtysix": "windround.plugins.sixtysix.demo",
    "organising.importing.names": "windround.plugins.mcr.ema.names",
    "organising.past": "organising.history",
    "organising.past.backup_views": "organising.backups.views",
    "organising.past.finding": "organising.history.queries",
    "organising.past.history_views": "organising.history.views",
    "organising.reading": "organising.importing.parsers",
    "organising.reading.book": "organising.importing.parsers.document",
    "organising.reading.opener": "organising.importing.parsers.workbook_process",
    "organising.seating.mcr": "organising.seating.standard_methods",
    "organising.seating.picture": "organising.seating.meeting_chart",
    "organising.seating.sixtysix": "windround.plugins.sixtysix.seating",
    "organising.seating.told": "organising.seating.seat_changes",
    "publishing.api": "windround.api",
    "publishing.api.urls": "windround.api.compat",
    "publishing.api.views": "windround.api.compat",
    "publishing.live.archive": "publishing.live.static_site",
    "publishing.live.stamps": "publishing.live.revisions",
    "publishing.management.commands.website": "mirroring.management.commands.website",
    "publishing.mcr": "windround.plugins.mcr",
    "publishing.mcr.print": "windround.plugins.mcr.printouts",
    "publishing.mcr.public": "windround.plugins.mcr.pages",
    "publishing.printouts.layouts.stationery": "publishing.printouts.layouts.page_frame",
    "publishing.printouts.ledger": "publishing.printouts.print_log",
    "publishing.printouts.press": "publishing.printouts.rendering",
    "publishing.printouts.press.lettering": "publishing.printouts.rendering.text_fitting",
    "publishing.sixtysix": "windround.plugins.sixtysix",
    "publishing.sixtysix.crib": "windround.plugins.sixtysix.rules_summary",
    "publishing.sixtysix.print": "windround.plugins.sixtysix.printouts",
    "publishing.sixtysix.public": "windround.plugins.sixtysix.pages",
    "scoring.api": "windround.api",
    "scoring.api.base": "windround.api.compat",
    "scoring.api.bodies": "scoring.json_requests.bodies",
    "scoring.api.errors": "scoring.json_requests.errors",
    "scoring.api.receipts": "scoring.json_requests.idempotency",
    "scoring.api.results": "windround.api.compat",
    "scoring.api.schema": "windround.api.compat",
    "scoring.codes": "scoring.table_codes",
    "scoring.desk.paper": "scoring.desk.sheet_format",
    "scoring.desk.places": "scoring.desk.desk_tables",
    "scoring.desk.reading": "scoring.desk.parsing",
    "scoring.management.commands.hand": "windround.plugins.mcr.management.commands.hand",
    "scoring.mcr": "windround.plugins.mcr",
    "scoring.mcr.desk.paper": "windround.plugins.mcr.desk.sheet_format",
    "scoring.mcr.judge.hearing": "windround.plugins.mcr.judge.evaluation",
    "scoring.naming": "scoring.player_numbers",
    "scoring.record": "scoring.read_model",
    "scoring.record.frozen": "scoring.read_model.frozen_standings",
    "scoring.record.parts": "scoring.read_model.records",
    "scoring.record.whole": "scoring.read_model.tournament",
    "scoring.referee.shapes": "scoring.referee.serializers",
    "scoring.referee.words": "scoring.referee.strings",
    "scoring.sixtysix": "windround.plugins.sixtysix",
    "scoring.sixtysix.judge.hearing": "windround.plugins.sixtysix.judge.evaluation",
    "scoring.templatetags": "windround.plugins.mcr.templatetags",
    "seating.ledger": "seating.costs",
    "seating.openings": "seating.first_assignments",
    "tournament.doors": "tournament.accounts",
    "tournament.doors.accounts": "tournament.accounts.views",
    "tournament.doors.entering": "tournament.accounts.sign_in",
    "tournament.doors.guards": "tournament.accounts.decorators",
    "tournament.game_modules": "tournament.plugins",
    "tournament.jobs.children": "tournament.jobs.subprocesses",
    "tournament.models.doors": "tournament.models.accounts",
    "tournament.models.inserting": "tournament.models.journal",
    "tournament.words": "tournament.formatting",
    "windround.front.bell": "windround.front.notifier",
    "windround.front.bridge": "windround.front.wsgi",
    "windround.front.heads": "windround.front.headers",
    "windround.front.pace": "windround.front.refetch_delay",
    "windround.front.precedence": "windround.front.priority",
}

# By today's module: each old name, and what it is called now.
RENAMED = {
    "games.game": {"Words": "Vocabulary"},
    "games.mcr.judge.report": {"Line": "FanLine"},
    "games.sixtysix.match": {"Line": "ScoredDeal"},
    "games.table": {"Line": "PlayerResult"},
    "organising.backups.retention": {"Kept": "StoredBackup"},
    "organising.importing.parsers.document": {"Book": "Document", "Sheet": "Worksheet"},
    "organising.importing.parsers.workbook_process": {"Sheet": "OpenedWorksheet"},
    "organising.importing.results": {"Sheet": "ResultRows"},
    "organising.importing.totals": {"Sheet": "TotalsRows"},
    "organising.seating.methods": {"Order": "SeatingRequest"},
    "organising.seating.reports": {"Line": "ReportLine"},
    "organising.seating.seat_changes": {"Told": "PlayerNotice"},
    "publishing.printouts.layouts.page_frame": {"Stationery": "PageFrame"},
    "publishing.printouts.orders": {"Order": "PrintRequest"},
    "publishing.printouts.rendering.canvas": {"Line": "TextLine"},
    "scoring.desk.desk_tables": {"Place": "DeskTable"},
    "scoring.desk.parsing": {"Reading": "ParsedSheet"},
    "scoring.desk.sheet_format": {"Paper": "SheetFormat"},
    "scoring.referee.rulings": {"Line": "LoggedPenalty"},
    "scoring.services.sheets": {"Sheet": "TypedSheet"},
    "seating.costs": {"Ledger": "SeatCosts"},
    "tournament.accounts.decorators": {"Standing": "AccountLevel"},
    "tournament.accounts.logs": {"Discreet": "RedactingFormatter"},
    "tournament.history.edits": {"Reach": "Affected"},
    "windround.api.exceptions": {"answer": "not_found"},
    "windround.api.views.jobs": {"JobShape": "JobSerializer"},
    "windround.api.views.penalties": {"PenaltyShape": "PenaltySerializer"},
    "windround.api.views.players": {"PlayerShape": "PlayerSerializer"},
    "windround.api.views.protests": {
        "ProtestShape": "ProtestSerializer",
        "ReferralShape": "ReferralSerializer",
    },
    "windround.api.views.rulebooks": {
        "GameShape": "GameSerializer",
        "OffenceShape": "OffenceSerializer",
    },
    "windround.api.views.seating": {"WishShape": "WishSerializer"},
    "windround.api.views.sessions": {"SessionShape": "SessionSerializer"},
    "windround.api.views.tables": {"TableShape": "TableSerializer"},
    "windround.api.views.totals": {"TotalsShape": "TotalsSerializer"},
    "windround.api.views.tournaments": {"TournamentShape": "TournamentSerializer"},
    "windround.front.notifier": {"Bell": "RedisNotifier"},
    "windround.front.priority": {"Precedence": "WritePriority"},
    "windround.front.refetch_delay": {"Pace": "RefetchDelay"},
    "windround.front.wsgi": {"Bridge": "WsgiAdapter"},
    "windround.plugins.mcr.judge.evaluation": {"Hearing": "HandEvaluation"},
    "windround.plugins.mcr.printouts.sheets": {"Sheet": "PrintedScoreSheet"},
    "windround.plugins.sixtysix.judge.evaluation": {"Hearing": "DealEvaluation", "Told": "Step"},
    "windround.plugins.sixtysix.printouts.sheets": {"Sheet": "PrintedMatchSheet"},
}


def todays_name(name: str) -> str:
    package = name
    while package and package not in MOVED:
        package = package.rpartition(".")[0]
    return MOVED[package] + name.removeprefix(package) if package else name


class _Moved(Loader):
    def exec_module(self, module: ModuleType) -> None:
        old, target = module.__name__, import_module(todays_name(module.__name__))
        if not hasattr(target, "__path__"):
            sys.modules[old] = target
            return

        # A package stays a stand-in, so that its modules are still looked up by their old names.
        def lookup(name: str) -> object:
            return (
                import_module(f"{old}.{name}")
                if f"{old}.{name}" in MOVED
                else getattr(target, name)
            )

        public = [name for name in vars(target) if not name.startswith("_")]
        vars(module).update(__path__=[], __getattr__=lookup, __all__=public)


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if todays_name(name) != name:
            return ModuleSpec(name, _Moved())
        spec = PathFinder.find_spec(name, path) if name in RENAMED else None
        if spec and (loader := spec.loader):
            run = loader.exec_module

            def run_and_alias(module: ModuleType) -> None:
                run(module)
                vars(module).update(
                    {old: getattr(module, new) for old, new in RENAMED[name].items()}
                )

            loader.exec_module = run_and_alias  # type: ignore[method-assign]
        return spec


sys.meta_path.insert(0, _Finder())
