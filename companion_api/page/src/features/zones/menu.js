import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { isStandalone } from "../../state/host.ts";
import { Icon, Invitation, Sheet, useFetch } from "../../ui/index.js";

function Log({ table }) {
  const { data: turns } = useFetch(`/zones/${table.id}/log`, table.revision);
  if (turns?.length === 0) return html`<p class="empty">Nothing has happened yet.</p>`;
  return turns?.map(
    ({ round, seat, told }) => html`<section>
      <h3 class="rubric">${round ? `Turn ${round} · ${table.view.players[seat].name}` : "Setup"}</h3>
      <ul class="z-lines">${told.map((move) => html`<li>${move}</li>`)}</ul>
    </section>`,
  );
}

function Rules({ table }) {
  const { data } = useFetch(`/zones/${table.id}/rules`);
  return data && html`<div class="z-rules" dangerouslySetInnerHTML=${{ __html: data.html }}></div>`;
}

const PAGES = {
  log: ["book", "The game so far", Log],
  rules: ["eye", "How to play", Rules],
  ...(!isStandalone && { invite: ["qr", "Invite a phone", ({ table }) => html`<${Invitation} tableId=${table.id} />`] }),
};

export function Menu({ table, onSwapSeat, onClose }) {
  const [page, setPage] = useState(null);
  if (page) {
    const [, title, Page] = PAGES[page];
    return html`<${Sheet} title=${title} class="tall" onClose=${onClose}><${Page} table=${table} /><//>`;
  }
  const renderRow = (icon, title, onClick) =>
    html`<button type="button" class="row" onClick=${onClick}><${Icon} name=${icon} /><b>${title}</b></button>`;
  return html`<${Sheet} title="Zones" onClose=${onClose}>
    <div class="list">
      ${Object.entries(PAGES).map(([key, [icon, title]]) => renderRow(icon, title, () => setPage(key)))}
      ${renderRow("swap", "Sit on the other side", onSwapSeat)}
    </div>
    <p class="quiet">To change anything by hand, tap a card on the table or a player's name.</p>
  <//>`;
}
