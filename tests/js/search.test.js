import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { matcher, titleMatcher } from "../../static/js/search.js";

// The server's search is held to the same cases.
const SEARCHES = JSON.parse(readFileSync(new URL("searches.json", import.meta.url), "utf8"));

test("a search finds a name whichever marks the keyboard chose", () => {
  for (const [query, text, found] of SEARCHES) assert.equal(matcher(query)(text), found, query);
});

test("a table is found by its number, and not by the start of a name", () => {
  /** @param {string} query */
  const found = (query) => ["Table 3", "Table 13"].filter(titleMatcher(query));
  for (const query of ["3", "t3", "table 3", "#3"]) assert.deepEqual(found(query), ["Table 3"]);
  for (const query of ["ta", "player 3"]) assert.deepEqual(found(query), []);
});
