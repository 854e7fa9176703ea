// The matches of a round. The organiser enters results and changes pairings here.
import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { runWithErrorToast } from "../../state/toast.ts";
import { Button, IconButton, Sheet } from "../../ui/index.js";
import { MatchCard, sortMatches } from "./match_card.ts";
import { MenuItem } from "./menu_item.ts";
import { openMatchTable } from "./requests.ts";
import { ResultSheet } from "./result_sheet.ts";
import { useNameSearch } from "./search.ts";
import { SeatingSheet } from "./seating_sheet.ts";
import type { Match, SendChange, SheetProps, Tournament } from "./types.ts";

interface Props {
  tournament: Tournament;
  /** Absent unless this device is the organiser's. */
  sendChange?: SendChange;
  onSelectRound: (roundNumber: number) => void;
}

function MatchMenu({ tournament, match, sendChange, onSeat, onClose }: SheetProps & { match: Match; onSeat(): void }) {
  const changeResult = async (method: "PUT" | "DELETE", body?: object) =>
    (await sendChange(method, `/matches/${match.id}/result`, body)) && onClose();
  const { result } = match;
  const isCurrent = match.round === tournament.round_number;
  return html`<${Sheet} title=${match.players.join(" v ")} onClose=${onClose}>
    <div class="list">
      ${
        match.status !== "bye" &&
        html`${
          (match.table_id || !result) &&
          html`<${MenuItem} icon="swords" label="Open the table"
            onClick=${() => runWithErrorToast(() => openMatchTable(tournament.id, match))} />`
        }
        ${
          tournament.format !== "knockout" &&
          html`<${MenuItem} icon="flag" label="A draw" onClick=${() => changeResult("PUT", { winner: null })} />`
        }
        <${MenuItem} icon="close" label="Both forfeit"
          onClick=${() => changeResult("PUT", { winner: null, forfeit: true })} />`
      }
      ${
        result &&
        result.source !== "table" &&
        html`<${MenuItem} icon="undo" label="Clear the result" onClick=${() => changeResult("DELETE")} />`
      }
      ${isCurrent && !result && html`<${MenuItem} icon="swap" label="Pair by hand" onClick=${onSeat} />`}
    </div>
  <//>`;
}

export function Pairings({ tournament, sendChange, onSelectRound }: Props) {
  const [selection, setSelection] = useState<{ match: Match; winner?: string }>();
  const [seatingNames, setSeatingNames] = useState<string[]>();
  const [round] = tournament.rounds;
  const { searchField, isMatching } = useNameSearch(tournament.player_count);
  if (!round) return html`<p class="empty">No round has been paired yet.</p>`;
  const isCurrent = round.number === tournament.round_number;
  const unpairedPlayers = isCurrent && !tournament.finished ? tournament.players.filter((p) => p.is_unpaired) : [];
  const byeNames = round.matches.filter(({ status }) => status === "bye").flatMap(({ players }) => players);
  const pendingCount = round.matches.filter(({ status }) => status === "waiting" || status === "playing").length;
  const sheetProps = { tournament, sendChange, onClose: () => setSelection(undefined) };
  function seatSelection() {
    setSeatingNames(selection?.match.players);
    setSelection(undefined);
  }
  const renderMatch = (match: Match) =>
    html`<${MatchCard} key=${match.id} match=${match} warCount=${tournament.terms.war_count}
      onSelectWinner=${sendChange && ((winner: string) => setSelection({ match, winner }))}>
      ${
        sendChange &&
        (isCurrent || match.status !== "bye") &&
        html`<${IconButton} icon="more" label="More for ${match.players.join(" v ")}"
          onClick=${() => setSelection({ match })} />`
      }
    <//>`;
  return html`<div class="club-rounds">
      <${IconButton} icon="back" label="Earlier round" disabled=${round.number === 1}
        onClick=${() => onSelectRound(round.number - 1)} />
      <div class="grow centred">
        <h2>Round ${round.number}</h2>
        <small>${pendingCount ? `${pendingCount} to finish${sendChange ? ". Tap a winner." : ""}` : "Complete"}</small>
      </div>
      <${IconButton} icon="next" label="Later round" disabled=${isCurrent}
        onClick=${() => onSelectRound(round.number + 1)} />
    </div>
    ${unpairedPlayers.map(
      ({ name }) => html`<div class="note club-inline">
        <p class="grow"><bdi>${name}</bdi> is paired from the next round.</p>
        ${sendChange && html`<${Button} onClick=${() => setSeatingNames([name, ...byeNames.slice(0, 1)])}>Pair now<//>`}
      </div>`,
    )}
    ${searchField}
    <ul class="list">${sortMatches(round.matches.filter(({ players }) => players.some(isMatching))).map(renderMatch)}</ul>
    ${
      selection?.winner &&
      html`<${ResultSheet} ...${sheetProps} ...${selection} marginRange=${tournament.margin_range} canForfeit />`
    }
    ${selection && !selection.winner && html`<${MatchMenu} ...${sheetProps} ...${selection} onSeat=${seatSelection} />`}
    ${
      seatingNames &&
      html`<${SeatingSheet} ...${sheetProps} names=${seatingNames} onClose=${() => setSeatingNames(undefined)} />`
    }`;
}
