import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { postJson } from "../../api/client.ts";
import { isStandalone } from "../../state/host.ts";
import { navigateTo } from "../../state/navigation.ts";
import { runWithErrorToast } from "../../state/toast.ts";
import { Choice, Screen } from "../../ui/index.js";
import { ModifierSwitches } from "../campaigns/setup.js";
import { PlayerListField, readPlayerList } from "./player_list.ts";
import { NameField, type Settings, SettingsFields } from "./settings.ts";
import type { Tournament } from "./types.ts";

const FORMATS = { swiss: "Swiss", round_robin: "Round robin", knockout: "Knockout" };
const FORMAT_HINTS = {
  swiss: "Everybody plays every round, against somebody with a similar score.",
  round_robin: "Everybody plays everybody once.",
  knockout: "The loser of a match is out.",
};
const LENGTHS = { 1: "One War", 3: "A Campaign" };
const SEEDINGS = { random: "Random", rating: "By rating", list: "As listed" };
const INITIAL_SETTINGS: Settings = { name: "Club night", is_signup_open: true };

export function SetupScreen() {
  const [settings, setSettings] = useState(INITIAL_SETTINGS);
  const [terms, setTerms] = useState({ format: "swiss" as Tournament["format"], war_count: 1, seeding: "random" });
  const [modifiers, setModifiers] = useState({});
  const [text, setText] = useState("");
  const [isBusy, setIsBusy] = useState(false);
  async function handleSubmit(event: SubmitEvent) {
    event.preventDefault();
    setIsBusy(true);
    await runWithErrorToast(async () => {
      const players = text.trim() ? (await readPlayerList(text)).names : [];
      const { id } = await postJson<Tournament>("/tournaments", { ...settings, ...terms, modifiers, players });
      navigateTo(`/club/${id}`, { replace: true });
    });
    setIsBusy(false);
  }
  return html`<${Screen} title="New tournament" back="#/club">
    <form class="stack" onSubmit=${handleSubmit}>
      <${NameField} settings=${settings} onChange=${setSettings} />
      <div>
        <${Choice} label="Format" options=${FORMATS} value=${terms.format}
          onChange=${(format: Tournament["format"]) => setTerms({ ...terms, format })} />
        <small class="centred">${FORMAT_HINTS[terms.format]}</small>
      </div>
      <${PlayerListField} text=${text} onChange=${setText} />
      ${!isStandalone && html`<small>Players can also sign up with their phones, from a QR code.</small>`}
      <section class="stack">
        <h2 class="rubric">A match</h2>
        <${Choice} label="Length" options=${LENGTHS} value=${terms.war_count}
          onChange=${(count: string) => setTerms({ ...terms, war_count: Number(count) })} />
        <${ModifierSwitches} modifiers=${modifiers} onChange=${setModifiers} />
      </section>
      <section class="stack">
        <h2 class="rubric">The evening</h2>
        <div class="field">Seeding
          <${Choice} label="Seeding" options=${SEEDINGS} value=${terms.seeding}
            onChange=${(seeding: string) => setTerms({ ...terms, seeding })} />
        </div>
        <${SettingsFields} settings=${settings} format=${terms.format} onChange=${setSettings} />
      </section>
      <button type="submit" class="button primary afloat" disabled=${isBusy}>Create the tournament</button>
    </form>
  <//>`;
}
