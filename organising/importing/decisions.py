"""An old list, imported again, undoes nothing that was decided since."""

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from organising.history.players import replaced_by_hand
from organising.importing.columns import LABELS
from organising.importing.identities import Person
from organising.importing.report import Remark
from organising.importing.rows import Source, label
from scoring.read_model import PlayerRecord
from tournament.ids import local_id_of
from tournament.names import Name


class Decisions:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.teams = {team.name: local_id_of(team.id) for team in source.record.teams.values()}

    @cached_property
    def edits(self) -> dict[tuple[int, str], list[tuple[object, object]]]:
        return replaced_by_hand(self.source.record.tournament.id)

    def match_former_names(self, people: list[Person]) -> None:
        """A name that was corrected since is still that player's."""
        taken = {person.known.id for person in people if person.known}
        free = [p for p in self.source.record.players.values() if p.id not in taken]
        unmatched = [person for person in people if not person.known and person.number is None]
        if free and unmatched and not self.source.as_written:
            former = {
                was: p for p in free for was, _now in self.edits.get((p.local_id, "name"), ())
            }
            for person in unmatched:
                if (player := former.get(person.name)) and player.id not in taken:
                    person.known = player
                    taken.add(player.id)

    def keep(self, person: Person, known: PlayerRecord) -> None:
        """Take out of the row what would undo a decision, and say so."""
        if self.source.as_written:
            return
        for field, (now, theirs) in person.differences(known).items():
            if field == "status":
                # An empty cell, or "paid", was true before they withdrew as well.
                stale = not theirs and not person.active
            elif field == "team":
                pair = self.teams.get(theirs), self.teams.get(now)
                stale = pair in self.edits.get((known.local_id, "team_id"), ())
                stale &= pair[0] is not None or not theirs
            else:
                stale = (theirs, now) in self.edits.get((known.local_id, field), ())
            if not stale or (field in Name._fields and field != "name"):
                continue
            person.fields |= Name.of(known)._asdict() if field == "name" else {field: now}
            text = _("%(name)s. %(column)s stays “%(now)s”, which was decided after this list.")
            if field == "status":
                text = _("%(name)s stays “%(now)s”. To bring them back, write “active”.")
                now = _(LABELS[now]).lower()
            shown = _("yes") if now is True else now or "–"
            facts = {"name": label(known), "column": _(LABELS[field]), "now": shown}
            self.source.report.warnings.append(
                Remark(person.row.number, text % facts, "as-written")
            )
