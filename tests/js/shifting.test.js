import assert from "node:assert/strict";
import { test } from "node:test";
import { shift } from "../../static/js/desk/shifting.js";

/**
 * Shifts a sheet whose lines are written "8,1". Empty lines start hidden.
 * @param {string[]} rows
 * @param {number} index
 * @param {number} step
 */
function shifted(rows, index, step) {
  const parentElement = { querySelectorAll: () => /** @type {object[]} */ (lines) };
  const cells = rows.map((row) => row.split(",").map((value) => ({ value })));
  /** @type {{hidden: boolean}[]} */
  const lines = rows.map((row, i) => ({ hidden: row === ",", parentElement, querySelectorAll: () => cells[i] }));
  const changed = shift(/** @type {HTMLElement} */ (lines[index]), step);
  return {
    rows: cells.map((row) => row.map(({ value }) => value).join()),
    hidden: lines.map(({ hidden }) => hidden),
    changed: changed.map((line) => lines.findIndex((one) => one === line)),
  };
}

test("putting in a line moves the later ones down and shows the one that fills", () => {
  assert.deepEqual(shifted(["8,1", "9,2", ",", ","], 1, +1), {
    rows: ["8,1", ",", "9,2", ","],
    hidden: [false, false, false, true],
    changed: [1, 2, 3],
  });
});

test("removing a line moves the later ones up and empties the last", () => {
  assert.deepEqual(shifted(["8,1", "9,2", "10,3"], 0, -1).rows, ["9,2", "10,3", ","]);
  assert.deepEqual(shifted(["8,1", "9,2", "10,3"], 2, -1).rows, ["8,1", "9,2", ","]);
});

test("nothing is pushed off a full sheet, not even a draw's 0 or half a line", () => {
  for (const last of ["9,2", "0,", ",2"]) {
    const { rows, changed } = shifted(["8,1", last], 0, +1);
    assert.deepEqual([rows, changed], [["8,1", last], []]);
  }
});
