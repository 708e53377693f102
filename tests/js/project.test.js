// The expected values are those of scoring/services/renumbering.py and games/void_wins.py.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DRAWN, PLAYED_ON } from "../../static/js/referee/lines.js";
import { project } from "../../static/js/referee/project.js";

/** @typedef {{winner: number | null, value: number}} Result */
/** @typedef {import("../../static/js/referee/lines.js").Foul} Foul */
/** @typedef {Record<string, unknown>} Entry */

const SETUP = { seats: ["E", "S", "W", "N"].map((name) => ({ name })), seat_fields: ["winner"], most_results: 4 };
const STINTS = [1, 2, 3, 4].map((player, seat) => ({ seat, player, from_hand: 1 }));
const DRAW = { winner: null, value: 0 };
// A game in which every foul makes the hand dead.
const PAD = {
  draw: DRAW,
  winner: (/** @type {Result} */ result) => result.winner,
  describe: (/** @type {Result} */ result) => `${result.winner} ${result.value}`,
  rule: (/** @type {Foul[]} */ fouls) => fouls.map((foul) => ({ foul, dead: true })),
  reckon: () => ({}),
};

const win = (winner = 1, value = 8) => ({ winner, value });
// Hands a, b and c are won by players 1, 2 and 3.
const [A, B, C] = ["a", "b", "c"].map((id, i) => ({ id, version: id, content: win(i + 1, 8 + i) }));

/**
 * @param {number | null} hand
 * @param {number} player
 */
const foul = (hand, player = 4, voids = "") => ({ id: `f${hand}`, hand, player, voids });

/**
 * The table with these entries waiting. Their keys are k1, k2 and so on.
 * @param {object} held
 * @param {Entry[]} entries
 */
function after(held, ...entries) {
  const items = entries.map(({ stop, ...entry }, i) => ({ stop, entry: { key: `k${i + 1}`, ...entry } }));
  const table = { hands: [A, B, C], fouls: [], stints: STINTS, ...held };
  const before = structuredClone(table);
  const projected = project(table, items, null, SETUP, PAD);
  assert.deepEqual(table, before, "what the server said must stay as it is");
  return projected;
}

/** @param {{hands: {content: Result}[]}} table */
const values = ({ hands }) => hands.map(({ content }) => content.value);
/** @param {{fouls: Foul[]}} table */
const fouls = (table) => table.fouls.map(({ hand, voids }) => [hand, voids]);

/**
 * @param {string} hand
 * @param {Result} content
 */
const correct = (hand, content) => ({ kind: "result", hand, seen: hand, content });
/** @param {string} hand */
const remove = (hand) => ({ kind: "remove", hand });
const NEXT = { kind: "result", number: 4, follows: "c", content: win(4, 20) };
const INSERT = { kind: "insert", number: 2, hand: "b", content: win(4, 20) };

test("a waiting hand is added and marked, and a later entry can name it", () => {
  assert.equal(after({}, NEXT).hands[3].unsent, true);
  assert.deepEqual(values(after({}, NEXT, correct("after:k1", win(4, 30)))), [8, 9, 10, 30]);
});

test("a hand that another phone has entered too shows once, and a different one replaces nothing", () => {
  const third = { kind: "result", number: 3, follows: "b" };
  assert.deepEqual(values(after({}, { ...third, content: C.content }, { ...NEXT, follows: "after:k1" })), [8, 9, 10, 20]);
  assert.deepEqual(values(after({}, { ...third, content: win(1, 30) })), [8, 9, 10]);
});

test("a stopped entry holds up the later ones, but not a call", () => {
  const table = after({}, remove("a"), { ...NEXT, stop: {} }, remove("b"), { kind: "call" });
  assert.deepEqual([values(table), table.calling], [[9, 10], "unsent"]);
});

