import { html } from "htm/preact";
import { describeGoal, formatPercent } from "./format.ts";
import type { PlayerNames, WarReview } from "./types.ts";

const [WIDTH, HEIGHT, AXIS_HEIGHT, PADDING] = [330, 150, 16, 6];
const TICK_INTERVAL_TURNS = 5;

interface Props {
  review: WarReview;
  names: PlayerNames;
  selectedTurn: number | null;
  onSelect: (turn: number) => void;
}

/** Red's chance after each turn, with a mark at each error. A tap selects the nearest decision. */
export function ChanceGraph({ review, names, selectedTurn, onSelect }: Props) {
  const { red_chances: chances, decisions, turning_point: turningPoint } = review;
  const getX = (turn: number) => (turn / (chances.length - 1)) * WIDTH;
  const getY = (turn: number) => (1 - (chances[turn] ?? 0)) * HEIGHT;
  const line = chances.map((_, turn) => `${getX(turn)},${getY(turn)}`).join(" ");
  const ticks = [...chances.keys()].filter((turn) => turn && turn % TICK_INTERVAL_TURNS === 0);

  function selectNearestDecision({ clientX, currentTarget }: MouseEvent) {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const x = ((clientX - left) / width) * (WIDTH + 2 * PADDING) - PADDING;
    const [nearest] = decisions.toSorted((a, b) => Math.abs(getX(a.turn) - x) - Math.abs(getX(b.turn) - x));
    if (nearest) onSelect(nearest.turn);
  }

  return html`<figure class="chance-graph">
    <figcaption class="rubric">${describeGoal(review.campaign_chances)}</figcaption>
    <svg viewBox="${-PADDING} ${-PADDING} ${WIDTH + 2 * PADDING} ${HEIGHT + AXIS_HEIGHT + PADDING}" role="img"
      aria-label="The chance of ${names.red}, turn by turn: ${chances.map(formatPercent).join(", ")}"
      onClick=${selectNearestDecision}>
      <rect class="black-area" width=${WIDTH} height=${HEIGHT} />
      <polygon class="red-area" points="0,${HEIGHT} ${line} ${WIDTH},${HEIGHT}" />
      <path class="even" d="M0 ${HEIGHT / 2}H${WIDTH}" />
      <polyline points=${line} />
      ${
        turningPoint &&
        html`<path class="turning-point"
          d="M${getX(turningPoint.turn - 1)} ${getY(turningPoint.turn - 1)}L${getX(turningPoint.turn)} ${getY(turningPoint.turn)}" />`
      }
      ${selectedTurn && html`<path class="cursor" d="M${getX(selectedTurn)} 0V${HEIGHT}" />`}
      ${decisions.map(
        ({ turn, cost, rating }) =>
          cost > 0 && html`<circle class="rating ${rating}" cx=${getX(turn)} cy=${getY(turn)} r="4.5" />`,
      )}
      <text class="name" x="6" y="16">${names.black}</text>
      <text class="name" x="6" y=${HEIGHT - 7}>${names.red}</text>
      ${ticks.map((turn) => html`<text class="tick" x=${getX(turn)} y=${HEIGHT + 13}>${turn}</text>`)}
    </svg>
  </figure>`;
}
