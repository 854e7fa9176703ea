import "./focus_recovery.ts";
import { html } from "htm/preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { registerSheet } from "../state/navigation.ts";
import { Icon, IconButton } from "./icons.js";
import { Toasts } from "./toasts.js";

/** A page with a top bar. `actions` are rendered at the end of the bar. */
export function Screen({ title, subtitle, back = "#/", actions, class: className = "page", children, ...props }) {
  useEffect(() => {
    document.title = `${title} · Attrition`;
  }, [title]);
  return html`<header class="bar">
      <a class="icon-button" href=${back} aria-label="Back"><${Icon} name="back" /></a>
      <div class="grow"><h1>${title}</h1>${subtitle && html`<small>${subtitle}</small>`}</div>
      ${actions}
    </header>
    <main class=${className} ...${props}>${children}</main>`;
}

/** A modal bottom sheet. It is open while it is rendered. */
export function Sheet({ title, onClose, class: className = "", children }) {
  const dialog = useRef();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current.showModal();
    return () => setTimeout(() => opener?.focus({ preventScroll: true }));
  }, []);
  useLayoutEffect(() => registerSheet(dialog), []);
  const handleBackdropClick = (event) => event.target === dialog.current && onClose();
  return html`<dialog ref=${dialog} class="sheet ${className}" aria-label=${title} onClose=${onClose}
    onClick=${handleBackdropClick}>
    <div class="sheet-head">
      <h2 class="grow" tabindex="-1" autofocus>${title}</h2>
      <${IconButton} icon="close" label="Close" onClick=${onClose} />
    </div>
    <div class="sheet-body" tabindex="0">${children}</div>
    <${Toasts} dialog=${dialog} />
  </dialog>`;
}

export const ConfirmSheet = ({ title, confirmLabel, onConfirm, onClose, children }) =>
  html`<${Sheet} title=${title} onClose=${onClose}>
    <p>${children}</p>
    <div class="buttons">
      <button type="button" class="button" onClick=${onClose}>Cancel</button>
      <button type="button" class="button danger" onClick=${() => Promise.resolve(onConfirm()).then(onClose)}>
        ${confirmLabel}
      </button>
    </div>
  <//>`;
