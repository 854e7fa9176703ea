import { html } from "htm/preact";
import { Icon } from "../../ui/index.js";

export const MenuItem = ({ icon, label, onClick }: { icon: string; label: string; onClick: () => void }) =>
  html`<button type="button" class="row" onClick=${onClick}><${Icon} name=${icon} /><b class="grow">${label}</b></button>`;
