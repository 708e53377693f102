import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { beforeEach, test } from "node:test";
import { Queue, isUrgent, sameTable } from "../../static/js/referee/queue.js";

// Node 18, which Debian 12 has, lacks this global.
globalThis.crypto ??= /** @type {Crypto} */ (webcrypto);

/** As in a browser, its own keys are the names of its items. */
class Storage {
  #full = false;

  /** @param {boolean} full */
  setFull(full) {
    this.#full = full;
  }

  /** @param {string} name */
  getItem(name) {
    return Reflect.get(this, name) ?? null;
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  setItem(name, value) {
    if (this.#full) throw new Error("QuotaExceededError");
    Reflect.set(this, name, value);
  }

  /** @param {string} name */
  removeItem(name) {
    Reflect.deleteProperty(this, name);
  }
}

/** @param {() => Storage} get */
const install = (get) => Object.defineProperty(globalThis, "localStorage", { get, configurable: true });

let storage = new Storage();
beforeEach(() => {
  storage = new Storage();
  install(() => storage);
});

/**
 * @param {Queue} queue
 * @param {string[]} texts
 */
const add = (queue, ...texts) => texts.forEach((text) => queue.add({ kind: "result" }, "/entries/", text, []));
/** @param {{text: string}[]} items */
const texts = (items) => items.map(({ text }) => text);

test("entries outlive the page, in their order and each under a key of its own", () => {
  add(new Queue("open"), "a", "b", "c");
  const items = new Queue("open").all();
  assert.deepEqual(texts(items), ["a", "b", "c"]);
  assert.equal(new Set(items.map(({ entry }) => entry.key)).size, 3);
  assert.match(items[0].entry.key, /^[0-9a-f]{32}$/);
});

test("an entry that release 0.1.0 stored is still found", () => {
  storage.setItem("windround:1:open:k", JSON.stringify({ entry: { key: "k" }, order: 1, text: "a" }));
  assert.deepEqual(texts(new Queue("open").waiting()), ["a"]);
});

test("the order holds when the phone's clock is put back", (t) => {
  let now = 5000;
  t.mock.method(Date, "now", () => (now -= 1000));
  const queue = new Queue("open");
  add(queue, "a", "b", "c");
  assert.deepEqual(texts(queue.all()), ["a", "b", "c"]);
});

test("two tabs share a queue and overwrite nothing", () => {
  const [one, other] = [new Queue("open"), new Queue("open")];
  add(one, "a");
  add(other, "b");
  add(one, "c");
  other.remove(other.all()[0]);
  assert.deepEqual(texts(one.all()), ["b", "c"]);
});

test("a queue does not see another whose name begins like its own", () => {
  add(new Queue("open-2"), "a");
  assert.deepEqual(new Queue("open").all(), []);
});

test("a stopped entry keeps its place, and an answered one no longer waits", () => {
  const queue = new Queue("open");
  add(queue, "a", "b", "c");
  const [first, second] = queue.all();
  queue.put({ ...first, stop: { code: "conflict" } });
  queue.put({ ...second, outcome: "desk" });
  assert.deepEqual(texts(queue.waiting()), ["a", "c"]);
  assert.deepEqual(texts(queue.all()), ["a", "b", "c"]);
});

test("an unreadable item hides no other", () => {
  const queue = new Queue("open");
  storage.setItem(`${queue.prefix}broken`, "{");
  add(queue, "a");
  assert.deepEqual(texts(queue.all()), ["a"]);
});

test("with storage full, entries wait in the page, and the queue says that it is not safe", () => {
  const queue = new Queue("open");
  add(queue, "a");
  storage.setFull(true);
  add(queue, "b");
  queue.put({ ...queue.all()[0], text: "a, changed" });
  assert.deepEqual(texts(queue.all()), ["a, changed", "b"]);
  assert.equal(queue.safe, false);

  storage.setFull(false);
  queue.all().forEach((item) => queue.put(item));
  assert.equal(queue.safe, true);
  assert.deepEqual(texts(new Queue("open").all()), ["a, changed", "b"]);
});

test("it works in a browser that forbids storage", () => {
  install(() => {
    throw new Error("SecurityError");
  });
  const queue = new Queue("open");
  add(queue, "a", "b");
  queue.remove(queue.all()[0]);
  assert.deepEqual(texts(queue.waiting()), ["b"]);
});

test("only a call and its answer are urgent", () => {
  assert.deepEqual(["result", "call", "penalty", "answer"].filter((kind) => isUrgent({ kind })), ["call", "answer"]);
});

test("a table is the same only in the same session", () => {
  const places = [{ session: 1, table: 2 }, { session: 2, table: 2 }, { session: 1, table: 1 }];
  assert.deepEqual(places.map((place) => sameTable(place, places[0])), [true, false, false]);
});
