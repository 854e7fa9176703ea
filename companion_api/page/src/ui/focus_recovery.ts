// When the focused control is removed or disabled, the browser forgets the focus, and a keyboard or screen reader
// starts again at the top of the page. This moves the focus to the closest useful element instead.

/** The last focused element, then its ancestors. */
let focusPath: HTMLElement[] = [];

const isFocusLost = () =>
  document.activeElement?.matches("body, :disabled") &&
  (!focusPath[0]?.isConnected || focusPath[0].matches(":disabled"));

function findSuccessor(container: HTMLElement) {
  const scope = container.closest("dialog, main");
  const query = (parent: Element | null, selector: string) => parent?.querySelector<HTMLElement>(selector);
  if (!scope) return query(document.body, "[data-focus-fallback]") ?? query(document.body, "h1");
  return query(scope, "[data-focus-fallback]") ?? query(container, ".primary:enabled") ?? container;
}

function recoverFocus() {
  const container = focusPath.slice(1).find((ancestor) => ancestor.isConnected);
  const successor = container && isFocusLost() && findSuccessor(container);
  if (!successor) return;
  if (successor.tabIndex < 0) successor.tabIndex = -1;
  successor.focus({ preventScroll: true });
}

addEventListener("focusin", (event) => {
  focusPath = event.composedPath().filter((node) => node instanceof HTMLElement);
});
// The timeout lets a closed sheet return the focus to its opener first.
new MutationObserver(() => isFocusLost() && setTimeout(recoverFocus)).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["disabled"],
});
