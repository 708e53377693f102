// The hand being tapped in, as {sets, loose, win} with tiles such as "5p". Scoring is the server's.

export const EMPTY = { sets: [], loose: [], win: null };
const WINNING_SIZE = 14;
// Room for a hand that is too long, which is a thing to be judged too.
const MOST = 18;

const order = (tile) => "mpsz".indexOf(tile[1]) * 10 + Number(tile[0]);
export const sorted = (tiles) => [...tiles].sort((a, b) => order(a) - order(b));
const size = (hand) => hand.loose.length + 3 * hand.sets.length + (hand.win ? 1 : 0);
const held = (hand) => [...hand.loose, ...hand.sets.flatMap((set) => set.tiles), hand.win];

function without(items, index) {
  return items.filter((_, place) => place !== index);
}

function setFrom(tile, adds) {
  if (adds === "chow") return [0, 1, 2].map((step) => `${Number(tile[0]) + step}${tile[1]}`);
  return Array(adds === "pung" ? 3 : 4).fill(tile);
}

function withWin(hand, tile) {
  const place = hand.loose.indexOf(tile);
  if (size(hand) < WINNING_SIZE || place < 0) return { ...hand, win: tile };
  // In a full hand this says which of its tiles won.
  return { ...hand, loose: [...without(hand.loose, place), hand.win].filter(Boolean), win: tile };
}

/** The hand after a tap on the keypad, or null if that tile cannot be added in that way. */
export function add(hand, tile, adds) {
  if (adds === "chow" && (tile[1] === "z" || tile[0] > "7")) return null;
  let next;
  if (adds === "win") next = withWin(hand, tile);
  else if (adds === "tile") next = { ...hand, loose: [...hand.loose, tile] };
  else {
    const set = { kind: adds === "concealed-kong" ? "kong" : "melded", tiles: setFrom(tile, adds) };
    next = { ...hand, sets: [...hand.sets, set] };
  }
  const all = held(next);
  if (size(next) > MOST || all.some((one) => all.filter((t) => t === one).length > 4)) return null;
  if (!next.win && size(next) >= WINNING_SIZE && next.loose.length) {
    return { ...next, loose: next.loose.slice(0, -1), win: next.loose.at(-1) };
  }
  return next;
}

/** The parts that are drawn, each with the hand that is left when it is taken out. */
export function parts(hand) {
  return [
    ...hand.sets.map((set, place) => ({ ...set, rest: { ...hand, sets: without(hand.sets, place) } })),
    ...sorted(hand.loose).map((tile) => ({
      kind: "",
      tiles: [tile],
      rest: { ...hand, loose: without(hand.loose, hand.loose.indexOf(tile)) },
    })),
    ...(hand.win ? [{ kind: "win", tiles: [hand.win], rest: { ...hand, win: null } }] : []),
  ];
}

export function write(hand) {
  const run = (tiles) => tiles.join("").replace(/([mpsz])(?=\d\1)/g, "");
  const sets = hand.sets.map(({ kind, tiles }) => (kind === "kong" ? `(${run(tiles)})` : `[${run(tiles)}]`));
  return [...sets, run(sorted(hand.loose)), hand.win && `+${hand.win}`].filter(Boolean).join(" ");
}
