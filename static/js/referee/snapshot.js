// The tables as this phone last saw them, for a screen that is opened with no network.

const PREFIX = "windround:tables:";
const KEPT_MS = 3 * 24 * 60 * 60 * 1000;

/**
 * `version` is that of the page, which is another for each person and release. `offset` is how far
 * the server's clock is ahead.
 * @typedef {{version: string, at: number, offset: number, hall: object, sessions: any[]}} Snapshot
 */

/** @returns {string[]} */
function names() {
  try {
    return Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
  } catch {
    return [];
  }
}

/**
 * @param {string} name
 * @returns {Snapshot | null}
 */
function read(name) {
  try {
    const snapshot = JSON.parse(localStorage.getItem(name) ?? "");
    return Date.now() - snapshot.at < KEPT_MS ? snapshot : null;
  } catch {
    return null;
  }
}

/** @param {string} path */
export const hasSnapshot = (path) => names().includes(PREFIX + path);

/**
 * @param {string} path
 * @param {string} version
 */
export function loadSnapshot(path, version) {
  const snapshot = read(PREFIX + path);
  return snapshot?.version === version ? snapshot : null;
}

/**
 * Returns whether there was room.
 * @param {string} path
 * @param {Snapshot} snapshot
 */
export function saveSnapshot(path, snapshot) {
  try {
    localStorage.setItem(PREFIX + path, JSON.stringify(snapshot));
    return true;
  } catch {
    // An older one would lack hands that have left the queue since.
    dropSnapshots(path);
    return false;
  }
}

/**
 * Those of one page, or of all. Returns whether there were any.
 * @param {string} [path]
 */
export function dropSnapshots(path) {
  const dropped = names().filter((name) => !path || name === PREFIX + path);
  for (const name of dropped) localStorage.removeItem(name);
  return dropped.length > 0;
}

export function dropOldSnapshots() {
  for (const name of names()) if (!read(name)) localStorage.removeItem(name);
}
