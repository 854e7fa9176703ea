// Naming unknown casualties, or resynchronizing the War after turns that were not entered.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { uploadFile } from "../../api/client.ts";
import { Button, formatCount, IconButton, PhotoButtons, Sheet } from "../../ui/index.js";
import { SIDE_LABELS, SIDES } from "./armies.js";
import { FINAL_ENDING_WARNING } from "./boneyard.js";
import { SUITS } from "./pad.js";
import { SwitchablePad } from "./picker.js";
import { DoubtPrompt, useSelection } from "./selection.js";
import { useTableRules } from "./table_rules.ts";

const CountStepper = ({ label, count, max, onChange }) =>
  html`<div class="count" role="group" aria-label=${label}>
    <small>${label}</small>
    <${IconButton} class="button" icon="minus" label="One fewer" disabled=${count < 1}
      onClick=${() => onChange(count - 1)} />
    <b aria-live="polite">${count}</b>
    <${IconButton} class="button" icon="plus" label="One more" disabled=${count >= max}
      onClick=${() => onChange(count + 1)} />
  </div>`;

/** A count for each side that the players can lower from its maximum. A null maximum has no control. */
function useCounts(noun, maximums) {
  const [enteredCounts, setEnteredCounts] = useState({});
  const sides = SIDES.filter((side) => maximums[side] !== null);
  const counts = Object.fromEntries(
    sides.map((side) => [side, Math.min(enteredCounts[side] ?? Infinity, maximums[side])]),
  );
  const controls =
    sides.length > 0 &&
    html`<div class="counts">
      ${sides.map(
        (side) => html`<${CountStepper} label="${SIDE_LABELS[side]}'s ${noun}" count=${counts[side]}
          max=${maximums[side]} onChange=${(count) => setEnteredCounts({ ...enteredCounts, [side]: count })} />`,
      )}
    </div>`;
  // Each side appears once for each decrement of its count.
  const decrements = sides.flatMap((side) => Array(maximums[side] - counts[side]).fill(side));
  return { counts, controls, decrements };
}

export function CatchUpSheet({ table, onClose }) {
  const { view } = table;
  const { boneyard, decks, stakes, outcome, reported_ending_final } = view.war;
  const { ranks } = useTableRules();
  const deckCards = SIDES.flatMap((side) => SUITS[side].flatMap((suit) => ranks.map((rank) => rank + suit)));
  const path = `/campaigns/${table.id}/boneyard`;
  const selection = useSelection(boneyard && `${path}/reading`, table.revision);
  const livingCounts = { red: decks.red + stakes.red, black: decks.black + stakes.black };
  const reading = selection.reading ?? { cards: [], in_step: true, decks: livingCounts, revision: table.revision };
  const { cards, revision } = reading;
  const deck = useCounts("deck", reading.decks);
  const reserves = useCounts(
    "reserves",
    Object.fromEntries(view.players.map(({ side, reserves }) => [side, reserves])),
  );
  const isNamingOnly = reading.in_step && !deck.decrements.length && !reserves.decrements.length;
  const isFinal = reported_ending_final && !outcome && Object.values(deck.counts).includes(0);

  async function readPhoto(photo) {
    const photoReading = await uploadFile(`${path}/photo`, photo);
    selection.addCards(photoReading.cards, photoReading.doubts);
  }
  async function saveChanges() {
    const event = isNamingOnly ? { type: "name_casualties", cards } : { type: "resync", cards, ...deck.counts };
    const challenges = reserves.decrements.map((side) => ({ type: "spend_reserve", side }));
    if (await table.sendAction([event, ...challenges], { revision })) onClose();
  }

  // A sheet grows upwards, so a fixed height keeps the keys in position when the text below them changes.
  return html`<${Sheet} class="tall catch-up" title="Catch up" onClose=${onClose}>
    ${
      boneyard
        ? html`<p class="quiet">Fan the Boneyard so that every corner shows, in several photos if need be, or tap its cards.</p>
          <${PhotoButtons} plain onPhoto=${readPhoto} />
          <${DoubtPrompt} selection=${selection} />
          <${SwitchablePad} initialSide=${boneyard.unknown.black > boneyard.unknown.red ? "black" : "red"}
            enabledCards=${deckCards.filter((card) => !boneyard.cards.includes(card))} onCard=${selection.toggleCard}
            pressedCards=${selection.cards.filter((card) => !boneyard.cards.includes(card))} />`
        : html`<p class="quiet">The Boneyard stays face down. Put any cards at stake back, and count both decks.</p>`
    }
    ${!outcome && html`${deck.controls}${reserves.controls}`}
    ${!isNamingOnly &&
      html`<p class="note">Check these counts at the table. The Hall credits only turns that were seen.</p>`}
    ${isFinal && html`<p class="note">An empty deck ends the War. ${FINAL_ENDING_WARNING}</p>`}
    <div class="sheet-footer">
      ${selection.error && html`<p class="note">${selection.error.message}</p>`}
      <${Button} class="primary" disabled=${!selection.isCurrent || (isNamingOnly && !cards.length)}
        onClick=${saveChanges}>
        ${isNamingOnly && cards.length ? `Name ${formatCount(cards.length, "casualty", "casualties")}` : "Bring the War in step"}
      <//>
    </div>
  <//>`;
}
