"""Importing a file: all of it as one change in the history, or none of it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.integrity import Finding
from games.messages import Phrase
from organising import backups
from organising.importing.columns import label_of
from organising.importing.directory import Directory
from organising.importing.kinds import Kind, kinds_of
from organising.importing.parsers import limits
from organising.importing.parsers.cells import clean
from organising.importing.parsers.document import Unreadable
from organising.importing.parsers.formats import open_book
from organising.importing.parsers.grid import Choices, Grid, arrange
from organising.importing.report import BadFile, ChangedSincePreview, Remark, Report
from organising.importing.rows import Source, TooManyFaults, Write
from organising.importing.stages import doubts
from organising.importing.stages.given import Known
from scoring.player_numbers import find_table
from scoring.read_model import Record, record_of
from scoring.services.settling import findings_now, let_stand
from tournament import history, staging
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.rights import Actor, Right

# A changed row is saved alone, and may rename a person. It costs as much as this many new ones.
ROWS_A_CHANGE = 8
# About what a hand takes in a file, which is as little as any row does.
BYTES_A_LINE = 20


@dataclass(frozen=True)
class Upload:
    kind: str
    name: str
    data: bytes
    choices: Choices = field(default_factory=Choices)
    finish: bool = False  # end the file's tables that are short of their last result
    as_written: bool = False  # keep the mistakes that counted at a past event
    strict: bool = False  # refuse even an optional cell that cannot be read


def preview(tournament: Tournament, upload: Upload, *, by: Actor) -> Report:
    """What the import would do. It writes nothing, and reports bad rows without raising."""
    return _prepare(tournament, upload, by)[0]


def import_file(
    tournament: Tournament,
    upload: Upload,
    *,
    by: Actor,
    back_up: bool = True,
    agreed: Report | str | None = None,
    if_large: Callable[[], None] = lambda: None,
) -> Report:
    """Raises BadFile with the bad rows. It does only what was `agreed`: a preview or its digest.

    `if_large` is called for a large change, before anything is written.
    """
    # The slow work is done before the lock is taken, so that referees can go on saving.
    report, write, record = _prepare(tournament, upload, by)
    if report.problems or not report.grid or not write:
        raise BadFile(report)
    _hold_to(agreed, report)
    if not report.changes_something:
        return report
    if staging.is_large(rows_of(report)):
        if_large()
    if back_up:
        backups.automatic(tournament, "import")
    kind, grid = _kind(tournament, upload), report.grid
    # A plan serves once, and only for the revision that it was made for.
    plans = {record.revision: (report, write)}

    def plan_again() -> tuple[Report, Write]:
        again = Report(report.source, report.sheets)
        write = _check(record_of(tournament), kind, grid, upload, again)
        if again.problems or not write:
            raise BadFile(again)
        _hold_to(agreed, again)
        return again, write

    def work() -> Report:
        with history.change(tournament, by=by, needs=Right.MANAGE) as change:
            planned = tournament.revision in plans
            done, write = plans.pop(tournament.revision) if planned else plan_again()
            write(change)
            _let_stand(tournament, done.answered)
            counts = done.counts
            change.say(
                "import",
                gettext_noop("Imported %(file)s (%(kind)s): %(new)s new, %(changed)s changed."),
                file=done.source,
                kind=Phrase(kind.title),
                new=counts["new"],
                changed=counts["changed"] + counts["removed"] + counts["ended"],
            )
        done.entry = change.entry
        return done

    return staging.run(tournament, work, rows=rows_of(report))


def is_large_file(size: int) -> bool:
    return staging.is_large(size // BYTES_A_LINE)


def rows_of(report: Report) -> int:
    """Those that are there already count too, since they may have to be compared again."""
    weighed = report.counts.total() + (ROWS_A_CHANGE - 1) * report.counts["changed"]
    return max(weighed, len(report.grid.lines) if report.grid else 0)


def _hold_to(agreed: Report | str | None, report: Report) -> None:
    if agreed and (agreed if isinstance(agreed, str) else agreed.digest) != report.digest:
        raise ChangedSincePreview(report)


def _let_stand(tournament: Tournament, warned: list[Finding]) -> None:
    """A past event's win in a dead hand has counted, and the report has warned of it."""
    # Found again, since a penalty has its id only now.
    wanted = {(one.session, one.table, one.code, one.case.hand) for one in warned}
    for session, number in {(one.session or 0, one.table or 0) for one in warned}:
        found = findings_now(find_table(tournament, session, number))
        let_stand(
            tournament, (f for f in found if (session, number, f.code, f.case.hand) in wanted)
        )


def _kind(tournament: Tournament, upload: Upload) -> Kind:
    kinds = kinds_of(tournament.game)
    if upload.kind not in kinds:
        message = _("This tournament imports no “%(kind)s”. Choose from: %(known)s.")
        raise Refused("unknown-kind", message % {"kind": upload.kind, "known": ", ".join(kinds)})
    return kinds[upload.kind]


def _prepare(
    tournament: Tournament, upload: Upload, by: Actor
) -> tuple[Report, Write | None, Record]:
    kind, report = _kind(tournament, upload), Report(clean(upload.name, guarded=False)[-200:])
    with history.change(tournament, by=by, needs=Right.MANAGE, dry_run=True):
        pass  # refuses a final tournament, and whoever lacks the right
    record = record_of(tournament)
    try:
        book = open_book(upload.data, upload.choices.encoding)
        report.sheets = [sheet.name for sheet in book.sheets if sheet.name]
        choices = replace(upload.choices, as_written=upload.as_written)
        grid = arrange(book, kind.layout, choices, _known(record))
    except Unreadable as cause:
        report.problems.append(Remark(cause.row, cause.message, cause.option))
        return report, None, record
    return report, _check(record, kind, grid, upload, report), record


def _known(record: Record) -> Known:
    game, players = record.game, Directory(record.players.values())
    seats = tuple(seat.code for seat in game.seats)
    return Known(seats, len(record.sessions), players, partial(label_of, game=game))


def _check(record: Record, kind: Kind, grid: Grid, upload: Upload, report: Report) -> Write | None:
    report.grid, write, stopped = grid, None, False
    try:
        if grid.doubt:
            raise grid.doubt
        options = upload.finish, upload.as_written, upload.strict
        write = kind.plan(Source(record, grid, report, *options))
    except Unreadable as cause:
        report.problems.append(Remark(cause.row, cause.message, cause.option))
    except TooManyFaults:
        stopped = True
    told = [] if grid.doubt else list(doubts.about(grid, len(report.sheets)))
    report.notes = [Remark(*doubt[:3]) for doubt in told if doubt.plain]
    report.warnings[:0] = [Remark(*doubt[:3]) for doubt in told if not doubt.plain]
    for remarks in (report.problems, report.warnings, report.doubles, report.changes, report.notes):
        ordered = sorted(dict.fromkeys(remarks), key=lambda remark: remark.row or 0)
        remarks[:] = [_placed(remark, grid) for remark in ordered]
    if stopped or len(report.problems) > limits.MAX_FAULTS:
        text = _("checking stopped after %(limit)s faults. Mend these, and try again.")
        report.problems[limits.MAX_FAULTS :] = [Remark(None, text % {"limit": limits.MAX_FAULTS})]
    return write


def _placed(remark: Remark, grid: Grid) -> Remark:
    if not remark.row:
        return remark
    sheet, row = grid.sheet.place_of(remark.row)
    return replace(remark, row=row, sheet=sheet, line=remark.row)
