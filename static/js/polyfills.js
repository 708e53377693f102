// What our scripts use and the oldest browsers lack. tests/js/browsers.js names those browsers.

// Safari before 15.4.
if (!Array.prototype.at) {
  /**
   * @this {unknown[]}
   * @param {number} index
   */
  const at = function (index) {
    return this[index < 0 ? this.length + index : index];
  };
  Object.defineProperty(Array.prototype, "at", { value: at, writable: true, configurable: true });
}

// Safari before 16.
HTMLFormElement.prototype.requestSubmit ??= function () {
  const button = Object.assign(document.createElement("button"), { hidden: true });
  this.append(button);
  button.click();
  button.remove();
};

// Safari before 15.4 takes <dialog> for an unknown element. The stylesheet places an open one.
if (!window.HTMLDialogElement) {
  Object.assign(HTMLUnknownElement.prototype, {
    /** @this {HTMLElement} */
    showModal() {
      this.setAttribute("open", "by-script");
      this.querySelector("button")?.focus();
    },
    /** @this {HTMLElement} */
    close() {
      this.removeAttribute("open");
    },
  });
}

// Safari before 15.5 and Chrome before 102. Enter in a form clicks its button, so this stops that too.
if (!Object.keys(HTMLElement.prototype).includes("inert")) {
  Object.defineProperty(HTMLElement.prototype, "inert", {
    get() {
      return this.hasAttribute("inert");
    },
    set(inert) {
      this.toggleAttribute("inert", inert);
    },
  });
  addEventListener(
    "click",
    (event) => {
      if (!(event.target instanceof Element) || !event.target.closest("[inert]")) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
}
