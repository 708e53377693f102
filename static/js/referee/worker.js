// The service worker of the referee's screen. The network always comes first for a page, and the
// copy that page-copy.js has kept stands in when it fails. This stores nothing itself, and leaves
// entries and tables alone.

const PATIENCE_MS = 4000;
// TypeScript checks this as a page's script, whose `self` is a window.
const worker = /** @type {any} */ (self);

/** @param {Request} request */
const copyOf = ({ url }) => caches.match(url, { ignoreSearch: true, ignoreVary: true });

/**
 * @param {Request} request
 * @param {Response} copy
 * @returns {Promise<Response>}
 */
function networkOr(request, copy) {
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS, copy);
    // Behind a proxy, a site that is down answers with an error.
    fetch(request).then((answer) => resolve(answer.status >= 500 ? copy : answer), () => resolve(copy));
  });
}

/** @param {Request} request */
async function answer(request) {
  const copy = await copyOf(request).catch(() => null);
  if (!copy) return fetch(request);
  if (copy.headers.get("Cache-Control")?.includes("immutable")) return copy;
  const response = await networkOr(request, copy);
  // Signed out, taken off the staff, or a table's code renewed.
  if (request.mode === "navigate" && !response.ok) {
    for (const name of await caches.keys()) await (await caches.open(name)).delete(request.url, { ignoreSearch: true, ignoreVary: true });
  }
  return response;
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  // A script's own requests have no destination.
  if (request.method === "GET" && request.destination) event.respondWith(answer(request));
});
