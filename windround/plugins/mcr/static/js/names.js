// Splits names of two words in the order that the organiser chooses. Nothing is saved from here.

const form = document.getElementById("names");

form.addEventListener("input", ({ target }) => delete target.closest("[data-name]").dataset.filled);
form.addEventListener("click", ({ target }) => {
  const order = target.dataset.order?.split(" ");
  if (!order) return;
  for (const row of form.querySelectorAll("[data-name]")) {
    const words = row.dataset.name.split(/[\s,]+/);
    const inputs = order.map((field) => row.querySelector(`[name^=${field}]`));
    const free = row.dataset.filled || inputs.every((input) => !input.value);
    if (words.length !== 2 || !free) continue;
    inputs.forEach((input, at) => (input.value = words[at]));
    row.dataset.filled = "yes";
  }
});
