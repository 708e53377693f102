// A club's list of names to tick. For a new game it notes the order of the taps, which is that of the seats.

/** @param {HTMLFormElement} form */
function follow(form) {
  const field = /** @type {HTMLInputElement} */ (form.elements.namedItem("order"));
  const boxes = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name=player]"))];
  const seats = (form.dataset.seats ?? "").split(" ");

  function show() {
    const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
    const order = [...new Set([...field.value.split("-"), ...ticked])].filter((id) => ticked.includes(id));
    field.value = order.join("-");
    for (const box of boxes) {
      const label = box.closest("label");
      if (box.checked) label?.setAttribute("data-seat", seats[order.indexOf(box.value)] ?? "!");
      else label?.removeAttribute("data-seat");
    }
    const enough = order.length >= Number(form.dataset.least) && order.length <= seats.length;
    for (const button of form.querySelectorAll("[data-starts]")) button.toggleAttribute("disabled", !enough);
  }

  form.addEventListener("change", show);
  // Back brings the ticks again, after this script has run.
  addEventListener("pageshow", show);
  show();
}

const picker = document.querySelector("form[data-picker]");
if (picker instanceof HTMLFormElement) follow(picker);

// Enter in the search field would press the form's first button.
document.querySelector("form [type=search]")?.addEventListener("keydown", (event) => {
  if (event instanceof KeyboardEvent && event.key === "Enter") event.preventDefault();
});
