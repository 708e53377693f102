"""A tournament's own rulebook on one page, for the referee's pocket and the wall."""

from django.utils.translation import gettext as _

from games.mcr.offences import OFFENCES
from games.mcr.rulebook import Rulebook, Sanction
from games.rulebooks import listed
from publishing.pages.figures import decimal
from publishing.printouts.layouts.listing import Column, Listing, Row


def crib(rules: Rulebook, note: str = "") -> Listing:
    columns = (
        Column(_("Offence"), 44, bold=True, prose=True),
        Column(_("What happened"), prose=True),
        Column(_("Ruling"), prose=True),
    )
    rows = [
        (_(words.name), _(words.description), _ruling(slug, rules))
        for slug, words in OFFENCES.items()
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
        return _sanction(rules.sanctions[slug])
    if slug == "late-arrival":
        steps = [
            _("Up to %(minutes)s minutes: %(points)s deducted.") % {"minutes": m, "points": p}
            for m, p in zip(rules.late_minutes, rules.late_points, strict=True)
        ]
        return " ".join([*steps, _("Later: out of this session.")])
    if slug == "disqualified":
        return _("Disqualified: no table points, and last place.")
    return _("The referee may deduct points or table points, or rule the hand dead.")


def _sanction(sanction: Sanction) -> str:
    amounts = {"least": sanction.least, "most": sanction.most}
    costs = [
        (sanction.warning, _("A warning.")),
        (sanction.ladder, _("A step on the ladder.")),
        (sanction.each, _("Pays %(n)s to each opponent.") % {"n": sanction.each}),
        (sanction.deducted, _("Points deducted: %(n)s.") % {"n": sanction.deducted}),
        (sanction.amount == "deducted", _("Points deducted: %(least)s to %(most)s.") % amounts),
        (
            sanction.amount == "victim",
            _("Pays %(least)s to %(most)s to the player who was harmed.") % amounts,
        ),
        (sanction.dead, _("The hand is dead.")),
        (sanction.discard, _("The tiles that were shown are discarded, in turn.")),
    ]
    return " ".join(text for due, text in costs if due) or _("Noted, at no cost.")


def _rules_of_play(rules: Rulebook) -> list[Row]:
    steps = ", ".join(str(step) if step else _("a warning") for step in rules.ladder)
    climb = _("The steps are %(steps)s, then %(rise)s more each time.")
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
    return [
        (
            _("Ladder"),
            climb % {"steps": steps, "rise": rules.ladder_rise},
            f"{paid} {counted}",
        ),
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
        (_("Time"), gong, " ".join(text % {"minutes": n} for n, text in times if n)),
    ]
