// The routes under `#/club`.
import { html } from "htm/preact";
import { LOBBY_TABS, LobbyScreen } from "./lobby.ts";
import { SlipScreen } from "./own_match.ts";
import { RoomScreen } from "./room.ts";
import { SetupScreen } from "./setup.ts";
import { TournamentScreen } from "./tournament.ts";
import "../campaigns/styles/index.css";
import "./club.css";
import "./room.css";

export default function ClubScreen({ args: [name = "tournaments", tab] }: { args: string[] }) {
  if (Object.hasOwn(LOBBY_TABS, name)) return html`<${LobbyScreen} tab=${name} />`;
  if (name === "new") return html`<${SetupScreen} />`;
  if (tab === "room") return html`<${RoomScreen} id=${name} />`;
  if (tab === "slip") return html`<${SlipScreen} key=${location.hash} tournamentId=${name} />`;
  return html`<${TournamentScreen} key=${name} id=${name} tab=${tab} />`;
}
