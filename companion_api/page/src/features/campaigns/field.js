// The cards of one turn, and the animation of each comparison.
import { html } from "htm/preact";
import { Card, CardBack, Chip, getCardSide, highlightCards } from "../../ui/index.js";
import { SIDES } from "./armies.js";
import { useTableRules } from "./table_rules.ts";

const MAX_FACE_DOWN_CARD_COUNT = 3;
const MAX_REAR_CARD_COUNT = 4;

const Pikeman = ({ rank }) =>
  html`<g transform="translate(${-17 * rank} 0)"><g class="pikeman" style="--rank:${rank}">
    <path class="legs" d="M-2 -6L-4 -1M2 -6L4 -1" />
    <path class="coat" d="M-5 -5Q-6 -17 0 -17T5 -5z" />
    <circle class="face" cy="-19" r="4.2" />
    <path class="coat" d="M-4 -21L-5 -29H5L4 -22L7 -21z" />
    <circle class="plume" cx="2" cy="-30.5" r="1.8" />
    <path class="fork" d="M-6 -8L15 -16M20 -20.5L15 -18.5Q13 -15 17 -14L22 -16" />
  </g></g>`;

function Skirmish({ field }) {
  const getPose = (side) =>
    !field?.compared ? "ready" : !field.winner ? "locked" : field.winner === side ? "victorious" : "routed";
  return html`<svg class="skirmish" viewBox="-130 -42 260 45" aria-hidden="true">
    ${SIDES.map(
      (side) => html`<g class="${side} ${getPose(side)}"
        transform="scale(${side === "red" ? 1 : -1} 1) translate(-48 0)">
        ${[2, 1, 0].map((rank) => html`<${Pikeman} rank=${rank} />`)}
      </g>`,
    )}
  </svg>`;
}

function Stakes({ side, field, back }) {
  const { rules } = useTableRules();
  const ownCards = field?.cards.filter((card) => getCardSide(card) === side) ?? [];
  const hasLost = field?.winner && field.winner !== side;
  const hiddenCards = hasLost ? field.hidden : [];
  // A champion's position stays empty until the card is entered.
  const frontCard = field?.due.includes(side) ? null : ownCards.at(-1);
  const rearCards = [...ownCards.filter((card) => card !== frontCard), ...hiddenCards];
  const visibleCards = rearCards.length > MAX_REAR_CARD_COUNT ? rearCards.slice(1 - MAX_REAR_CARD_COUNT) : rearCards;
  const faceDownCount = field ? rules.layer_size * field.layers - field.champions[side] - hiddenCards.length : 0;
  const resultClass = !field?.winner ? "" : !hasLost ? "won" : field.settled ? "fallen" : "beaten";
  return html`<div class="stakes ${side} ${resultClass}">
    <div class="rear">
      ${rearCards.length > visibleCards.length && html`<b>+${rearCards.length - visibleCards.length}</b>`}
      ${visibleCards.map((card) => html`<${Chip} card=${card} />`)}
      ${
        faceDownCount > 0 &&
        html`<span class="face-down" role="img" aria-label="${faceDownCount} face down">
          ${Array.from({ length: Math.min(faceDownCount, MAX_FACE_DOWN_CARD_COUNT) }, () =>
            html`<${CardBack} back=${back} />`)}
          ${faceDownCount > MAX_FACE_DOWN_CARD_COUNT && html`<b>${faceDownCount}</b>`}
        </span>`
      }
    </div>
    ${frontCard ? html`<${Card} key=${frontCard} card=${frontCard} class="facing" />` :
      html`<span class="card place"></span>`}
  </div>`;
}

export function Field({ field, backs = {} }) {
  const animationKey = field?.compared ? `${field.turn} ${field.cards}` : "";
  return html`<div class="field-of-battle">
    <div class="cards">
      ${SIDES.map((side) => html`<${Stakes} side=${side} field=${field} back=${backs[side]} />`)}
    </div>
    <${Skirmish} key=${animationKey} field=${field} />
    <p class="headline" aria-live="polite">${highlightCards(field?.headline ?? "")}</p>
  </div>`;
}
