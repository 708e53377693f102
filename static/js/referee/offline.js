// Decides when the screen's page and tables are kept on the phone, brought back, and dropped.
import { serverNow, setServerTime } from "../live/clock.js";
import { dropCopies, renewCopy } from "./page-copy.js";
import { dropOldSnapshots, dropSnapshots, hasSnapshot, loadSnapshot, saveSnapshot } from "./snapshot.js";

const RENEW_MS = 10 * 60 * 1000;
const RETRY_MS = 20 * 1000;

export class Offline {
  /**
   * @param {{version: string, is_copy: boolean, worker: {url: string, scope: string}}} setup
   * @param {any} sync
   */
  constructor(setup, sync) {
    this.setup = setup;
    this.sync = sync;
    this.path = location.pathname;
    /** @type {Awaited<ReturnType<typeof renewCopy>> | null} */
    this.copy = null;
    this.renewAt = 0;
    this.saved = "";
    this.hasTables = false;
    /** The time of the tables on the screen, while they are a snapshot's. */
    this.restoredFrom = 0;
    /** Whether the server has a newer page. One that has just come from there is not reloaded. */
    this.outdated = false;
    this.mayBeOld = setup.is_copy;
    dropOldSnapshots();
    // Back may bring this page out of memory after its owner has signed out.
    addEventListener("pageshow", ({ persisted }) => {
      if (!persisted || !this.hasTables || hasSnapshot(this.path)) return;
      Object.assign(sync, { hall: null, sessions: new Map() });
      sync.changed();
    });
  }

  get survivesReload() {
    const kept = this.copy === "kept" || (this.setup.is_copy && Boolean(navigator.serviceWorker?.controller));
    return kept && this.hasTables && hasSnapshot(this.path);
  }

  /** Call it whenever the tables or the link may have changed. */
  update() {
    const { link, hall } = this.sync;
    if (["signed-out", "barred", "revoked", "gone"].includes(link)) return this.drop();
    if (link !== "ok") this.renewAt = 0;
    if (link !== "ok" && !hall) this.restore();
    if (link !== "ok" || !hall) return;
    this.restoredFrom = 0;
    if (Date.now() >= this.renewAt) this.renew();
    this.save();
  }

  async renew() {
    this.renewAt = Date.now() + RETRY_MS;
    const copy = await renewCopy(this.setup);
    if (copy === "failed") return;
    this.copy = copy;
    this.renewAt = Date.now() + RENEW_MS;
    this.outdated = copy === "outdated" && this.mayBeOld;
    this.mayBeOld ||= copy !== "outdated";
    // The page may be outdated because someone else has signed in.
    if (copy === "outdated") this.drop();
    this.sync.changed();
  }

  save() {
    if (this.copy === "outdated") return;
    const { hall } = this.sync;
    const sessions = [...this.sync.sessions.values()].map((session) => ({ ...session, tables: [...session.tables.values()] }));
    // Every answer has another `now`, which alone is not worth a write more than once a minute.
    const content = JSON.stringify([{ ...hall, now: Math.floor(hall.now / 60000) }, sessions]);
    if (content === this.saved && hasSnapshot(this.path) === this.hasTables) return;
    const at = Date.now();
    this.saved = content;
    this.hasTables = saveSnapshot(this.path, { version: this.setup.version, at, offset: serverNow() - at, hall, sessions });
  }

  restore() {
    const snapshot = loadSnapshot(this.path, this.setup.version);
    if (!snapshot) return;
    this.sync.hall = snapshot.hall;
    for (const session of snapshot.sessions) {
      const tables = new Map(session.tables.map((/** @type {{number: number}} */ table) => [table.number, table]));
      this.sync.sessions.set(session.number, { ...session, tables });
    }
    setServerTime(Date.now() + snapshot.offset);
    this.hasTables = true;
    this.restoredFrom = snapshot.at;
  }

  drop() {
    dropSnapshots(this.path);
    dropCopies(this.path);
    if (this.copy === "outdated") return;
    this.copy = null;
    this.renewAt = 0;
  }
}
