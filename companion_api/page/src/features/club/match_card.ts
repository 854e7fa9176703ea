import { html } from "htm/preact";
import type { ComponentChildren } from "preact";
import { describeMatch, describeResult } from "./format.ts";
import type { Match } from "./types.ts";

const SIDES = ["Red", "Black"];

interface Props {
  match: Match;
  warCount: number;
  /** With it, each name is a button that enters that player's win. */
  onSelectWinner?: (name: string) => void;
  children?: ComponentChildren;
}

export function MatchCard({ match, warCount, onSelectWinner, children }: Props) {
  function renderSeat(name: string, seat: number) {
    const className = `club-seat ${match.result?.winner === name ? "winner" : ""}`;
    if (match.status === "bye") return html`<span class=${className}><bdi>${name}</bdi></span>`;
    const deckCount = match.score?.decks?.[seat];
    const content = html`<i class=${SIDES[seat]?.toLowerCase()} role="img" aria-label=${SIDES[seat]}></i>
      <bdi>${name}</bdi>${deckCount !== undefined && html`<b title="Cards in the deck">${deckCount}</b>`}`;
    return onSelectWinner
      ? html`<button type="button" class=${className} aria-label="${name} won" onClick=${() => onSelectWinner(name)}>
          ${content}
        </button>`
      : html`<span class=${className}>${content}</span>`;
  }
  return html`<li class="club-match ${match.status}">
    <b class="club-table"><span class="unseen">Table </span>${match.table_number ?? "–"}</b>
    <div class="club-seats">
      ${match.players.map(renderSeat)}
      <small>
        ${describeMatch(match, warCount)}
        ${match.table_result && html` · <b class="bad">At the table: ${describeResult(match.table_result)}</b>`}
      </small>
    </div>
    ${children}
  </li>`;
}

/** Returns `matches` by table number, with the byes last. */
export const sortMatches = (matches: Match[]) =>
  matches.toSorted((a, b) => (a.table_number ?? Number.MAX_SAFE_INTEGER) - (b.table_number ?? Number.MAX_SAFE_INTEGER));
