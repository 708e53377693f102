// On a slow network a form can be used before its script has arrived.

/** @param {Element} field */
function isEdited(field) {
  if (field instanceof HTMLSelectElement) {
    const served = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex > -1 && field.selectedIndex !== Math.max(served, 0);
  }
  if (field instanceof HTMLTextAreaElement) return field.value !== field.defaultValue;
  if (!(field instanceof HTMLInputElement)) return false;
  if (field.type === "radio") return field.checked && !field.defaultChecked;
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
}

/**
 * Tells the form's listeners of what was typed or chosen before they were there.
 * @param {Element} form
 */
export function replayEarlyInput(form) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // Back puts old choices into the form, and one of them may be what led away from this page.
  if (arrival?.type === "back_forward") return;
  for (const field of [...form.querySelectorAll("input, select, textarea")].filter(isEdited)) {
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
}
