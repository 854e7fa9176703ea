// The three renderings of a card: its full face, a selectable tile, and a piece on the board.
import { html } from "htm/preact";

export const getArtUrl = (name) => `art/zones/${name}.svg`;
export const capitalize = (text) => text[0].toUpperCase() + text.slice(1);
export const sortByCost = (cards) => Object.values(cards).sort((a, b) => a.cost - b.cost || a.id - b.id);

const Badge = ({ kind, value, isModified }) =>
  html`<b class="z-badge ${kind} ${isModified ? "changed" : ""}">
    <span class="unseen">${` ${kind} `}</span>${value}</b>`;

const Stats = ({ card, currentStats = card }) =>
  card.type === "unit" &&
  html`<${Badge} kind="attack" value=${currentStats.attack} isModified=${currentStats.attack !== card.attack} />
    <${Badge} kind="health" value=${currentStats.health} isModified=${currentStats.health !== card.health} />`;

const Picture = ({ card }) =>
  html`<span class="z-picture">
    <img src=${card.photoUrl ?? getArtUrl(card.picture)} alt="" />
    <${Badge} kind="cost" value=${card.cost} /><${Stats} card=${card} />
  </span>`;

export const CardFace = ({ card }) =>
  html`<figure class="z-face ${card.type}">
    <${Picture} card=${card} />
    <figcaption>
      <span class="z-type">${card.type}</span>
      ${card.ability && html`<p class="z-ability">${card.ability}</p>`}
      ${card.by_hand && html`<span class="z-type">Resolved by the players</span>`}
      ${card.flavour && html`<p><i>${card.flavour}</i></p>`}
    </figcaption>
  </figure>`;

/** An unplayable tile stays enabled, so that a tap can show the referee's objection. */
export const CardTile = ({ card, isUnplayable, onClick }) =>
  html`<button type="button" class="z-tile ${card.type} ${isUnplayable ? "barred" : ""}" onClick=${onClick}>
    <span class="z-name">${card.name}</span>
    <${Picture} card=${card} />
    ${isUnplayable && html`<span class="unseen">, cannot be played now</span>`}
  </button>`;

export function PieceToken({ piece, card, isSelected, role, onClick }) {
  const stateClasses = [!piece.ready && "exhausted", piece.may_choose && "wanted", role].filter(Boolean);
  return html`<button type="button" class="z-token seat${piece.owner} ${stateClasses.join(" ")}"
    aria-pressed=${isSelected} data-piece=${piece.number} onClick=${onClick}>
    <span class="z-name">${card.name}</span>
    <span class="z-picture">
      <img src=${card.photoUrl ?? getArtUrl(card.picture)} alt="" />
      <${Stats} card=${card} currentStats=${piece} />
      ${piece.damage > 0 && html`<b class="z-damage">−${piece.damage}<span class="unseen"> damage</span></b>`}
    </span>
    <span class="unseen">, ${piece.ready ? "ready" : "exhausted"}${role && `, ${role}`}</span>
  </button>`;
}
