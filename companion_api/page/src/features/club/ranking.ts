// Tables of ranked players: a tournament's standings, a season and the ratings.
import { html } from "htm/preact";
import { formatSigned } from "../../ui/index.js";
import { formatPoints, formatRecord } from "./format.ts";
import type { Tournament } from "./types.ts";

interface RankedRow {
  rank: number;
  name: string;
  profile?: string;
  dropped?: boolean;
}

interface Props<Row> {
  label: string;
  rows: Row[];
  /** The text of each column, by its heading. The first decides the rank. */
  columns: Record<string, (row: Row) => string | number>;
  ownName?: string;
}

export const Ranking = <Row extends RankedRow>({ label, rows, columns, ownName }: Props<Row>) =>
  html`<div class="scrolling" tabindex="0" role="group" aria-label=${label}>
    <table class="club-ranking">
      <thead>
        <tr>
          <th scope="col"><span class="unseen">Rank</span></th><th scope="col">Name</th>
          ${Object.keys(columns).map((heading) => html`<th scope="col">${heading}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) => html`<tr key=${row.name} aria-current=${row.name === ownName || undefined}>
            <td>${row.rank}</td>
            <th scope="row">
              ${row.profile ? html`<a href="#/profile/${row.profile}">${row.name}</a>` : row.name}
              ${row.dropped && html`<small>dropped</small>`}
            </th>
            ${Object.values(columns).map((formatCell) => html`<td>${formatCell(row)}</td>`)}
          </tr>`,
        )}
      </tbody>
    </table>
  </div>`;

const STANDING_COLUMNS: Props<Tournament["standings"][number]>["columns"] = {
  Points: (row) => formatPoints(row.points),
  "Opp.": (row) => formatPoints(row.opponent_points),
  Margin: (row) => formatSigned(row.margin),
  "W–D–L": formatRecord,
};

export const Standings = ({ tournament, ownName }: { tournament: Tournament; ownName?: string }) =>
  html`<${Ranking} label="Standings" rows=${tournament.standings} columns=${STANDING_COLUMNS} ownName=${ownName} />`;

export const describeRankingOrder = ({ format, tie_breaks: tieBreaks }: Tournament) =>
  `Ranked by ${format === "knockout" ? "the round reached, then " : ""}points, then ${tieBreaks.join(", then ").toLowerCase()}.`;
