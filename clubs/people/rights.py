"""Who may see and who may change a person. Each person belongs to where they were first entered."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Exists, Q, QuerySet
from django.utils.translation import gettext as _

from clubs.models import Person, PersonLink, RankedEvent, RankedResult, Ranking
from clubs.people.queries import Merges, links_of_player
from tournament.accounts.decorators import name_of
from tournament.errors import Forbidden
from tournament.models import Player, Staff
from tournament.rights import CONSOLE, Actor, Right, Role


@dataclass(frozen=True)
class Editor:
    """Whoever asks, with all that they organise. An `Actor` speaks of one tournament alone."""

    name: str = ""
    user_id: int | None = None
    tournaments: frozenset[int] = frozenset()
    administrator: bool = False

    @classmethod
    def of_user(cls, user: object) -> "Editor":
        if not isinstance(user, User):
            return PUBLIC
        posts = Staff.objects.filter(user=user, revoked=False, role=Role.ORGANISER)
        own = frozenset(posts.values_list("tournament", flat=True))
        return cls(name_of(user)[:120], user.pk, own, user.is_superuser)

    @classmethod
    def of_actor(cls, actor: Actor) -> "Editor":
        if not actor.may(Right.MANAGE):
            return PUBLIC
        if actor.user_id:
            return cls.of_user(User.objects.get(pk=actor.user_id))
        if actor.tournament_id is None:
            return cls(actor.name, administrator=True)
        return cls(actor.name, tournaments=frozenset({actor.tournament_id}))

    @property
    def actor(self) -> Actor:
        """For the history. The caller has checked the right."""
        return Actor(self.name, Role.ORGANISER, user_id=self.user_id)

    def organises(self, tournament_id: int) -> bool:
        return self.administrator or tournament_id in self.tournaments

    def owns(self, ranking: Ranking) -> bool:
        return self.administrator or (self.user_id is not None and ranking.owner_id == self.user_id)

    def rankings(self) -> QuerySet[Ranking]:
        """Those that they may read."""
        if self.administrator:
            return Ranking.objects.all()
        return Ranking.objects.filter(Q(private=False) | Q(owner=self.user_id or 0))

    def own_people(self) -> QuerySet[Person]:
        if self.administrator:
            return Person.objects.all()
        homes = PersonLink.objects.filter(home=True, tournament__in=self.tournaments)
        return Person.objects.filter(Q(owner=self.user_id or 0) | Q(pk__in=homes.values("person")))

    def known_people(self) -> QuerySet[Person]:
        """Their own, and those of tournaments and lists that they may read."""
        if self.administrator:
            return Person.objects.all()
        players = Player.objects.filter(
            Q(tournament__private=False) | Q(tournament__in=self.tournaments),
            Exists(links_of_player().filter(accepted=True)),
        )
        results = RankedResult.objects.filter(
            Q(event__source__lt=RankedEvent.Source.SITE) | Q(event__tournament__private=False),
            event__ranking__in=self.rankings(),
        )
        return Person.objects.filter(
            Q(key__in=players.values("person_key"))
            | Q(pk__in=results.values("person"))
            | Q(pk__in=self.own_people().values("pk"))
        )

    def find(self, public_id: str) -> Person | None:
        """Whoever knows one of several merged people knows the main one."""
        if person := Person.objects.filter(public_id=public_id.replace("\0", "")).first():
            group = [person.pk] if person.merged_into_id else Merges().group(person.pk)
            if self.known_people().filter(pk__in=group).exists():
                return person
        return None

    def may_change(self, person: Person) -> bool:
        return self.own_people().filter(pk=person.pk).exists()

    def check(self, people: Iterable[Person]) -> None:
        if not all(map(self.may_change, people)):
            message = _(
                "This person was first entered by another organiser. Ask them, or the site’s "
                "administrator."
            )
            raise Forbidden("others-person", message)


PUBLIC = Editor()
AT_CONSOLE = Editor.of_actor(CONSOLE)
