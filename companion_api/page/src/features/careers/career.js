import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { postJson } from "../../api/client.ts";
import { navigateTo } from "../../state/navigation.ts";
import { runWithErrorToast } from "../../state/toast.ts";
import {
  CardBack,
  Choice,
  DownloadButton,
  formatCount,
  formatSigned,
  Icon,
  IconButton,
  Screen,
  useFetch,
} from "../../ui/index.js";
import { Hall } from "../campaigns/hall.js";
import { RatingChart } from "../club/rating_chart.ts";
import { Accuracy } from "../review/accuracy.ts";
import { History } from "./history.js";
import { ProfileEditor } from "./profile_editor.js";
import "../campaigns/styles/index.css";
import "./careers.css";

const TIERS = ["bronze", "silver", "gold"];
const TOTAL_LABELS = {
  turns: "Turns entered",
  challenges: "Challenges",
  reinforcement_rescues: "Rescues",
  battles_won: "Battles won",
  ace_assassinations: "Aces assassinated",
  juggernaut_citations: "Juggernaut Citations",
};

const CsvButton = ({ path }) => html`<${DownloadButton} path=${path}>Spreadsheet (CSV)<//>`;

function Statistics({ career: { profile, totals, best_margin: bestMargin, margin, head_to_head: opponents } }) {
  const getTotal = (name) => totals[name] ?? 0;
  const renderTile = (value, label) => html`<div class="panel"><b>${value}</b><small>${label}</small></div>`;
  const renderRow = (label, value) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`;
  return html`<div class="tiles">
      ${renderTile(`${getTotal("victory")}/${getTotal("campaigns")}`, "Campaigns won")}
      ${renderTile(`${getTotal("won")}/${getTotal("wars")}`, "Wars won")}
      ${renderTile(bestMargin === null ? "·" : formatSigned(bestMargin), "Best margin")}
    </div>
    ${
      opponents.length > 0 &&
      html`<section>
        <h2 class="rubric">Head to head</h2>
        <div class="scrolling" role="group" aria-label="Head to head" tabindex="0"><table class="scoreboard">
          <thead><tr><td><small>won–lost–tied</small></td><th scope="col">Campaigns</th><th scope="col">Wars</th>
            <th scope="col">Margin</th></tr></thead>
          <tbody>
            ${opponents.map(
              (row) => html`<tr>
                <th scope="row">${row.opponent}</th>
                <td>${row.victory}–${row.defeat}–${row.draw}</td>
                <td>${row.won}–${row.lost}–${row.tied}</td>
                <td class=${row.margin > 0 ? "won" : ""}>${formatSigned(row.margin)}</td>
              </tr>`,
            )}
          </tbody>
        </table></div>
      </section>`
    }
    <${RatingChart} profileId=${profile.id} />
    <${Accuracy} profileId=${profile.id} />
    <${History} profile=${profile} />
    <section>
      <h2 class="rubric">In all</h2>
      <dl class="ledger">
        ${renderRow("Sum of margins", formatSigned(margin))}
        ${Object.entries(TOTAL_LABELS).map(([name, label]) => renderRow(label, getTotal(name)))}
      </dl>
    </section>
    <${CsvButton} path="/profiles/${profile.id}/history.csv" />`;
}

const CareerHall = ({ career: { profile } }) =>
  html`<${Hall} path="/profiles/${profile.id}/hall" /><${CsvButton} path="/profiles/${profile.id}/hall.csv" />`;

const CareerAchievements = ({ career }) =>
  TIERS.map((tier) => {
    const achievements = career.achievements.filter((achievement) => achievement.tier === tier);
    const isEarned = (achievement) => achievement.progress === achievement.goal;
    return html`<section>
      <h2 class="rubric">${tier} · ${achievements.filter(isEarned).length} of ${achievements.length}</h2>
      <ul class="list">
        ${achievements.map(
          (achievement) => html`<li class="row">
            <span class="medal ${isEarned(achievement) ? tier : ""}" role="img"
              aria-label=${isEarned(achievement) ? "Earned" : "Not yet earned"}>
              <${Icon} name=${isEarned(achievement) ? "star" : "lock"} />
            </span>
            <span class="grow"><b>${achievement.title}</b><small>${achievement.text}</small></span>
            ${achievement.goal > 1 && !isEarned(achievement) &&
              html`<small>${achievement.progress}/${achievement.goal}</small>`}
          </li>`,
        )}
      </ul>
    </section>`;
  });

function CardBacks({ career: { profile, stores }, onChange }) {
  const selectBack = (back) =>
    runWithErrorToast(() => postJson(`/profiles/${profile.id}/back`, { back })).then(onChange);
  const getButtonLabel = ({ owned, worn, price }) =>
    worn ? "In use" : owned ? "Use" : html`Buy for ${price}<i class="token"></i>`;
  return html`<div>
      <p class="earned"><i class="token"></i>${formatCount(stores.tokens, "token")} to spend</p>
      <small class="centred">One for a Campaign won, and a second if its margins sum above zero.</small>
    </div>
    <ul class="backs">
      ${stores.backs.map(
        (back) => html`<li class="panel ${back.worn ? "worn" : ""}">
          <${CardBack} back=${back.key} />
          <h2>${back.name}</h2>
          <small>${back.blurb}</small>
          <button type="button" class="button ${back.owned ? "" : "primary"}" onClick=${() => selectBack(back.key)}
            disabled=${back.worn || (!back.owned && back.price > stores.tokens)}>${getButtonLabel(back)}</button>
        </li>`,
      )}
    </ul>`;
}

const TAB_COMPONENTS = { career: Statistics, hall: CareerHall, medals: CareerAchievements, backs: CardBacks };
const TAB_TITLES = { career: "Career", hall: "Hall", medals: "Achievements", backs: "Backs" };

export default function CareerScreen({ args: [id, tab = "career"] }) {
  const { data: career, error, reload } = useFetch(`/profiles/${id}`);
  const [isEditing, setIsEditing] = useState(false);
  const editButton =
    career &&
    html`<${IconButton} icon="pencil" label="Edit profile" onClick=${() => setIsEditing(true)} />`;
  return html`<${Screen} title=${career?.profile.name ?? "Profile"} back="#/profiles" actions=${editButton}>
    <${Choice} label="Page of the profile" options=${TAB_TITLES} value=${tab}
      onChange=${(newTab) => navigateTo(`/profile/${id}/${newTab}`, { replace: true })} />
    ${error && html`<p class="empty">${error.message}</p>`}
    ${career && html`<${TAB_COMPONENTS[tab] ?? Statistics} career=${career} onChange=${reload} />`}
    ${career && isEditing &&
      html`<${ProfileEditor} profile=${career.profile} onChange=${reload} onClose=${() => setIsEditing(false)} />`}
  <//>`;
}
