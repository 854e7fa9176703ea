import { html } from "htm/preact";
import { getCardName, Pip } from "../../ui/index.js";
import { SIDE_LABELS } from "./armies.js";
import { useTableRules } from "./table_rules.ts";

export const SUITS = { red: ["H", "D"], black: ["C", "S"] };

/**
 * A key for each card of `side`, at a fixed position. Without `enabledCards`, every key is enabled.
 * A key keeps its element when the side changes, and is never `disabled`, so that it keeps the focus.
 */
export function Pad({ side, enabledCards, pressedCards, onCard }) {
  const { ranks, letters } = useTableRules();
  const renderKey = (rank, suit) => {
    const card = rank + suit;
    const isEnabled = !enabledCards || enabledCards.includes(card);
    const index = letters[rank]?.[0] ?? rank;
    // Speech input selects a key by its visible word, so the name includes an index such as Kn.
    const isWord = /^\D{2}/.test(index);
    return html`<button type="button" key=${rank} class="key ${isWord ? "narrow" : ""}"
      aria-label=${getCardName(card) + (isWord ? `, ${index}` : "")}
      aria-pressed=${pressedCards?.includes(card)} aria-disabled=${!isEnabled || undefined}
      tabindex=${isEnabled ? 0 : -1} onClick=${() => isEnabled && onCard(card)}>
      ${index}<${Pip} suit=${suit} />
    </button>`;
  };
  return html`<div class="pad ${side}" role="group" aria-label="${SIDE_LABELS[side]}'s cards" data-focus-fallback>
    ${SUITS[side].map(
      (suit) => html`<div class="suit">
        <span class="suit-mark"><${Pip} suit=${suit} /></span>
        ${ranks.map((rank) => renderKey(rank, suit))}
      </div>`,
    )}
  </div>`;
}