test("putting in a hand moves later hands, penalties and hand-overs, never past the last line", () => {
  const stints = [...STINTS, { seat: 0, player: 9, from_hand: 3 }];
  const table = after({ stints, fouls: [null, 1, 2, 4].map((hand) => foul(hand)) }, INSERT);
  assert.deepEqual(values(table), [8, 20, 9, 10]);
  assert.deepEqual(fouls(table).map(([hand]) => hand), [null, 1, 3, 4]);
  assert.deepEqual([3, 4].map((hand) => table.people(hand)[0].player), [1, 9]);
  assert.deepEqual([table.hands[0].version, table.hands[2].version], ["a", "after:k1"]);
});

test("a correction finds its hand after renumbering, and none once that is removed", () => {
  assert.deepEqual(values(after({}, INSERT, { ...correct("c", win(3, 30)), number: 3 })), [8, 20, 9, 30]);
  assert.deepEqual(values(after({}, remove("b"), { ...correct("b", win(2, 30)), number: 2 }, remove("b"))), [8, 10]);
});

test("a removed hand's penalties leave play and void nothing, and later ones move with their hands", () => {
  const stints = [...STINTS, { seat: 0, player: 9, from_hand: 3 }];
  const table = after({ stints, fouls: [foul(1), foul(2, 2, DRAWN), foul(3, 3, DRAWN)] }, remove("b"));
  assert.deepEqual(fouls(table), [[1, ""], [null, ""], [2, DRAWN]]);
  assert.deepEqual(values(table), [8, 0]);
  assert.equal(table.people(2)[0].player, 9);
});

test("the last hand's penalties stay on the hand in play when it is removed, and void nothing", () => {
  const table = after({ fouls: [foul(3, 3, DRAWN), foul(4)] }, remove("c"));
  assert.deepEqual(fouls(table), [[3, ""], [3, ""]]);
  assert.deepEqual(values(table), [8, 9]);
});

test("a void win is a draw once play has moved on, and counts again when the ruling is cancelled", () => {
  const penalty = { kind: "penalty", foul: { player: 2, hand: 2 }, win_stands: false };
  assert.deepEqual(values(after({}, penalty)), [8, 0, 10]);
  assert.deepEqual(values(after({}, penalty, { kind: "cancel", penalty: "after:k1" })), [8, 9, 10]);
});

test("removing the result of a hand that was played on brings its void win back", () => {
  const penalty = { kind: "penalty", foul: { player: 3, hand: 3 }, win_stands: false };
  const played = [penalty, { kind: "result", number: 3, follows: "b", content: win(1, 20) }];
  assert.deepEqual(after({}, ...played).hands[2].void_wins, [C.content]);
  const table = after({}, ...played, remove("after:k2"));
  assert.deepEqual([values(table), fouls(table)], [[8, 9], [[3, PLAYED_ON]]]);
  assert.deepEqual(values(table.with({ kind: "cancel", penalty: "after:k1" })), [8, 9, 10]);
});

test("a correction sets a void win aside, and no win that counted", () => {
  assert.deepEqual(after({ fouls: [foul(2, 2, DRAWN)] }, correct("b", win(1))).hands[1].void_wins, [B.content]);
  assert.deepEqual(after({}, correct("b", win(1))).hands[1].void_wins, []);
});

test("a win that is set aside outlasts a correction although its ruling has been cancelled", () => {
  const hands = [{ ...A, void_wins: [win(2, 30)] }];
  assert.deepEqual(after({ hands }, correct("a", win(1, 12))).hands[0].void_wins, [win(2, 30)]);
  assert.deepEqual(after({ hands }, correct("a", DRAW)).hands[0].void_wins, [win(2, 30)]);
});

test("giving the hand to the winner of a void win drops that win and no other", () => {
  const hands = [{ ...A, void_wins: [win(2, 30), win(3, 40)] }];
  assert.deepEqual(after({ hands }, correct("a", win(2, 12))).hands[0].void_wins, [win(3, 40)]);
  assert.deepEqual(after({ fouls: [foul(2, 2, DRAWN)] }, correct("b", win(2, 12))).hands[1].void_wins, []);
});
