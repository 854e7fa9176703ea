// The wrapper of every game's table: the connection banner, and the questions that all screens receive.

import { html } from "htm/preact";
import { useEffect, useState } from "preact/hooks";
import { postJson } from "../../api/client.ts";
import { HOST_LABEL, isStandalone } from "../../state/host.ts";
import { getUrlKey } from "../../state/keys.ts";
import { navigateTo } from "../../state/navigation.ts";
import { runWithErrorToast } from "../../state/toast.ts";
import { Button, Lazy, Screen } from "../../ui/index.js";
import { GAMES, loadCameraPanel } from "../registry.js";
import { useTable } from "../use_table.js";

const OFFLINE_HINT_DELAY_MS = 20_000;
const OFFLINE_HINT = "Is the laptop awake, and on this Wi-Fi? If it shows a new code, scan that.";

function Question({ table, question }) {
  const sendAnswer = (choice) =>
    runWithErrorToast(() => postJson(`/tables/${table.id}/answer`, { question: question.id, choice }));
  return html`<section class="question" role="alert" aria-label="Question">
    <p>${question.text}</p>
    <div class="buttons">
      ${question.answers.map(
        (text, choice) => html`<${Button} onClick=${() => sendAnswer(choice)}>${text}<//>`,
      )}
    </div>
  </section>`;
}

/** Its CSS animation is delayed, so that a short disconnection shows nothing. */
function ConnectionBanner({ table: { isOnline, pendingTaps } }) {
  const isSending = pendingTaps.length > 0;
  const [hasHint, setHasHint] = useState(false);
  useEffect(() => {
    setHasHint(false);
    const timer = !isOnline && setTimeout(() => setHasHint(true), OFFLINE_HINT_DELAY_MS);
    return () => clearTimeout(timer);
  }, [isOnline]);
  const subject = pendingTaps.length > 1 ? `${pendingTaps.length} taps are` : "Your tap is";
  const text = isSending ? `${subject} waiting for ${HOST_LABEL}…` : !isOnline && "Reconnecting…";
  return html`<div role="status">
    ${text && html`<p key=${isSending}
      class="connection ${isSending ? "sending" : ""}">${text} ${hasHint && !isStandalone && OFFLINE_HINT}</p>`}
  </div>`;
}

const CameraPanel = (props) => html`<${Lazy} loadModule=${loadCameraPanel} ...${props} />`;

/** A tournament is invited to and listed like a table, but has its own screens. */
function TournamentRedirect({ id }) {
  useEffect(() => {
    const key = getUrlKey();
    navigateTo(`/club/${id}${key ? `/me?key=${key}` : ""}`, { replace: true });
  }, [id]);
  return null;
}

export function TableScreen({ id, args }) {
  const table = useTable(id);
  const { question } = table.notices;
  if (table.game === "tournaments") return html`<${TournamentRedirect} id=${id} />`;
  if (table.forbiddenMessage) {
    return html`<${Screen} title="Not your table"><p class="empty">${table.forbiddenMessage}</p><//>`;
  }
  if (table.isMissing) {
    return html`<${Screen} title="No such table">
      <p class="empty">This table has been deleted, or it is on another device.</p>
    <//>`;
  }
  return html`${table.view && html`<${Lazy} loadModule=${GAMES[table.game].loadModule} exportName="Table" table=${table}
    args=${args} CameraPanel=${CameraPanel} />`}
    ${question && html`<${Question} table=${table} question=${question} />`}
    <${ConnectionBanner} table=${table} />`;
}
