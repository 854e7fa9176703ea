// Entry of results only: reserves and deeds during a War, and its result at the end.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { showToast } from "../../state/toast.ts";
import { Button, Chip, Choice, Sheet } from "../../ui/index.js";
import { getPlayer, Reserves, SIDES } from "./armies.js";
import { FINAL_ENDING_WARNING } from "./boneyard.js";
import { MoveBar } from "./move_bar.js";
import { CardPicker } from "./picker.js";
import { useTableRules } from "./table_rules.ts";

const ASSASSINATIONS = [
  ["2H", "2D"].flatMap((two) => ["AC", "AS"].map((ace) => [two, ace])),
  ["2C", "2S"].flatMap((two) => ["AH", "AD"].map((ace) => [two, ace])),
].flat();

async function recordDeed(table, deed, onClose) {
  if (!(await table.sendEvents({ type: "deed", ...deed }))) return;
  showToast("Noted for the Hall of Valor.");
  onClose();
}

function ResultSheet({ table, onClose }) {
  const { view } = table;
  const [winner, setWinner] = useState(null);
  const armySize = 2 * useTableRules().ranks.length;
  const { outcome, decks, stakes, reported_ending_final } = view.war;
  const type = outcome ? "correct_result" : "result";
  const sendResult = async (result) => (await table.sendEvents({ type, ...result })) && onClose();
  const names = Object.fromEntries(SIDES.map((side) => [side, getPlayer(view, side).name]));
  const maxCardCount = !winner ? 0 : outcome ? armySize : decks[winner] + stakes[winner];
  return html`<${Sheet} title="Who won War ${view.war.number}?" onClose=${onClose}>
    ${reported_ending_final && !outcome && html`<p class="note">A result ends the War. ${FINAL_ENDING_WARNING}</p>`}
    <${Choice} class="choice winners" label="Winner" options=${{ red: names.red, tie: "A tie", black: names.black }}
      value=${winner} onChange=${(choice) => (choice === "tie" ? sendResult({ winner: null }) : setWinner(choice))} />
    <div class="numbers" role="group" aria-label="Cards left">
      <p>${winner ? "With how many cards left?" : "Choose the winner first."}</p>
      ${Array.from(
        { length: armySize },
        (_, index) => html`<button type="button" class="key" disabled=${index >= maxCardCount}
          onClick=${() => sendResult({ winner, cards_left: index + 1 })}>${index + 1}</button>`,
      )}
    </div>
  <//>`;
}

function AssassinationSheet({ table, onClose }) {
  const sendDeed = (hero, other) => recordDeed(table, { feat: "assassination", hero, other }, onClose);
  return html`<${Sheet} title="Which Two, and which Ace?" onClose=${onClose}>
    <div class="pairs">
      ${ASSASSINATIONS.map(
        ([two, ace]) => html`<${Button} onClick=${() => sendDeed(two, ace)}>
          <${Chip} card=${two} /> over <${Chip} card=${ace} />
        <//>`,
      )}
    </div>
  <//>`;
}

function RescueSheet({ table, onClose }) {
  const [hero, setHero] = useState(null);
  const sendDeed = (other) => recordDeed(table, { feat: "rescue", hero, other }, onClose);
  return html`<${CardPicker} title=${hero ? "Which card did it save?" : "Which card was the rescuer?"}
    onClose=${onClose}
    pressedCards=${[hero]} onCard=${(card) => (!hero ? setHero(card) : card === hero ? setHero(null) : sendDeed(card))}>
    <${Button} disabled=${!hero} onClick=${() => sendDeed(null)}>We forget which it saved<//>
  <//>`;
}

export const RESULT_SHEETS = { result: ResultSheet, assassination: AssassinationSheet, rescue: RescueSheet };

export function ResultEntry({ table, onOpenSheet }) {
  const { rules, ranks } = useTableRules();
  const playersWithReserves = SIDES.map((side) => getPlayer(table.view, side)).filter(
    ({ reserves }) => reserves !== null,
  );
  return html`<div class="tray">
      ${
        playersWithReserves.length > 0 &&
        html`<div class="pairs">
          ${playersWithReserves.map(
            ({ side, name, reserves }) => html`<button type="button" class="button spend ${side}" disabled=${!reserves}
              onClick=${() => table.sendAction([{ type: "spend_reserve", side }], { repeatable: true })}>
              <span><span class="name">${name}</span> challenges</span><${Reserves} remainingCount=${reserves} />
            </button>`,
          )}
        </div>`
      }
      <div class="pairs">
        ${rules.two_beats_ace && ranks.includes("2") &&
          html`<${Button} icon="swords" onClick=${() => onOpenSheet("assassination")}>Two over Ace<//>`}
        <${Button} icon="shield" onClick=${() => onOpenSheet("rescue")}>A Rescue<//>
      </div>
    </div>
    <${MoveBar} table=${table}>
      <${Button} class="primary grow" icon="flag" onClick=${() => onOpenSheet("result")}>Enter the result<//>
    <//>`;
}
