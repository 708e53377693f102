// A table as this phone sees it: what the server last said, with the waiting entries laid on top
// the way that the server will take them.
import { DRAWN, PLAYED_ON, counted, lineOf, voided } from "./lines.js";
import { isUrgent } from "./queue.js";

export const sitting = (stints, seat, hand = 1) =>
  stints.filter((stint) => stint.seat === seat && stint.from_hand <= hand).pop();

const bySeat = (a, b) => a.seat - b.seat || a.from_hand - b.from_hand;

/** What an entry makes has no version yet. The server resolves this name through its receipt. */
const after = (entry) => `after:${entry.key}`;
const fresh = (entry, content) => ({ id: after(entry), content, version: after(entry), amended: "", unsent: true });

function renumber(table, entry, first, step, most) {
  table.hands = table.hands.map((hand, i) => (i + 1 >= first ? { ...hand, version: after(entry) } : hand));
  const moved = (hand) => (hand >= first ? Math.min(hand + step, most) : hand);
  table.fouls = table.fouls.map((foul) => ({ ...foul, hand: foul.hand && moved(foul.hand) }));
  table.stints = table.stints.map((s) => (s.from_hand > 1 ? { ...s, from_hand: Math.max(2, moved(s.from_hand)) } : s));
}

// While entries are laid on it, a table's `hands` are those that are entered, void wins included.
const EFFECTS = {
  result(table, entry, setup, pad) {
    const { length } = table.counting();
    const number = lineOf(table.hands, entry, entry.number) ?? (entry.seen ? null : length + 1);
    const there = table.hands[number - 1];
    if (entry.seen ? there : number === length + 1) {
      const isVoid = there && voided(table.rule(table.fouls), number, table.winnerOf(there.content));
      const seat = (content) => pad.winner(table.withSeats(content));
      const kept = [...(there?.void_wins ?? []), ...(isVoid ? [there.content] : [])].filter((win) => seat(win) !== seat(entry.content));
      table.hands[number - 1] = { ...fresh(entry, entry.content), void_wins: kept, ...(entry.seen && { id: there.id, alias: there.alias }) };
    } else if (there && table.alike(there.content, entry.content)) {
      table.hands[number - 1] = { ...there, alias: after(entry) };
    } else if (there && entry.agreed) {
      EFFECTS.insert(table, entry);
    }
  },
  insert(table, entry) {
    const number = lineOf(table.hands, entry, entry.number) ?? entry.number;
    renumber(table, entry, number, +1, table.most_results);
    table.hands.splice(number - 1, 0, fresh(entry, entry.content));
  },
  remove(table, entry) {
    const number = lineOf(table.hands, entry, entry.number);
    const there = table.hands[number - 1];
    if (!there) return;
    const win = there.void_wins?.at(-1);
    const last = number === table.hands.length;
    if (last && win && voided(table.rule(table.fouls), number, table.winnerOf(win)) === PLAYED_ON) {
      table.hands[number - 1] = { ...there, content: win, void_wins: there.void_wins.slice(0, -1) };
      return;
    }
    table.fouls = table.fouls.map((foul) => (foul.hand === number ? { ...foul, voids: "", hand: last ? number : null } : foul));
    renumber(table, entry, number + 1, -1, table.most_results);
    table.hands.splice(number - 1, 1);
  },
  penalty(table, entry) {
    const hand = entry.foul.hand && (lineOf(table.hands, entry, entry.foul.hand) ?? entry.foul.hand);
    const inPlay = hand === table.hands.length && !table.ended && !table.signed;
    const voids = voided(table.rule(table.fouls), hand, entry.foul.player) || (entry.win_stands === false ? (inPlay ? PLAYED_ON : DRAWN) : "");
    table.fouls.push({ ...entry.foul, hand, voids, id: after(entry), unsent: true });
  },
  cancel(table, entry) {
    table.fouls = table.fouls.filter((foul) => foul.id !== entry.penalty);
  },
  seats(table, entry) {
    const seatOf = (stint) => entry.players.indexOf(sitting(table.stints, stint.seat).player);
    if (table.stints.some((stint) => seatOf(stint) < 0)) return;
    table.stints = table.stints.map((stint) => ({ ...stint, seat: seatOf(stint) })).sort(bySeat);
  },
  totals(table, entry) {
    const points = table.people().map(({ player }) => entry.totals[entry.players.indexOf(player)]);
    if (!entry.totals.length) table.signed = null;
    else if (!points.includes(undefined) && String(points) !== String(table.signed?.points)) table.signed = { points };
  },
  end: (table) => (table.ended = true),
  resume: (table) => (table.ended = false),
  confirm: (table) => (table.confirmed = true),
  call: (table) => (table.calling = "unsent"),
  answer: (table) => (table.calling = null),
};

/** `items` are this table's waiting ones. Those from a stopped one on are left out. */
export function project(held, items, call, setup, pad) {
  const entered = [...held.hands, ...(held.in_play ?? [])].map((hand) => ({ ...hand, content: hand.void ?? hand.content }));
  const seats = setup.seats.filter((_, seat) => sitting(held.stints, seat));
  // A table that an older page has kept does not say how long it is.
  const table = { most_results: setup.most_results, ...held, seats, hands: entered, fouls: [...held.fouls], calling: call ?? null };
  table.people = (hand = 1) => seats.map((_, seat) => sitting(table.stints, seat, hand));
  table.rule = (fouls) => pad.rule(fouls, table.other_fouls);
  table.stintOf = (player) => table.stints.find((stint) => player && stint.player === player);
  /** Numbers can be drawn afresh while an entry waits, so it says whom its numbers mean. */
  table.ids = () => Object.fromEntries(table.stints.filter(({ id }) => id).map(({ player, id }) => [player, id]));

  const convert = (content, change) => {
    const named = setup.seat_fields.map((name) => [name, content[name] == null ? null : change(content[name])]);
    return { ...content, ...Object.fromEntries(named) };
  };
  table.withSeats = (content) => convert(content, (player) => table.stintOf(player)?.seat ?? null);
  table.withPlayers = (content, hand) => convert(content, (seat) => table.people(hand)[seat].player);
  table.winnerOf = (content) => {
    const seat = pad.winner(table.withSeats(content));
    return setup.seat_fields.map((name) => content[name]).find((player) => player && table.stintOf(player)?.seat === seat) ?? null;
  };
  const told = (content) => pad.describe(table.withSeats(content), seats.map(({ name }) => name));
  table.alike = (one, other) => told(one) === told(other);
  table.counting = () => counted(table.hands, table.rule(table.fouls), table.winnerOf, pad.draw);

  table.waiting = items.length;
  table.stopped = items.find((item) => item.stop);
  const heldUp = table.stopped ? items.slice(items.indexOf(table.stopped)) : [];
  for (const { entry } of items.filter((item) => !heldUp.includes(item) || isUrgent(item.entry))) {
    if (!entry.give_up) EFFECTS[entry.kind](table, entry, setup, pad);
  }
  /** The table as it would be with one more entry. */
  table.with = (entry) => project(held, [...items, { entry: { ...entry, key: "new" } }], call, setup, pad);

  table.hands = table.counting();
  table.results = table.hands.map((hand) => table.withSeats(hand.content));
  table.rulings = table.rule(table.fouls);
  table.outcome = pad.reckon(table);
  return table;
}
