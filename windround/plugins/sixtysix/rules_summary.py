"""The rules as a tournament's rulebook has them, for its public page and its one-page crib."""

from django.utils.translation import gettext as _

from games.fouls import Foul
from games.sixtysix import offences
from games.sixtysix.rulebook import Rulebook

Section = tuple[str, list[tuple[str, str]]]


def sections(rules: Rulebook) -> list[Section]:
    return [
        (_("A deal"), _deal(rules)),
        (_("Game points"), _game_points(rules)),
        (_("The match and the standings"), _match(rules)),
        (_("The referee"), _referee(rules)),
    ]


def _deal(rules: Rulebook) -> list[tuple[str, str]]:
    deck = rules.deck
    if deck.last_trick_wins:
        cards = _("Ace 11, ten 10, king 4, queen 3, jack 2. They rank in this order.")
        swap = _("With a trick won, the leader may swap the jack of trumps for the face-up card.")
        last = _("It adds no points, but wins a deal that nobody closed or claimed.")
    else:
        cards = _("Ace 11, ten 10, king 4, queen 3, jack 2, nine 0. They rank in this order.")
        swap = _("With a trick won, the leader may swap the nine of trumps for the face-up card.")
        last = _("It adds 10 points, unless the stock was closed.")
    dealing = _(
        "%(hand)s cards each, and one turned up for trumps. Players deal in turn, and the "
        "dealer’s opponent leads."
    )
    marriage = _(
        "Show a suit’s king and queen, and lead one: 20 points, or 40 in trumps. They count "
        "once you have a trick."
    )
    if rules.late_marriages:
        late = _("Marriages are allowed to the end.")
    else:
        late = _("None is made once the stock is gone or closed.")
    return [
        (_("Card points"), cards),
        (_("Dealing"), dealing % {"hand": deck.hand}),
        (_("Stock open"), _("Play any card. Whoever takes the trick draws first, and leads.")),
        (
            _("Stock gone or closed"),
            _("Follow suit, with a higher card if you can. If you lack the suit, trump."),
        ),
        (_("Exchange"), " ".join((swap, _("The stock must be open.")))),
        (_("Marriage"), f"{marriage} {late}"),
        (
            _("Closing"),
            _("The leader may close, before or after the draw, and must then reach 66 first."),
        ),
        (_("Last trick"), last),
    ]


def _game_points(rules: Rulebook) -> list[tuple[str, str]]:
    if rules.count_after_close == "closing":
        counted = _("The opponent’s points and tricks count as they were at the close.")
    else:
        counted = _("The opponent’s points and tricks count as they are at the end.")
    lost = _("2 to the opponent, or 3 if the opponent has no trick.")
    rows = [
        (
            _("Went out"),
            _("1 if the opponent has 33 or more, 2 if less, 3 if the opponent has no trick."),
        ),
        (_("Closed and failed"), lost),
        (_("Claimed with less than 66"), lost),
        (_("Broke the rules of following"), lost),
        (_("After a close"), counted),
    ]
    if rules.deck.last_trick_wins:
        return rows
    if rules.draws_carry:
        draw = _("A draw: nobody scores, and the next deal that is won pays 1 more.")
    else:
        draw = _("A draw: nobody scores.")
    return [*rows, (_("Played out level"), draw)]


def _match(rules: Rulebook) -> list[tuple[str, str]]:
    target = _("The first to %(points)s game points wins. The last deal counts in full.")
    return [
        (_("Match"), target % {"points": rules.match_points}),
        (
            _("Standings"),
            _("The knockout’s placing, matches won, the difference, then opponents’ matches won."),
        ),
        (_("Bye"), _("A match won, with a difference of 0.")),
    ]


def _referee(rules: Rulebook) -> list[tuple[str, str]]:
    def cost(slug: str) -> str:
        if slug == "disqualified":
            return _(offences.rule(Foul(0, slug), rules).verdict[0].text)
        return _(offences.OFFENCES[slug].description)

    listed = (offence for offence in offences.OFFENCES.values() if offence.slug != "other")
    return [(_(offence.name), cost(offence.slug)) for offence in listed]
