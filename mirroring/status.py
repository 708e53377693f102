"""How each end of a mirror stands, in figures and in words, for pages, commands and the API."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.html import avoid_wrapping
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from mirroring import codes, leftovers
from mirroring.models import Mirror, MirrorCode
from tournament.models import Tournament

State = Mirror.State
# Three heartbeats.
SILENT_AFTER = timedelta(seconds=35)


@dataclass(frozen=True)
class Sending:
    """A mirror, as the site that makes the requests sees it."""

    mirror: Mirror
    behind: int  # changes
    oldest: datetime | None  # of those

    @property
    def silent(self) -> bool:
        return _silent(self.mirror.answered_at)

    @property
    def hand_back_due(self) -> bool:
        """The tournament came from elsewhere and is over, and that site is no spare."""
        mirror, tournament = self.mirror, self.mirror.tournament
        to_a_server = mirror.state == State.SENDING and not mirror.passwords
        return bool(to_a_server and tournament.final and tournament.past_terms)

    @property
    def passwords(self) -> str:
        if self.mirror.state != State.SENDING:
            return ""
        if self.mirror.passwords:
            return _("That site gets the hashes of the staff’s passwords, so that they work there.")
        return _(
            "That site gets no passwords, so only its own accounts can sign in with one there."
        )

    @property
    def leftovers(self) -> list[leftovers.Leftover]:
        return [one for one in leftovers.of(self.mirror) if not one.sent_again]

    @property
    def tone(self) -> str:
        if self.mirror.state == State.ENDED:
            return "warning" if self.leftovers else "info"
        well = self.mirror.state == State.SENDING and not (self.mirror.problem or self.silent)
        return "success" if well else "warning"

    @property
    def sentence(self) -> str:
        mirror = self.mirror
        if mirror.state != State.SENDING or mirror.tournament.run_at:
            return {
                State.TAKING: _("Waiting for that site to hand the tournament over."),
                State.HANDING: _("This site has stopped writing, and waits for that one to go on."),
                State.ENDED: _("The tournament has moved on from here, and nothing is sent."),
                State.SENDING: _("Nothing is sent while the tournament is run elsewhere."),
            }[State(mirror.state)]
        if mirror.answered_at is None:
            return _("Nothing has been sent yet. It is sent while this site is running.")
        in_step = mirror.mark == mirror.tournament.mark
        said = [_behind(self.behind) if in_step else _("The whole tournament has yet to arrive.")]
        if self.oldest:
            said.append(_("The oldest was made %(time)s ago.") % {"time": _ago(self.oldest)})
        said.append(_("It last answered %(time)s ago.") % {"time": _ago(mirror.answered_at)})
        if in_step:
            said.append(_proof(mirror.proven_revision, mirror.tournament.revision))
        return " ".join(said).strip()


@dataclass(frozen=True)
class Receiving:
    """A code, as the site that gave it out sees it."""

    code: MirrorCode
    tournament: Tournament | None

    @property
    def feeds(self) -> bool:
        return bool(self.code.heard_at and self.tournament and self.tournament.run_at)

    @property
    def behind(self) -> int:
        """As far as this site has heard."""
        own = self.tournament.revision if self.tournament and self.code.in_step else 0
        return max(self.code.announced - own, 0) if self.feeds else 0

    @property
    def silent(self) -> bool:
        return _silent(self.code.heard_at)

    @property
    def tone(self) -> str:
        return "info" if not self.feeds else "success" if self._well else "warning"

    @property
    def doubt(self) -> str:
        """Whoever takes over has seen the other site fail, perhaps before it counts as silent."""
        text = _("Nothing has come for %(time)s, so newer changes may be missing.")
        return text % {"time": _ago(self.code.heard_at)} if self.code.heard_at else ""

    @property
    def _well(self) -> bool:
        return self.code.in_step and not self.silent

    @property
    def sentence(self) -> str:
        code, tournament = self.code, self.tournament
        if not (code.heard_at and tournament and (code.sender or tournament.run_at)):
            return _("This code has brought nothing yet.")
        if not self.feeds:
            return _("The tournament is run here now, so this code brings nothing.")
        heard = {"time": _ago(code.heard_at)}
        if self.silent:
            return self.doubt
        if not code.in_step or code.announced < tournament.revision:
            return _("The copy may differ from the tournament, and waits to be sent all of it.")
        said = [_behind(self.behind), _("That site was last heard %(time)s ago.") % heard]
        return " ".join([*said, _proof(code.proven_revision, tournament.revision)]).strip()


def sending(tournament: Tournament) -> list[Sending]:
    found = []
    for mirror in Mirror.objects.filter(tournament=tournament):
        mirror.tournament = tournament
        held = mirror.revision if mirror.mark == tournament.mark else 0
        held = tournament.revision if mirror.state == State.ENDED else held
        waiting = tournament.entries.filter(revision__gt=held).order_by("revision")
        oldest = waiting.values_list("at", flat=True).first() if held else None
        found.append(Sending(mirror, max(tournament.revision - held, 0), oldest))
    return found


def receiving(slug: str = "") -> list[Receiving]:
    """With no slug, all of this site's."""
    found = list(codes.live().filter(slug=slug) if slug else codes.live())
    tournaments = Tournament.objects.in_bulk({code.slug for code in found}, field_name="slug")
    return [Receiving(code, tournaments.get(code.slug)) for code in found]


def frozen_since_move(slug: str) -> str:
    """Where the tournament is run, if nothing is sent here from there."""
    feeding = codes.live().filter(slug=slug).exclude(mark="", may_take=False)
    copy = Tournament.objects.filter(slug=slug).values_list("run_at", flat=True)
    return "" if feeding.exists() else copy.first() or ""


def _silent(heard: datetime | None) -> bool:
    return heard is None or timezone.now() - heard > SILENT_AFTER


def _behind(changes: int) -> str:
    if not changes:
        return _("The copy is up to date.")
    text = ngettext(
        "The copy is %(n)s change behind.", "The copy is %(n)s changes behind.", changes
    )
    return text % {"n": changes}


def _proof(proven: int | None, revision: int) -> str:
    if proven == revision:
        return _("A checksum has shown that both are equal.")
    text = _("A checksum showed that both were equal at change %(proven)s of %(all)s.")
    return text % {"proven": proven, "all": revision} if proven else ""


def _ago(moment: datetime) -> str:
    seconds = max(int((timezone.now() - moment).total_seconds()), 0)
    if seconds < 120:
        return avoid_wrapping(_("%(n)s s") % {"n": seconds})
    return timesince(moment, depth=1)
