// Entries that the server has not yet answered for. Each is written to local storage before it is
// sent, under a name of its own, so that two tabs never overwrite each other's.
//
// An item is {entry, url, order, text}. It gains `stop` while a person must choose, and `outcome`
// once it has been answered and only its notice is left.

import { dropSnapshots } from "./snapshot.js";

export const sameTable = (a, b) => a.session === b.session && a.table === b.table;
/** A call for a referee waits for nothing: it may be about the very entry that has stopped. */
export const isUrgent = ({ kind }) => kind === "call" || kind === "answer";

// Plain HTTP has no crypto.randomUUID.
const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");

export class Queue {
  constructor(shelf) {
    this.prefix = `windround:1:${shelf}:`;
    this.unstored = new Map();
  }

  /** Whether all that waits would outlive this page. */
  get safe() {
    return this.unstored.size === 0;
  }

  all() {
    const items = new Map();
    for (const name of this.names()) {
      try {
        const item = JSON.parse(localStorage.getItem(name));
        items.set(item.entry.key, item);
      } catch {
        // Another tab has just sent it.
      }
    }
    return [...new Map([...items, ...this.unstored]).values()].sort((a, b) => a.order - b.order);
  }

  names() {
    try {
      return Object.keys(localStorage).filter((name) => name.startsWith(this.prefix));
    } catch {
      return [];
    }
  }

  waiting() {
    return this.all().filter((item) => !item.outcome);
  }

  add(entry, url, text, earlier) {
    // Later than all that waits, even if the phone's clock has been put back.
    const order = Math.max(Date.now(), ...this.all().map((item) => item.order + 1));
    this.put({ entry: { ...entry, key: newKey() }, url, order, text, earlier });
  }

  put(item) {
    try {
      localStorage.setItem(this.prefix + item.entry.key, JSON.stringify(item));
      this.unstored.delete(item.entry.key);
    } catch {
      // Tables can be fetched again, and an entry cannot.
      if (dropSnapshots()) this.put(item);
      else this.unstored.set(item.entry.key, item);
    }
  }

  remove({ entry }) {
    this.unstored.delete(entry.key);
    if (this.names().length) localStorage.removeItem(this.prefix + entry.key);
  }
}
