// The import preview is drawn anew after every choice. This keeps the reader's place in it,
// and what they chose while the answer was on its way.

const form = /** @type {HTMLFormElement} */ (document.getElementById("import"));

/** @type {Map<string, { value: string, checked: boolean }>} */
const unsent = new Map();
let place = { page: "", left: 0, top: 0 };

const grid = () => document.getElementById("import-grid");

/** @param {EventTarget | null} element */
const asField = (element) =>
  element instanceof HTMLInputElement || element instanceof HTMLSelectElement ? element : null;

/** @param {Event} event */
function note({ target }) {
  const field = asField(target);
  if (!field?.closest("#preview")) return;
  unsent.set(field.id, { value: field.value, checked: "checked" in field && field.checked });
}

// In the capture phase, so that a choice is noted before the request that carries it begins.
form.addEventListener("change", note, true);
form.addEventListener("input", note, true);
form.addEventListener("htmx:beforeRequest", () => unsent.clear());

form.addEventListener("htmx:beforeSwap", () => {
  const old = grid();
  place = { page: old?.dataset.page ?? "", left: old?.scrollLeft ?? 0, top: old?.scrollTop ?? 0 };
});

form.addEventListener("htmx:afterSwap", () => {
  const now = grid();
  now?.scrollTo(place.left, now.dataset.page === place.page ? place.top : 0);
  for (const [id, { value, checked }] of unsent) {
    const field = asField(document.getElementById(id));
    if (field) Object.assign(field, "checked" in field ? { value, checked } : { value });
  }
});
