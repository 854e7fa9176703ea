// Card entry by photo. A reading with one option and no doubts is sent at once; the players review any other.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { formatSentence, uploadFile } from "../../api/client.ts";
import { showToast } from "../../state/toast.ts";
import { Chip, getCardName, getCardSide, highlightCards, Icon, PhotoButtons, Sheet } from "../../ui/index.js";
import { MoveBar, renderClosingMove } from "./move_bar.js";
import { SwitchablePad } from "./picker.js";
import { DoubtPrompt, useSelection } from "./selection.js";

function PhotoReviewSheet({ table, photoReading, onOption, onClose }) {
  const [isAdding, setIsAdding] = useState(false);
  const selection = useSelection(`/campaigns/${table.id}/reading`, table.revision, photoReading);
  const { cards, doubts, toggleCard, isCurrent, error, reading = photoReading } = selection;
  const { options, message } = error ? { options: [], message: error.message } : reading;
  // The pad comes first in a sheet of fixed height, so that no tap moves it.
  return html`<${Sheet} class=${isAdding ? "tall" : ""} title="Check the photo" onClose=${onClose}>
    ${isAdding &&
      html`<${SwitchablePad} initialSide=${cards.length && getCardSide(cards[0]) === "red" ? "black" : "red"}
      pressedCards=${cards} onCard=${toggleCard} />`}
    <div class="card-buttons">
      ${cards.map(
        (card) => html`<button type="button" class="removable" aria-label="Remove ${getCardName(card)}"
          onClick=${() => toggleCard(card)}>
          <${Chip} card=${card} /><${Icon} name="close" />
        </button>`,
      )}
      ${!isAdding && html`<button type="button" class="link" onClick=${() => setIsAdding(true)}>Add a card</button>`}
    </div>
    <${DoubtPrompt} selection=${selection} />
    ${message && !doubts.length && html`<p class="note">${formatSentence(message)}</p>`}
    ${options.length > 1 && html`<h3>Which happened?</h3>`}
    ${options.map(
      (option) => html`<button type="button"
        class="button option ${options.length > 1 || doubts.length ? "" : "primary"}" disabled=${!isCurrent}
        onClick=${() => onOption(reading, option)}><span>${highlightCards(option.label)}</span></button>`,
    )}
  <//>`;
}

export function PhotoEntry({ table, onBoneyard }) {
  const path = `/campaigns/${table.id}`;
  const [reading, setReading] = useState(null);
  function sendOption({ revision }, { events }) {
    setReading(null);
    return table.sendAction(events, { revision });
  }
  async function readPhoto(photo) {
    const photoReading = await uploadFile(`${path}/photo`, photo);
    const { options, cards, doubts, message } = photoReading;
    if (options.length === 1 && !doubts.length) await sendOption(photoReading, options[0]);
    else if (cards.length || doubts.length) setReading(photoReading);
    else showToast(formatSentence(message));
  }
  // A commander decides after each Clash, so a photo must not include the cards after it.
  const instruction = table.view.commander
    ? "Each Clash, then each step after it"
    : "One card, a Clash, or a whole Battle";
  return html`<div class="tray">
      <p class="quiet">${instruction}, with a corner of each card in view.</p>
      <${PhotoButtons} onPhoto=${readPhoto} />
      ${
        !table.view.war.sealed &&
        html`<button type="button" class="link" onClick=${onBoneyard}>Lost track? Photograph the Boneyard</button>`
      }
    </div>
    <${MoveBar} table=${table}>${renderClosingMove(table)}<//>
    ${
      reading &&
      html`<${PhotoReviewSheet} table=${table} photoReading=${reading} onOption=${sendOption}
        onClose=${() => setReading(null)} />`
    }`;
}
