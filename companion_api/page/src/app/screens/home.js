import { html } from "htm/preact";
import { useEffect, useState } from "preact/hooks";
import { fetchJson } from "../../api/client.ts";
import { isStandalone } from "../../state/host.ts";
import { getKeys, isSecret, useAccess } from "../../state/keys.ts";
import { runWithErrorToast } from "../../state/toast.ts";
import {
  Button,
  ConfirmSheet,
  formatDate,
  Icon,
  IconButton,
  Invitation,
  Lazy,
  Sheet,
  useFetch,
  useIsLaptop,
  usePollingVersion,
} from "../../ui/index.js";
import { GAMES } from "../registry.js";

const loadBackupModule = () => import("./backup.ts");
const RECENT_TABLE_AGE_SECONDS = 2 * 3600;
const MAX_TABLE_COUNT = 199;
const NAVIGATION_LINKS = [
  ["manual", "book", "Field Manual"],
  ["profiles", "person", "Profiles"],
  ["files", "printer", "Print & backup"],
  ["settings", "sliders", "Settings"],
];

export const Masthead = () =>
  html`<header class="masthead">
    <img src="art/cover.svg" alt="" />
    <div><h1>Attrition</h1><p>The table companion</p></div>
  </header>`;

/** Resolves to the tables at `path`, latest first. A guest key lists only its own, so those lists are merged. */
async function fetchTables(path) {
  const keys = getKeys();
  if (keys.some(isSecret)) return fetchJson(path);
  const lists = await Promise.all(keys.map((key) => fetchJson(path, { key })));
  const tablesById = new Map(lists.flat().map((table) => [table.id, table]));
  return [...tablesById.values()].sort((a, b) => b.touched - a.touched);
}

function TableList({ title, isFinished, isLaptop, version }) {
  const [limit, setLimit] = useState(3);
  const { data, error, reload } = useFetch(`/tables?finished=${isFinished}&limit=${limit + 1}`, version, fetchTables);
  const [tableToDelete, setTableToDelete] = useState(null);
  if (error && !isFinished) return html`<p class="note" role="status">${error.message} Trying again…</p>`;
  if (!data?.length) return null;
  const deleteTable = () =>
    runWithErrorToast(() => fetchJson(`/tables/${tableToDelete.id}`, { method: "DELETE" })).then(reload);
  // A recent table is shown first, so that a second phone joins it instead of creating another.
  const isRecent = !isFinished && Date.now() / 1000 - data[0].touched < RECENT_TABLE_AGE_SECONDS;
  return html`<section class=${isRecent ? "tonight" : ""}>
    <h2 class="rubric">${title}</h2>
    <ul class="list">
      ${data.slice(0, limit).map(
        (table) => html`<li key=${table.id}>
          <a class="row" href="#/t/${table.id}">
            <span class="grow"><b>${table.title}</b><small>${table.status} · ${formatDate(table.touched)}</small></span>
            <${Icon} name="next" />
          </a>
          ${isLaptop && html`<${IconButton} icon="bin" label="Delete ${table.title}"
            onClick=${() => setTableToDelete(table)} />`}
        </li>`,
      )}
    </ul>
    ${
      data.length > limit &&
      limit < MAX_TABLE_COUNT &&
      html`<button type="button" class="link"
        onClick=${() => setLimit(Math.min(MAX_TABLE_COUNT, limit * 5))}>Show more</button>`
    }
    ${
      tableToDelete &&
      html`<${ConfirmSheet} title="Delete this table?" confirmLabel="Delete" onConfirm=${deleteTable}
        onClose=${() => setTableToDelete(null)}>
        ${tableToDelete.title} will be gone for good, from the players' careers too.
      <//>`
    }
  </section>`;
}

const GameLinks = () =>
  html`<nav class="games" aria-label="Start a game">
    ${Object.entries(GAMES).map(
      ([name, game], index) => html`<a class=${index ? "game" : "game first"} href="#/new/${name}">
        ${index === 0 && html`<${Icon} name="swords" />`}
        <span><b>${game.title}</b><small>${game.description}</small></span>
      </a>`,
    )}
    <a class="game" href="#/club"><span><b>Club night</b><small>Tournaments, seasons and ratings</small></span></a>
  </nav>`;

const GuestNote = () =>
  html`<p class="note">
    You are a guest. For full access, scan the code on the laptop's home screen, or <a href="#/join">type it</a>.
  </p>`;

export function HomeScreen() {
  const { isGuest } = useAccess();
  const links = NAVIGATION_LINKS.filter(([name]) => !isGuest || name !== "profiles");
  const isLaptop = useIsLaptop();
  const showsInvitation = isLaptop && !isStandalone;
  const [isInviting, setIsInviting] = useState(false);
  const version = usePollingVersion();
  useEffect(() => {
    document.title = "Attrition";
  }, []);
  return html`<${Masthead} />
    <main class="page home ${showsInvitation ? "with-aside" : ""}">
      <div class="stack">
        <${isGuest ? GuestNote : GameLinks} />
        <${TableList} title="At the table" isFinished=${false} isLaptop=${isLaptop} version=${version} />
        <nav class="places" aria-label="Between games">
          ${links.map(([name, icon, title]) => html`<a href="#/${name}"><${Icon} name=${icon} />${title}</a>`)}
        </nav>
        <${TableList} title="Finished" isFinished=${true} isLaptop=${isLaptop} version=${version} />
        ${isStandalone && html`<${Lazy} loadModule=${loadBackupModule} exportName="BackupReminder" />
          <p class="quiet">Several phones at one table need the companion on a laptop.</p>`}
        ${
          isLaptop === false &&
          !isGuest &&
          html`<${Button} icon="qr" onClick=${() => setIsInviting(true)}>
            Invite another phone
          <//>`
        }
      </div>
      ${showsInvitation && html`<section class="panel"><h2>Bring the phones</h2><${Invitation} /></section>`}
      ${isInviting && html`<${Sheet} title="Invite a phone"
        onClose=${() => setIsInviting(false)}><${Invitation} /><//>`}
    </main>`;
}
