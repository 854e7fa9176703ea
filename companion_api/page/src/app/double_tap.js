// Drops the second click of a double tap. The first click may have replaced the control at that position, so the
// two are matched by time and position, not by target. Controls inside `[data-repeatable]` count every click.
const DOUBLE_TAP_INTERVAL_MS = 400;
const DOUBLE_TAP_RADIUS_PX = 28;

let previousClick = null;

function isSecondClick({ target, timeStamp, clientX, clientY }) {
  if (!previousClick || timeStamp - previousClick.timeStamp > DOUBLE_TAP_INTERVAL_MS) return false;
  if (Math.hypot(clientX - previousClick.clientX, clientY - previousClick.clientY) > DOUBLE_TAP_RADIUS_PX) return false;
  // A label forwards its click to its input as a second event.
  if (target !== previousClick.target && target === previousClick.label?.control) return false;
  return !(previousClick.repeatableControl && previousClick.repeatableControl === target.closest("[data-repeatable]"));
}

function filterClick(event) {
  const { target, timeStamp, clientX, clientY, detail } = event;
  // A click from the keyboard or from a script has a click count of 0.
  if (detail === 0) return;
  if (isSecondClick(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  const [label, repeatableControl] = [target.closest("label"), target.closest("[data-repeatable]")];
  previousClick = { target, timeStamp, clientX, clientY, label, repeatableControl };
}

addEventListener("click", filterClick, { capture: true });
