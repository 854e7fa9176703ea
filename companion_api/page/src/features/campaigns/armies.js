import { html } from "htm/preact";
import { CardBack, formatCount, useFetch } from "../../ui/index.js";
import { useTableRules } from "./table_rules.ts";

export const SIDES = ["red", "black"];
export const getOpposingSide = (side) => (side === "red" ? "black" : "red");
export const SIDE_LABELS = { red: "Red", black: "Black" };
const MAX_RESERVE_MARKER_COUNT = 5;

export const getPlayer = (view, side) => view.players.find((player) => player.side === side);

/** Returns the card back that each side's player has selected. */
export function useCardBacks(view) {
  const { data: profiles = [] } = useFetch("/profiles");
  const getBack = (side) => profiles.find(({ id }) => id === getPlayer(view, side).profile)?.back;
  return { red: getBack("red"), black: getBack("black") };
}

export function Reserves({ remainingCount }) {
  const totalCount = useTableRules().rules.reserve_count;
  const renderMarker = (_, index) => html`<i class=${index < remainingCount ? "" : "spent"}></i>`;
  return html`<span class="reserves" role="img" aria-label="${formatCount(remainingCount, "reserve")} left">
    ${totalCount > MAX_RESERVE_MARKER_COUNT
      ? html`${renderMarker(null, 0)}<b>${remainingCount}</b>`
      : Array.from({ length: totalCount }, renderMarker)}
  </span>`;
}

export function Army({ side, name, deck, stake, reserves = null, emblem }) {
  return html`<div class="army ${side}" role="group" aria-label="${SIDE_LABELS[side]} army">
    ${emblem}
    <div class="grow">
      <b class="name">${name}</b>
      <div class="strength">
        <b key=${deck} class="deck">${deck}<span class="unseen"> in the deck</span></b>
        <span>
          ${reserves !== null && html`<${Reserves} remainingCount=${reserves} />`}
          <span class="stake">${stake ? `${stake} at stake` : SIDE_LABELS[side]}</span>
        </span>
      </div>
    </div>
  </div>`;
}

/** `renderEmblem(player)` may return a node that replaces that player's card back. */
export function Armies({ view, backs, renderEmblem }) {
  const { decks, stakes } = view.war;
  return html`<section class="armies" aria-label="Armies">
    ${SIDES.map((side) => {
      const player = getPlayer(view, side);
      return html`<${Army} side=${side} name=${player.name} deck=${decks[side]} stake=${stakes[side]}
        reserves=${player.reserves} emblem=${renderEmblem?.(player) || html`<${CardBack} back=${backs[side]} />`} />`;
    })}
  </section>`;
}
