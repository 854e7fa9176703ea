// Cards that the players selected or photographed, and the server's reading of them.

import { html } from "htm/preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { isRetryable, postJson } from "../../api/client.ts";
import { Chip } from "../../ui/index.js";
import { toggleItem } from "./picker.js";

const RETRY_DELAY_MS = 1500;

/**
 * Keeps the selection on this phone, so that a tap never waits for a response.
 * `reading` is the latest response of `path`, which is requested again when the cards or `revision` change;
 * `isCurrent` is false until the response for both has arrived. With a null `path` nothing is requested.
 */
export function useSelection(path, revision, initialSelection = { cards: [], doubts: [] }) {
  const [{ cards, doubts }, setSelection] = useState(initialSelection);
  const [response, setResponse] = useState({});
  const [retryCount, setRetryCount] = useState(0);
  useLayoutEffect(() => {
    if (!path) return;
    const controller = new AbortController();
    const { signal } = controller;
    postJson(path, { cards }, { signal }).then(
      (reading) => signal.aborted || setResponse({ cards, revision, reading }),
      (error) => {
        if (signal.aborted) return;
        setResponse({ error });
        if (isRetryable(error)) setTimeout(() => signal.aborted || setRetryCount(retryCount + 1), RETRY_DELAY_MS);
      },
    );
    return () => controller.abort();
  }, [path, cards, revision, retryCount]);
  return {
    cards,
    doubts,
    reading: response.reading,
    error: response.error,
    isCurrent: !path || (response.cards === cards && response.revision === revision),
    toggleCard: (card) => setSelection((previous) => ({ ...previous, cards: toggleItem(previous.cards, card) })),
    addCards: (addedCards, remainingDoubts) =>
      setSelection((previous) => ({
        cards: [...new Set([...previous.cards, ...addedCards])],
        doubts: remainingDoubts,
      })),
  };
}

export const DoubtPrompt = ({ selection: { doubts, addCards } }) =>
  doubts.slice(0, 1).map((candidates) => {
    const resolveDoubt = (cards) => addCards(cards, doubts.slice(1));
    return html`<div class="panel doubt" role="group" aria-label="A doubtful card">
      <p><b>One card was hard to read. Which is it?</b></p>
      <div class="card-buttons">
        ${candidates.map((card) =>
          html`<button type="button" onClick=${() => resolveDoubt([card])}><${Chip} card=${card} /></button>`)}
        <button type="button" class="link" onClick=${() => resolveDoubt([])}>None of these</button>
      </div>
    </div>`;
  });
