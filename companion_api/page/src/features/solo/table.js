// The Campaign table with the solo additions: the commander, his remarks and the story.

import { html } from "htm/preact";
import { useEffect, useState } from "preact/hooks";
import { useAccess } from "../../state/keys.ts";
import { navigateTo } from "../../state/navigation.ts";
import { createPersistentStore } from "../../state/store.ts";
import { joinSequel, useFetch } from "../../ui/index.js";
import { Table as CampaignTable, MoveBar, ReportButton } from "../campaigns/index.js";
import { ReviewRow } from "../review/review_row.ts";
import { DealtControls, useTutorialCompletion } from "./dealt_controls.js";
import { Dossier } from "./dossier.js";
import { Crest, getPortraitUrl, Portrait, renderItalics } from "./story_media.js";
import { StorySheet } from "./story_pages.js";

const EXPRESSIONS = ["calm", "pleased", "worried", "angry", "defeated"];
const LAST_CHAPTER = 4;
// The table and War whose briefing was last read to the end, so that a reload does not open it again.
const lastBriefingRead = createPersistentStore("briefing-read", null);

function CommanderBanner({ commander, isLarge }) {
  const { key, name, title, expression, line } = commander;
  useEffect(() => {
    for (const preloadedExpression of EXPRESSIONS) new Image().src = getPortraitUrl(key, preloadedExpression);
  }, [key]);
  return html`<div class="parley ${isLarge ? "roomy" : ""}">
    <p class=${line ? "speech" : "silence"}
      aria-live="polite">${line ? renderItalics(line) : html`<b>${name}</b>${title}`}</p>
    <${Portrait} commanderKey=${key} expression=${expression} alt="${name}, ${expression}" />
  </div>`;
}

/** Returns the `[label, callback]` of the action after a finished War, or `[]` if there is none. */
function getNextAction(table, isGuest) {
  const { finished, chapter, war } = table.view;
  const nextWarLabel = war.outcome.ending === "abandoned" ? "Fight it again" : "Next War";
  if (!finished) return [nextWarLabel, () => table.sendEvents({ type: "next_war" })];
  if (chapter && chapter !== LAST_CHAPTER) return ["Next chapter", () => joinSequel(table)];
  return isGuest ? [] : ["Choose a Campaign", () => navigateTo("/new/solo")];
}

function PostWarControls({ table }) {
  const { pages, cards, finished } = table.view;
  const [isReading, setIsReading] = useState(false);
  const { isGuest } = useAccess();
  const [actionLabel, runAction] = getNextAction(table, isGuest);
  const closeSheet = () => setIsReading(false);
  const button =
    (pages.length > 0 || runAction) &&
    html`<button type="button" class="button primary grow onward"
      onClick=${pages.length ? () => setIsReading(true) : runAction}>
      ${pages.length ? "Ask your question" : actionLabel}
    </button>`;
  return html`<${ReviewRow} table=${table}>${finished && html`<${ReportButton} table=${table} />`}<//>
    ${cards === "real" ? html`<${MoveBar} table=${table}>${button}<//>` : html`<div class="moves">${button}</div>`}
    ${isReading && html`<${StorySheet} title="After the War" pages=${pages} doneLabel=${actionLabel ?? "Done"}
      onDone=${runAction ?? closeSheet} onClose=${closeSheet} />`}`;
}

/** Returns the function that renders the commanders' remarks under one entry of the Chronicle. */
function useRemarks({ id, view: { war, commander } }) {
  const { data = [] } = useFetch(`/solo/${id}/remarks`, `${war.place} ${war.sealed || commander.line}`);
  return (warPosition, entry) => {
    const matchesEntry = ({ turn }) =>
      entry.kind === "result" ? turn === null : entry.turn && (turn === entry.turn || (turn === 0 && entry.turn === 1));
    return data
      .filter((remark) => remark.place === warPosition && matchesEntry(remark))
      .reverse()
      .map(
        ({ commander: key, expression, line }) => html`<p class="remark"><${Portrait} commanderKey=${key}
        expression=${expression} /><em>“${renderItalics(line)}”</em></p>`,
      );
  };
}

export function Table({ table, args = [], CameraPanel }) {
  const { war, commander, cards, pages, players } = table.view;
  const [dismissedPosition, setDismissedPosition] = useState(0);
  const [isDossierOpen, setIsDossierOpen] = useState(false);
  const renderRemarks = useRemarks(table);
  useTutorialCompletion(table.view);
  const isDealt = cards === "virtual";
  const isBigScreen = args[0] === "screen";
  const briefingKey = `${table.id}/${war.place}`;
  const isBriefingRead = lastBriefingRead.use() === briefingKey;

  function renderEmblem(player) {
    if (player.side === "red") return null;
    if (isBigScreen) return html`<${Portrait} commanderKey=${commander.key} expression=${commander.expression} />`;
    return html`<button type="button" class="arms" aria-label="Dossier of ${commander.name}"
      onClick=${() => setIsDossierOpen(true)}>
      <${Crest} commanderKey=${commander.key} />
    </button>`;
  }

  return html`<${CampaignTable} table=${table} args=${args} CameraPanel=${CameraPanel} isSolo
      renderEmblem=${renderEmblem} renderRemarks=${renderRemarks}
      banner=${html`<${CommanderBanner} commander=${commander} isLarge=${isDealt && !war.outcome} />`}
      controls=${isDealt ? html`<${DealtControls} table=${table} />` : undefined}
      postWarControls=${war.outcome && html`<${PostWarControls} table=${table} />`} />
    ${
      !war.started &&
      !isBigScreen &&
      !isBriefingRead &&
      dismissedPosition !== war.place &&
      html`<${StorySheet} key=${war.place} title="Briefing" pages=${pages} doneLabel="Issue the orders"
        onDone=${() => lastBriefingRead.set(briefingKey)} onClose=${() => setDismissedPosition(war.place)} />`
    }
    ${isDossierOpen && html`<${Dossier} commander=${commander.key} profile=${players[0].profile}
      onClose=${() => setIsDossierOpen(false)} />`}`;
}
