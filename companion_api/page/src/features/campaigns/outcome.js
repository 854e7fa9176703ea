// The result of a War and of the Campaign.

import { html } from "htm/preact";
import { getSettings } from "../../state/settings.ts";
import { Button, DownloadButton, formatCount, Icon, joinSequel, useFetch, useSequelId } from "../../ui/index.js";
import { ReviewRow } from "../review/review_row.ts";
import { getPlayer } from "./armies.js";
import { MoveBar } from "./move_bar.js";
import { Scoreboard } from "./standing.js";

function describeWarResult(view) {
  const { number, outcome } = view.war;
  const [subject, object] = view.rules.war_count > 1 ? [`War ${number}`, `War ${number}`] : ["The War", "the War"];
  if (outcome.ending === "abandoned") return `${subject} was abandoned`;
  if (!outcome.winner) return `${subject} is a tie`;
  const endingText = outcome.ending === "attrition" ? " by attrition" : "";
  const { name } = getPlayer(view, outcome.winner);
  return `${name} wins ${object}${endingText}, with ${formatCount(outcome.margin, "card")} left`;
}

/** Lists, for each player, the `maxCount` highest-tier achievements earned in this Campaign. */
export function Achievements({ table, maxCount = 30 }) {
  const { data: achievementsBySeat = [] } = useFetch(
    `/campaigns/${table.id}/achievements`,
    table.view.war.outcome && table.revision,
  );
  return achievementsBySeat.map(
    (achievements, seat) =>
      achievements.length > 0 &&
      html`<p class="honours">
        <span class="earner">
          <b>${table.view.players[seat].name}</b> earned ${formatCount(achievements.length, "achievement")}
        </span>
        ${achievements.slice(-maxCount).map(
          ({ title, text, tier }) =>
            html`<span class="honour ${tier}" title=${text}><${Icon} name="medal" />${title}</span>`,
        )}
      </p>`,
  );
}

export function Outcome({ table, onChangeResult }) {
  const { view } = table;
  const winner = view.players[view.winner];
  // In solo play, seat 1 is named after the commander of the current War only.
  const victoryText = view.commander && view.winner === 1 ? "The commanders take" : `${winner?.name} takes`;
  const verdict = winner ? `${victoryText} the Campaign` : "The Campaign is drawn";
  const hasVerdict = view.finished && view.rules.war_count > 1;
  // Where Undo would resume a sealed War, a wrong result is changed instead.
  const canChangeResult = onChangeResult && view.war.reported_ending_final && view.war.outcome.ending === "reported";
  return html`<section class="outcome" aria-label="Result">
    <h2 data-focus-fallback>${hasVerdict ? verdict : describeWarResult(view)}</h2>
    ${hasVerdict && html`<p class="quiet">${describeWarResult(view)}.</p>`}
    <${Scoreboard} view=${view} />
    ${canChangeResult && html`<button type="button" class="link" onClick=${onChangeResult}>Change the result</button>`}
    ${winner?.profile && html`<p class="earned">
      <i class="token"></i>${formatCount(winner.tokens, "token")} for ${winner.name}</p>`}
    <${Achievements} table=${table} maxCount=${2} />
  </section>`;
}

export const ReportButton = ({ table }) =>
  html`<${DownloadButton} icon="printer"
    path="/campaigns/${table.id}/report?paper=${getSettings().paper}">Print the report<//>`;

export function PostWarControls({ table }) {
  const sequelId = useSequelId(table, table.view.finished);
  const { tournament } = table.notices;
  if (table.view.finished) {
    return html`<${ReviewRow} table=${table}><${ReportButton} table=${table} /><//>
      <${MoveBar} table=${table}>
        ${tournament
          ? html`<a class="button primary grow" href="#/club/${tournament.id}">Back to the tournament</a>`
          : html`<${Button} class="primary grow"
              onClick=${() => joinSequel(table)}>${sequelId ? "Join the rematch" : "Rematch"}<//>`}
      <//>`;
  }
  return html`<${ReviewRow} table=${table}>
      <${Button} onClick=${() => table.sendEvents({ type: "next_war" }, { type: "swap_colours" })}>
        Swap colours and go on
      <//>
    <//>
    <${MoveBar} table=${table}>
      <${Button} class="primary grow" onClick=${() => table.sendEvents({ type: "next_war" })}>Next War<//>
    <//>`;
}
