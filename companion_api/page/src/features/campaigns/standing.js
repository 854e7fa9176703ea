import { html } from "htm/preact";
import { formatSigned, Icon } from "../../ui/index.js";
import { getPlayer, SIDE_LABELS } from "./armies.js";

const MAX_FULL_HEADING_COUNT = 3;

const listWarIndices = ({ rules }) => [...Array(rules.war_count).keys()];

/** Returns each seat's name for the whole Campaign. In solo play, seat 1 has a different commander in each War. */
export const getSeatNames = ({ players, commander }) =>
  players.map(({ name }, seat) => (commander && seat === 1 ? "Commanders" : name));

/** The row above the field: the margin of each finished War, and the size of the Boneyard. */
export function Standing({ view, onBoneyard }) {
  const redPlayer = getPlayer(view, "red");
  const { boneyard } = view.war;
  const casualtyCount = boneyard?.complete ? boneyard.cards.length + boneyard.unknown.red + boneyard.unknown.black : 0;
  const getLeadingSide = (margin) => (margin > 0 ? "red" : margin < 0 ? "black" : "tie");
  const renderBadge = (margin, label) =>
    html`<span class="margin ${getLeadingSide(margin)}" role="img"
      aria-label="${label}: ${margin ? `${SIDE_LABELS[getLeadingSide(margin)]} by ${Math.abs(margin)}` : "level"}">
      ${margin > 0 && "◂ "}${Math.abs(margin)}${margin < 0 && " ▸"}
    </span>`;
  return html`<div class="standing">
    ${listWarIndices(view).map((warIndex) => (warIndex < redPlayer.margins.length
      ? renderBadge(redPlayer.margins[warIndex], `War ${warIndex + 1}`)
      : html`<span class="margin"></span>`))}
    ${view.modifiers.total_war && redPlayer.margins.length > 1 && html`=${renderBadge(redPlayer.total, "Total")}`}
    <button type="button" class="bones" onClick=${onBoneyard}>
      <${Icon} name=${boneyard ? "bones" : "lock"} />Boneyard
      ${casualtyCount > 0 && html` <b>${casualtyCount}</b>`}
    </button>
  </div>`;
}

export const Scoreboard = ({ view }) =>
  html`<div class="scrolling" role="group" aria-label="Margins" tabindex="0"><table class="scoreboard">
    <thead>
      <tr><td></td>${listWarIndices(view).map((warIndex) =>
        html`<th scope="col">
          <span class=${view.rules.war_count > MAX_FULL_HEADING_COUNT ? "unseen" : ""}>${"War "}</span>${warIndex + 1}
        </th>`)}<th scope="col">Total</th></tr>
    </thead>
    <tbody>
      ${view.players.map(
        ({ margins, total }, seat) => html`<tr>
          <th scope="row">${getSeatNames(view)[seat]}</th>
          ${listWarIndices(view).map((warIndex) =>
            html`<td class=${margins[warIndex] > 0 ? "won" : ""}>
              ${warIndex in margins ? formatSigned(margins[warIndex]) : "·"}
            </td>`)}
          <td class=${total > 0 ? "won" : ""}>${formatSigned(total)}</td>
        </tr>`,
      )}
    </tbody>
  </table></div>`;
