// Behaviour that any page gets by an attribute. docs/pages.md lists the attributes.
import "./polyfills.js";
import { matcher, titleMatcher } from "./search.js";
import "./staff-menu.js";
import "./taps.js";

function filter(input) {
  const scope = document.querySelector(input.dataset.filter);
  if (!scope) return;
  const [inText, inTitle] = [matcher(input.value), titleMatcher(input.value)];
  const rows = [...scope.querySelectorAll("[data-search]")];
  for (const row of rows) row.hidden = !inText(row.dataset.search || row.textContent) && !inTitle(row.dataset.searchTitle ?? "");
  const none = scope.querySelector("[data-no-match]");
  if (none) none.hidden = !input.value.trim() || rows.some((row) => !row.hidden);
}

function filterAll() {
  document.querySelectorAll("input[data-filter]").forEach(filter);
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (menu.contains(except)) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}

function showFailure(shown) {
  const notice = document.getElementById("request-failed");
  if (notice) notice.hidden = !shown;
}

document.addEventListener("input", ({ target }) => target.dataset?.filter && filter(target));
document.addEventListener("windround:updated", filterAll);
document.addEventListener("htmx:afterSwap", filterAll);
window.addEventListener("pageshow", filterAll);

document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus(null));
document.addEventListener("click", ({ target }) => {
  closeMenus(target);
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  target.closest("[data-closes]")?.closest("dialog").close();
});

document.addEventListener("htmx:beforeRequest", () => showFailure(false));
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, () => showFailure(true));
}

// A redirect keeps the link's fragment, and the referee's screen keeps its table there.
document.addEventListener("click", (event) => {
  const link = event.target.closest?.(".languages a");
  if (link) link.hash = location.hash;
});

// The server knows a repeat by the form's token. News of the first sending can bring a live page a
// fresh token before that sending's answer arrives, so a form that has left once keeps its own.
const sentWith = new WeakMap();
addEventListener("submit", ({ target: form, defaultPrevented }) => {
  const token = form.elements.csrfmiddlewaretoken;
  if (!token || defaultPrevented) return;
  if (!sentWith.has(form)) sentWith.set(form, token.value);
  token.value = sentWith.get(form);
});
