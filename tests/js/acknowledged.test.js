import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Acknowledged } from "../../static/js/referee/acknowledged.js";

/** @type {Map<string, any>} */
let waiting;
/** @type {Acknowledged} */
let kept;

beforeEach(() => {
  /** @type {Record<string, string>} */
  const storage = Object.create({
    getItem: (/** @type {string} */ name) => storage[name] ?? null,
    setItem: (/** @type {string} */ name, /** @type {string} */ value) => (storage[name] = value),
    removeItem: (/** @type {string} */ name) => delete storage[name],
  });
  Object.defineProperty(globalThis, "localStorage", { value: storage, configurable: true });
  waiting = new Map();
  kept = new Acknowledged("open", { waiting: () => [...waiting.values()], put: (item) => void waiting.set(item.entry.key, item) });
});

/**
 * @param {string} key
 * @param {number} revision
 */
function save(key, revision, entry = {}, mark = "m") {
  const answer = { receipt: { term: 1, mark, revision, ms: revision * 1000 }, made: `${mark}-${revision}`, hand: `${revision}00` };
  kept.keep({ entry: { key, kind: "result", ...entry }, url: "", order: 1, text: key }, answer);
}
const queued = () => [...waiting.values()].sort((a, b) => a.order - b.order).map(({ entry }) => entry);

test("what the spare lacks goes before what waits, and is named by key", () => {
  save("a", 1);
  save("b", 2, { follows: "100" });
  save("c", 3, { hand: "200", seen: "m-2" });
  waiting.set("d", { entry: { key: "d", kind: "result", follows: "200" }, order: 5 });
  assert.equal(kept.settle([]), false);
  assert.equal(kept.term, 1);
  assert.equal(kept.settle([{ mark: "m", revision: 1, sent_ms: 1500 }]), true);
  assert.deepEqual(queued(), [
    { key: "b", kind: "result", follows: "100" },
    { key: "c", kind: "result", hand: "after:b", seen: "after:b" },
    { key: "d", kind: "result", follows: "after:b" },
  ]);
  assert.equal(kept.term, undefined);
});

test("what a restore took back stays gone, and what came after the last batch does not", () => {
  save("before", 7, {}, "old");
  save("after", 9, {}, "newest");
  kept.settle([{ mark: "restored", revision: 3, sent_ms: 8000 }]);
  assert.deepEqual(queued().map(({ key }) => key), ["after"]);
});

test("only the newest are kept", () => {
  for (let n = 1; n <= 402; n++) save(`k${n}`, n);
  assert.deepEqual([kept.all().length, kept.all()[0].text], [400, "k3"]);
});
