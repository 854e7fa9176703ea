import { html } from "htm/preact";
import { useRef, useState } from "preact/hooks";
import { getSettings, updateSettings } from "../../state/settings.ts";
import { runWithErrorToast } from "../../state/toast.ts";
import { Choice, createTable, formatCount, Icon, Screen, useFetch } from "../../ui/index.js";
import {
  describeModifiers,
  findProfileByName,
  HouseRules,
  IndicesField,
  ModifierSwitches,
  toggleItem,
} from "../campaigns/index.js";
import { STANDARD_RULES } from "../campaigns/table_rules.ts";
import { Dossier } from "./dossier.js";
import { Portrait } from "./story_media.js";

const CARD_MODE_LABELS = { virtual: "On this screen", real: "My own cards" };
const CARD_MODE_HINTS = {
  virtual: "The companion shuffles and deals. There is no undo.",
  real: "You turn both armies, and the commander tells you what he does.",
};
const COMMANDER_COUNT = 3;
const REMEMBERER_KEY = "anselme";
const LEVEL_LABELS = { 1: "Novice", 2: "Brother", 3: "Prior", 4: "Abbot" };
const LEVEL_HINTS = {
  1: "He counts the Boneyard, and forgets the order of the decks.",
  2: "He remembers where the Aces and Kings went under each deck.",
  3: "He remembers where every Ten or higher went under each deck.",
  4: "He remembers every card, and plays the endgame exactly.",
};

function getModifierHints({ reserve_count: reserveCount }) {
  const limit = reserveCount === STANDARD_RULES.reserve_count ? "five Challenges" : formatCount(reserveCount, "Challenge");
  return { limited_reserves: `You have ${limit} in all; the commanders have no limit` };
}

function PlayerNameField({ name, profiles, onChange }) {
  const otherProfiles = profiles.filter((profile) => profile.name !== name).slice(0, 6);
  return html`<section>
    <label class="field seat red">Your name
      <input value=${name} required maxlength="40" placeholder="Name" autocomplete="off"
        onInput=${(event) => onChange(event.target.value)} />
    </label>
    <div class="name-tags">
      ${otherProfiles.map((profile) => html`<button type="button"
        onClick=${() => onChange(profile.name)}>${profile.name}</button>`)}
    </div>
  </section>`;
}

function Chapters({ story, selection, onChoose }) {
  const renderOption = ({ number, numeral, title, open, finished, commanders = [] }, hint) =>
    html`<button type="button" class="row" aria-pressed=${selection === number} disabled=${!open}
      onClick=${() => onChoose(number)}>
      <span class="seal">${open ? numeral : html`<${Icon} name="lock" />`}</span>
      <span class="grow"><b>${title}</b><small>${finished && "Finished · "}${hint}</small></span>
      <span class="faces">${commanders.map((key) => html`<${Portrait} commanderKey=${key} />`)}</span>
    </button>`;
  const customChapter = {
    number: null,
    numeral: html`<${Icon} name="sliders" />`,
    title: "Custom Campaign",
    open: story.custom_open,
  };
  return html`<section>
    <h2 class="rubric">The Mont-Rouge affair</h2>
    <div class="list">
      ${story.chapters.map((chapter) =>
        renderOption(chapter, chapter.open ? describeModifiers(chapter.modifiers) : "Finish the chapter before"))}
      ${renderOption(customChapter, story.custom_open ? "Any orders, and a sixth commander" : "Finish the story")}
    </div>
  </section>`;
}

function CommanderPicker({ commanders, selection, onChange }) {
  const toggleCommander = (key) => onChange(toggleItem(selection, key).slice(-COMMANDER_COUNT));
  return html`<section>
    <h2 class="rubric">Pick three, in order</h2>
    <div class="gallery">
      ${commanders.map(
        ({ key, short_name }) => html`<button type="button" aria-pressed=${selection.includes(key)}
          onClick=${() => toggleCommander(key)}>
          <${Portrait} commanderKey=${key} expression=${selection.includes(key) ? "pleased" : "calm"} />${short_name}
          <small>${selection.includes(key) ? `War ${selection.indexOf(key) + 1}` : "·"}</small>
        </button>`,
      )}
    </div>
  </section>`;
}

const LevelPicker = ({ level, onChange }) =>
  html`<section class="card-kind">
    <h2 class="rubric">Anselme's memory</h2>
    <${Choice} label="Anselme's memory" options=${LEVEL_LABELS} value=${level}
      onChange=${(option) => onChange(Number(option))} />
    <small>${LEVEL_HINTS[level]}</small>
  </section>`;

