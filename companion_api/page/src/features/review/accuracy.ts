// The profile's section on accuracy: its course over the recent Wars, and the way to the puzzles.
import { html } from "htm/preact";
import { useEffect, useState } from "preact/hooks";
import { showToast } from "../../state/toast.ts";
import { formatCount, formatDate, Icon, useFetch } from "../../ui/index.js";
import { formatPercent } from "./format.ts";
import { computeReview } from "./requests.ts";
import type { AccuracyHistory, Fetched } from "./types.ts";
import "./review.css";

const [WIDTH, HEIGHT, LABEL_WIDTH] = [330, 90, 36];
const MAX_BATCH_WAR_COUNT = 10;
const LISTED_WAR_COUNT = 3;

function AccuracyChart({ wars }: Pick<AccuracyHistory, "wars">) {
  const minAccuracy = Math.min(0.5, Math.floor(10 * Math.min(...wars.map((war) => war.accuracy))) / 10);
  const getX = (index: number) => LABEL_WIDTH + ((index + 0.5) / wars.length) * (WIDTH - LABEL_WIDTH);
  const getY = (accuracy: number) => ((1 - accuracy) / (1 - minAccuracy)) * HEIGHT;
  return html`<svg class="accuracy-chart panel" viewBox="0 -8 ${WIDTH} ${HEIGHT + 16}" role="img"
    aria-label="Accuracy, oldest first: ${wars.map((war) => formatPercent(war.accuracy)).join(", ")}">
    ${[1, (1 + minAccuracy) / 2, minAccuracy].map(
      (level) => html`<path d="M${LABEL_WIDTH} ${getY(level)}H${WIDTH}" />
        <text y=${getY(level) + 4}>${formatPercent(level)}</text>`,
    )}
    <polyline points=${wars.map((war, index) => `${getX(index)},${getY(war.mean_accuracy)}`).join(" ")} />
    ${wars.map((war, index) => html`<circle cx=${getX(index)} cy=${getY(war.accuracy)} r="3" />`)}
  </svg>`;
}

function ReviewBatch({ wars, onDone }: { wars: AccuracyHistory["unreviewed"]; onDone: () => void }) {
  const [doneCount, setDoneCount] = useState(0);
  useEffect(() => {
    const controller = new AbortController();
    async function reviewWars() {
      for (const [index, { table, war }] of wars.entries()) {
        await computeReview(table, war, controller.signal, ({ fraction }) => setDoneCount(index + fraction));
      }
    }
    reviewWars()
      .catch((error) => showToast(error.message))
      .then(onDone);
    return () => controller.abort();
  }, []);
  return html`<label class="field">Reviewing ${formatCount(wars.length, "War")}
    <progress class="review-progress" max=${wars.length} value=${doneCount}></progress></label>`;
}

export function Accuracy({ profileId }: { profileId: string }) {
  const { data, reload } = useFetch(`/profiles/${profileId}/accuracy`) as Fetched<AccuracyHistory>;
  const [batch, setBatch] = useState<AccuracyHistory["unreviewed"] | null>(null);
  if (!data || !(data.wars.length || data.unreviewed.length)) return null;
  const { wars, puzzle_count: puzzleCount } = data;
  const latestWar = wars.at(-1);
  const nextBatch = data.unreviewed.slice(0, MAX_BATCH_WAR_COUNT);
  function finishBatch() {
    setBatch(null);
    reload();
  }
  return html`<section class="stack" aria-label="Accuracy">
    <div>
      <h2 class="rubric">Accuracy${latestWar && `: ${formatPercent(latestWar.mean_accuracy)} lately`}</h2>
      ${latestWar ? html`<${AccuracyChart} wars=${wars} />` : html`<small>A review rates each of your Challenges and Concedes.</small>`}
    </div>
    ${
      latestWar &&
      html`<ul class="list">
        ${wars
          .slice(-LISTED_WAR_COUNT)
          .reverse()
          .map(
            ({ table, war, title, played_on: date, accuracy }) => html`<li>
              <a class="row" href="#/review/${table}/${war}">
                <span class="grow"><b>${title}</b><small>War ${war} · ${formatDate(date)}</small></span>
                <b>${formatPercent(accuracy)}</b>
              </a>
            </li>`,
          )}
      </ul>`
    }
    ${batch && html`<${ReviewBatch} wars=${batch} onDone=${finishBatch} />`}
    ${
      !batch &&
      nextBatch.length > 0 &&
      html`<button type="button" class="button" onClick=${() => setBatch(nextBatch)}>
        <${Icon} name="eye" />Review ${formatCount(nextBatch.length, latestWar ? "more War" : "War")}
      </button>`
    }
    ${
      puzzleCount > 0 &&
      html`<a class="button primary" href="#/puzzles/${profileId}">
        <${Icon} name="swords" />${formatCount(puzzleCount, "puzzle")} from your mistakes
      </a>`
    }
  </section>`;
}
