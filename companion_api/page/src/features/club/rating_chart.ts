// A profile's rating after each tournament match, with its uncertainty as a band.
import { html } from "htm/preact";
import { formatCount, formatDate } from "../../ui/index.js";
import { useData } from "./requests.ts";
import type { RatingPoint } from "./types.ts";
import "./rating_chart.css";

const WIDTH = 320;
const HEIGHT = 150;
const PLOT = { left: 36, right: WIDTH - 8, top: 8, bottom: HEIGHT - 22 };
const AXIS_STEP = 100;
const MAX_DOT_COUNT = 40;
const RESULT_LABELS: Record<number, string> = { 0: "Lost to", 0.5: "Drew with", 1: "Beat" };

function Chart({ points, label }: { points: RatingPoint[]; label: string }) {
  const lowest = Math.min(...points.map(({ rating, uncertainty }) => rating - uncertainty));
  const highest = Math.max(...points.map(({ rating, uncertainty }) => rating + uncertainty));
  const [min, max] = [Math.floor(lowest / AXIS_STEP) * AXIS_STEP, Math.ceil(highest / AXIS_STEP) * AXIS_STEP];
  const getX = (index: number) =>
    PLOT.left + (PLOT.right - PLOT.left) * (points.length > 1 ? index / (points.length - 1) : 0.5);
  const getY = (rating: number) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (rating - min)) / (max - min);
  const traceLine = (deviations: number) =>
    points.map(({ rating, uncertainty }, index) => `${getX(index)},${getY(rating + deviations * uncertainty)}`);
  const renderDot = (point: RatingPoint, index: number) =>
    html`<circle cx=${getX(index)} cy=${getY(point.rating)} r="3">
      <title>${point.rating}. ${RESULT_LABELS[point.points]} ${point.opponent} in ${point.tournament}.</title>
    </circle>`;
  return html`<svg class="panel rating-chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${label}>
    <polygon points=${[...traceLine(1), ...traceLine(-1).reverse()].join(" ")} />
    ${[min, (min + max) / 2, max].map(
      (rating) => html`<path d="M${PLOT.left} ${getY(rating)}H${PLOT.right}" />
        <text x=${PLOT.left - 5} y=${getY(rating) + 4} text-anchor="end">${rating}</text>`,
    )}
    <polyline points=${traceLine(0).join(" ")} />
    ${points.length <= MAX_DOT_COUNT && points.map(renderDot)}
    <text x=${PLOT.left} y=${HEIGHT - 5}>${formatDate(points[0]?.played_on)}</text>
    <text x=${PLOT.right} y=${HEIGHT - 5} text-anchor="end">${formatDate(points.at(-1)?.played_on)}</text>
  </svg>`;
}

/** Renders nothing for a profile that has played no tournament match. */
export function RatingChart({ profileId }: { profileId: string }) {
  const { data: points = [] } = useData<RatingPoint[]>(`/profiles/${profileId}/rating`);
  const latest = points.at(-1);
  if (!latest) return null;
  const matchCount = formatCount(points.length, "tournament match", "tournament matches");
  return html`<section>
    <h2 class="rubric">Rating · ${latest.rating}</h2>
    <${Chart} points=${points} label="The rating went from ${points[0]?.rating} to ${latest.rating}" />
    <small class="centred">After ${matchCount}. The band is the uncertainty, now ±${latest.uncertainty}.</small>
  </section>`;
}
