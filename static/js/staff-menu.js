// Opens and closes the staff's menu on a phone. Its links do that without a script too, through the
// address's fragment, but the referee's screen keeps its table there.

const menu = document.getElementById("staff-nav");
const opener = document.getElementById("staff-menu-opener");

/** @param {boolean} open */
function show(open) {
  if (!menu || !opener || open === menu.classList.contains("open")) return;
  menu.classList.toggle("open", open);
  opener.setAttribute("aria-expanded", String(open));
  (open ? menu.querySelector("a") : opener)?.focus({ preventScroll: true });
}

/** @param {Event} event */
function press(event) {
  const control = event.target instanceof Element && event.target.closest("[data-staff-menu]");
  if (!control) return;
  event.preventDefault();
  show(control === opener);
}

if (menu) {
  document.addEventListener("click", press);
  document.addEventListener("keydown", (event) => {
    if (event.key === " ") press(event);
    if (event.key === "Escape") show(false);
  });
  menu.addEventListener("focusout", ({ relatedTarget: next }) => {
    if (next instanceof Element && !menu.contains(next) && next.matches("a[href]:not([data-staff-menu]), button, input, select")) show(false);
  });
  for (const type of ["hashchange", "pagehide"]) addEventListener(type, () => show(false));
}
