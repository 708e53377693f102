// Sends the queue in order, then asks what is new, and again. One request is out at a time, so an
// older answer never overtakes a newer. Tables are not fetched while an entry's fate is unknown:
// they might hold it already, and it would show twice.
import { setServerTime } from "../live/clock.js";
import { Acknowledged } from "./acknowledged.js";
import { START, following, linesAfter } from "./lines.js";
import { isUrgent, sameTable } from "./queue.js";

const PATIENCE_MS = 8000;
const RETRY_MS = 2000;

/** `link` is "ok", "offline", "signed-out", "barred", "revoked", "gone", "copy", "no-room" or "failing". */
class Trouble extends Error {
  constructor(link) {
    super(link);
    this.link = link;
  }
}

export class Sync {
  constructor(setup, queue, changed) {
    Object.assign(this, { setup, queue, changed });
    this.csrf = setup.csrf ?? "";
    this.acknowledged = new Acknowledged(setup.shelf, queue);
    this.link = "ok";
    this.hall = null;
    this.sessions = new Map();
    this.watching = null;
    /** The ids of saved hands and penalties, by the names that they had while they waited. */
    this.ids = new Map();
    for (const event of ["online", "storage", "pageshow"]) addEventListener(event, () => this.kick());
    addEventListener("offline", () => this.kick());
    document.addEventListener("visibilitychange", () => this.kick());
  }

  async kick() {
    this.again = true;
    if (this.busy) return;
    clearTimeout(this.timer);
    this.busy = true;
    try {
      while (this.again) {
        this.again = false;
        this.link = await this.round();
        this.changed();
      }
    } finally {
      this.busy = false;
      const pause = this.link === "ok" ? this.setup.poll_seconds * 1000 : RETRY_MS;
      this.timer = setTimeout(() => this.kick(), pause * (0.8 + 0.4 * Math.random()));
    }
  }

  async round() {
    try {
      const token = this.csrf;
      const link = await this.sendAll();
      if (link !== "ok" || !document.hidden || !this.hall) await this.fetchTables();
      if (this.elsewhere) return "copy";
      // The old form token is refused after a new sign-in, and the fetch has brought another.
      if (link === "barred" && token !== this.csrf) return await this.sendAll();
      return link;
    } catch (error) {
      if (error instanceof Trouble) return error.link;
      throw error;
    }
  }

  async sendAll() {
    let link = "ok";
    const held = [];
    const waitsFor = (entry) => (at) => sameTable(at, entry) && (isUrgent(at) || !isUrgent(entry));
    for (;;) {
      const item = this.queue.waiting().find(({ entry }) => !held.some(waitsFor(entry)));
      if (!item) return link;
      try {
        if (item.stop) held.push(item.entry);
        else await this.send(item);
      } catch (error) {
        if (!(error instanceof Trouble) || ["offline", "signed-out", "copy"].includes(error.link)) throw error;
        link = error.link;
        held.push(item.entry);
      }
    }
  }

  async send(item) {
    // A table's code may have been renewed since, and this page has the one that works.
    const { only, entries_url: own } = this.setup;
    const url = !only || sameTable(only, item.entry) ? own : item.url;
    const headers = { "Content-Type": "application/json", "X-CSRFToken": this.csrf };
    const later = this.queue.waiting().filter(({ entry, order }) => sameTable(entry, item.entry) && order > item.order);
    const hands = later.map(({ entry }) => entry).filter(({ kind, seen }) => kind === "result" && !seen);
    // Should the sheet have changed, the server lines these up with it.
    const around = item.entry.content && { earlier: item.earlier ?? [], later: linesAfter(hands) };
    const answer = await this.ask(url, {
      method: "POST",
      headers,
      body: JSON.stringify({ ...item.entry, ...around, term: this.acknowledged.term }),
    });
    const { outcome, code, detail, tables, clash, hand } = answer;
    if (!Array.isArray(tables)) throw new Trouble("offline");
    // Another site has taken over. What it never got goes first, and this entry stays in the queue.
    if (outcome === "new-term") return this.acknowledged.settle(answer.past_terms);
    for (const table of tables) this.sessions.get(table.session)?.tables.set(table.number, table);
    if (hand) this.follow(item, hand);
    if (outcome === "saved") this.ids.set(`after:${item.entry.key}`, item.entry.kind === "penalty" ? answer.made : hand);
    if (outcome === "saved") this.queue.remove(item);
    else if (outcome === "stop") this.queue.put({ ...item, stop: { code, detail, clash } });
    else this.queue.put({ ...item, outcome, detail });
    if (["saved", "desk"].includes(outcome) && !isUrgent(item.entry)) this.acknowledged.keep(item, answer);
    if (outcome === "saved") this.noteCall(item.entry);
    this.link = "ok";
    this.elsewhere = "";
    this.changed();
  }

