// The tiles to tap, and the rack that shows them at once, however slow the network is.
import { EMPTY, add, parts, write } from "./rack.js";

// These outlast a hand. Every other choice on the form is one of its circumstances.
const LASTING = ["hand", "rules"];

export function keypad(form, onChange) {
  const rack = document.getElementById("rack");
  const keys = new Map([...form.querySelectorAll("[data-tile]")].map((key) => [key.dataset.tile, key]));
  const modes = [...form.querySelectorAll("[data-adds]")];
  const earlier = [];
  let hand = EMPTY;
  let adds = "tile";

  function drawPart({ kind, tiles, rest }) {
    const button = document.createElement("button");
    const faces = document.createElement("span");
    const caption = document.createElement("small");
    const names = tiles.map((tile) => keys.get(tile).getAttribute("aria-label")).join(", ");
    caption.textContent = rack.dataset[kind] ?? "";
    faces.append(...tiles.map((tile) => keys.get(tile).firstElementChild.cloneNode(true)));
    button.type = "button";
    button.className = `tile-group tile-${kind || "loose"}`;
    const named = kind ? `${names} (${caption.textContent})` : names;
    button.setAttribute("aria-label", rack.dataset.remove.replace("{tiles}", named));
    button.append(faces, caption);
    button.addEventListener("click", () => {
      const place = [...rack.children].indexOf(button);
      change(rest);
      (rack.children[place] ?? rack.lastElementChild ?? modes[0]).focus({ preventScroll: true });
    });
    return button;
  }

  function draw() {
    rack.replaceChildren(...parts(hand).map(drawPart));
    for (const [tile, key] of keys) key.setAttribute("aria-disabled", !add(hand, tile, adds));
    for (const mode of modes) mode.setAttribute("aria-pressed", mode.dataset.adds === adds);
  }

  function put(next) {
    hand = next;
    form.elements.tiles.value = write(hand);
    draw();
    onChange();
  }

  function change(next) {
    if (!next) return;
    const was = hand;
    earlier.push(() => put(was));
    put(next);
  }

  function clear() {
    const fields = [...form.querySelectorAll("select, :checked:not(option)")].filter(({ name }) => !LASTING.includes(name));
    const values = fields.map(({ value }) => value);
    const was = hand;
    earlier.push(() => {
      fields.forEach((field, index) => (field.options ? (field.value = values[index]) : (field.checked = true)));
      put(was);
    });
    for (const field of fields) field.options ? (field.selectedIndex = 0) : (field.checked = false);
    adds = "tile";
    put(EMPTY);
  }

  form.addEventListener("click", ({ target }) => {
    const { tile, does, adds: mode } = target.closest("button")?.dataset ?? {};
    if (mode) {
      adds = mode;
      draw();
    } else if (tile) change(add(hand, tile, adds));
    else if (does === "clear") clear();
    else if (does === "undo" && earlier.length) earlier.pop()();
    else if (does === "undo") put(parts(hand).at(-1)?.rest ?? EMPTY);
  });

  draw();

  /** Takes the server's reading of typed text. A tapped hand is known already, with its order. */
  return function show(read) {
    if (!read || write(read) === write(hand)) return;
    earlier.length = 0;
    hand = read;
    draw();
  };
}
