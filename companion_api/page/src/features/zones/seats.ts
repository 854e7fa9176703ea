// The seat that this phone's user has chosen at each table. That player's side is at the bottom of the screen.
import { html } from "htm/preact";
import { createPersistentStore } from "../../state/store.ts";
import { Button, joinSequel } from "../../ui/index.js";

const MAX_STORED_SEAT_COUNT = 100;
const storedSeats = createPersistentStore<[tableId: string, seat: number][]>("zones-table-seats", []);

/** Returns undefined until a seat is chosen. */
export const useSeat = (tableId: string) => new Map(storedSeats.use()).get(tableId);

export function saveSeat(tableId: string, seat: number) {
  storedSeats.set([...storedSeats.get().slice(1 - MAX_STORED_SEAT_COUNT), [tableId, seat]]);
}

/** Opens the rematch of `table`, with the same seat. */
export async function joinRematch(table: { id: string }) {
  const seat = new Map(storedSeats.get()).get(table.id);
  await joinSequel(table);
  const rematchId = location.hash.match(/^#\/t\/([\w-]+)/)?.[1];
  if (rematchId && seat !== undefined) saveSeat(rematchId, seat);
}

export const SeatChoice = ({ players, tableId }: { players: { name: string }[]; tableId: string }) =>
  html`<div class="buttons z-even" role="group" aria-label="Whose phone is this?">
    ${players.map(({ name }, seat) => html`<${Button} onClick=${() => saveSeat(tableId, seat)}>I am ${name}<//>`)}
  </div>`;
