import { html } from "htm/preact";
import { isStandalone } from "../../state/host.ts";
import { updateSettings, useSettings } from "../../state/settings.ts";
import { Icon, Sheet, Switch } from "../../ui/index.js";
import { IndicesField } from "./table_options.ts";

export function Menu({ table, isSolo, onOpenSheet, onClose }) {
  const { war } = table.view;
  const { coach } = useSettings();
  const renderLabel = (icon, text) => html`<${Icon} name=${icon} /><b class="grow">${text}</b>`;
  const renderItem = (icon, text, onClick) =>
    html`<button type="button" class="row" onClick=${onClick}>${renderLabel(icon, text)}</button>`;
  const swapColours = async () => (await table.sendEvents({ type: "swap_colours" })) && onClose();
  return html`<${Sheet} title="This table" onClose=${onClose}>
    <p class="quiet">${table.view.title}</p>
    <div class="list">
      ${!isStandalone && renderItem("qr", "Invite a phone", () => onOpenSheet("invite"))}
      <a class="row" href="#/t/${table.id}/screen" onClick=${onClose}>${renderLabel("screen", "Big screen")}</a>
      ${!isSolo && !war.started && renderItem("swap", "Swap colours", swapColours)}
      ${table.view.cards !== "virtual" && !war.outcome &&
        renderItem("bones", "Catch up on missed turns", () => onOpenSheet("catchUp"))}
      ${war.started && !war.outcome && renderItem("flag", "Abandon this War", () => onOpenSheet("abandon"))}
      ${renderItem("sliders", "Settings", () => onOpenSheet("settings"))}
      <${Switch} label="Coach" hint=${war.sealed ? "Silent under Fog of War" : "Counts the cards before a Challenge"}
        checked=${coach} onChange=${(isChecked) => updateSettings({ coach: isChecked })} />
    </div>
    ${table.view.cards !== "virtual" && html`<${IndicesField} indices=${table.view.indices}
      onChange=${(indices) => table.sendEvents({ type: "set_indices", indices })} />`}
  <//>`;
}
