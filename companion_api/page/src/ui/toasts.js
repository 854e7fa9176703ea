import { html } from "htm/preact";
import { openSheets } from "../state/navigation.ts";
import { currentToast } from "../state/toast.ts";

/** A modal dialog covers everything outside it, so the toast is rendered in the top `dialog`, or else in the page. */
export function Toasts({ dialog }) {
  const toast = currentToast.use();
  if (openSheets.use().at(-1) !== dialog) return null;
  return html`<div role="alert">${toast && html`<p key=${toast} class="toast">${toast.text}</p>`}</div>`;
}
