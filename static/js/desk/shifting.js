// Putting in and removing a line: the cells below it move, and nothing is saved until the sheet is.

/** @param {Element} line */
const cellsOf = (line) => /** @type {HTMLInputElement[]} */ ([...line.querySelectorAll("[data-cell]")]);

/**
 * Moves the lines from `line` on down by one, or with `step` -1 up over it.
 * @param {HTMLElement} line
 * @param {number} step
 * @returns {HTMLElement[]} The lines that have changed. None where there is no room.
 */
export function shift(line, step) {
  const all = /** @type {HTMLElement[]} */ ([...(line.parentElement?.querySelectorAll("[data-line]") ?? [])]);
  const lines = all.slice(all.indexOf(line));
  const values = lines.map((one) => cellsOf(one).map((cell) => cell.value));
  if (step > 0 && values.at(-1)?.some(Boolean)) return [];
  lines.forEach((one, i) => {
    cellsOf(one).forEach((cell, column) => (cell.value = values[i - step]?.[column] ?? ""));
    if (values[i - step]?.some(Boolean)) one.hidden = false;
  });
  return lines;
}
