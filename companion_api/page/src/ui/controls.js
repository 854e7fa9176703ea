import { html } from "htm/preact";
import { Icon } from "./icons.js";

export const Button = ({ icon, class: className = "", children, ...props }) =>
  html`<button type="button" class="button ${className}" ...${props}>
    ${icon && html`<${Icon} name=${icon} />`}${children}
  </button>`;

export const Switch = ({ label, hint, checked, onChange }) =>
  html`<label class="row">
    <span class="grow"><b>${label}</b>${hint && html`<small>${hint}</small>`}</span>
    <input type="checkbox" role="switch" checked=${checked} onChange=${(event) => onChange(event.target.checked)} />
  </label>`;

/** A single-choice button group. `options` maps each value to its button's content. */
export const Choice = ({ label, options, value, onChange, class: className = "choice" }) =>
  html`<div class=${className} role="group" aria-label=${label}>
    ${Object.entries(options).map(
      ([option, text]) =>
        html`<button type="button" aria-pressed=${option === String(value)} onClick=${() => onChange(option)}>
          ${text}
        </button>`,
    )}
  </div>`;
