// Puzzles from a player's own mistakes: `#/puzzles/PROFILE`.
import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { createPersistentStore } from "../../state/store.ts";
import { Card, formatCount, formatDate, Icon, Screen, useFetch } from "../../ui/index.js";
import { Chances, KnownDeck, Reason } from "./decision.ts";
import { describeGoal, formatChoice } from "./format.ts";
import type { Fetched, Puzzle } from "./types.ts";
import "./review.css";

const MAX_SOLVED_ID_COUNT = 2000;
const solvedIds = createPersistentStore<string[]>("solved-puzzles", []);

function PuzzleBoard({ puzzle, onNext }: { puzzle: Puzzle; onNext: (isSolved: boolean) => void }) {
  const { decision } = puzzle;
  const [answer, setAnswer] = useState<boolean | null>(null);
  const isSolved = answer === decision.memory_challenges;
  const renderAnswerButton = (isChallenge: boolean) =>
    html`<button type="button" class="button" onClick=${() => setAnswer(isChallenge)}>${formatChoice(isChallenge)}</button>`;
  return html`<small>${puzzle.title} · ${formatDate(puzzle.played_on)} · War ${puzzle.war}, turn ${decision.turn}</small>
    <div class="puzzle-clash">
      <figure><${Card} card=${decision.own} /><figcaption>Yours</figcaption></figure>
      <span>lost to</span>
      <figure><${Card} card=${decision.enemy} /><figcaption>The enemy's</figcaption></figure>
    </div>
    <${KnownDeck} label="Your deck" deck=${decision.own_deck} />
    <${KnownDeck} label="The enemy's deck" deck=${decision.enemy_deck} />
    ${decision.reserves !== null && html`<p class="note">You have ${formatCount(decision.reserves, "reserve")} left.</p>`}
    <div class="stack" aria-live="polite">
      ${
        answer === null
          ? html`<div class="buttons">${renderAnswerButton(false)}${renderAnswerButton(true)}</div>`
          : html`<h2 class=${isSolved ? "good" : "bad"}>
              ${isSolved ? "Right" : "Not this time"}: ${formatChoice(decision.memory_challenges).toLowerCase()}.
            </h2>
            <${Reason} decision=${decision} />
            <h3 class="rubric">${describeGoal(puzzle.campaign_chances)}</h3>
            <${Chances} decision=${decision} />
            <button type="button" class="button primary afloat" onClick=${() => onNext(isSolved)}>Next puzzle</button>`
      }
    </div>`;
}

export default function PuzzlesScreen({ args: [profileId] }: { args: string[] }) {
  const { data: puzzles, error } = useFetch(`/profiles/${profileId}/puzzles`) as Fetched<Puzzle[]>;
  // A puzzle that is answered wrongly comes again after the others.
  const [missCount, setMissCount] = useState(0);
  const solved = new Set(solvedIds.use());
  const unsolved = puzzles?.filter(({ id }) => !solved.has(id)) ?? [];
  const puzzle = unsolved[missCount % unsolved.length];

  function showNextPuzzle(isSolved: boolean) {
    if (isSolved && puzzle) solvedIds.set([...solved, puzzle.id].slice(-MAX_SOLVED_ID_COUNT));
    else setMissCount(missCount + 1);
    scrollTo(0, 0);
  }
  const resetPuzzles = () => solvedIds.set([...solved].filter((id) => !puzzles?.some((other) => other.id === id)));

  function renderContent() {
    if (error) return html`<p class="empty">${error.message}</p>`;
    if (puzzle)
      return html`<${PuzzleBoard} key="${puzzle.id}/${missCount}" puzzle=${puzzle} onNext=${showNextPuzzle} />`;
    if (!puzzles) return null;
    if (!puzzles.length)
      return html`<p class="empty">Each mistake in a reviewed War becomes a puzzle. There are none yet.</p>`;
    return html`<div class="empty"><${Icon} name="medal" /><p>You have solved them all.</p>
      <button type="button" class="button" onClick=${resetPuzzles}>Start again</button></div>`;
  }

  const subtitle = puzzles?.length ? `${puzzles.length - unsolved.length} of ${puzzles.length} solved` : undefined;
  return html`<${Screen} title="Puzzles" subtitle=${subtitle} back="#/profile/${profileId}">${renderContent()}<//>`;
}
