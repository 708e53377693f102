// Text that is as large as its box allows. The stylesheet multiplies its size by --fit.

const STEP = 0.95;
const SMALLEST = 0.25;

/** @param {HTMLElement} box */
export function fitText(box) {
  let fit = Number(box.style.getPropertyValue("--fit") || 1);
  while (box.scrollHeight > box.clientHeight && fit > SMALLEST) {
    fit *= STEP;
    box.style.setProperty("--fit", String(fit));
  }
}
