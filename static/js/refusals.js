// Tells staff that their tournament is deleted or their right is gone, where the connection is fine.
// The words are in templates/staff/refusals.html.

/** @param {number} status */
function wordsFor(status) {
  const template = document.getElementById(`refusal-${status}`);
  return template instanceof HTMLTemplateElement ? template.content.firstElementChild : null;
}

/**
 * The status that an answer amounts to. Whoever is signed out is led to the page for signing in.
 * @param {Response} response
 */
export function statusOf(response) {
  if (!response.redirected) return response.status;
  const signIn = wordsFor(403)?.querySelector("a")?.getAttribute("href")?.split("?")[0];
  return new URL(response.url).pathname === signIn ? 403 : 404;
}

/**
 * Shows the refusal in the page's place, and says whether there are words for this status.
 * The page is only hidden, so that what was typed is still there when a 200 brings it back.
 * @param {number} status
 */
export function showRefusal(status) {
  const [main, words] = [document.getElementById("main"), wordsFor(status)];
  if (!main || !(words || status === 200)) return false;
  const shown = main.querySelector(":scope > .refusal");
  if (!shown?.isEqualNode(words)) {
    shown?.remove();
    if (words) main.prepend(words.cloneNode(true));
  }
  main.classList.toggle("refused", Boolean(words));
  return Boolean(words);
}

const failure = () => document.getElementById("request-failed");
const USUAL = failure()?.textContent ?? "";

/**
 * Words the notice of a request that did not go through.
 * @param {number} status 0 where there was no answer
 */
export function explainFailure(status) {
  failure()?.replaceChildren(wordsFor(status)?.querySelector("p")?.textContent ?? USUAL);
}

document.addEventListener("htmx:afterRequest", (event) => {
  if (event instanceof CustomEvent) explainFailure(event.detail.xhr?.status ?? 0);
});
