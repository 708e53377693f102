"""The phone's scripts and the Python rules, given the same random tables."""

import json
from dataclasses import asdict, replace
from fractions import Fraction
from random import Random

from games import void_wins
from games.fouls import Foul
from games.mcr import rotation, sheet
from games.mcr.rulebook import BUILT_IN, CLUB, MIL
from games.rulebooks import to_data
from games.table import Play, SignedTotals, Stint
from scoring.referee.screen import screen_setup
from tests import factories as make
from tournament.formatting import say
from tournament.rights import CONSOLE

ODD = replace(CLUB, base=5, ladder=(3, 0), ladder_rise=7, ladder_together=True)
FIGURES = ("step", "each", "to_victim", "deducted", "dead", "out", "disqualified")
SCRIPT = """async ({ setup, tables }) => {
  const { speaker } = await import("/static/js/referee/words.js");
  const { turnOf } = await import("/static/js/mcr/rotation.js");
  const { counted } = await import("/static/js/referee/lines.js");
  const pad = (await import(setup.pad.script)).default(setup, speaker(setup.words));
  const chairs = [4, 5, 6, 7].map((size) => [...Array(4 * size).keys()].map((n) => {
    const { playing, chair } = turnOf(setup.pad.orders, size, n + 1);
    return [...playing].sort((a, b) => chair(a) - chair(b));
  }));
  return [chairs, tables.map((table) => {
    const rulings = pad.rule(...[1, 2].map((n) => table.fouls.filter((f) => f.session === n)));
    const entered = table.results.map((content, i) => ({ content: { ...content, line: i + 1 } }));
    const winnerOf = ({ winner, line }) =>
      table.stints.findLast((s) => s.seat === winner && s.from_hand <= line)?.player ?? null;
    const results = counted(entered, rulings, winnerOf, pad.draw).map(({ content }) => content);
    return { rulings, outcome: pad.reckon({ ...table, results, rulings }) };
  })];
}"""


def random_table(random, game, rules):
    stints = [Stint(0, 1), Stint(1, 2), Stint(2, 3), Stint(3, random.choice([4, 4, None]))]
    size, length = random.choice([4, 4, 5, 6, 7]), random.choice([4, 4, 2, 3])
    stints += [Stint(seat, seat + 1) for seat in range(4, size)]
    stints += [Stint(1, 9, from_hand=6)] * random.randrange(2)
    players = [stint.player for stint in stints if stint.player]
    offences = list(game.offences(rules).values())
    fouls = []
    for number in range(random.choice([0, 3, 25])):
        offence = random.choice([*offences, *[game.offences(rules)["changed-call"]] * 15])
        player, victim = random.sample(players, 2)
        free = offence.allows | offence.needs
        foul = Foul(
            number,
            offence.slug,
            random.choice([player, 1]) if victim != 1 else player,
            session=random.choice([1, 1, 1, 2]),
            hand=random.choice([None, 1, 7, 16]),
            points=random.randint(10, 60) if "points" in free else None,
            table_points=Fraction(random.randrange(9), 4) if "table_points" in free else None,
            victim=victim,
            minutes=random.choice([1, 10, 11, 15, 16]),
            dead=random.random() < 0.5,
        )
        fouls.append(game.check_foul(foul, rules))
    hands = 2 * game.demo_results(random, [1] * 4, rules)
    results = [
        hand | {name: seats[hand[name]] for name in game.seat_fields if hand[name] is not None}
        for number, hand in enumerate(hands[: random.choice([0, 5, size * length])], 1)
        for seats in [rotation.by_wind(number, size)]
    ]
    points = (30, 10, -10, *[0] * (size - 4), random.choice([-30, -36]))
    paper = SignedTotals(points, (), *random.choices([0, 1], k=2))
    for line in {len(results), random.randint(0, len(results))} if random.random() < 0.6 else ():
        seat = results[line - 1]["winner"] if line else None
        sat = [stint.player for stint in stints if stint.seat == seat and stint.from_hand <= line]
        if sat and sat[-1]:
            voids = random.choice([void_wins.DRAWN, void_wins.PLAYED_ON])
            foul = Foul(100 + line, "wrong-tile-count", sat[-1], session=1, hand=line)
            fouls.append(replace(game.check_foul(foul, rules), voids=voids))
    rulings = tuple(game.rule(fouls, rules))
    agreeing = SignedTotals(game.reckon(Play(tuple(stints), tuple(results)), rules).sums)
    signed = random.choice([None, paper, agreeing])
    return Play(tuple(stints), tuple(results), signed, rulings, random.random() < 0.2, length)


def kinds_of(entered, counting, outcome):
    short = (
        0 < len(counting.results) < sheet.hands_at(entered)
        and entered.signed
        and not entered.signed.stands
    )
    found = {
        "void, a draw": counting.results != entered.results[: len(counting.results)],
        "void, in play": len(counting.results) < len(entered.results),
        "short, by totals": short and outcome.by_totals,
        "short, by hands": short and not outcome.by_totals,
    }
    return {kind for kind, holds in found.items() if holds}


def as_on_the_phone(play):
    fouls = [asdict(ruling.foul) for ruling in play.rulings]
    for foul in fouls:
        foul["table_points"] = foul["table_points"] and str(float(foul["table_points"]))
    return asdict(replace(play, rulings=())) | {
        "fouls": fouls,
        "seats": [{}] * play.size,
        "most_results": sheet.hands_at(play),
    }


def test_the_phone_reckons_and_rules_as_the_server_does(page):
    tournament, random, seen = make.make_tournament(players=4), Random(1), set()
    game, kinds = tournament.game, set()
    page.goto("/healthz")
    for rules in [ODD, *(book.rules for book in BUILT_IN.values())]:
        tournament.rulebook_data = to_data(rules)
        plays = [random_table(random, game, rules) for _ in range(40)]
        given = {
            "setup": screen_setup(tournament, CONSOLE),
            "tables": [*map(as_on_the_phone, plays)],
        }
        script = f"async (text) => JSON.stringify(await ({SCRIPT})(JSON.parse(text)))"
        chairs, answers = json.loads(page.evaluate(script, json.dumps(given)))
        assert chairs == [
            [list(rotation.by_chair(n + 1, size)) for n in range(4 * size)] for size in range(4, 8)
        ]
        for play, answer in zip(plays, answers, strict=True):
            counting = replace(play, results=void_wins.counted(game, play))
            here = tuple(ruling for ruling in play.rulings if ruling.foul.session == 1)
            outcome = replace(game.reckon(replace(counting, rulings=here), rules), lines=())
            kinds |= kinds_of(play, counting, outcome)
            outcome = json.loads(json.dumps(asdict(outcome)))
            assert len(answer["outcome"]) == 6 and answer["outcome"].items() <= outcome.items()
            for ruling, theirs in zip(here, answer["rulings"], strict=True):
                assert [theirs[name] for name in FIGURES] == [getattr(ruling, n) for n in FIGURES]
                assert theirs["verdict"] == [say(phrase) for phrase in ruling.verdict]
                assert theirs["orders"] == [say(phrase) for phrase in ruling.orders]
                seen.add(ruling.foul.offence)
    assert seen == game.offences(MIL).keys()
    assert len(kinds) == 4
