"""What a referee can do. A revoke or a false claim is no offence here: it ends its deal."""

from games.fouls import Foul, Offence, Ruling
from games.messages import Phrase, gettext_noop
from games.sixtysix.rulebook import Rulebook

MOST_DEDUCTED = 99

OFFENCES = {
    offence.slug: offence
    for offence in (
        Offence(
            "warning",
            gettext_noop("Warning"),
            gettext_noop("It is recorded, and costs nothing."),
        ),
        Offence(
            "deduction",
            gettext_noop("Deduction"),
            gettext_noop("Game points come off the difference. Who won the match does not change."),
            needs=frozenset({"points"}),
            points_range=(1, MOST_DEDUCTED),
        ),
        Offence(
            "forfeit",
            gettext_noop("Forfeit"),
            gettext_noop("The player loses the match to nil, whatever the deals say."),
            needs=frozenset({"session"}),
        ),
        Offence(
            "other",
            gettext_noop("Other"),
            gettext_noop("Anything else. Say what in the note."),
            allows=frozenset({"points", "team"}),
            points_range=(1, MOST_DEDUCTED),
        ),
        Offence(
            "disqualified",
            gettext_noop("Disqualification"),
            gettext_noop("The player cheated or caused a grave disturbance."),
        ),
    )
}


def rule(foul: Foul, rules: Rulebook) -> Ruling:
    if foul.offence == "forfeit":
        text = gettext_noop("The match is forfeit, and counts %(points)s to 0.")
        verdict = Phrase(text, {"points": rules.match_points})
        return Ruling(foul, forfeit=True, needs_seat=True, verdict=(verdict,))
    if foul.offence == "disqualified":
        verdict = Phrase(gettext_noop("Disqualified: no matches won, and last place."))
        return Ruling(foul, disqualified=True, verdict=(verdict,))
    if foul.points:
        verdict = Phrase(gettext_noop("Game points deducted: %(n)s."), {"n": foul.points})
        return Ruling(foul, deducted=foul.points, verdict=(verdict,))
    if foul.offence == "warning":
        return Ruling(foul, verdict=(Phrase(gettext_noop("A warning.")),))
    return Ruling(foul, verdict=(Phrase(gettext_noop("Noted, at no cost.")),))
