"""A tournament's own rulebook on one page, for the referee's pocket and the wall."""

from django.utils.translation import gettext as _

from games.mcr.rulebook import Rulebook
from games.mcr.rulings import offences
from games.rulebooks import listed
from publishing.pages.figures import decimal
from publishing.printouts.layouts.listing import Column, Listing, Row
from tournament.formatting import say
from windround.plugins.mcr.pages.rules import beyond_lateness, costs_of, ladders_in_use


def crib(rules: Rulebook, note: str = "") -> Listing:
    columns = (
        Column(_("Offence"), 44, bold=True, prose=True),
        Column(_("What happened"), prose=True),
        Column(_("Ruling"), prose=True),
    )
    rows = [
        (_(words.name), _(words.description), _ruling(slug, rules))
        for slug, words in offences(rules).items()
    ]
    return Listing(
        _("Rules at a glance"),
        columns,
        (*rows, (_("Rules of play"),), *_rules_of_play(rules)),
        note=note,
        size=9,
        row_height=6,
        one_page=True,
    )


def _ruling(slug: str, rules: Rulebook) -> str:
    if slug in rules.sanctions:
        return " ".join(map(say, costs_of(rules.sanctions[slug])))
    if slug == "late-arrival":
        steps = [
            _("Up to %(minutes)s minutes: %(points)s deducted.") % {"minutes": m, "points": p}
            for m, p in zip(rules.late_minutes, rules.late_points, strict=True)
        ]
        return " ".join(
            [*steps, _("Later: out of this session."), *map(say, beyond_lateness(rules))]
        )
    if slug == "disqualified":
        return _("Disqualified: no table points, and last place.")
    return _("The referee may deduct points or table points, or rule the hand dead.")


def _steps(rules: Rulebook, ladder: str) -> str:
    steps, rise = rules.steps_of(ladder)
    facts = {
        "steps": ", ".join(listed((step,)) if step else _("a warning") for step in steps),
        "rise": listed((rise,)),
    }
    if rise:
        return _("The steps are %(steps)s, then %(rise)s more each time.") % facts
    return _("The steps are %(steps)s, and the last is repeated.") % facts


def _rules_of_play(rules: Rulebook) -> list[Row]:
    paid = _("A step is paid to each opponent.") if rules.ladder_paid else _("A step is deducted.")
    counted = (
        _("All of a player’s fouls in a session climb one ladder.")
        if rules.ladder_together
        else _("Each kind of foul has its own ladder, which starts afresh each session.")
    )
    gong = (
        _("The hand in play at the gong is void.")
        if rules.gong == "void"
        else _("The hand in play at the gong is played out.")
    )
    times = [
        (rules.notice_minutes, _("Notice is given %(minutes)s minutes before the gong.")),
        (
            rules.appeal_minutes,
            _("A result may be appealed within %(minutes)s minutes of the session’s end."),
        ),
    ]
    ladders = {
        "first": (_("Ladder"), f"{paid} {counted}"),
        "second": (_("Second ladder"), f"{paid} {counted}"),
        "table-points": (_("Ladder of table points"), _("It runs through the whole event.")),
    }
    walkover = _("Where only one or two come, each earns %(n)s.") % {"n": decimal(rules.walkover)}
    ties = _("Level players are parted by their best session’s table points.")
    return [
        *((ladders[one][0], _steps(rules, one), ladders[one][1]) for one in ladders_in_use(rules)),
        (
            _("Dead hand"),
            _("The player plays on and may claim, but cannot win this hand."),
            _("They pay a winner as usual."),
        ),
        (
            _("A win"),
            _("It needs %(minimum)s points without flowers.") % {"minimum": rules.minimum},
            _("Everyone pays %(base)s. The discarder adds its value; after a self-draw, all do.")
            % {"base": rules.base},
        ),
        (
            _("Table points"),
            _("The places earn %(awards)s, and equal players share.")
            % {"awards": listed(rules.table_points)},
            _("Penalties count first. A bye earns %(bye)s.") % {"bye": decimal(rules.bye)},
        ),
        *([(_("No play"), walkover, "")] if rules.walkover else []),
        *([(_("Ties"), ties, "")] if rules.best_session_breaks_ties else []),
        (_("Time"), gong, " ".join(text % {"minutes": n} for n, text in times if n)),
    ]
