// Manual adjustments, for abilities that the referee does not enforce.
import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { Button, ConfirmSheet, IconButton, Sheet, Switch } from "../../ui/index.js";
import { CardFace, capitalize, sortByCost } from "./cards.js";

const MAX_STEPPER_VALUE = 99;
const REPEATABLE = { repeatable: true };
const PILE_LABELS = { hand: "Hand", deck: "Deck", supply: "Supply", discard: "Discards" };
const COUNT_LABELS = { score: "Score", ready_supply: "Ready supply", supply: "Supply", hand: "Hand", deck: "Deck" };

export const Stepper = ({ label, value, min = 0, onStep }) =>
  html`<div class="row z-stepper">
    <b class="grow">${label}</b>
    <${IconButton} icon="minus" label="${label}: less" disabled=${value <= min} onClick=${() => onStep(-1)} />
    <output aria-label=${label}>${value}</output>
    <${IconButton} icon="plus" label="${label}: more" disabled=${value >= MAX_STEPPER_VALUE}
      onClick=${() => onStep(1)} />
  </div>`;

/** Returns the valid locations of a card of `type`, as `[value, label]` pairs. */
function getDestinations(type, view) {
  const zones = view.zones.map((name, zone) => [zone, capitalize(name)]);
  const staging = [["staging", "Staging"]];
  const tableDestinations = { unit: [...staging, ...zones], item: staging, territory: zones }[type] ?? [];
  return [...tableDestinations, ...Object.entries(PILE_LABELS)];
}

const DestinationButtons = ({ destinations, onPick }) =>
  html`<section>
    <h3 class="rubric">Move it to</h3>
    <div class="z-places">${destinations.map(([to, label]) =>
      html`<${Button} onClick=${() => onPick(to)}>${label}<//>`)}</div>
  </section>`;

export function PieceSheet({ table, piece, card, onClose }) {
  const [isLasting, setIsLasting] = useState(false);
  const alterPiece = (fields) =>
    table.sendAction([{ kind: "alter", piece: piece.number, lasting: isLasting, ...fields }], REPEATABLE);
  const moveCard = async (to) => (await table.sendEvents({ kind: "relocate", piece: piece.number, to })) && onClose();
  // An attacker keeps its original `zone` during a combat, and moving it there withdraws the attack.
  const otherDestinations = getDestinations(card.type, table.view).filter(
    ([to]) => piece.number === table.view.combat?.attacker || to !== (piece.zone ?? "staging"),
  );
  const renderStepper = (stat) =>
    html`<${Stepper} label=${capitalize(stat)} value=${piece[stat]}
      onStep=${(step) => alterPiece({ [stat]: step })} />`;
  return html`<${Sheet} title=${card.name} onClose=${onClose}>
    <${CardFace} card=${card} />
    ${
      card.type !== "territory" &&
      html`<div class="list">
        <${Switch} label="Ready" checked=${piece.ready} onChange=${(ready) => alterPiece({ ready })} />
        ${card.type === "unit" && ["damage", "attack", "health"].map(renderStepper)}
        ${
          card.type === "unit" &&
          html`<${Switch} label="For good" hint="Otherwise attack and health change for this turn" checked=${isLasting}
            onChange=${setIsLasting} />`
        }
      </div>`
    }
    <${DestinationButtons} destinations=${[...otherDestinations, ["other side", "Other side"]]} onPick=${moveCard} />
  <//>`;
}

function CardMover({ table, seat, cards }) {
  const [source, setSource] = useState("hand");
  const [id, setId] = useState("");
  const { discard } = table.view.players[seat];
  const options = sortByCost(cards).filter((card) => source !== "discard" || discard.includes(card.id));
  const card = options.find((option) => String(option.id) === id);
  const moveCard = async (to) =>
    (await table.sendEvents({ kind: "transfer", seat, card: card.id, source, to })) && setId("");
  return html`<section>
      <h3 class="rubric">Move a card without paying</h3>
      <div class="z-pair">
        <label class="field">From
          <select value=${source} onChange=${({ target }) => setSource(target.value)}>
            ${Object.entries(PILE_LABELS).map(([pile, label]) => html`<option value=${pile}>${label}</option>`)}
          </select>
        </label>
        <label class="field">Card
          <select value=${card ? id : ""} onChange=${({ target }) => setId(target.value)}>
            <option value="">Choose…</option>
            ${options.map((option) => html`<option value=${option.id}>${option.name}</option>`)}
          </select>
        </label>
      </div>
    </section>
    ${card && html`<${DestinationButtons}
      destinations=${getDestinations(card.type, table.view).filter(([to]) => to !== source)} onPick=${moveCard} />`}`;
}

export function PlayerSheet({ table, seat, cards, onClose }) {
  const [isResigning, setIsResigning] = useState(false);
  const player = table.view.players[seat];
  const createRecount = (count, delta) => ({ kind: "recount", seat, count, change: delta });
  if (isResigning) {
    const sendResignation = () => table.sendEvents({ kind: "resign", seat });
    return html`<${ConfirmSheet} title="${player.name} resigns?" confirmLabel="Resign" onConfirm=${sendResignation}
      onClose=${onClose}>
      ${table.view.players[1 - seat].name} will win the game.
    <//>`;
  }
  return html`<${Sheet} title=${player.name} onClose=${onClose}>
    <div class="list">
      ${Object.entries(COUNT_LABELS).map(
        ([count, label]) => html`<${Stepper} label=${label} value=${player[count]}
          onStep=${(delta) => table.sendAction([createRecount(count, delta)], REPEATABLE)} />`,
      )}
    </div>
    <${Button} onClick=${() => table.sendEvents(createRecount("deck", -1), createRecount("hand", 1))}>Draw a card<//>
    <p><b>Discards: </b>${player.discard.map((id) => cards[id].name).join(", ") || "none"}.</p>
    <${CardMover} table=${table} seat=${seat} cards=${cards} />
    <${Button} icon="flag" onClick=${() => setIsResigning(true)}>Resign<//>
  <//>`;
}
