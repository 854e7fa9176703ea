import { html } from "htm/preact";
import { IconButton } from "../../ui/index.js";

/** The bottom row of buttons: undo, redo, and `children`. */
export const MoveBar = ({ table, children }) =>
  html`<div class="moves">
    <${IconButton} class="button" icon="undo" label="Undo" disabled=${!table.canUndo} onClick=${table.undo} />
    <${IconButton} class="button" icon="redo" label="Redo" disabled=${!table.canRedo} onClick=${table.redo} />
    ${children}
  </div>`;

const CLOSING_MOVES = { challenge: ["concede", "Concede"], casualties: ["leave_unseen", "Leave unseen"] };

const renderMoveButton = (table, [type, label], className) =>
  html`<button key=${type} type="button" class="button grow ${className}" onClick=${() => table.sendEvents({ type })}>
    ${label}</button>`;

/** Renders the button that ends the phase without a card, if any. While stalled, the phase is unknown, so both show. */
export function renderClosingMove(table) {
  if (table.isStalled) return Object.values(CLOSING_MOVES).map((move) => renderMoveButton(table, move, ""));
  const move = CLOSING_MOVES[table.view.war.phase];
  return move && !table.view.commander?.challenging && renderMoveButton(table, move, "primary");
}
