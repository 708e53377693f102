// A player's page stays with its player when numbers change. live.js fetches it by id, and this
// keeps the address at today's number. The tab's history remembers whose page it was, for a phone
// that slept through the draw and then loads the old address again.

const { source } = document.body.dataset;

function showAddress() {
  const { address } = /** @type {HTMLElement} */ (document.getElementById("head")).dataset;
  const moved = address !== location.pathname;
  if (moved || history.state?.source !== source) {
    history.replaceState({ source }, "", address + location.search + location.hash);
  }
}

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
/** @type {string | undefined} */
const earlier = arrival?.type === "navigate" ? undefined : history.state?.source;

if (earlier && earlier !== source) {
  location.replace(earlier);
} else {
  showAddress();
  document.addEventListener("windround:updated", showAddress);
}
