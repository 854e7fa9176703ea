// The review of one War: `#/review/TABLE/WAR`.
import { html } from "htm/preact";
import { useEffect, useState } from "preact/hooks";
import { navigateTo } from "../../state/navigation.ts";
import { Chip, Choice, formatSigned, Icon, Screen, Sheet } from "../../ui/index.js";
import { ChanceGraph } from "./chance_graph.ts";
import { Chances, KnownDeck, Reason } from "./decision.ts";
import { describeGoal, formatPercent, toPoints } from "./format.ts";
import { computeReview } from "./requests.ts";
import type { Decision, PlayerNames, ReviewProgress, WarReview } from "./types.ts";
import "./review.css";

const SIDES = ["red", "black"] as const;
const RATING_LABELS = { best: "Best", close: "Good", inaccuracy: "Inaccuracy", mistake: "Mistake", blunder: "Blunder" };

interface ReviewProps {
  review: WarReview;
  names: PlayerNames;
}

const describeChoice = ({ side, challenged }: Decision, names: PlayerNames) =>
  `${names[side]} ${challenged ? "challenged" : "conceded"}`;

const RatingBadge = ({ decision: { rating, cost } }: { decision: Decision }) =>
  html`<span class="rating ${rating}">${RATING_LABELS[rating]}${cost > 0 && ` ${formatSigned(-toPoints(cost))}`}</span>`;

function TurningPoint({ review: { turning_point: point }, names }: ReviewProps) {
  if (!point) return null;
  const [gainer, loser] = point.red_change > 0 ? [names.red, names.black] : [names.black, names.red];
  return html`<p class="turning-point-note"><b>The turning point was turn ${point.turn}.</b> ${gainer} gained${" "}
    ${Math.abs(toPoints(point.red_change))} points, ${point.by_error ? `from an error by ${loser}` : "by luck"}.</p>`;
}

function Summary({ review, names }: ReviewProps) {
  return html`<section>
    <div class="scrolling" role="group" aria-label="Summary" tabindex="0"><table class="review-summary">
      <thead><tr><td></td><th scope="col">Accuracy</th><th scope="col">Skill</th><th scope="col">Luck</th></tr></thead>
      <tbody>
        ${SIDES.map((side) => {
          const { accuracy, skill, luck } = review[side];
          return html`<tr>
            <th scope="row" class=${side}>${names[side]}</th>
            <td>${accuracy === null ? "·" : formatPercent(accuracy)}</td>
            <td>${formatSigned(toPoints(skill))}</td><td>${formatSigned(toPoints(luck))}</td>
          </tr>`;
        })}
      </tbody>
    </table></div>
    <small>Accuracy is how much of what your choices put at stake you kept. Skill is the points that the other side's
      errors gave you, less those that yours cost. Luck is the rest.</small>
  </section>`;
}

function DecisionList({ review, names, onSelect }: ReviewProps & { onSelect: (turn: number) => void }) {
  const errors = review.decisions.filter(({ cost }) => cost > 0);
  const [filter, setFilter] = useState(errors.length ? "errors" : "all");
  const options = { errors: `Errors (${errors.length})`, all: `All decisions (${review.decisions.length})` };
  return html`<section class="stack">
    ${errors.length > 0 && html`<${Choice} label="Decisions" options=${options} value=${filter} onChange=${setFilter} />`}
    <ol class="list decisions">
      ${(filter === "all" ? review.decisions : errors).map(
        (decision) => html`<li key=${decision.turn}>
          <button type="button" class="row" onClick=${() => onSelect(decision.turn)}>
            <span class="grow">
              <span class="decision-head">
                <b>Turn ${decision.turn}</b><${Chip} card=${decision.own} /><${Chip} card=${decision.enemy} />
                <${RatingBadge} decision=${decision} />
              </span>
              <small><b>${describeChoice(decision, names)}.</b> ${decision.reason}</small>
            </span>
            <${Icon} name="next" />
          </button>
        </li>`,
      )}
    </ol>
  </section>`;
}

