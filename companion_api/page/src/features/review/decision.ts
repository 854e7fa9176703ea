// The parts of one decision: the decks as they could be known, and the engine's verdict.
import { html } from "htm/preact";
import { Chip, formatCount, highlightCards } from "../../ui/index.js";
import { formatChoice, formatPercent } from "./format.ts";
import type { Decision } from "./types.ts";

const renderChips = (cards: (string | null)[]) => cards.map((card) => html`<${Chip} card=${card} />`);

export function KnownDeck({ label, deck }: { label: string; deck: Decision["own_deck"] }) {
  const isAnyKnown = deck.slots.some(Boolean);
  return html`<div class="known-deck">
    <small>${label}: ${formatCount(deck.slots.length, "card")}${isAnyKnown && ", top first"}</small>
    ${isAnyKnown && html`<p>${renderChips(deck.slots)}</p>`}
    ${
      deck.unplaced.length > 0 &&
      html`<p><small>${isAnyKnown ? "Each ? is one of" : "In unknown order, from"}</small>${renderChips(deck.unplaced)}</p>`
    }
  </div>`;
}

function ChanceBar({ isChallenge, decision }: { isChallenge: boolean; decision: Decision }) {
  const chance = isChallenge ? decision.win_if_challenge : decision.win_if_concede;
  return html`<div class="chance-bar ${isChallenge === decision.memory_challenges ? "preferred" : ""}">
    <span>${formatChoice(isChallenge)}</span><i><i style=${{ width: `${100 * chance}%` }}></i></i>
    <b>${formatPercent(chance)}</b>
  </div>`;
}

export const Reason = ({ decision }: { decision: Decision }) => html`<p>${highlightCards(decision.reason)}</p>`;

export const Chances = ({ decision }: { decision: Decision }) =>
  html`<div>
      <${ChanceBar} isChallenge=${true} decision=${decision} />
      <${ChanceBar} isChallenge=${false} decision=${decision} />
      <small>${
        decision.exact
          ? "Exact, with best play on both sides."
          : `Estimated. The gap is good to ±${Math.ceil(100 * decision.margin_of_error)} points.`
      }</small>
    </div>
    <dl class="advisers">
      <div><dt>Card counting</dt><dd>${formatChoice(decision.counting_challenges)}</dd></div>
      <div><dt>Perfect memory</dt>
        <dd>${decision.order_known ? formatChoice(decision.memory_challenges) : "Order unknown"}</dd></div>
    </dl>`;