function DossierGallery({ story, profile }) {
  const [openKey, setOpenKey] = useState(null);
  return html`<section class="stack">
    <div>
      <h2 class="rubric">Dossiers</h2>
      <div class="gallery">
        ${story.commanders.map(
          ({ key, short_name, records, records_open }) => html`<button type="button" onClick=${() => setOpenKey(key)}>
            <${Portrait} commanderKey=${key} />${short_name}<small>${records_open} of ${records}</small>
          </button>`,
        )}
      </div>
    </div>
    ${story.wars_finished > 0 &&
      html`<a class="button" href="#/story/${profile}"><${Icon} name="book" />Read the story so far</a>`}
    ${openKey && html`<${Dossier} commander=${openKey} profile=${profile} onClose=${() => setOpenKey(null)} />`}
  </section>`;
}

/**
 * Returns the current name of the profile that last played on this device, or "" if it no longer exists.
 * A stored name alone may be stale, and submitting it would create its profile again.
 */
function getDefaultName(profiles) {
  const { soloProfile, soloName, names } = getSettings();
  const profile = profiles.find(({ id }) => id === soloProfile) ?? findProfileByName(profiles, soloName ?? names[0]);
  return profile?.name ?? "";
}

/** Fetches the story of the profile that the server finds for `name`. The previous one is kept while it loads. */
function useStory(name, isEnabled) {
  const query = name.trim() && `?${new URLSearchParams({ name })}`;
  const { data, error } = useFetch(isEnabled && `/story${query}`);
  const latestStory = useRef();
  latestStory.current = data ?? latestStory.current;
  return { story: latestStory.current, isLoading: !data && !error };
}

export function Setup() {
  const [typedName, setTypedName] = useState(null);
  const [cards, setCards] = useState(getSettings().soloCards ?? "virtual");
  const [selectedChapter, setSelectedChapter] = useState();
  const [modifiers, setModifiers] = useState({});
  const [commanders, setCommanders] = useState([]);
  const [level, setLevel] = useState(2);
  const [rules, setRules] = useState(STANDARD_RULES);
  const [indices, setIndices] = useState(null);
  const [isBusy, setIsBusy] = useState(false);
  const { data: profiles } = useFetch("/profiles");
  const name = typedName ?? getDefaultName(profiles ?? []);
  const { story, isLoading } = useStory(name, profiles);
  const nextChapter = story?.chapters.find(({ finished }) => !finished)?.number ?? null;
  const chapter = selectedChapter === undefined ? nextChapter : selectedChapter;
  const isCustom = story && chapter === null;

  function handleNameChange(newName) {
    setTypedName(newName);
    setSelectedChapter(undefined);
  }
  const saveProfile = (soloProfile) => updateSettings({ soloProfile, soloName: name });
  async function handleSubmit(event) {
    event.preventDefault();
    setIsBusy(true);
    updateSettings({ soloCards: cards });
    const players = [{ name }, { name: "Commanders" }];
    await runWithErrorToast(async () => {
      const { view } = await createTable("solo", {
        players,
        cards,
        chapter,
        ...(isCustom && { modifiers, commanders, level, rules }),
        ...(cards === "real" && { indices }),
      });
      saveProfile(view.players[0].profile);
    });
    setIsBusy(false);
  }

  return html`<${Screen} title="Solo" subtitle="Three Wars against the commanders">
    <form class="stack" onSubmit=${handleSubmit}>
      <${PlayerNameField} name=${name} profiles=${profiles ?? []} onChange=${handleNameChange} />
      ${
        story?.unfinished &&
        html`<a class="button primary" href="#/t/${story.unfinished.id}" onClick=${() => saveProfile(story.profile)}>
          <${Icon} name="play" />Continue ${story.unfinished.status}
        </a>`
      }
      <section class="card-kind">
        <h2 class="rubric">Cards</h2>
        <${Choice} label="Cards" options=${CARD_MODE_LABELS} value=${cards} onChange=${setCards} />
        <small>${CARD_MODE_HINTS[cards]}</small>
      </section>
      ${story && html`<${Chapters} story=${story} selection=${chapter} onChoose=${setSelectedChapter} />`}
      ${isCustom && html`<${CommanderPicker} commanders=${story.commanders} selection=${commanders}
        onChange=${setCommanders} />`}
      ${isCustom && commanders.includes(REMEMBERER_KEY) && html`<${LevelPicker} level=${level} onChange=${setLevel} />`}
      ${isCustom && html`<${ModifierSwitches} modifiers=${modifiers} hints=${getModifierHints(rules)}
        onChange=${setModifiers} />`}
      ${isCustom && html`<${HouseRules} rules=${rules} onChange=${setRules} />`}
      ${
        cards === "real" &&
        html`<details class="panel fold">
          <summary>A deck with other letters?</summary>
          <${IndicesField} indices=${indices} onChange=${setIndices} />
        </details>`
      }
      <button type="submit" class="button afloat ${story?.unfinished ? "" : "primary"}"
        disabled=${isBusy || isLoading || !story || (isCustom && commanders.length < COMMANDER_COUNT)}>
        <${Icon} name="flag" />${story?.unfinished ? "Start another" : "Take command"}
      </button>
    </form>
    ${story && html`<${DossierGallery} story=${story} profile=${story.profile} />`}
  <//>`;
}
