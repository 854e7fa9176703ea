import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { uploadFile } from "../../api/client.ts";
import { getSettings, updateSettings } from "../../state/settings.ts";
import { runWithErrorToast, showToast } from "../../state/toast.ts";
import { Choice, createTable, formatCount, Icon, PhotoButtons, Screen, Switch, useFetch } from "../../ui/index.js";
import { HouseRules, IndicesField } from "./table_options.ts";
import { STANDARD_RULES } from "./table_rules.ts";

const LENGTH_LABELS = { 1: "One War", 3: "Three Wars" };
const MODIFIERS = {
  limited_reserves: ["Limited Reserves", "Five Challenges each, for the whole Campaign"],
  fog_of_war: ["Fog of War", "The Boneyard lies face down until each War ends"],
  total_war: ["Total War", "The sum of the margins decides"],
};

export const describeModifiers = (modifiers) =>
  Object.keys(MODIFIERS)
    .filter((key) => modifiers[key])
    .map((key) => MODIFIERS[key][0])
    .join(" + ") || "Classic";

export const ModifierSwitches = ({ modifiers, hints = {}, onChange }) =>
  html`<div class="list">
    ${Object.entries(MODIFIERS).map(
      ([key, [label, hint]]) => html`<${Switch} label=${label} hint=${hints[key] ?? hint} checked=${modifiers[key]}
        onChange=${(isChecked) => onChange({ ...modifiers, [key]: isChecked })} />`,
    )}
  </div>`;

export const findProfileByName = (profiles, name) =>
  profiles.find((profile) => profile.name.toLowerCase() === name.trim().toLowerCase());

function Players({ names, profiles, onNameChange }) {
  const emptySeat = names.findIndex((name) => !name.trim());
  const otherProfiles = profiles.filter((profile) => !names.includes(profile.name));
  return html`<section>
    <h2 class="rubric">Players</h2>
    <div class="seats">
      ${["Red", "Black"].map(
        (side, seat) => html`<label class="field seat ${side.toLowerCase()}">${side}
          <input value=${names[seat]} list="known-names" required maxlength="40" placeholder="Name"
            autocomplete="off" onInput=${(event) => onNameChange(seat, event.target.value)} />
        </label>`,
      )}
    </div>
    <datalist id="known-names">${otherProfiles.map(({ name }) => html`<option value=${name} />`)}</datalist>
    <div class="name-tags">
      ${otherProfiles.slice(0, 8).map(
        ({ name }) => html`<button type="button"
          onClick=${() => onNameChange(emptySeat < 0 ? 1 : emptySeat, name)}>${name}</button>`,
      )}
    </div>
  </section>`;
}

function Orders({ orders, reserveCount, onChange }) {
  const { data: chapters = [] } = useFetch("/manual/chapters");
  const briefing = chapters[orders.chapter - 1]?.briefing;
  const renderOption = (chapter, badge, title, hint) =>
    html`<button type="button" class="row" aria-pressed=${orders.chapter === chapter}
      onClick=${() => onChange({ ...orders, chapter })}>
      <span class="seal">${badge}</span><span class="grow"><b>${title}</b><small>${hint}</small></span>
    </button>`;
  return html`<section class="stack">
    <div>
      <h2 class="rubric">Orders</h2>
      <div class="list">
        ${chapters.map(({ number, numeral, title, modifiers }) => renderOption(number, numeral, title, describeModifiers(modifiers)))}
        ${renderOption(null, html`<${Icon} name="sliders" />`, "Your own mix", "Any of the three modifiers")}
      </div>
    </div>
    ${
      orders.chapter === null &&
      html`<${ModifierSwitches} modifiers=${orders.modifiers}
        hints=${{ limited_reserves: `${formatCount(reserveCount, "Challenge")} each, for the whole Campaign` }}
        onChange=${(modifiers) => onChange({ ...orders, modifiers })} />`
    }
    ${
      briefing &&
      html`<div class="note"><h3>Briefing</h3><p>${briefing.replaceAll("*", "")}</p></div>`
    }
  </section>`;
}

/** Returns today's date in the device's time zone, as YYYY-MM-DD. */
function getLocalDate() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function Setup() {
  const { data: profiles = [] } = useFetch("/profiles");
  const [enteredNames, setEnteredNames] = useState([null, null]);
  // A stored name may belong to a renamed or merged profile, which submitting it would create again.
  const names = enteredNames.map(
    (name, seat) => name ?? findProfileByName(profiles, getSettings().names[seat])?.name ?? "",
  );
  const [orders, setOrders] = useState({ chapter: 1, modifiers: {} });
  const [rules, setRules] = useState(STANDARD_RULES);
  const [indices, setIndices] = useState(null);
  const [playedOn, setPlayedOn] = useState("");
  const [isBusy, setIsBusy] = useState(false);

  async function startCampaign(players, selectedOrders) {
    setIsBusy(true);
    updateSettings({ names: players, ...(playedOn && { way: "results" }) });
    const seats = players.map((name) => ({ name }));
    const setup = { ...selectedOrders, players: seats, rules, indices, played_on: playedOn || null };
    await runWithErrorToast(() => createTable("campaigns", setup));
    setIsBusy(false);
  }
  async function readOrderSheet(photo) {
    const { names: printedNames, ...selectedOrders } = await uploadFile("/manual/order-sheet", photo);
    const players = printedNames.map((name, seat) => [...name].slice(0, 40).join("") || names[seat]);
    setEnteredNames(players);
    setOrders(selectedOrders);
    if (printedNames.every(Boolean)) await startCampaign(players, selectedOrders);
    else showToast(`${describeModifiers(selectedOrders.modifiers)}. Check the names, then issue the orders.`);
  }
  function handleSubmit(event) {
    event.preventDefault();
    startCampaign(names, orders);
  }

  return html`<${Screen} title="New Campaign" subtitle=${LENGTH_LABELS[rules.war_count] ?? formatCount(rules.war_count, "War")}>
    <form class="stack" onSubmit=${handleSubmit}>
      <${Players} names=${names} profiles=${profiles}
        onNameChange=${(seat, name) => setEnteredNames(enteredNames.with(seat, name))} />
      <${Choice} label="Length" options=${LENGTH_LABELS} value=${rules.war_count}
        onChange=${(warCount) => setRules({ ...rules, war_count: Number(warCount) })} />
      <${Orders} orders=${orders} reserveCount=${rules.reserve_count} onChange=${setOrders} />
      <${HouseRules} rules=${rules} onChange=${setRules} />
      <details class="panel fold">
        <summary>A deck with other letters?</summary>
        <${IndicesField} indices=${indices} onChange=${setIndices} />
      </details>
      <details class="panel fold"
        onInvalidCapture=${({ currentTarget }) => currentTarget.toggleAttribute("open", true)}>
        <summary>Played on an earlier day?</summary>
        <label class="field">Date
          <input type="date" max=${getLocalDate()} value=${playedOn}
            onInput=${(event) => setPlayedOn(event.target.value)} />
        </label>
      </details>
      <div class="panel stack">
        <p><b>Have a printed order sheet?</b><small>A photo of its QR code starts that Campaign.</small></p>
        <${PhotoButtons} label="Scan the sheet" plain onPhoto=${readOrderSheet} />
      </div>
      <button type="submit" class="button primary afloat" disabled=${isBusy}>
        <${Icon} name="flag" />Issue the orders</button>
    </form>
  <//>`;
}
