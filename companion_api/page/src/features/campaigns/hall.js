// The Hall of Valor and the Card Reference. `path` is the API path of a career's Hall or of one Campaign's.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { Card, Chip, formatCount, getCardName, Icon, Sheet, useFetch } from "../../ui/index.js";
import { useTableRules } from "./table_rules.ts";

const DEED_LABELS = {
  confirmed_casualties: ["casualty", "casualties"],
  ace_assassinations: ["Ace slain", "Aces slain"],
  reinforcement_rescues: ["Rescue"],
  times_rescued: ["time rescued", "times rescued"],
  battle_layers_survived: ["layer survived", "layers survived"],
  victorious_wars_survived: ["victory", "victories"],
};

function ServiceRecord({ title, path }) {
  const { data } = useFetch(path);
  if (!data) return null;
  const counts = Object.entries(data.counts).filter(([, count]) => count);
  return html`<section>
    <h3 class="rubric">${title}</h3>
    ${!counts.length && !data.rivals.length && html`<p class="quiet">No service record yet.</p>`}
    <dl class="ledger">${counts.map(([name, count]) => html`<div><dt>${name}</dt><dd>${count}</dd></div>`)}</dl>
    ${
      data.rivals.length > 0 &&
      html`<p class="rivals">Fell to
        ${data.rivals.slice(0, 8).map(({ card, defeats }) => html`<span><${Chip} card=${card} /> ×${defeats}</span>`)}
      </p>`
    }
  </section>`;
}

/** `hallPaths` maps each heading to the API path of a Hall that has a service record for `card`. */
export function CardReference({ card, hallPaths, onClose }) {
  const { data } = useFetch(`/manual/cards/${card}`);
  const { rules, ranks } = useTableRules();
  // The note describes the card's place in the standard game.
  const hasStandardRanking = rules.two_beats_ace && ranks.includes("2");
  return html`<${Sheet} title=${getCardName(card)} onClose=${onClose}>
    <div class="reference">
      <${Card} card=${card} />
      ${data && html`<div><h3>${data.nickname}</h3><p><b>Base power ${data.power}</b></p>
        ${hasStandardRanking && html`<p>${data.note}</p>`}</div>`}
    </div>
    ${Object.entries(hallPaths).map(([title, path]) => html`<${ServiceRecord} title=${title}
      path="${path}/${card}" />`)}
  <//>`;
}

export function Hall({ path, version, hallPaths = { "Service record": path } }) {
  const { data, error } = useFetch(path, version);
  const [card, setCard] = useState(null);
  if (error) return html`<div class="empty"><${Icon} name="lock" /><p>${error.message}</p></div>`;
  if (!data) return null;
  if (!data.records.length) {
    return html`<div class="empty"><${Icon} name="medal" /><p>No card has earned its place yet.</p></div>`;
  }
  const formatDeeds = (counts) =>
    Object.entries(DEED_LABELS)
      .filter(([name]) => counts[name])
      .map(([name, labels]) => formatCount(counts[name], ...labels))
      .join(" · ");
  return html`<ol class="list hall">
      ${data.records.map(
        ({ card: recordCard, counts }) => html`<li key=${recordCard}>
          <button type="button" class="row" onClick=${() => setCard(recordCard)}>
            <${Chip} card=${recordCard} />
            <span class="grow">
              <b>${getCardName(recordCard)}</b>
              <small>${formatDeeds(counts)}</small>
            </span>
            ${
              counts.juggernaut_citations &&
              html`<span class="honour gold" role="img"
                aria-label=${formatCount(counts.juggernaut_citations, "Juggernaut Citation")}>
                <${Icon} name="star" />${counts.juggernaut_citations}
              </span>`
            }
          </button>
        </li>`,
      )}
    </ol>
    ${card && html`<${CardReference} card=${card} hallPaths=${hallPaths} onClose=${() => setCard(null)} />`}`;
}
