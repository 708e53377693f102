// The lines of a sheet as a phone knows them: which wins are void, and how an entry names its line.
// It has no DOM, and follows games/void_wins.py and scoring/services/following.py.

/**
 * @typedef {Record<string, unknown>} Content A result that names players by number.
 * @typedef {{id: string, alias?: string, content: Content, void?: Content | null, void_wins?: Content[]}} Hand
 *   `alias` names a waiting entry that says the same as this hand.
 * @typedef {{id: string, player: number, hand: number | null, voids?: string}} Foul
 * @typedef {{foul: Foul, dead: boolean}} Ruling
 * @typedef {{hand?: string | null, follows?: string | null}} Naming
 * @typedef {(content: Content) => number | null} WinnerOf Gives the winner's number.
 */

export const START = "start";
export const DRAWN = "draw";
export const PLAYED_ON = "replay";
// Enough for the server to match the phone's lines with its own, and well within the size of an entry.
const MOST_TOLD = 20;

/**
 * How a ruling voids this win in hand `number`, or "" if none does.
 * @param {Ruling[]} rulings
 * @param {number} number
 * @param {number | null} winner
 */
export function voided(rulings, number, winner) {
  const voiding = rulings.find(({ dead, foul }) => dead && foul.voids && foul.hand === number && foul.player === winner);
  return voiding?.foul.voids ?? "";
}

/**
 * The hands that count, given those that are entered.
 * @param {Hand[]} entered
 * @param {Ruling[]} rulings
 * @param {WinnerOf} winnerOf
 * @param {Content} draw
 * @returns {Hand[]}
 */
export function counted(entered, rulings, winnerOf, draw) {
  const ways = entered.map((hand, i) => voided(rulings, i + 1, winnerOf(hand.content)));
  const hands = entered.map((hand, i) => (ways[i] ? { ...hand, content: draw, void: hand.content } : { ...hand, void: null }));
  return ways.at(-1) === PLAYED_ON ? hands.slice(0, -1) : hands;
}

/**
 * How an entry names line `number`: by its hand if it has one, and by the hand before it.
 * @param {Hand[]} hands
 * @param {number} number
 * @returns {Naming}
 */
export const naming = (hands, number) => ({ hand: hands[number - 1]?.id ?? null, follows: hands[number - 2]?.id ?? START });

/**
 * The line that an entry means now, or null if the hand that it names is not there.
 * @param {Hand[]} hands
 * @param {Naming} entry
 * @param {number} number What the entry calls its line.
 */
export function lineOf(hands, { hand, follows }, number) {
  const position = (/** @type {string} */ id) => hands.findIndex((one) => one.id === id || one.alias === id) + 1 || null;
  if (hand) return position(hand);
  if (!follows) return number;
  const before = follows === START ? 0 : position(follows);
  return before === null ? null : before + 1;
}

/**
 * Lines as they are told to the server, without the judge's tiles and fans.
 * @param {{id?: string, content: Content}[]} lines
 */
const told = (lines) => lines.map(({ id, content }) => ({ hand: id, content: { ...content, tiles: undefined, fans: undefined } }));

/**
 * @param {Hand[]} hands
 * @param {number} number
 */
export const linesBefore = (hands, number) => told(hands.slice(0, number - 1).slice(-MOST_TOLD));

/** @param {{id?: string, content: Content}[]} lines */
export const linesAfter = (lines) => told(lines.slice(0, MOST_TOLD));

/**
 * A waiting entry, once an earlier one has been saved: it gets that hand's identity, and moves as
 * far as that one did.
 * @template {Naming & {number?: number, foul?: {hand?: number | null}}} Entry
 * @param {Entry} entry
 * @param {{key: string, number: number}} saved
 * @param {{hand: string, number: number}} came Where the saved one came to.
 * @returns {Entry}
 */
export function following(entry, saved, came) {
  const named = (/** @type {string | null | undefined} */ id) => (id === `after:${saved.key}` ? came.hand : id);
  const moved = (/** @type {number} */ n) => (n >= saved.number ? n + came.number - saved.number : n);
  return {
    ...entry,
    hand: named(entry.hand),
    follows: named(entry.follows),
    ...(entry.number && { number: moved(entry.number) }),
    ...(entry.foul?.hand && { foul: { ...entry.foul, hand: moved(entry.foul.hand) } }),
  };
}
