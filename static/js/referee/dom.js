// Views describe the page with `h`, and `patch` brings it up to date in place. A button that is
// still there stays the same element, so news from the server never swallows a tap or the focus.
import { morphInside } from "../live/morph.js";
import { cover } from "../taps.js";

/** h("button.button.primary", {click: fn, disabled: true}, "Save"). Text is never read as HTML. */
export function h(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag || "div");
  const traits = children[0]?.constructor === Object ? children.shift() : {};
  if (tag === "button") node.type = "button";
  node.handlers = {};
  for (const [trait, value] of Object.entries(traits)) {
    if (typeof value === "function") node.handlers[trait] = value;
    else if (trait === "class") classes.push(value);
    else if (value === null || value === undefined) continue;
    else if (trait.startsWith("aria-") || typeof value !== "boolean") node.setAttribute(trait, value);
    else node.toggleAttribute(trait, value);
  }
  if (classes.some(Boolean)) node.className = classes.filter(Boolean).join(" ");
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

/** A control shows what the view says, unless the referee is in it. */
function adopt(kept, { handlers, value, checked }) {
  kept.handlers = handlers;
  if (kept === document.activeElement) return;
  if (kept.matches("input")) Object.assign(kept, { value, checked });
  if (kept.matches("select")) kept.selectedIndex = kept.querySelector("[selected]")?.index ?? 0;
}

export const patch = (old, fresh) => morphInside(old, fresh, adopt);

/**
 * News can bring a button under a finger that is already on its way, so such a button is covered.
 * Returns what to call when the screen has changed at the referee's own wish.
 */
function coverUnaskedButtons(root) {
  const buttons = () => [...root.querySelectorAll("button.button")];
  let known = new Set();
  let address = null;
  const accept = () => ([known, address] = [new Set(buttons().map((one) => one.textContent)), location.hash]);
  new MutationObserver(() => {
    const unasked = known.size && address === location.hash ? buttons().filter((one) => !known.has(one.textContent)) : [];
    for (const one of unasked) cover(one.getBoundingClientRect());
    accept();
  }).observe(root, { subtree: true, childList: true, characterData: true });
  return accept;
}

export function listen(root, afterwards) {
  const accept = coverUnaskedButtons(root);
  for (const type of ["click", "input"]) {
    root.addEventListener(type, ({ target }) => {
      let node = target;
      while (node && node !== root && !node.handlers?.[type]) node = node.parentNode;
      if (!node?.handlers?.[type] || node.disabled) return;
      node.handlers[type](target);
      afterwards();
      accept();
    });
  }
}

export const button = (label, click, style = "", traits = {}) =>
  h("button.button", { click, class: style, ...traits }, label);

/** A row of buttons at the foot of the screen, under the thumb. */
export const bar = (...buttons) => h(".ref-bar", { "data-key": "bar" }, buttons);

export const field = (label, control) => h("label.field", h("span", label), control);

export const select = (options, chosen, choose) =>
  h(
    "select",
    { input: ({ value }) => choose(value === "" ? null : Number(value)) },
    options.map(([value, label]) => h("option", { value: value ?? "", selected: value === chosen }, label)),
  );

export const signed = (n) => (n > 0 ? `+${n}` : n < 0 ? `−${-n}` : "0");
export const points = (n) => h("span", { class: n > 0 ? "plus" : n < 0 ? "minus" : "" }, signed(n));
