import assert from "node:assert/strict";
import { test } from "node:test";
import { inScript, inStylesheet, inTemplate, supports } from "./features.js";

/** @param {import("./features.js").Use[]} uses */
const lacking = (uses) => uses.filter(({ names }) => !names.some((name) => supports(name, "safari_ios", 15))).map(({ names }) => names[0].split(".").pop());

test("a script's new globals, methods, selectors and syntax are found", () => {
  const script = "structuredClone(a.toSorted().map(f)); Object.groupBy(a, f); a.matches(':has(b)'); /(?<=a)b/";
  assert.deepEqual(lacking(inScript(script)).sort(), ["groupBy", "has", "lookbehind_assertion", "structuredClone", "toSorted"]);
  assert.throws(() => inScript("/a/v"), SyntaxError);
});

test("a style counts unless a fallback stands before it", () => {
  assert.deepEqual(lacking(inStylesheet("a { height: 1vh; height: 1dvh; -webkit-hyphens: auto; hyphens: auto }")), []);
  assert.deepEqual(lacking(inStylesheet("a:popover-open { color: color-mix(in srgb, red, blue) } @container (x) {}")), ["popover-open", "color-mix", "container"]);
  assert.equal(inStylesheet("a, b:has(c) {}")[0].takesOthers, true);
});

test("a template's elements and attributes are found between its tags", () => {
  assert.deepEqual(lacking(inTemplate('<nav {% if a > b %}popover{% endif %} title="inert"><search>')), ["popover", "search"]);
});
