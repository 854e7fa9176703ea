// A read-only view of the table in large type, for a laptop or a television.

import { html } from "htm/preact";
import { useEffect } from "preact/hooks";
import { navigateTo } from "../../state/navigation.ts";
import { QrCode, Screen, useInvitation, useSequelId } from "../../ui/index.js";
import { Armies } from "./armies.js";
import { BoneyardGrid, SealedNotice } from "./boneyard.js";
import { Field } from "./field.js";
import { Outcome } from "./outcome.js";
import { Scoreboard } from "./standing.js";

export function BigScreen({ table, field, backs, renderEmblem }) {
  const { view } = table;
  const { war } = view;
  const sequelId = useSequelId(table, view.finished);
  useEffect(() => {
    if (sequelId) navigateTo(`/t/${sequelId}/screen`, { replace: true });
  }, [sequelId]);
  const { data: invitation } = useInvitation(table.id);
  const title = `War ${war.number} · ${war.outcome ? "Over" : `Turn ${war.turn}`}`;
  return html`<${Screen} class="big-screen" tabindex="0" title=${title} subtitle=${view.title} back="#/t/${table.id}">
    <div class="board">
      <${Armies} view=${view} backs=${backs} renderEmblem=${renderEmblem} />
      <section class="felt ${war.sealed ? "fog" : ""}" aria-label="The field">
        ${war.outcome ? html`<${Outcome} table=${table} />` : html`<${Field} field=${field} backs=${backs} />`}
      </section>
      ${!war.outcome && html`<p class="prompt">${war.prompt}</p>`}
    </div>
    <div class="stack">
      <section><h2 class="rubric">Campaign</h2><${Scoreboard} view=${view} /></section>
      <section>
        <h2 class="rubric">Boneyard</h2>
        ${war.boneyard ? html`<${BoneyardGrid} boneyard=${war.boneyard} />` :
          html`<${SealedNotice} subject="The Boneyard" />`}
      </section>
      ${invitation && html`<div class="scan-me"><${QrCode} rows=${invitation.links[0].qr} />
        <h2>Scan to join this table</h2></div>`}
    </div>
  <//>`;
}
