// Keeps a judge's ruling and the page's address in step with its form, in any game.

const PAUSE_MS = 120;
const RETRY_MS = 3000;
const PATIENCE_MS = 10000;

const ruling = document.getElementById("ruling");
const bar = document.getElementById("verdict-bar");

function announce(text, tone) {
  const words = bar.firstElementChild ?? bar;
  bar.classList.remove("info", "success", "warning", "error");
  bar.classList.add(tone);
  if (words.textContent !== text) words.textContent = text;
}

export function announceHeadline() {
  const headline = document.getElementById("headline");
  announce(headline.textContent, headline.dataset.tone);
}

/** Returns what to call when the form has changed. `stale` runs then, and `ruled` on the answer. */
export function followForm({ query, stale, ruled }) {
  let asking = new AbortController();
  let timer;

  function changed() {
    // A ruling on another case must be neither trusted nor recorded.
    ruling.inert = true;
    stale();
    asking.abort();
    clearTimeout(timer);
    timer = setTimeout(ask, PAUSE_MS);
  }

  async function ask() {
    const mine = (asking = new AbortController());
    let slow = false;
    const patience = setTimeout(() => {
      slow = true;
      mine.abort();
    }, PATIENCE_MS);
    history.replaceState(null, "", `?${query()}`);
    try {
      const answer = await fetch(`?${query()}&only=ruling`, { signal: mine.signal });
      if (!answer.ok || answer.redirected) return announce(bar.dataset.failed, "warning");
      ruling.innerHTML = await answer.text();
      ruling.inert = false;
      ruled();
    } catch {
      if (mine.signal.aborted && !slow) return;
      announce(bar.dataset.offline, "warning");
      timer = setTimeout(ask, RETRY_MS);
    } finally {
      clearTimeout(patience);
    }
  }

  // Going back, a browser puts old values into the form, which the ruling on show may not match.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") changed();
  });
  return changed;
}
