// A pull from the top of a page reloads it, which without a network can lose the referee's screen.
// `overscroll-behavior` prevents that, but iOS 15 does not have it.

// More than a tapping finger slips, and less than it takes to begin scrolling.
const SLIP_PX = 5;

/**
 * @param {EventTarget | null} node
 * @returns {boolean}
 */
const canScrollUp = (node) => node instanceof Element && (node.scrollTop > 0 || canScrollUp(node.parentElement));

export function guardAgainstPull() {
  document.documentElement.classList.add("ref-no-pull");
  let start = { x: 0, y: 0 };
  addEventListener("touchstart", ({ touches: [{ clientX: x, clientY: y }] }) => (start = { x, y }), { passive: true });
  addEventListener(
    "touchmove",
    (event) => {
      const { clientX: x, clientY: y } = event.touches[0];
      const zoomed = event.touches.length > 1 || (window.visualViewport?.scale ?? 1) > 1;
      const downwards = y - start.y > Math.max(SLIP_PX, Math.abs(x - start.x));
      if (downwards && !zoomed && event.cancelable && scrollY <= 0 && !canScrollUp(event.target)) event.preventDefault();
    },
    { passive: false },
  );
}