function DecisionSheet({
  review,
  names,
  turn,
  onSelect,
}: ReviewProps & { turn: number; onSelect: (turn: number | null) => void }) {
  const index = review.decisions.findIndex((decision) => decision.turn === turn);
  const decision = review.decisions[index];
  if (!decision) return null;
  const renderStepButton = (label: string, other?: Decision) =>
    html`<button type="button" class="button" disabled=${!other} onClick=${() => other && onSelect(other.turn)}>
      ${label}
    </button>`;
  return html`<${Sheet} class="tall" title="Turn ${turn}" onClose=${() => onSelect(null)}>
    <p class="decision-head">
      <${Chip} card=${decision.own} /> lost to <${Chip} card=${decision.enemy} /><${RatingBadge} decision=${decision} />
    </p>
    <h3>${describeChoice(decision, names)}</h3>
    <${Reason} decision=${decision} />
    <h3 class="rubric">${describeGoal(review.campaign_chances)}</h3>
    <${Chances} decision=${decision} />
    <${KnownDeck} label=${names[decision.side]} deck=${decision.own_deck} />
    <${KnownDeck} label=${names[decision.side === "red" ? "black" : "red"]} deck=${decision.enemy_deck} />
    <div class="buttons decision-steps">
      ${renderStepButton("Previous", review.decisions[index - 1])}${renderStepButton("Next", review.decisions[index + 1])}
    </div>
  <//>`;
}

function Report(props: ReviewProps) {
  const { decisions, first_counted_turn: firstCountedTurn } = props.review;
  const [turn, setTurn] = useState<number | null>(null);
  if (!decisions.length) {
    return html`<p class="empty">No Challenge or Concede was entered for this War, so there is nothing to rate.</p>`;
  }
  return html`<${ChanceGraph} ...${props} selectedTurn=${turn} onSelect=${setTurn} />
    <${TurningPoint} ...${props} />
    <${Summary} ...${props} />
    ${
      firstCountedTurn &&
      html`<p class="note">From turn ${firstCountedTurn} on, the record does not give the order of the decks, so the
        review only counts cards. Survivors go under the deck so that the last one played comes up first.</p>`
    }
    <${DecisionList} ...${props} onSelect=${setTurn} />
    ${turn && html`<${DecisionSheet} ...${props} turn=${turn} onSelect=${setTurn} />`}`;
}

function WarReviewScreen({ tableId, warNumber }: { tableId: string; warNumber: number }) {
  const [progress, setProgress] = useState<ReviewProgress>();
  const [error, setError] = useState<Error>();
  useEffect(() => {
    const controller = new AbortController();
    computeReview(tableId, warNumber, controller.signal, setProgress).catch(setError);
    return () => controller.abort();
  }, []);
  const names = progress && { red: progress.red_name, black: progress.black_name };
  const warNumbers = Array.from({ length: progress?.war_count ?? 0 }, (_, index) => index + 1);

  function renderContent() {
    if (error) return html`<p class="empty" role="alert">${error.message}</p>`;
    if (progress?.review) return html`<${Report} review=${progress.review} names=${names} />`;
    return html`<label class="empty">Going over the War, turn by turn
      <progress class="review-progress" value=${progress?.fraction ?? 0}></progress></label>`;
  }

  return html`<${Screen} title="Review of War ${warNumber}" subtitle=${names && `${names.red} v ${names.black}`}
    back="#/t/${tableId}">
    ${
      warNumbers.length > 1 &&
      html`<${Choice} label="War" options=${Object.fromEntries(warNumbers.map((number) => [number, `War ${number}`]))}
        value=${warNumber} onChange=${(number: string) => navigateTo(`/review/${tableId}/${number}`, { replace: true })} />`
    }
    ${renderContent()}
  <//>`;
}

export default function ReviewScreen({ args: [tableId = "", war] }: { args: string[] }) {
  const warNumber = Number.parseInt(war ?? "", 10) || 1;
  return html`<${WarReviewScreen} key="${tableId}/${warNumber}" tableId=${tableId} warNumber=${warNumber} />`;
}
