// Follows a stream of Server-Sent Events.
// It reads them with fetch, because EventSource hides the comments that carry the server's time
// and whose absence shows that the Wi-Fi has gone. Over plain HTTP a browser has six connections
// to a host, so hidden tabs let go, and visible ones share the stream of the newest.
// A tab that has a stream to itself names its `page`, and gets that page's changes in place of
// revisions. One that is `always` live, as the hall's screen with its gong, never counts as hidden.

const FIRST_WORD_MS = 5000;
const SILENCE_MS = 25000; // the server speaks every 10 s
const RETRY_MS = 3000;

export function follow(url, { revision, page, always, onTime, onOpen, onChange, onPatch, onBreak }) {
  const tabs = window.BroadcastChannel && new BroadcastChannel(`windround ${url}`);
  let reading = null;
  let since = 0;
  let timer;
  let spread = 0;
  let missed = false;
  let pushed = false;
  let shared = false;
  const hidden = () => document.hidden && !always;

  const later = (action, ms) => {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  };

  function hear(line) {
    later(broken, SILENCE_MS);
    if (line.startsWith("data:")) {
      const news = JSON.parse(line.slice(5));
      pushed = Boolean(news.parts);
      return pushed ? onPatch(news) : onChange(spread, news.revision);
    }
    const [, now, ms] = line.match(/^: now=(\d+) spread=(\d+)/) ?? [];
    if (!now) return;
    spread = Number(ms);
    onTime(Number(now), 250);
    onOpen();
    // A restored tournament may have the revision that we know, and yet be another.
    if (missed) onChange(spread);
    missed = false;
  }

  function close() {
    clearTimeout(timer);
    reading?.abort();
    reading = null;
  }

  function broken() {
    close();
    [missed, shared] = [true, false];
    onBreak(spread);
    later(open, (RETRY_MS + spread) * (0.3 + Math.random()));
  }

  async function open() {
    close();
    if (hidden()) return;
    const mine = (reading = new AbortController());
    since = Date.now() + Math.random();
    tabs?.postMessage({ since });
    later(broken, FIRST_WORD_MS);
    const own = shared ? null : page?.();
    pushed = Boolean(own);
    try {
      const options = { signal: mine.signal, cache: "no-store" };
      const response = await fetch(`${url}?${new URLSearchParams(own ?? { revision: revision() })}`, options);
      const reader = response.ok && response.body.getReader();
      const decoder = new TextDecoder();
      let rest = "";
      for (let part; reader && !(part = await reader.read()).done; ) {
        const lines = (rest + decoder.decode(part.value, { stream: true })).split("\n");
        rest = lines.pop();
        for (const line of lines.filter(Boolean)) {
          if (reading !== mine) return;
          hear(line);
          if (!pushed) tabs?.postMessage({ line });
        }
      }
    } catch {
      // The same as an end: see below.
    }
    if (reading !== mine) return;
    tabs?.postMessage({ gone: true });
    broken();
  }

  function leave() {
    if (reading) tabs?.postMessage({ gone: true });
    close();
    [missed, shared] = [true, false];
  }

  tabs?.addEventListener("message", ({ data }) => {
    if (hidden()) return;
    if (data.since > since) {
      close();
      tabs.postMessage({ following: true });
      // That tab may know a later revision than this one, and then the server says nothing.
      missed = true;
      later(broken, 2 * FIRST_WORD_MS);
    } else if (data.following && reading) {
      shared = true;
      if (pushed) open();
    } else if (data.line && !reading) hear(data.line);
    else if (data.gone && !reading) broken();
  });
  document.addEventListener("visibilitychange", () => (hidden() ? leave() : open()));
  addEventListener("pagehide", leave);
  addEventListener("pageshow", (event) => event.persisted && open());
  addEventListener("online", open);
  open();
  // Tells the server of a text that was fetched, and that it did not push.
  return (first) => reading && !shared && (pushed || first) && open();
}
