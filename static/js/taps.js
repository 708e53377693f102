// A control that has just appeared under the finger takes no tap. The second half of a double tap
// lands on an invisible cover instead. Taps elsewhere and the keyboard are never held up.

const COVER_MS = 400;
// A change this soon after a tap may meet that tap's second half.
const DOUBLE_TAP_MS = 500;
const FINGER_PX = 48;
const CONTROLS = "a[href], button, summary, label, input";
const LAST_TAP = "windround-tap";

/** @typedef {{x: number, y: number, at: number, on: string}} Tap */

/** @type {Tap | null} */
let last = null;

/**
 * Lets no tap through to a part of the screen, until it has had none for a moment.
 * @param {{left: number, top: number, width: number, height: number}} box
 */
export function cover({ left, top, width, height }) {
  const node = document.createElement("div");
  node.className = "tap-cover";
  Object.assign(node.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  let timer = setTimeout(() => node.remove(), COVER_MS);
  node.addEventListener("pointerdown", () => {
    clearTimeout(timer);
    timer = setTimeout(() => node.remove(), COVER_MS);
  });
  node.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus
  node.addEventListener("click", (event) => event.stopPropagation());
  // A dialog lies above all that is outside it.
  const under = document.elementFromPoint(left + width / 2, top + height / 2);
  (under?.closest("dialog") ?? document.body).append(node);
}

/**
 * The control at a point, by what it says: a page may reuse one element for another purpose.
 * @param {number} x
 * @param {number} y
 */
function controlAt(x, y) {
  const control = document.elementsFromPoint(x, y).find((node) => !node.matches(".tap-cover"))?.closest(CONTROLS);
  return control ? [control.tagName, control.getAttribute("name"), control.getAttribute("aria-label"), control.textContent].join() : "";
}

const recent = () => last !== null && Math.abs(Date.now() - last.at) < DOUBLE_TAP_MS;

function coverLastTap() {
  if (!recent()) return;
  const { x, y } = /** @type {Tap} */ (last);
  last = null;
  cover({ left: x - FINGER_PX / 2, top: y - FINGER_PX / 2, width: FINGER_PX, height: FINGER_PX });
}

function coverIfChanged() {
  if (last && recent() && controlAt(last.x, last.y) !== last.on) coverLastTap();
}

addEventListener(
  "click",
  ({ detail, clientX: x, clientY: y, target }) => {
    // A click by the keyboard has no `detail`.
    if (!detail || !(target instanceof Element) || !target.closest(CONTROLS)) return;
    last = { x, y, at: Date.now(), on: controlAt(x, y) };
    try {
      sessionStorage.setItem(LAST_TAP, JSON.stringify({ x, y, at: last.at, on: "" }));
    } catch {
      // Without storage, only the next page goes unguarded.
    }
  },
  true,
);
// An observer runs before the next tap can, even on a phone that is slow to draw.
new MutationObserver(coverIfChanged).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
addEventListener("toggle", coverIfChanged, true);
// A form that is on its way is about to give place to another page.
addEventListener("submit", (event) => event.defaultPrevented || coverLastTap());

// On a page that a tap has only just opened, every control is new.
try {
  last = JSON.parse(sessionStorage.getItem(LAST_TAP) ?? "null");
  coverLastTap();
} catch {
  // Without storage, this page goes unguarded.
}
