import { html } from "htm/preact";
import { useEffect, useState } from "preact/hooks";
import { getDurationScale, updateSettings, useSettings } from "../../state/settings.ts";
import { createStore } from "../../state/store.ts";
import {
  Choice,
  ConfirmSheet,
  getCardName,
  Icon,
  IconButton,
  Invitation,
  Preferences,
  Screen,
  Sheet,
  useWakeLock,
} from "../../ui/index.js";
import { Armies, useCardBacks } from "./armies.js";
import { BigScreen } from "./big_screen.js";
import { FINAL_ENDING_WARNING } from "./boneyard.js";
import { CatchUpSheet } from "./catch_up.js";
import { Field } from "./field.js";
import { Coach, Lesson } from "./hints.js";
import { Manual } from "./manual.js";
import { Menu } from "./menu.js";
import { MoveBar, renderClosingMove } from "./move_bar.js";
import { Outcome, PostWarControls } from "./outcome.js";
import { PhotoEntry } from "./photo_entry.js";
import { RESULT_SHEETS, ResultEntry } from "./result_entry.js";
import { useSound } from "./sound.js";
import { Scoreboard, Standing } from "./standing.js";
import { TableRules } from "./table_rules.ts";
import { TapEntry, TypedMoves } from "./tap_entry.js";

const CLEAR_FIELD_DELAY_MS = 4000;
const WAKE_LOCK_TIMEOUT_MS = 5 * 60_000;
const RESULTS_PROMPT = "Play the War, then enter its result.";
const ENTRY_MODES = {
  tap: ["keys", "Tap"],
  photo: ["camera", "Photo"],
  results: ["flag", "Results"],
  watch: ["eye", "Watch"],
};

const wideScreenQuery = matchMedia("(min-width: 900px) and (min-height: 520px)");
const wideScreenStore = createStore(wideScreenQuery.matches);
wideScreenQuery.addEventListener("change", () => wideScreenStore.set(wideScreenQuery.matches));

const WAR_SHEETS = {
  ...RESULT_SHEETS,
  catchUp: CatchUpSheet,
  abandon: ({ table, onClose }) =>
    html`<${ConfirmSheet} title="Abandon this War?" confirmLabel="Abandon"
      onConfirm=${() => table.sendEvents({ type: "abandon" })} onClose=${onClose}>
      It counts for nobody and is fought again. Reserves that were spent stay spent.
      ${table.view.war.reported_ending_final && html`<br /><b>${FINAL_ENDING_WARNING}</b>`}
    <//>`,
};
const SHEETS = {
  ...WAR_SHEETS,
  menu: Menu,
  invite: ({ table, onClose }) =>
    html`<${Sheet} title="Invite a phone" onClose=${onClose}><${Invitation} tableId=${table.id} /><//>`,
  settings: ({ onClose }) => html`<${Sheet} title="Settings" onClose=${onClose}><${Preferences} /><//>`,
};

/** Returns whether `revision` has been unchanged for `timeoutMs`. */
function useIsIdle({ revision }, timeoutMs) {
  const [idleRevision, setIdleRevision] = useState(null);
  useEffect(() => {
    const timer = setTimeout(() => setIdleRevision(revision), timeoutMs);
    return () => clearTimeout(timer);
  }, [revision]);
  return idleRevision === revision;
}

/** Returns what a screen reader says before the headline and the prompt: the new card, then any new deck counts. */
function describeProgress({ war: { field, decks, outcome } }) {
  const card = field && (field.hidden.length ? field.hidden : field.cards).at(-1);
  const cardText = card ? `Last card: ${getCardName(card)}. ` : "";
  if (outcome) return `${cardText}The War is over.`;
  return !field || field.settled ? `${cardText}Decks: Red ${decks.red}, Black ${decks.black}.` : cardText;
}

function EntryControls({ table, onOpenSheet, mode, setMode }) {
  const tabs = Object.entries(ENTRY_MODES).map(([key, [icon, text]]) => [key, html`<${Icon} name=${icon} />${text}`]);
  return html`${mode !== "results" && html`<${TypedMoves} table=${table} />`}
    <${Choice} label="Way of keeping score" options=${Object.fromEntries(tabs)} value=${mode}
    onChange=${setMode} />
    ${mode === "tap" && html`<${TapEntry} table=${table} />`}
    ${mode === "photo" && html`<${PhotoEntry} table=${table} onBoneyard=${() => onOpenSheet("catchUp")} />`}
    ${mode === "results" && html`<${ResultEntry} table=${table} onOpenSheet=${onOpenSheet} />`}`;
}

/**
 * The table screen. Solo play sets `isSolo` and fills these slots:
 * `controls` replaces the pad, and `postWarControls` the buttons after a War;
 * `renderEmblem(player)` replaces a card back, and `banner` is shown above the field;
 * `renderRemarks(warPosition, entry)` adds lines to an entry of the Chronicle.
 */
export const CampaignTable = (props) =>
  html`<${TableRules.Provider} value=${props.table.view}><${TableScreen} ...${props} /><//>`;

