// The setup screen: the players, their decks and the house rules.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { getSettings, updateSettings } from "../../state/settings.ts";
import { createPersistentStore } from "../../state/store.ts";
import { runWithErrorToast } from "../../state/toast.ts";
import { Choice, createTable, DownloadButton, formatCount, Icon, Lazy, Screen, useFetch } from "../../ui/index.js";
import { Stepper } from "./adjustments.js";
import { getArtUrl } from "./cards.js";
import { saveSeat } from "./seats.ts";
import { changedRules, chosenSetId, SetFindings, useSet } from "./sets/state.ts";
import { SetUploader } from "./sets/upload.ts";

const HOUSE_RULES = {
  points_to_win: ["Points to win", 1],
  points_for_two_zones: ["For two zones", 0],
  points_for_three_zones: ["For three zones", 0],
  max_copies: ["Copies of a card", 1],
};
// Earlier releases kept one sheet's decks in the browser. They stay in the lists until a set is chosen.
const browserSheet = createPersistentStore("zones-sheet", null);
const loadSetScreen = () => import("./sets/screen.ts");

function SetsPanel({ set, onUpload }) {
  const chosenId = chosenSetId.use();
  const { data: sets = [], reload } = useFetch("/zones-sets");
  function handleUpload(setId) {
    chosenSetId.set(setId);
    reload();
    onUpload();
  }
  return html`<section class="panel stack">
    <p>
      <b>${set ? set.name : "Cards of your own?"}</b>
      <small>
        ${set ? `${formatCount(set.decks.length, "deck")}, in the lists above.` : "Upload a CSV or XLSX sheet, with its pictures."}
      </small>
    </p>
    ${set && html`<${SetFindings} set=${set} />`}
    ${
      sets.length > 0 &&
      html`<div class="list">${sets.map(
        ({ id, name, card_count }) => html`<a class="row" href="#/new/zones/${id}" aria-current=${id === chosenId}>
          <span class="grow"><b>${name}</b><small>${formatCount(card_count, "card")}: preview, balance, print</small></span>
          <${Icon} name="next" />
        </a>`,
      )}</div>`
    }
    <${SetUploader} label="Upload" onUpload=${handleUpload} />
    <${DownloadButton} path="/zones-cards/template">Template<//>
  </section>`;
}

function Players({ names, decks, deckIndices, onNamesChange, onDecksChange }) {
  return html`<section>
    <h2 class="rubric">Players</h2>
    <div class="z-pair">
      ${names.map(
        (name, seat) => html`<div class="z-seat seat${seat}">
          <label class="field">Player ${seat + 1}
            <input value=${name} required maxlength="40" placeholder="Name" autocomplete="off"
              onInput=${({ target }) => onNamesChange(names.with(seat, target.value))} />
          </label>
          <label class="field"><span class="unseen">Player ${seat + 1}'s deck</span>
            <select value=${deckIndices[seat]}
              onChange=${({ target }) => onDecksChange(deckIndices.with(seat, Number(target.value)))}>
              ${decks.map(({ label }, index) => html`<option value=${index}>${label}</option>`)}
            </select>
          </label>
        </div>`,
      )}
    </div>
  </section>`;
}

/** With an argument in the route, it shows the kept set that has that id. */
export const Setup = ({ args: [setId] }) =>
  setId ? html`<${Lazy} key=${setId} loadModule=${loadSetScreen} setId=${setId} />` : html`<${GameSetup} />`;

function GameSetup() {
  const { data: starterSet } = useFetch("/zones-cards");
  const { data: set, reload: reloadSet } = useSet(chosenSetId.use());
  const sheet = set ?? browserSheet.get();
  const customRules = changedRules.use();
  const [names, setNames] = useState(getSettings().names);
  const [selection, setSelection] = useState({});
  const [ownSeat, setOwnSeat] = useState(0);
  const [isBusy, setIsBusy] = useState(false);
  if (!starterSet) return html`<${Screen} title="Zones" />`;

  const rules = { ...starterSet.rules, ...customRules };
  const decks = [
    ...(sheet?.decks ?? []).map((deck) => ({ deck, label: deck.name })),
    ...starterSet.decks.map((deck) => ({ deck, label: sheet ? `${deck.name} (starter)` : deck.name })),
  ];
  const labels = decks.map(({ label }) => label).join("\n");
  const deckIndices = selection.labels === labels ? selection.deckIndices : [0, sheet?.decks.length === 1 ? 0 : 1];

  async function startGame(event) {
    event.preventDefault();
    setIsBusy(true);
    updateSettings({ names });
    const players = names.map((name, seat) => ({ name, deck: decks[deckIndices[seat]].deck }));
    await runWithErrorToast(async () => saveSeat((await createTable("zones", { players, rules })).id, ownSeat));
    setIsBusy(false);
  }

  return html`<${Screen} title="Zones" subtitle="Hold two of the three">
    <img class="z-cover" src=${getArtUrl("cover")} alt="" />
    <form class="stack" onSubmit=${startGame}>
      <${Players} names=${names} decks=${decks} deckIndices=${deckIndices} onNamesChange=${setNames}
        onDecksChange=${(newIndices) => setSelection({ labels, deckIndices: newIndices })} />
      <${Choice} label="Whose phone is this?" value=${ownSeat} onChange=${(seat) => setOwnSeat(Number(seat))}
        options=${names.map((name, seat) => `I am ${name.trim() || `player ${seat + 1}`}`)} />
      <button type="submit" class="button primary" disabled=${isBusy}><${Icon} name="flag" />Start the game</button>
      <${SetsPanel} set=${set} onUpload=${reloadSet} />
      <section>
        <h2 class="rubric">House rules</h2>
        <div class="list">
          ${Object.entries(HOUSE_RULES).map(
            ([key, [label, min]]) => html`<${Stepper} label=${label} value=${rules[key]} min=${min}
              onStep=${(step) => changedRules.set({ ...customRules, [key]: rules[key] + step })} />`,
          )}
        </div>
      </section>
      <${DownloadButton} icon="printer"
        path="/zones-cards/print?paper=${getSettings().paper}">Print the starter decks<//>
    </form>
  <//>`;
}