  /** The later entries at its table go on from the hand that this one has become. */
  follow({ entry: saved, order, lastBefore = Infinity }, hand) {
    const held = this.sessions.get(saved.session)?.tables.get(saved.table);
    const number = (held?.hands.findIndex(({ id }) => id === hand) ?? -1) + 1;
    if (!held || (!number && hand !== START)) return;
    for (const item of this.queue.waiting().filter((one) => sameTable(one.entry, saved) && one.order > order)) {
      if (item.moved?.includes(saved.key)) continue;
      // An entry from release 0.1.0 names no hand, but its number says which it follows.
      const next = item.entry.kind === "result" && !item.entry.seen && !item.entry.follows && item.entry.number === saved.number + 1;
      const entry = following(next ? { ...item.entry, follows: hand } : item.entry, saved, { hand, number: item.order > lastBefore ? saved.number : number });
      const earlier = item.earlier?.map((line) => (line.hand === `after:${saved.key}` ? { ...line, hand } : line));
      this.queue.put({ ...item, entry, earlier, moved: [...(item.moved ?? []), saved.key] });
    }
  }

  noteCall({ kind, session, table }) {
    if (!this.hall || !["call", "answer"].includes(kind)) return;
    this.hall.calls = this.hall.calls.filter((call) => !sameTable(call, { session, table }));
    if (kind === "call") this.hall.calls.push({ session, table, at: this.hall.now });
  }

  async fetchTables() {
    const shown = await this.fetchSession(this.watching);
    this.changed();
    if (this.setup.only) return;
    // The next session too, in case the network is gone by then.
    const next = this.hall.sessions.find((number) => number > shown);
    if (next && !this.sessions.has(next)) await this.fetchSession(next);
  }

  async fetchSession(number) {
    const known = this.sessions.get(number);
    const query = new URLSearchParams({ session: number ?? "", since: known?.stamp ?? "" });
    const asked = Date.now();
    const { session, ...hall } = await this.ask(`${this.setup.state_url}?${query}`);
    if (!hall.stamp) throw new Trouble("offline");
    setServerTime(hall.now + (Date.now() - asked) / 2, 250 + (Date.now() - asked));
    this.hall = hall;
    this.elsewhere = hall.elsewhere;
    if (!hall.elsewhere && this.acknowledged.settle(hall.past_terms ?? [])) this.again = true;
    for (const held of this.sessions.keys()) hall.sessions.includes(held) || this.sessions.delete(held);
    if (!session) return number;
    const tables = session.whole ? new Map() : known.tables;
    for (const table of session.tables) tables.set(table.number, table);
    this.sessions.set(session.number, { ...session, tables, stamp: hall.stamp });
    return session.number;
  }

  async ask(url, options = {}) {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
    let response;
    try {
      response = await fetch(url, { ...options, cache: "no-store", redirect: "manual", signal: patience.signal });
      this.csrf = response.headers.get("X-CSRFToken") ?? this.csrf;
      if (response.ok) return await response.json();
      if (response.status === 409) this.elsewhere = (await response.json()).detail;
    } catch {
      // No answer, half of one, or a hotel's sign-in page in its place.
      throw new Trouble("offline");
    } finally {
      clearTimeout(timer);
    }
    if (response.type === "opaqueredirect") throw new Trouble(this.setup.only ? "offline" : "signed-out");
    // A refused entry may only have an old form token, but a refused reading tells where its user stands.
    const staffReading = !options.method && !this.setup.only;
    if (response.status === 403) throw new Trouble(staffReading ? "revoked" : "barred");
    if (response.status === 404) throw new Trouble(staffReading ? "gone" : "barred");
    if (response.status === 409) throw new Trouble("copy");
    if (response.status === 507) throw new Trouble("no-room");
    // A proxy's error does not say whether the entry was stored.
    throw new Trouble(response.status > 500 ? "offline" : "failing");
  }
}
