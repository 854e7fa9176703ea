// The controls for virtual cards: Clash, Challenge or Concede, pick one of three, and Continue.

import { html } from "htm/preact";
import { useEffect, useRef } from "preact/hooks";
import { getDurationScale, getSettings, useSettings } from "../../state/settings.ts";
import { CardBack, formatCount, Icon } from "../../ui/index.js";
import { Lesson, markLessonsRead, useCardBacks, useIsLessonUnread } from "../campaigns/index.js";

const AUTOPLAY_DELAY_MS = 1100;
const POSITION_LABELS_BY_LAYER_SIZE = { 1: ["Face-down"], 2: ["Left", "Right"], 3: ["Left", "Middle", "Right"] };
const ORDINAL_LABELS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth"];
const LESSONS = {
  draw: "You are Red. Both top cards are turned, and the higher rank wins. Only a Two beats an Ace.",
  decide:
    "Concede to lose one card. Or challenge with your next: if it beats his, both of yours live. If not, both die.",
  wait: "He may challenge too. His next card meets yours alone: ranks never add up.",
  pick: "Equal ranks start a Battle. Each picks one of the other's three cards, and the loser's whole stake dies.",
  boneyard: "The dead stay in the Boneyard. Look there to see what is still alive, or tap his crest for his Dossier.",
  ending: "An army loses when it has no cards, or cannot lay three for a Battle. Keep three in hand.",
};

function getStep({ war, commander }) {
  if (war.phase === "challenge") return commander.challenging ? "wait" : "decide";
  return war.phase === "battle" ? "pick" : "draw";
}

function getLesson({ war }, step) {
  if (step !== "draw" || war.turn < 4) return step;
  return !war.sealed && Math.min(war.decks.red, war.decks.black) > 12 ? "boneyard" : "ending";
}

/** Marks every lesson read when a dealt War finishes on this screen, so that the tutorial lasts one War. */
export function useTutorialCompletion({ cards, war }) {
  const isFinished = Boolean(war.outcome) && war.outcome.ending !== "abandoned";
  const wasFinished = useRef(isFinished);
  useEffect(() => {
    if (isFinished && !wasFinished.current && cards === "virtual" && getSettings().tutorial)
      markLessonsRead(...Object.keys(LESSONS));
    wasFinished.current = isFinished;
  }, [isFinished]);
}

export function DealtControls({ table }) {
  const { view, revision } = table;
  const { autoplay } = useSettings();
  const backs = useCardBacks(view);
  const step = getStep(view);
  const lesson = getLesson(view, step);
  const isLessonUnread = useIsLessonUnread(lesson);
  // Ignores a tap while the previous one is pending.
  const sendMove = (type, fields) => table.isBusy || table.sendEvents({ type, ...fields });
  const { reserves } = view.players[0];
  const layerSize = view.rules.layer_size;

  // Autoplay waits until the lesson about the commander's Challenge has been read.
  useEffect(() => {
    if (step !== "wait" || !autoplay || isLessonUnread || table.isBusy) return;
    const timer = setTimeout(() => document.hidden || sendMove("reinforce"), AUTOPLAY_DELAY_MS * getDurationScale());
    return () => clearTimeout(timer);
  }, [revision, autoplay, isLessonUnread, table.isBusy]);

  function continueChallenge() {
    if (isLessonUnread) markLessonsRead(lesson);
    sendMove("reinforce");
  }

  const buttons = {
    draw: html`<button key="draw" type="button" class="button primary draw" onClick=${() => sendMove("draw")}>
      <span class="pile">${[0, 1, 2].slice(0, view.war.decks.red).map(() =>
        html`<${CardBack} back=${backs.red} />`)}</span>Clash
    </button>`,
    decide: html`<button key="yield" type="button" class="button" onClick=${() => sendMove("yield")}>
        Concede<small>Lose one card</small>
      </button>
      <button key="challenge" type="button" class="button primary" onClick=${() => sendMove("reinforce")}>
        Challenge<small>${reserves === null ? "Save it, or lose two" : `${formatCount(reserves, "reserve")} left`}</small>
      </button>`,
    wait: html`<button key="wait" type="button" class="button primary" onClick=${continueChallenge}>
      <${Icon} name="play" />Continue
    </button>`,
    pick: (POSITION_LABELS_BY_LAYER_SIZE[layerSize] ?? ORDINAL_LABELS.slice(0, layerSize)).map(
      (name, index) => html`<button key=${name} type="button" class="pick" aria-label="${name} card"
        onClick=${() => sendMove("pick", { place: index })}>
        <${CardBack} back=${backs.black} />
      </button>`,
    ),
  };
  return html`<${Lesson} war=${{ phase: lesson }} lessons=${LESSONS} />
    <div class="dealt" data-step=${step} style="--layer-size: ${layerSize}">${buttons[step]}</div>`;
}
