// Entries as sentences, with players' numbers, so that the desk can type them from the screen.

const named = (stint) => (stint?.player ? `${stint.name} (${stint.player})` : (stint?.name ?? "?"));

export const offenceOf = ({ setup }, slug) => setup.offences.find((offence) => offence.slug === slug) ?? { name: slug };

export const resultText = ({ pad }, table, number, result) => pad.describe(result, table.people(number).map(named));

export function foulFacts(app, table, foul) {
  const { say } = app;
  const figures = ["points", "table_points", "minutes"].map((name) => foul[name] && say(`detail_${name}`, { n: foul[name] }));
  const details = [
    offenceOf(app, foul.offence).name,
    foul.hand && say("numbered", { number: foul.hand }),
    ...figures,
    foul.victim && say("detail_victim", { n: named(table.stintOf(foul.victim)) }),
    foul.dead && say("dead"),
    foul.note,
  ];
  return { name: named(table.stintOf(foul.player)), what: details.filter(Boolean).join(", ") };
}

export const seatsText = ({ say }, stints) => say("entry_seats", { names: stints.map(named).join(", ") });

/** `points` run by seat, and are empty where there are none. */
export function totalsText({ say }, table, points) {
  const what = points.map((n, seat) => `${named(table.people()[seat])} ${n}`).join(", ");
  return say("entry_totals", { word: say("signed"), what: what || say("nothing") });
}
