// The club's front page: its tournaments, its seasons and the ratings.
import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { navigateTo } from "../../state/navigation.ts";
import { getSettings } from "../../state/settings.ts";
import { Choice, DownloadButton, formatCount, formatDate, formatSigned, Icon, Screen } from "../../ui/index.js";
import { describeProgress, formatPoints } from "./format.ts";
import { Ranking } from "./ranking.ts";
import { useData } from "./requests.ts";
import type { RatingRow, Season, TournamentRow } from "./types.ts";

type SeasonRow = Season["standings"][number];

const SEASON_COLUMNS = {
  Points: (row: SeasonRow) => formatPoints(row.points),
  Titles: (row: SeasonRow) => row.titles,
  Margin: (row: SeasonRow) => formatSigned(row.margin),
  Entered: (row: SeasonRow) => row.tournament_count,
};
const RATING_COLUMNS = {
  Rating: (row: RatingRow) => row.rating,
  "±": (row: RatingRow) => row.uncertainty,
  Matches: (row: RatingRow) => row.match_count,
};

function Tournaments() {
  const { data: tournaments, error } = useData<TournamentRow[]>("/tournaments");
  if (error) return html`<p class="empty">${error.message}</p>`;
  const renderRow = (tournament: TournamentRow) =>
    html`<li key=${tournament.id}>
      <a class="row" href="#/club/${tournament.id}">
        <span class="grow">
          <b>${tournament.name}</b>
          <small>${describeProgress(tournament)} · ${formatDate(tournament.played_on)}</small>
        </span>
        <${Icon} name="next" />
      </a>
    </li>`;
  return html`<a class="button primary" href="#/club/new"><${Icon} name="plus" />New tournament</a>
    ${tournaments?.length ? html`<ul class="list">${tournaments.map(renderRow)}</ul>` : null}`;
}

function Seasons() {
  const { data: names } = useData<string[]>("/seasons");
  const [selectedName, setSelectedName] = useState<string>();
  const name = selectedName ?? names?.[0];
  const query = `?name=${encodeURIComponent(name ?? "")}`;
  const { data: season } = useData<Season>(name !== undefined && `/seasons/standings${query}`);
  if (!names?.length)
    return names ? html`<p class="empty">A season adds up its tournaments. There are none yet.</p>` : null;
  return html`<label class="field">Season
      <select value=${name} onChange=${({ target }: Event) => setSelectedName((target as HTMLSelectElement).value)}>
        ${names.map((option) => html`<option value=${option}>${option}</option>`)}
      </select>
    </label>
    ${
      season &&
      html`<${Ranking} label="Season standings" rows=${season.standings} columns=${SEASON_COLUMNS} />
        <small>${formatCount(season.tournament_count, "tournament")}. Ranked by points, then titles, then margin.</small>
        <div class="buttons">
          <${DownloadButton} icon="printer" path="/seasons/standings.pdf${query}&paper=${getSettings().paper}">PDF<//>
          <${DownloadButton} path="/seasons/standings.csv${query}">Spreadsheet (CSV)<//>
        </div>`
    }`;
}

function Ratings() {
  const { data: ratings, error } = useData<RatingRow[]>("/ratings");
  if (!ratings?.length) {
    return html`<p class="empty">${ratings ? "A player is rated after one tournament match." : error?.message}</p>`;
  }
  return html`<${Ranking} label="Ratings" rows=${ratings} columns=${RATING_COLUMNS} />
    <small>Everybody starts at 1500. The uncertainty (±) shrinks with each match.</small>`;
}

const TAB_COMPONENTS = { tournaments: Tournaments, seasons: Seasons, ratings: Ratings };
export const LOBBY_TABS = { tournaments: "Tournaments", seasons: "Seasons", ratings: "Ratings" };

export const LobbyScreen = ({ tab }: { tab: keyof typeof LOBBY_TABS }) =>
  html`<${Screen} title="Club night">
    <${Choice} label="Page of the club" options=${LOBBY_TABS} value=${tab}
      onChange=${(newTab: string) => navigateTo(`/club/${newTab}`, { replace: true })} />
    <${TAB_COMPONENTS[tab]} />
  <//>`;
