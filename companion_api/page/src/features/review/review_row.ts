import { html } from "htm/preact";
import type { ComponentChildren } from "preact";

interface Props {
  table: { id: string; view: { war: { number: number; turn: number; outcome: { ending: string } } } };
  children: ComponentChildren;
}

/** A row of buttons after a War. It begins with the link to the review, if the War has turns and a result. */
export function ReviewRow({ table: { id, view }, children }: Props) {
  const { number, turn: turnCount, outcome } = view.war;
  const hasReview = turnCount > 0 && outcome.ending !== "abandoned";
  if (!hasReview) return children;
  return html`<div class="buttons">
    <a class="button" href="#/review/${id}/${number}" aria-label="Review this War">Review</a>${children}
  </div>`;
}
