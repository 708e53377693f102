// The text of the page as the server last gave it, and the changes that it pushes to that text.
// publishing/live/patches.py makes them.

/** @typedef {{tag: string, utf8: Uint8Array}} PageText */
/** @typedef {{revision: number, from: string, to: string, parts: (string | number[])[]}} Patch */

const encoder = new TextEncoder();

/**
 * The revision is left out, because it moves on while a page stays the same.
 * @param {string} tag
 * @param {string} html
 * @returns {PageText}
 */
export function pageText(tag, html) {
  return { tag, utf8: encoder.encode(html.replace(/ data-revision="\d+"/, "")) };
}

/**
 * Null if the patch was made for another text.
 * @param {PageText | null} old
 * @param {Patch} patch
 * @returns {PageText | null}
 */
export function patched(old, { from, to, parts }) {
  if (from && from !== old?.tag) return null;
  const source = old?.utf8 ?? new Uint8Array();
  const pieces = parts.map((part) =>
    typeof part === "string" ? encoder.encode(part) : source.subarray(part[0], part[0] + part[1]),
  );
  const utf8 = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    utf8.set(piece, at);
    at += piece.length;
  }
  return { tag: to, utf8 };
}
