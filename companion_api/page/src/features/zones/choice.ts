// The panel of an ability that waits for a target, a card or one of several options.
import { html } from "htm/preact";
import { Button } from "../../ui/index.js";
import { CardTile, sortByCost } from "./cards.js";
import { Narration } from "./dock.js";

interface ZonesView {
  choice: {
    card: string;
    ability: string;
    instruction: string;
    is_random: boolean;
    options: Record<number, string>;
    cards: number[];
    is_face_down: boolean;
    may_decline: boolean;
  };
  pieces: { number: number; may_choose: boolean }[];
  players: { name: string }[];
  to_act: number;
  told: string[];
}

interface ChoicePanelProps {
  table: { view: ZonesView; sendEvents: (event: object) => void };
  /** The cards of the player to act, by id. */
  cards: Record<number, object>;
}

export function ChoicePanel({ table: { view, sendEvents }, cards }: ChoicePanelProps) {
  const { choice } = view;
  const candidates = view.pieces.filter((piece) => piece.may_choose);
  const chooseAtRandom = () =>
    sendEvents({ kind: "choose", piece: candidates[Math.floor(Math.random() * candidates.length)]?.number });
  return html`<h2>${view.players[view.to_act]?.name}, ${choice.instruction}</h2>
    <${Narration} messages=${view.told} />
    <p class="note"><b>${choice.card}.</b> ${choice.ability}</p>
    ${candidates.length > 0 && html`<small>Tap one of the cards that are ringed in gold.</small>`}
    ${
      choice.cards.length > 0 &&
      html`<div class="z-tiles">${sortByCost(choice.cards.map((id) => cards[id])).map(
        (card) => html`<${CardTile} card=${card} onClick=${() => sendEvents({ kind: "pick", card: card.id })} />`,
      )}</div>`
    }
    ${Object.entries(choice.options).map(
      ([option, text]) =>
        html`<${Button} onClick=${() => sendEvents({ kind: "decide", option: Number(option) })}>${text}<//>`,
    )}
    ${choice.is_random && html`<${Button} class="primary" onClick=${chooseAtRandom}>Choose for us<//>`}
    ${choice.is_face_down && html`<${Button} class="primary" onClick=${() => sendEvents({ kind: "pick" })}>Moved it<//>`}
    ${choice.may_decline && html`<${Button} onClick=${() => sendEvents({ kind: "decline" })}>None<//>`}`;
}
