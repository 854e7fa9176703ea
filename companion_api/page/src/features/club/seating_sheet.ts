// Changing a pairing by hand.
import { html } from "htm/preact";
import { Sheet } from "../../ui/index.js";
import type { SheetProps } from "./types.ts";

export function SeatingSheet({ tournament, names, sendChange, onClose }: SheetProps & { names: string[] }) {
  const options = tournament.players
    .filter(({ name, dropped }) => !dropped || names.includes(name))
    .map(({ name }) => name)
    .toSorted((a, b) => a.localeCompare(b));
  async function handleSubmit(event: SubmitEvent) {
    event.preventDefault();
    const players = new FormData(event.target as HTMLFormElement).getAll("player").filter(Boolean);
    if (await sendChange("POST", "/matches", { players })) onClose();
  }
  const renderOptions = (seat: number) =>
    options.map(
      (name) => html`<option key=${name} value=${name} defaultSelected=${name === names[seat]}>${name}</option>`,
    );
  return html`<${Sheet} title="Pair by hand" onClose=${onClose}>
    <form class="stack" onSubmit=${handleSubmit}>
      <label class="field">Red<select name="player">${renderOptions(0)}</select></label>
      <label class="field">Black
        <select name="player"><option value="">Nobody: a bye</option>${renderOptions(1)}</select>
      </label>
      <p class="quiet">Their present opponents then play each other. One who is left over gets a bye.</p>
      <button type="submit" class="button primary">Pair them</button>
    </form>
  <//>`;
}
