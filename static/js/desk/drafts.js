// What is typed stays in this browser until the server has it.
const PREFIX = "windround-desk:";
const keyOf = (address) => PREFIX + address;
const addressOf = (form) => form.getAttribute("action");
const cells = (form) => [...form.querySelectorAll("[data-cell]")];

// Storage may be full or switched off. Typing must go on.
function quietly(act) {
  try {
    return act();
  } catch {
    return null;
  }
}

export const hasDraft = (address) => Boolean(quietly(() => localStorage.getItem(keyOf(address))));
export const forget = (form) => quietly(() => localStorage.removeItem(keyOf(addressOf(form))));

/** With the cells goes the version that they were typed against, so that a conflict still shows. */
export function keep(form) {
  if (!("keeps" in form.dataset)) return;
  const fields = [...cells(form), ...form.querySelectorAll("[name=seen], [name=was], [name=retyped], [name=meant]")];
  const draft = Object.fromEntries(fields.map((field) => [field.name, field.value]));
  quietly(() => localStorage.setItem(keyOf(addressOf(form)), JSON.stringify(draft)));
}

export function restore(form) {
  if (!("keeps" in form.dataset) || "sent" in form.dataset) return;
  const draft = quietly(() => JSON.parse(localStorage.getItem(keyOf(addressOf(form)))));
  if (!draft) return;
  if (cells(form).every((cell) => cell.value === (draft[cell.name] ?? ""))) return forget(form);
  for (const field of form.elements) if (field.name in draft) field.value = draft[field.name];
  document.getElementById("desk-restored")?.removeAttribute("hidden");
}
