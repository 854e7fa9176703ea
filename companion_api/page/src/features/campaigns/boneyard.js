import { html } from "htm/preact";
import { Chip, formatCount, Icon, Pip } from "../../ui/index.js";
import { SIDE_LABELS, SIDES } from "./armies.js";
import { SUITS } from "./pad.js";
import { useTableRules } from "./table_rules.ts";

export const FINAL_ENDING_WARNING = "That opens the Boneyard, so the War cannot be resumed.";

export const SealedNotice = ({ subject }) =>
  html`<div class="empty"><${Icon} name="lock" /><p>
    <b>Fog of War.</b> ${subject} is sealed until this War ends.</p></div>`;

/** Unless `isComplete`, `count` covers only the casualties that were entered. */
function describeLosses(count, isComplete) {
  if (!count) return ": no casualties entered";
  return isComplete
    ? ` has lost ${formatCount(count, "card")}`
    : `: ${formatCount(count, "casualty", "casualties")} entered`;
}

/** Each card has a fixed cell, so an empty cell is a card that is still alive. */
export function BoneyardGrid({ boneyard, onCard }) {
  const { ranks } = useTableRules();
  function renderCell(rank, suit) {
    const card = rank + suit;
    if (!boneyard.cards.includes(card)) return html`<span class="plot" aria-hidden="true" data-rank=${rank}></span>`;
    const chip = html`<${Chip} card=${card} />`;
    return onCard ? html`<button type="button" onClick=${() => onCard(card)}>${chip}</button>` : chip;
  }
  return html`<div class="boneyard">
    ${SIDES.map((side) => {
      const unknownCount = boneyard.unknown[side];
      const knownCount = boneyard.cards.filter((card) => SUITS[side].includes(card.at(-1))).length;
      const losses = describeLosses(knownCount + unknownCount, boneyard.complete);
      return html`<div role="group" aria-label="${SIDE_LABELS[side]}'s casualties">
        <p><b>${SIDE_LABELS[side]}</b>${losses}${unknownCount > 0 && `, ${unknownCount} unknown`}</p>
        ${SUITS[side].map(
          (suit) => html`<div class="suit">
            <span class="suit-mark ${side}"><${Pip} suit=${suit} /></span>${ranks.map((rank) => renderCell(rank, suit))}
          </div>`,
        )}
      </div>`;
    })}
  </div>`;
}
