// The settings that the organiser can change at any time.
import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { Sheet, Switch } from "../../ui/index.js";
import { useData } from "./requests.ts";
import type { SendChange, SheetProps, Tournament } from "./types.ts";

export type Settings = Tournament["settings"];

interface Props {
  settings: Settings;
  format: Tournament["format"];
  onChange: (settings: Settings) => void;
}

export const endAfterCurrentRound = (tournament: Tournament, sendChange: SendChange) =>
  sendChange("PUT", "/settings", { ...tournament.settings, round_count: tournament.round_number });

const getValue = ({ target }: Event) => (target as HTMLInputElement).value;

export const NameField = ({ settings, onChange }: Omit<Props, "format">) =>
  html`<label class="field">Name of the tournament
    <input required maxlength="100" value=${settings.name}
      onInput=${(event: Event) => onChange({ ...settings, name: getValue(event) })} />
  </label>`;

export function SettingsFields({ settings, format, onChange }: Props) {
  const { data: seasons = [] } = useData<string[]>("/seasons");
  const roundHint = format === "swiss" ? "Decide later" : "All";
  const renderCountField = (label: string, field: "round_count" | "round_minutes", max: number, hint: string) =>
    html`<label class="field">${label}
      <input type="number" min="1" max=${max} placeholder=${hint} value=${settings[field] ?? ""}
        onInput=${(event: Event) => onChange({ ...settings, [field]: Number(getValue(event)) || null })} />
    </label>`;
  return html`<div class="club-columns">
      ${format !== "knockout" && renderCountField("Rounds", "round_count", format === "swiss" ? 30 : 128, roundHint)}
      ${renderCountField("Minutes a round", "round_minutes", 1440, "No clock")}
    </div>
    <label class="field">Season
      <input maxlength="100" list="seasons" placeholder="The year" value=${settings.season ?? ""}
        onInput=${(event: Event) => onChange({ ...settings, season: getValue(event) || null })} />
    </label>
    <datalist id="seasons">${seasons.map((season) => html`<option value=${season} />`)}</datalist>
    <div class="list">
      <${Switch} label="Open sign-up" hint="The QR code also admits names that are not listed"
        checked=${settings.is_signup_open}
        onChange=${(isOpen: boolean) => onChange({ ...settings, is_signup_open: isOpen })} />
    </div>`;
}

export function SettingsSheet({ tournament, sendChange, onClose }: SheetProps) {
  const [settings, setSettings] = useState(tournament.settings);
  async function handleSubmit(event: SubmitEvent) {
    event.preventDefault();
    if (await sendChange("PUT", "/settings", settings)) onClose();
  }
  return html`<${Sheet} title="Settings" onClose=${onClose}>
    <form class="stack" onSubmit=${handleSubmit}>
      <${NameField} settings=${settings} onChange=${setSettings} />
      <${SettingsFields} settings=${settings} format=${tournament.format} onChange=${setSettings} />
      <button type="submit" class="button primary">Save</button>
    </form>
  <//>`;
}
