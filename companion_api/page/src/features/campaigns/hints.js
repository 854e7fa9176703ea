// The tutorial's lessons and the coach's card counts. Neither overlaps a control.

import { html } from "htm/preact";
import { getSettings, updateSettings, useSettings } from "../../state/settings.ts";

const LESSONS = {
  clash: "Split the deck by colour and shuffle each half. Turn one of each, and enter both.",
  challenge: "To challenge, turn and enter the loser's next card: it saves both, or dies too.",
  battle: "Enter the two champions: the cards that you picked from each other's layer.",
  casualties: "Enter the loser's face-down cards, or leave them unseen to play on.",
};

export function useIsLessonUnread(key) {
  const { tutorial, lessonsRead } = useSettings();
  return tutorial && !lessonsRead.includes(key);
}

export const markLessonsRead = (...keys) =>
  updateSettings({ lessonsRead: [...new Set([...getSettings().lessonsRead, ...keys])] });

export function Lesson({ war: { phase, turn }, lessons = LESSONS }) {
  if (!useIsLessonUnread(phase) || !lessons[phase]) return null;
  if (phase === "clash" && turn > 1) return null;
  return html`<aside class="lesson" aria-label="Tutorial">
    <p>${lessons[phase]}</p>
    <button type="button" onClick=${() => markLessonsRead(phase)}>Got it</button>
  </aside>`;
}

const formatRange = ([min, max]) => (min === max ? min : `${min}–${max}`);

export function Coach({ odds }) {
  if (!useSettings().coach || !odds) return null;
  return html`<aside class="coach" aria-label="Coach">
    <p>${["win", "tie", "lose"].map((result) =>
      html`<span class=${result}><b>${formatRange(odds[result])}</b> ${result}</span>`)}</p>
    <p>Of ${odds.cards} living: a count of public cards${odds.unknown > 0 && `, with ${odds.unknown} casualties unknown`}</p>
  </aside>`;
}
