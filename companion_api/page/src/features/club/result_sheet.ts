// The second tap of a paper result: the winner's margin.
import { html } from "htm/preact";
import { Button, Sheet } from "../../ui/index.js";
import type { Match, SendChange, Tournament } from "./types.ts";

const MAX_KEY_COUNT = 26;

interface Props {
  match: Match;
  winner: string;
  marginRange: Tournament["margin_range"];
  canForfeit?: boolean;
  sendChange: SendChange;
  onClose: () => void;
}

export function ResultSheet({ match, winner, marginRange: [min, max], canForfeit, sendChange, onClose }: Props) {
  const saveResult = async (fields: object) =>
    (await sendChange("PUT", `/matches/${match.id}/result`, { winner, ...fields })) && onClose();
  const margins = Array.from({ length: Math.min(max, MAX_KEY_COUNT) }, (_, index) => index + 1);
  const isCampaign = max > MAX_KEY_COUNT;
  function handleSubmit(event: SubmitEvent) {
    event.preventDefault();
    saveResult({ margin: Number(new FormData(event.target as HTMLFormElement).get("margin")) });
  }
  return html`<${Sheet} title="${winner} won" onClose=${onClose}>
    <p>${isCampaign ? "What is the sum of the winner's margins?" : "With how many cards left?"}</p>
    <div class="club-margins">
      ${margins.map((margin) => html`<${Button} onClick=${() => saveResult({ margin })}>${margin}<//>`)}
    </div>
    ${
      isCampaign &&
      html`<form class="club-inline" onSubmit=${handleSubmit}>
        <label class="field grow">Another sum<input name="margin" type="number" min=${min} max=${max} required /></label>
        <button type="submit" class="button">Save</button>
      </form>`
    }
    <div class="buttons">
      <${Button} onClick=${() => saveResult({ margin: 0 })}>Not counted<//>
      ${canForfeit && html`<${Button} onClick=${() => saveResult({ forfeit: true })}>By forfeit<//>`}
    </div>
  <//>`;
}
