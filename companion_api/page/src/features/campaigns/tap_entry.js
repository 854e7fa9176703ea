// Card entry with one tap for each card. The pad shows the army whose card is due.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { HOST_LABEL } from "../../state/host.ts";
import { Chip, Choice, getCardSide, Icon } from "../../ui/index.js";
import { getOpposingSide, SIDE_LABELS } from "./armies.js";
import { MoveBar, renderClosingMove } from "./move_bar.js";
import { Pad } from "./pad.js";
import { TypedEntry } from "./typed_entry.ts";

const MAX_QUEUED_CARDS_SHOWN = 4;

const countShownCards = ({ field }) => (field && !field.settled ? field.cards.length : 0);

function sendCard(table, card) {
  const { war } = table.view;
  // Two phones may each enter their own half of a pair at the same moment.
  const isStillDue = ({ war: latestWar }) =>
    war.awaiting.length === 2 &&
    latestWar.turn === war.turn &&
    countShownCards(latestWar) === countShownCards(war) + 1 &&
    String(latestWar.awaiting) === getCardSide(card);
  return table.sendAction([{ type: "show", card }], { canRebase: isStillDue });
}

/** The field for typed cards and moves. The server refuses one that is not due, and names the rule. */
export function TypedMoves({ table }) {
  const concede = () => table.sendEvents({ type: "concede" });
  const leaveUnseen = () => table.sendEvents({ type: "leave_unseen" });
  const commands = {
    c: concede,
    concede,
    u: leaveUnseen,
    unseen: leaveUnseen,
    "?": () => table.sendAction([{ type: "show", card: null }], { repeatable: true }),
    undo: table.undo,
    redo: table.redo,
  };
  return html`<${TypedEntry} onCard=${(card) => sendCard(table, card)} commands=${commands}
    hint="Or type concede, unseen, undo or redo, and press Enter." />`;
}

/** The pad while taps are stalled. Only the server knows which card is due, so the player selects the army. */
function QueuePad({ table }) {
  const [choice, setChoice] = useState({});
  const cards = table.pendingTaps.flatMap(({ events = [] }) => events).flatMap(({ card }) => card ?? []);
  const lastTap = table.pendingTaps.at(-1);
  const lastCard = lastTap.events?.at(-1).card;
  const side =
    choice.lastTapId === lastTap.id ? choice.side : lastCard ? getOpposingSide(getCardSide(lastCard)) : "red";
  return html`<div class="queue" role="group" aria-label="Waiting for ${HOST_LABEL}">
      <${Choice} label="Army" options=${SIDE_LABELS} value=${side}
        onChange=${(newSide) => setChoice({ lastTapId: lastTap.id, side: newSide })} />
      ${cards.slice(-MAX_QUEUED_CARDS_SHOWN).map((card) => html`<${Chip} card=${card} />`)}
    </div>
    <${Pad} side=${side} onCard=${(card) => table.sendEvents({ type: "show", card })} />
    <${MoveBar} table=${table}>${renderClosingMove(table)}<//>`;
}

export function TapEntry({ table }) {
  const { war } = table.view;
  const [firstSide, setFirstSide] = useState("red");
  if (table.isStalled) return html`<${QueuePad} table=${table} />`;
  const isEitherSideDue = war.awaiting.length === 2;
  const side = isEitherSideDue ? firstSide : war.awaiting[0];
  return html`<${Pad} side=${side} enabledCards=${war.playable}
    onCard=${(card) => sendCard(table, card)} />
    <${MoveBar} table=${table}>
      ${renderClosingMove(table)}
      ${
        isEitherSideDue &&
        html`<button key="flip" type="button" class="button grow flip"
          onClick=${() => setFirstSide(getOpposingSide(firstSide))}>
          <${Icon} name="swap" />${SIDE_LABELS[getOpposingSide(firstSide)]} first
        </button>`
      }
    <//>`;
}