function TableScreen({
  table,
  args = [],
  isSolo,
  controls,
  postWarControls,
  renderEmblem,
  banner,
  renderRemarks,
  CameraPanel,
}) {
  const { view } = table;
  const { war } = view;
  const currentSettings = useSettings();
  // Component state, not a setting, so that a reload never starts the camera.
  const [isCameraOn, setIsCameraOn] = useState(false);
  const [sheet, setSheet] = useState(null);
  const [manualTab, setManualTab] = useState("chronicle");
  const backs = useCardBacks(view);
  // Autoplay clears a settled turn after a delay. The next card always clears it.
  const isTurnExpired = useIsIdle(table, CLEAR_FIELD_DELAY_MS * getDurationScale());
  const field =
    isTurnExpired && currentSettings.autoplay && !controls && war.field?.settled && !war.outcome ? null : war.field;
  const isWide = wideScreenStore.use();
  const isBigScreen = args[0] === "screen";
  const isInactive = useIsIdle(table, WAKE_LOCK_TIMEOUT_MS);
  useWakeLock(isBigScreen || !(isInactive || war.outcome));
  useSound(table);
  // Closes a sheet about this War when another phone ends it, so that its input cannot apply to the next War.
  useEffect(() => setSheet((openSheet) => (openSheet in WAR_SHEETS ? null : openSheet)), [war.place, !war.outcome]);
  if (isBigScreen) {
    const isFieldCleared = isTurnExpired && war.sealed && war.field?.settled;
    return html`<${BigScreen} table=${table} field=${isFieldCleared ? null : war.field} backs=${backs}
      renderEmblem=${renderEmblem} />`;
  }

  const mode = isCameraOn ? "watch" : currentSettings.way;
  function setMode(newMode) {
    setIsCameraOn(newMode === "watch");
    if (newMode !== "watch") updateSettings({ way: newMode });
  }
  function openManual(tab) {
    setManualTab(tab);
    if (!isWide) setSheet("manual");
  }
  const closeSheet = () => setSheet(null);
  const manual = html`<${Manual} table=${table} tab=${manualTab} onTabChange=${setManualTab}
    renderRemarks=${renderRemarks} onCatchUp=${() => setSheet("catchUp")} />`;
  const isResultsMode = mode === "results" && !controls;
  const actions = html`${!isWide &&
    html`<${IconButton} icon="book" label="Field Manual" onClick=${() => openManual(manualTab)} />`}
    <${IconButton} icon="more" label="Menu" onClick=${() => setSheet("menu")} />`;
  const title =
    war.outcome || isResultsMode
      ? `War ${war.number} of ${view.rules.war_count}`
      : `War ${war.number} · Turn ${war.turn}`;
  const back = table.notices.tournament && `#/club/${table.notices.tournament.id}`;

  return html`<${Screen} class="table" title=${title} subtitle=${view.title} back=${back} actions=${actions}>
    <div class="board ${war.outcome ? "over" : ""}">
      <p class="unseen" role="status">${describeProgress(view)}</p>
      <${Armies} view=${view} backs=${backs} renderEmblem=${renderEmblem} />
      <section class="felt ${war.sealed ? "fog" : ""}" aria-label="The field">
        <${Standing} view=${view} onBoneyard=${() => openManual("boneyard")} />
        ${banner}
        ${(war.outcome ? field : !isResultsMode) && html`<${Field} field=${field} backs=${backs} />`}
        ${isResultsMode && !war.outcome &&
          html`<div class="outcome"><h2>War ${war.number} is under way</h2><${Scoreboard} view=${view} /></div>`}
        ${war.outcome && html`<${Outcome} table=${table} onChangeResult=${() => setSheet("result")} />`}
        ${!isResultsMode && html`<${Coach} odds=${war.odds} />`}
        ${!isResultsMode && !controls && !view.commander?.challenging && html`<${Lesson} war=${war} />`}
      </section>
      <section class="dock" aria-label="Controls" aria-busy=${table.isBusy}>
        ${!war.outcome && html`<p class="prompt" aria-live="polite">${isResultsMode ? RESULTS_PROMPT : war.prompt}</p>`}
        ${!war.outcome && (controls ?? html`<${EntryControls} table=${table} mode=${mode} setMode=${setMode}
          onOpenSheet=${setSheet} />`)}
        ${isCameraOn && html`<${CameraPanel} table=${table} onClose=${() => setIsCameraOn(false)} />`}
        ${isCameraOn && !war.outcome && !controls && html`<${MoveBar} table=${table}>${renderClosingMove(table)}<//>`}
        ${war.outcome && (postWarControls ?? html`<${PostWarControls} table=${table} />`)}
      </section>
    </div>
    ${isWide && html`<section class="beside" aria-label="Field Manual" tabindex="0">${manual}</section>`}
    ${sheet === "manual" && !isWide && html`<${Sheet} class="tall" title="Field Manual"
      onClose=${closeSheet}>${manual}<//>`}
    ${SHEETS[sheet] && html`<${SHEETS[sheet]} table=${table} isSolo=${isSolo} onOpenSheet=${setSheet}
      onClose=${closeSheet} />`}
  <//>`;
}
