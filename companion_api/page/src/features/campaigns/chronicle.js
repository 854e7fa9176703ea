import { html } from "htm/preact";
import { useState } from "preact/hooks";
import {
  Chip,
  Choice,
  DownloadButton,
  getCardName,
  getCardSide,
  highlightCards,
  Icon,
  useFetch,
} from "../../ui/index.js";
import { SealedNotice } from "./boneyard.js";
import { Achievements } from "./outcome.js";
import { CardPicker } from "./picker.js";

const KIND_LABELS = { battle: "Battle", rescue: "Rescue", assassination: "Two over Ace", challenge: "Challenge" };

const CorrectionButtons = ({ cards, onCorrect }) =>
  html`<div class="card-buttons">
    <small>Wrong card? Tap it:</small>
    ${cards.filter(Boolean).map(
      (card) => html`<button type="button" aria-label="Correct ${getCardName(card)}" onClick=${() => onCorrect(card)}>
        <${Chip} card=${card} />
      </button>`,
    )}
  </div>`;

function Entry({ entry, remarks, onCorrect }) {
  const { turn, kind, text, decks, math, cards, citations } = entry;
  const corrections =
    onCorrect &&
    cards.length > 0 &&
    html`<${CorrectionButtons} cards=${cards} onCorrect=${onCorrect} />`;
  if (!turn && !corrections) return html`<li class="entry ${kind}"><p>${highlightCards(text)}</p>${remarks}</li>`;
  return html`<li class="entry">
    <details>
      <summary>
        <span class="turn">${turn}</span>
        <span class="grow">
          ${KIND_LABELS[kind] && html`<span class="mark">${KIND_LABELS[kind]}</span> `}${highlightCards(text)}
          ${citations.map((card) =>
            html` <span class="honour gold"><${Icon} name="star" />Juggernaut: ${getCardName(card)}</span>`)}
        </span>
        <small>${decks.red}–${decks.black}</small>
      </summary>
      <div class="math">
        ${math.length > 0 && html`<h3 class="rubric">Combat Math</h3>`}
        ${math.map((line) => html`<p>${line}</p>`)}
        ${corrections}
      </div>
    </details>
    ${remarks}
  </li>`;
}

/** Fetches the record of the selected War, which is the current one unless an earlier tab is selected. */
export function useSelectedWar({ id, revision, view: { war, wars } }) {
  const [selectedPosition, setSelectedPosition] = useState(null);
  const warPosition = selectedPosition < war.place ? (selectedPosition ?? war.place) : war.place;
  const isSealed = war.sealed && warPosition === war.place;
  const { data } = useFetch(!isSealed && `/campaigns/${id}/wars/${warPosition}`, revision);
  const options = Object.fromEntries(wars.map((number, index) => [index + 1, number ? `War ${number}` : "Abandoned"]));
  const tabs =
    war.place > 1 &&
    html`<${Choice} class="wars" label="War" options=${options} value=${warPosition}
      onChange=${(value) => setSelectedPosition(Number(value) === war.place ? null : Number(value))} />`;
  return { warPosition, isSealed, tabs, record: data };
}

export function Chronicle({ table, selectedWar: { warPosition, isSealed, record }, renderRemarks }) {
  const [correction, setCorrection] = useState(null);
  if (isSealed) return html`<${SealedNotice} subject="The Chronicle" />`;
  if (!record) return null;
  if (!record.entries.length) {
    return html`<div class="empty"><${Icon} name="book" /><p>The Chronicle begins with the first Clash.</p></div>`;
  }
  const canCorrect = table.view.cards !== "virtual";
  const sendCorrection = async (card) =>
    (await table.sendEvents({ war: warPosition, ...correction, card })) && setCorrection(null);
  const locateEntry = ({ turn }, index) => (turn ? { type: "correct", turn } : { type: "correct_note", entry: index });
  const entries = record.entries.map(
    (entry, index) => html`<${Entry} key=${index} entry=${entry} remarks=${renderRemarks?.(warPosition, entry)}
      onCorrect=${canCorrect && ((was) => setCorrection({ ...locateEntry(entry, index), was }))} />`,
  );
  return html`${table.view.war.outcome && warPosition === table.view.war.place &&
    html`<${Achievements} table=${table} />`}
    <small class="centred">Tap a turn for its Combat Math${canCorrect && ", or to correct a card"}.</small>
    <ol class="list chronicle">${entries.reverse()}</ol>
    <${DownloadButton} path="/campaigns/${table.id}/wars/${warPosition}/record">War record<//>
    ${
      correction &&
      html`<${CardPicker} title="Not the ${getCardName(correction.was)}, but…"
        initialSide=${getCardSide(correction.was)} pressedCards=${[correction.was]}
        onCard=${sendCorrection} onClose=${() => setCorrection(null)} />`
    }`;
}
