// The board: each player's counts and staging area, and the three zones between them.
import { html } from "htm/preact";
import { capitalize, getArtUrl, PieceToken } from "./cards.js";

const MAX_PIP_COUNT = 8;

function SupplyPips({ player: { supply, ready_supply } }) {
  if (supply > MAX_PIP_COUNT) return null;
  const pips = Array.from({ length: supply }, (_, index) => html`<i class=${index < ready_supply ? "full" : ""}></i>`);
  return html`<span class="z-pips">${pips}</span>`;
}

function PlayerBanner({ view, seat, onClick }) {
  const player = view.players[seat];
  const isActing = view.round > 0 && view.winner === null && view.to_act === seat;
  return html`<button type="button" class="z-banner seat${seat} ${isActing ? "acting" : ""}" onClick=${onClick}>
    <span class="z-who">
      <b>${player.name}</b>
      <span class="z-counts">Hand ${player.hand} · Deck ${player.deck}</span>
    </span>
    <span class="z-meter">
      <span>Supply <b>${player.ready_supply}/${player.supply}</b></span>
      <${SupplyPips} player=${player} />
    </span>
    <span class="z-score"><span class="unseen">Score </span><b>${player.score}</b>/${view.rules.points_to_win}</span>
  </button>`;
}

/** `zoneActionLabels` has a label for each zone that can be tapped now, and null for the others. */
export function Board({ view, getCard, nearSeat, selectedNumber, zoneActionLabels, onPiece, onZone, onPlayer }) {
  const getCombatRole = ({ number }) =>
    number === view.combat?.attacker ? "attacker" : number === view.combat?.defender ? "defender" : null;
  const renderToken = (piece) =>
    html`<${PieceToken} key=${piece.number} piece=${piece} card=${getCard(piece)} role=${getCombatRole(piece)}
      isSelected=${piece.number === selectedNumber} onClick=${() => onPiece(piece)} />`;

  function renderStaging(seat) {
    const stagedPieces = view.pieces.filter((piece) => piece.owner === seat && piece.zone === null);
    return html`<div class="z-staging ${stagedPieces.length ? "" : "vacant"}" role="group"
      aria-label="${view.players[seat].name}'s staging">
      ${stagedPieces.length ? stagedPieces.map(renderToken) : "Staging"}
    </div>`;
  }

  /** Copies of a territory share one label. */
  function renderTerritories(pieces) {
    const names = pieces.map((piece) => getCard(piece).name);
    return [...new Set(names)].map((name) => {
      const copies = pieces.filter((_, index) => names[index] === name);
      const piece = copies.find((copy) => copy.may_choose || copy.may_use) ?? copies[0];
      return html`<button type="button" class="z-land ${piece.may_choose ? "wanted" : ""}"
        aria-pressed=${piece.number === selectedNumber} onClick=${() => onPiece(piece)}>${copies.length > 1 && `${copies.length} × `}${name}</button>`;
    });
  }

  function renderZone(name, index) {
    const zonePieces = view.pieces.filter((piece) => piece.zone === index);
    const occupant = zonePieces.find((piece) => getCard(piece).type === "unit");
    const title = capitalize(name);
    return html`<div class="z-zone ${occupant ? `seat${occupant.owner}` : ""}" role="group" aria-label=${title}>
      <span class="z-zone-name">${title}</span>
      <div class="z-ground">
        <img src=${getArtUrl(name.split(" ").at(-1).toLowerCase())} alt="" />
        ${occupant && renderToken(occupant)}
        ${
          zoneActionLabels[index] &&
          html`<button type="button" class="z-aim" aria-label="${zoneActionLabels[index]} ${name}"
            onClick=${() => onZone(index)}>
            <span>${zoneActionLabels[index]}</span>
          </button>`
        }
      </div>
      ${renderTerritories(zonePieces.filter((piece) => piece !== occupant))}
      <span class="z-held">${occupant ? view.players[occupant.owner].name : "Open"}</span>
    </div>`;
  }

  const renderBanner = (seat) => html`<${PlayerBanner} view=${view} seat=${seat} onClick=${() => onPlayer(seat)} />`;
  return html`<section class="z-board" aria-label="The table">
    ${renderBanner(1 - nearSeat)}${renderStaging(1 - nearSeat)}
    <div class="z-zones ${nearSeat ? "turned" : ""}">${view.zones.map(renderZone)}</div>
    ${renderStaging(nearSeat)}${renderBanner(nearSeat)}
  </section>`;
}
