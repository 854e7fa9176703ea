// The Field Manual at the table.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { Button, Choice, getCardSide } from "../../ui/index.js";
import { BoneyardGrid, SealedNotice } from "./boneyard.js";
import { Chronicle, useSelectedWar } from "./chronicle.js";
import { CardReference, Hall } from "./hall.js";
import { Rules } from "./rules.js";
import { getSeatNames } from "./standing.js";
import { STANDARD_RULES } from "./table_rules.ts";

const TAB_TITLES = { chronicle: "Chronicle", boneyard: "Boneyard", hall: "Hall", rules: "Rules" };

function getHallPaths(table, seat) {
  const { profile, name } = table.view.players[seat];
  return {
    "This Campaign": `/campaigns/${table.id}/seats/${seat}/hall`,
    ...(profile && { [`With ${name}, in all finished Wars`]: `/profiles/${profile}/hall` }),
  };
}

function Boneyard({ table, selectedWar: { warPosition, isSealed, record }, onCatchUp }) {
  const [card, setCard] = useState(null);
  const { war } = table.view;
  if (isSealed) return html`<${SealedNotice} subject="The Boneyard" />`;
  if (!record) return null;
  const { unknown } = record.boneyard;
  const seat = card && record.sides.indexOf(getCardSide(card));
  return html`<${BoneyardGrid} boneyard=${record.boneyard} onCard=${setCard} />
    ${
      warPosition === war.place &&
      unknown.red + unknown.black > 0 &&
      html`<${Button} icon="camera" onClick=${onCatchUp}>Name the unknown<//>`
    }
    ${card && html`<${CardReference} card=${card} hallPaths=${war.sealed ? {} : getHallPaths(table, seat)}
      onClose=${() => setCard(null)} />`}`;
}

function CampaignHall({ table }) {
  const [seat, setSeat] = useState(0);
  if (table.view.war.sealed) return html`<${SealedNotice} subject="The Hall of Valor" />`;
  const hallPaths = getHallPaths(table, seat);
  return html`<${Choice} class="wars" label="Player" options=${{ ...getSeatNames(table.view) }}
      value=${seat} onChange=${setSeat} />
    <${Hall} path=${hallPaths["This Campaign"]} hallPaths=${hallPaths} version=${table.revision} />`;
}

export function Manual({ table, tab, onTabChange, renderRemarks, onCatchUp }) {
  const selectedWar = useSelectedWar(table);
  const hasHouseRules = Object.entries(STANDARD_RULES).some(([name, value]) => table.view.rules[name] !== value);
  return html`<${Choice} label="Page of the manual" options=${TAB_TITLES} value=${tab} onChange=${onTabChange} />
    ${(tab === "chronicle" || tab === "boneyard") && selectedWar.tabs}
    ${tab === "chronicle" && html`<${Chronicle} table=${table} selectedWar=${selectedWar}
      renderRemarks=${renderRemarks} />`}
    ${tab === "boneyard" && html`<${Boneyard} table=${table} selectedWar=${selectedWar} onCatchUp=${onCatchUp} />`}
    ${tab === "hall" && html`<${CampaignHall} table=${table} />`}
    ${tab === "rules" && hasHouseRules &&
      html`<p class="note">These are the standard rules. This table plays ${table.view.title}.</p>`}
    ${tab === "rules" && html`<${Rules} />`}`;
}
