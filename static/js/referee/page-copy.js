// A copy of the screen's page and its files, for opening it with no network. Over HTTPS it lies in
// the caches that worker.js reads. Over plain HTTP, fetching it leaves it in the browser's own cache.
// scoring/referee/offline.py is the server's half.

const PREFIX = "windround-screen ";
const FILES = /\.(js|css|svg|woff2)$/;

/**
 * "kept" means that even a reload brings the page back. "outdated" means that the server would now
 * send another page, say after an upgrade.
 * @param {{version: string, worker: {url: string, scope: string}}} setup
 * @returns {Promise<"kept" | "cached" | "outdated" | "failed">}
 */
export async function renewCopy({ version, worker }) {
  const path = location.pathname;
  try {
    const page = await fetch(path, { cache: "no-cache", redirect: "manual", headers: { "X-Windround-Copy": version } });
    if (page.status === 409) return "outdated";
    if (page.headers.get("X-Windround-Copy") !== version) return "failed";
    // A browser caches only what has been read to its end.
    await page.clone().arrayBuffer();
    const registered = await navigator.serviceWorker?.register(worker.url, { scope: worker.scope }).catch(() => null);
    if (!registered) return "cached";
    const name = `${PREFIX}${path} ${version}`;
    const cache = await caches.open(name);
    await cache.addAll(usedFiles());
    // Last, so that there is never a page without its files.
    await cache.put(path, page);
    for (const other of await copies(path)) if (other !== name) await caches.delete(other);
    await navigator.serviceWorker.ready;
    return "kept";
  } catch {
    return "failed";
  }
}

function usedFiles() {
  const used = performance.getEntriesByType("resource").map(({ name }) => new URL(name));
  return [...new Set(used.filter(({ origin, pathname }) => origin === location.origin && FILES.test(pathname)).map(String))];
}

/** @param {string} [path] */
async function copies(path) {
  const names = (await window.caches?.keys().catch(() => [])) ?? [];
  return names.filter((name) => name.startsWith(path ? `${PREFIX}${path} ` : PREFIX));
}

/**
 * That of one page, or of all.
 * @param {string} [path]
 */
export async function dropCopies(path) {
  await Promise.all((await copies(path)).map((name) => caches.delete(name)));
}
