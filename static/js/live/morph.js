// Makes an element look like a fresh copy while touching as little as it can, so that the scroll
// position, the focus and what someone has typed or opened all stay.
// Children are matched by id or data-key, else by order. [data-keep] is left alone.

const keyOf = (node) => node.getAttribute?.("id") ?? node.getAttribute?.("data-key") ?? "";
const kindOf = (node) => `${node.nodeName}#${keyOf(node)}`;

function morphAttributes(old, fresh) {
  const theirs = (name) => name === "open" && old.matches("details, dialog");
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !theirs(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !theirs(name)) old.setAttribute(name, value);
  }
}

function morphChildren(old, fresh, adopt) {
  const spare = new Map();
  for (const child of [...old.childNodes].reverse()) {
    if (!spare.has(kindOf(child))) spare.set(kindOf(child), []);
    spare.get(kindOf(child)).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(kindOf(child))?.pop(), child]);
  for (const unused of spare.values()) unused.forEach((child) => child.remove());
  let next = old.firstChild;
  for (const [kept, child] of pairs) {
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? child, next);
    if (kept) morphNode(kept, child, adopt);
  }
}

function morphNode(old, fresh, adopt) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (!(old.matches("[data-keep]") && fresh.matches("[data-keep]"))) {
    morphAttributes(old, fresh);
    morphChildren(old, fresh, adopt);
    adopt?.(old, fresh);
  }
}

/** Patches what is inside `old`. `adopt(kept, fresh)` carries over what attributes do not hold. */
export function morphInside(old, fresh, adopt) {
  const focused = document.activeElement;
  morphChildren(old, fresh, adopt);
  // A row that has changed its rank was moved, which drops the focus.
  if (focused !== document.activeElement && focused?.isConnected) {
    focused.focus({ preventScroll: true });
  }
}

export function morph(old, fresh) {
  const [left, top] = [scrollX, scrollY];
  morphAttributes(old, fresh);
  morphInside(old, fresh);
  // Once the page's own scripts have hidden or marked their rows again.
  queueMicrotask(() => {
    if (scrollY !== top) scrollTo({ left, top, behavior: "instant" });
  });
}
