import assert from "node:assert/strict";
import { test } from "node:test";
import { DRAWN, PLAYED_ON, START, counted, following, lineOf, linesAfter, linesBefore, naming, voided } from "../../static/js/referee/lines.js";

const DRAW = { winner: null };
// Player 1 wins the first, player 2 the second and player 3 the third.
const HANDS = ["a", "b", "c"].map((id, i) => ({ id, content: { winner: i + 1 } }));

/**
 * A ruling on the winner of that hand.
 * @param {number} hand
 * @param {string} voids
 */
const ruling = (hand, voids, dead = true) => ({ dead, foul: { id: "f", player: hand, hand, voids } });
/** @param {ReturnType<typeof ruling>[]} rulings */
const count = (...rulings) => counted(HANDS, rulings, ({ winner }) => Number(winner), DRAW);

test("a ruling voids only its own player's win in its own hand, and only if the hand is dead", () => {
  assert.equal(voided([ruling(2, ""), ruling(2, DRAWN)], 2, 2), DRAWN);
  assert.equal(voided([ruling(2, DRAWN)], 2, 1), "");
  assert.equal(voided([ruling(2, DRAWN)], 1, 2), "");
  assert.equal(voided([ruling(2, DRAWN, false)], 2, 2), "");
});

test("a void win counts as a draw, and is kept beside it", () => {
  assert.deepEqual(count(ruling(3, DRAWN)).map((hand) => [hand.content, hand.void]), [
    [{ winner: 1 }, null],
    [{ winner: 2 }, null],
    [DRAW, { winner: 3 }],
  ]);
});

test("only the last hand can be played on", () => {
  assert.deepEqual(count(ruling(3, PLAYED_ON)).map(({ id }) => id), ["a", "b"]);
  assert.deepEqual(count(ruling(2, PLAYED_ON)).map(({ content }) => content.winner), [1, null, 3]);
});

test("a line is named by its hand and by the one before it", () => {
  assert.deepEqual(naming(HANDS, 1), { hand: "a", follows: START });
  assert.deepEqual(naming(HANDS, 3), { hand: "c", follows: "b" });
  assert.deepEqual(naming(HANDS, 4), { hand: null, follows: "c" });
});

test("a named line is found after the sheet has been renumbered", () => {
  const shorter = HANDS.slice(1);
  assert.equal(lineOf(shorter, naming(HANDS, 3), 3), 2);
  assert.equal(lineOf(shorter, naming(HANDS, 4), 4), 3);
  assert.equal(lineOf(shorter, { follows: START }, 9), 1);
  assert.equal(lineOf([{ ...HANDS[0], alias: "after:k" }], { follows: "after:k" }, 9), 2);
});

test("a line whose hand is gone is not mistaken for the one that has its number", () => {
  assert.equal(lineOf(HANDS.slice(1), naming(HANDS, 1), 1), null);
  assert.equal(lineOf(HANDS.slice(0, 2), naming(HANDS, 4), 4), null);
});

test("an entry that names no hand goes by its number", () => {
  assert.equal(lineOf(HANDS, {}, 2), 2);
});

test("the server is told the twenty nearest lines, without tiles and fans", () => {
  const many = Array.from({ length: 30 }, (_, i) => ({ id: `h${i + 1}`, content: { value: 8, tiles: "123m", fans: [1] } }));
  const [before, after] = [linesBefore(many, 26), linesAfter(many)];
  assert.deepEqual([before[0].hand, before.at(-1)?.hand, after[0].hand, after.at(-1)?.hand], ["h6", "h25", "h1", "h20"]);
  assert.equal(JSON.stringify(before[0].content), '{"value":8}');
  assert.deepEqual(linesBefore(many, 1), []);
});

test("waiting entries follow a saved one to where it came", () => {
  const [saved, came] = [{ key: "k", number: 3 }, { hand: "x", number: 5 }];
  assert.deepEqual(following({ number: 4, hand: null, follows: "after:k" }, saved, came), { number: 6, hand: null, follows: "x" });
  assert.deepEqual(following({ foul: { hand: 3 }, hand: "after:k", follows: "b" }, saved, came), { foul: { hand: 5 }, hand: "x", follows: "b" });
});

test("what is earlier than the saved entry, or outside play, stays", () => {
  for (const entry of [{ number: 2, hand: "b", follows: "a" }, { foul: { hand: null }, hand: null, follows: null }]) {
    assert.deepEqual(following(entry, { key: "k", number: 3 }, { hand: "x", number: 5 }), entry);
  }
});
