// Entries that the site has acknowledged, kept in case it dies and a spare takes over without them.
// Each goes back into the queue under its own key, so one that the spare does have is not doubled.

const KEPT_MS = 3 * 24 * 60 * 60 * 1000;
const MOST_KEPT = 400;

/**
 * @typedef {{term: number, mark: string, revision: number, ms: number}} Receipt By the site's clock.
 * @typedef {{mark: string, revision: number, sent_ms: number}} TermEnd The last that the spare got.
 * @typedef {{key: string, kind: string, [name: string]: any}} Entry
 * @typedef {{entry: Entry, url: string, order: number, text: string}} Item
 * @typedef {Item & {receipt: Receipt, made: string[], at: number}} Kept `made`: ids and versions.
 * @typedef {{waiting(): Item[], put(item: Item): void}} Queue
 */

/**
 * Revisions of another mark do not compare: the tournament was restored, before or after that end.
 * @param {Receipt} receipt
 * @param {TermEnd} end
 */
const lost = (receipt, end) => (receipt.mark === end.mark ? receipt.revision > end.revision : receipt.ms > end.sent_ms);

/**
 * The spare will give other ids and versions to what is sent again, so those are named by key.
 * @param {Item} item
 * @param {Map<string, string>} names
 * @returns {Item}
 */
function renamed(item, names) {
  const named = (/** @type {string} */ name) => names.get(name) ?? name;
  const entry = { ...item.entry };
  for (const field of ["hand", "follows", "seen", "penalty"]) if (entry[field]) entry[field] = named(entry[field]);
  if (entry.fouls) entry.fouls = entry.fouls.map(named);
  return { ...item, entry };
}

export class Acknowledged {
  /**
   * @param {string} shelf
   * @param {Queue} queue
   */
  constructor(shelf, queue) {
    this.prefix = `windround:acknowledged:${shelf}:`;
    this.queue = queue;
  }

  /** @returns {Kept[]} In the order in which the site took them. */
  all() {
    try {
      const names = Object.keys(localStorage).filter((name) => name.startsWith(this.prefix));
      const kept = names.map((name) => JSON.parse(localStorage.getItem(name) ?? "null")).filter(Boolean);
      return kept.sort((a, b) => a.order - b.order);
    } catch {
      return [];
    }
  }

  /** The earliest term among those kept. Each entry carries it, so the site can tell of a take-over. */
  get term() {
    const terms = this.all().map(({ receipt }) => receipt.term);
    return terms.length ? Math.min(...terms) : undefined;
  }

  /**
   * @param {Item} item
   * @param {{receipt?: Receipt, made?: string, hand?: string}} answer
   */
  keep({ entry, url, order, text }, { receipt, made, hand }) {
    if (!receipt) return;
    const all = this.all();
    all.filter(({ at }, i) => Date.now() - at > KEPT_MS || all.length - i >= MOST_KEPT).forEach((old) => this.drop(old));
    const makesHand = entry.kind === "insert" || (entry.kind === "result" && !entry.seen);
    const kept = {
      entry,
      url,
      text,
      receipt,
      order: Math.max(order, (all.at(-1)?.order ?? 0) + 1),
      made: made ? [made, ...(makesHand && hand ? [hand] : [])] : [],
      at: Date.now(),
    };
    try {
      localStorage.setItem(this.prefix + entry.key, JSON.stringify(kept));
    } catch {
      // The storage is full, and entries that are still unsent need it more.
      all.forEach((old) => this.drop(old));
    }
  }

  /**
   * Puts those that never reached the site that writes now at the head of the queue.
   * @param {TermEnd[]} ends One for each earlier term.
   * @returns {boolean} Whether there were any.
   */
  settle(ends) {
    const past = ends.length ? this.all().filter(({ receipt }) => receipt.term <= ends.length) : [];
    const again = past.filter(({ receipt }) => lost(receipt, ends[receipt.term - 1]));
    const waiting = this.queue.waiting().filter(({ entry }) => !again.some((one) => one.entry.key === entry.key));
    const first = Math.min(Date.now(), ...waiting.map(({ order }) => order)) - again.length;
    /** @type {Map<string, string>} */
    const names = new Map();
    again.forEach(({ entry, url, text, made }, i) => {
      this.queue.put(renamed({ entry, url, text, order: first + i }, names));
      for (const name of made) if (!names.has(name)) names.set(name, `after:${entry.key}`);
    });
    if (again.length) for (const item of waiting) this.queue.put(renamed(item, names));
    past.forEach((one) => this.drop(one));
    return again.length > 0;
  }

  /** @param {Item} item */
  drop({ entry }) {
    localStorage.removeItem(this.prefix + entry.key);
  }
}
