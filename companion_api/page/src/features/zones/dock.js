// The panel of each phase: its instructions and its buttons.
import { html } from "htm/preact";
import { Button, formatCount, Icon, useSequelId } from "../../ui/index.js";
import { joinRematch } from "./seats.ts";

const ENDING_LABELS = {
  points: "on points",
  "empty deck": "as the other deck has run out",
  resigned: "by resignation",
};

export const Narration = ({ messages }) =>
  html`<p class="z-told" aria-live="polite">
    ${messages.map((line) => (line.startsWith("Resolve ") ? html`<mark>${line}</mark> ` : `${line} `))}
  </p>`;

export function TossPanel({ table: { view, sendEvents } }) {
  const sendToss = (first) => sendEvents({ kind: "toss", first });
  return html`<h2>Who starts?</h2>
    <p>Shuffle, lay out the three zones, and toss a coin.</p>
    <div class="buttons z-even">
      ${view.players.map(({ name }, seat) => html`<${Button} onClick=${() => sendToss(seat)}>${name}<//>`)}
    </div>
    <${Button} class="primary" onClick=${() => sendToss(Math.random() < 0.5 ? 0 : 1)}>Toss for us<//>`;
}

export function RedrawPanel({ table: { view, sendAction } }) {
  // The two players decide independently, so the other player's tap does not invalidate this one.
  const sendDecision = (seat, redraw) =>
    sendAction([{ kind: "opening_hand", seat, redraw }], {
      canRebase: (newView) => newView.phase === "redraw" && !newView.players[seat].kept_hand,
    });
  return html`<h2>${view.players[view.first].name} starts</h2>
    <p>Each draws 7. Once, you may shuffle them back and draw 7 anew.</p>
    ${view.players.map(
      ({ name, kept_hand }, seat) => html`<div class="z-choice" role="group" aria-label="${name}'s hand">
        <b class="grow">${name}</b>
        ${
          kept_hand
            ? html`<span class="good">Ready to play</span>`
            : html`<${Button} onClick=${() => sendDecision(seat, true)}>Redraw<//>
              <${Button} class="primary" onClick=${() => sendDecision(seat, false)}>Keep<//>`
        }
      </div>`,
    )}`;
}

export function MainPanel({ table: { view, sendEvents }, onPlay }) {
  const canAttack = view.pieces.some((piece) => piece.may_attack.length);
  // The most likely next move gets the primary button.
  const canPlay = Object.values(view.play_objections).includes(null);
  const suggestedMove = !view.supply_objection ? "supply" : canPlay ? "play" : !canAttack && "end";
  const getButtonClass = (move) => (move === suggestedMove ? "primary" : "");
  const isSkipped = [view.round === 1, view.round === 1 && view.active === view.first];
  return html`<div class="z-lead">
      <ol class="z-phases" aria-label="Phases">
        ${["Ready", "Draw"].map(
          (phase, index) => html`<li class=${view.turn_began && !isSkipped[index] ? "due" : ""}>
            ${isSkipped[index] ? html`<s>${phase}</s>` : phase}
          </li>`,
        )}
        <li aria-current="step">Main</li>
      </ol>
      ${canAttack && html`<small>Tap a ready unit to attack</small>`}
    </div>
    <${Narration} messages=${view.told} />
    <div class="buttons z-moves">
      <${Button} class=${getButtonClass("supply")} icon="plus" disabled=${Boolean(view.supply_objection)}
        onClick=${() => sendEvents({ kind: "supply" })}>Supply<//>
      <${Button} class=${getButtonClass("play")} onClick=${onPlay}>Play a card<//>
      <${Button} class=${getButtonClass("end")} onClick=${() => sendEvents({ kind: "end_turn" })}>End turn<//>
    </div>`;
}

export function SelectionPanel({ piece, card, sendEvents, onAdjust, onCancel }) {
  const targetHint = piece ? piece.may_attack.length > 0 && "Tap a zone to attack it." : "Tap a zone to lay it on.";
  return html`<h2>${card.name}</h2>
    <p class="z-told">${card.ability} ${piece?.notes.length > 0 && html`<i>${piece.notes.join(" ")}</i>`} ${targetHint && html`<b>${targetHint}</b>`}</p>
    <div class="buttons z-even">
      <${Button} onClick=${onCancel}>Cancel<//>
      ${piece && html`<${Button} icon="pencil" onClick=${onAdjust}>Adjust<//>`}
      ${piece?.may_use && html`<${Button} class="primary"
        onClick=${() => sendEvents({ kind: "use", piece: piece.number })}>Use<//>`}
    </div>`;
}

export function GameOverPanel({ table }) {
  const { view } = table;
  const rematchId = useSequelId(table, true);
  const [winner, loser] = [view.players[view.winner], view.players[1 - view.winner]];
  return html`<div class="z-victory" role="status">
      <${Icon} name="medal" />
      <h2>${winner.name} wins</h2>
      <p>${winner.score} to ${loser.score} after ${formatCount(view.round, "turn")}, ${ENDING_LABELS[view.ending]}.</p>
    </div>
    <${Button} class="primary" onClick=${() => joinRematch(table)}>${rematchId ? "Join the rematch" : "Rematch"}<//>`;
}
