// Where each key of the number pad leads. A move answers with a cell, SAVE or REFUSE.
import { isStranger, numberIn } from "./figures.js";

export const SAVE = "save";
export const REFUSE = "refuse";

const cellsIn = (part) => [...(part?.querySelectorAll("[data-cell]") ?? [])];
const totalsOf = (form) => cellsIn(form.querySelector("[data-part=signed]"));
const linesOf = (form) => [...form.querySelectorAll("[data-line]")].map(cellsIn);
const empty = (cells) => cells.every((cell) => !cell.value.trim());
/** Set where a sheet has lines or totals, and seldom both. */
const startsIn = (form) => form.querySelector("[data-part=signed]")?.dataset.startsIn;
const freeLine = (form) => (linesOf(form).find(empty) ?? linesOf(form)[0])?.[0];

/** The fault if there is one; else the totals, unless they are in and sum to 0, and the lines are not in. */
export function first(form) {
  const totals = totalsOf(form);
  const balanced = !form.querySelector("#desk-balance.error:not([hidden])");
  const linesNext = startsIn(form) ? startsIn(form) === "lines" : !totals.length || (!empty(totals) && balanced && empty(linesOf(form).flat()));
  return form.querySelector("[aria-invalid=true]") ?? ((linesNext && freeLine(form)) || cellsIn(form)[0]);
}

export function forward(cell) {
  const { form } = cell;
  const [totals, lines] = [totalsOf(form), linesOf(form)];
  const at = lines.findIndex((line) => line.includes(cell));
  if (at < 0) {
    if (cell === totals[0] && empty(totals)) return empty(lines.flat()) ? lines[0][0] : SAVE;
    if (totals.length === 2 && cell === totals[0] && /\d\s*[:：–-]\s*\d/.test(cell.value)) return SAVE;
    const row = totals.length ? totals : cellsIn(form);
    return row[row.indexOf(cell) + 1] ?? SAVE;
  }
  if (isStranger(cell)) return REFUSE;
  const line = lines[at];
  const afterLines = totals.length && empty(totals) && !startsIn(form) ? totals[0] : SAVE;
  if (empty(lines.slice(at).flat())) return afterLines;
  const draw = cell === line[0] && numberIn(cell.value) === 0;
  if (draw) for (const rest of line.slice(1)) rest.value = "";
  return (!draw && line[line.indexOf(cell) + 1]) || (lines[at + 1]?.[0] ?? afterLines);
}

export function back(cell) {
  const cells = cellsIn(cell.form);
  return cells[cells.indexOf(cell) - 1] ?? cell;
}

export function across(cell) {
  const totals = totalsOf(cell.form);
  return (totals.includes(cell) ? freeLine(cell.form) : totals[0]) ?? cell;
}

export function vertical(cell, step) {
  const column = cellsIn(cell.form).filter((other) => other.dataset.cell === cell.dataset.cell);
  return column[column.indexOf(cell) + step] ?? cell;
}
