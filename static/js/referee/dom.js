// Views describe the page with `h`, and `patch` brings it up to date in place. A button that is
// still there stays the same element, so news from the server never swallows a tap or the focus.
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

const kind = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

export function patch(old, fresh) {
  const children = [...fresh.childNodes];
  children.forEach((child, index) => {
    const there = old.childNodes[index];
    if (!there) return old.append(child);
    if (kind(there) !== kind(child)) return there.replaceWith(child);
    if (there.nodeType === Node.TEXT_NODE) return there.data === child.data || (there.data = child.data);
    for (const { name } of [...there.attributes]) child.hasAttribute(name) || there.removeAttribute(name);
    for (const { name, value } of child.attributes) there.getAttribute(name) === value || there.setAttribute(name, value);
    there.handlers = child.handlers;
    const { value, checked } = child;
    if (!child.hasAttribute("data-clock")) patch(there, child);
    if (there.matches("input, select") && there !== document.activeElement) Object.assign(there, { value, checked });
  });
  while (old.childNodes.length > children.length) old.lastChild.remove();
}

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
