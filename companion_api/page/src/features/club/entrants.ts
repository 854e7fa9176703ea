// The organiser's list of players: arrivals, drops and phones.
import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { isStandalone } from "../../state/host.ts";
import { navigateTo } from "../../state/navigation.ts";
import { runWithErrorToast } from "../../state/toast.ts";
import { Button, formatCount, Icon, Invitation, Sheet } from "../../ui/index.js";
import { MenuItem } from "./menu_item.ts";
import { PlayerListField, readPlayerList } from "./player_list.ts";
import { useNameSearch } from "./search.ts";
import type { Entrant, SheetProps } from "./types.ts";

export const SignupSheet = ({ tournament, onClose }: SheetProps) =>
  html`<${Sheet} title="Sign-up code" onClose=${onClose}><${Invitation} tableId=${tournament.id} /><//>`;

function ArrivalSheet({ sendChange, onClose }: SheetProps) {
  const [text, setText] = useState("");
  const addPlayers = () =>
    runWithErrorToast(async () => {
      if (await sendChange("POST", "/players", { players: (await readPlayerList(text)).names })) onClose();
    });
  return html`<${Sheet} title="Add players" onClose=${onClose}>
    <${PlayerListField} text=${text} onChange=${setText} />
    <${Button} class="primary" disabled=${!text.trim()} onClick=${addPlayers}>Add<//>
  <//>`;
}

function EntrantMenu({ tournament, entrant, sendChange, onClose }: SheetProps & { entrant: Entrant }) {
  const createHandler =
    (...change: Parameters<typeof sendChange>) =>
    async () =>
      (await sendChange(...change)) && onClose();
  const path = `/players/${entrant.id}`;
  const hasOpenMatch = tournament.rounds[0]?.matches.some(
    ({ players, result }) => players.length === 2 && players.includes(entrant.name) && !result,
  );
  const dropLabel = !tournament.round_number ? "Remove" : hasOpenMatch ? "Drop after this match" : "Drop";
  return html`<${Sheet} title=${entrant.name} onClose=${onClose}>
    <div class="list">
      ${!entrant.dropped && html`<${MenuItem} icon="minus" label=${dropLabel} onClick=${createHandler("DELETE", path)} />`}
      ${
        hasOpenMatch &&
        html`<${MenuItem} icon="flag" label="Drop, and forfeit this match"
          onClick=${createHandler("DELETE", `${path}?forfeit=true`)} />`
      }
      ${
        entrant.dropped &&
        entrant.profile &&
        html`<${MenuItem} icon="plus" label="Bring back"
          onClick=${createHandler("POST", "/players", { players: [entrant.name] })} />`
      }
      ${
        entrant.has_phone &&
        html`<${MenuItem} icon="lock" label="Release the name for another phone"
          onClick=${createHandler("DELETE", `${path}/key`)} />`
      }
      ${
        entrant.profile &&
        html`<${MenuItem} icon="person" label="Profile" onClick=${() => navigateTo(`/profile/${entrant.profile}`)} />`
      }
    </div>
  <//>`;
}

export function Entrants({ tournament, sendChange }: Omit<SheetProps, "onClose">) {
  const [sheet, setSheet] = useState<"arrival" | "signup" | Entrant>();
  const { searchField, isMatching } = useNameSearch(tournament.player_count);
  const sheetProps = { tournament, sendChange, onClose: () => setSheet(undefined) };
  const renderEntrant = (entrant: Entrant) =>
    html`<button key=${entrant.id} type="button" class="row" onClick=${() => setSheet(entrant)}>
      <b class="grow">${entrant.name}</b>
      <small>${entrant.dropped ? "dropped" : entrant.has_phone && "has a phone"}</small>
      <${Icon} name="next" />
    </button>`;
  return html`<div class="buttons">
      <${Button} icon="plus" onClick=${() => setSheet("arrival")}>Add players<//>
      ${!isStandalone && html`<${Button} icon="qr" onClick=${() => setSheet("signup")}>Sign-up code<//>`}
    </div>
    ${searchField}
    <section>
      <h2 class="rubric">${formatCount(tournament.player_count, "player")}</h2>
      ${
        tournament.player_count > 0 &&
        html`<div class="list">${tournament.players.filter(({ name }) => isMatching(name)).map(renderEntrant)}</div>`
      }
    </section>
    ${sheet === "arrival" && html`<${ArrivalSheet} ...${sheetProps} />`}
    ${sheet === "signup" && html`<${SignupSheet} ...${sheetProps} />`}
    ${typeof sheet === "object" && html`<${EntrantMenu} ...${sheetProps} entrant=${sheet} />`}`;
}
