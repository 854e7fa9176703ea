import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { fetchJson } from "../../api/client.ts";
import { isStandalone } from "../../state/host.ts";
import { navigateTo } from "../../state/navigation.ts";
import { getSettings } from "../../state/settings.ts";
import { runWithErrorToast } from "../../state/toast.ts";
import { ConfirmSheet, DownloadButton, Sheet, useIsLaptop } from "../../ui/index.js";
import { ClockSheet } from "./clock.ts";
import { SignupSheet } from "./entrants.ts";
import { MenuItem } from "./menu_item.ts";
import { endAfterCurrentRound, SettingsSheet } from "./settings.ts";
import type { SheetProps } from "./types.ts";

function DeletionSheet({ tournament: { id, name }, onClose }: SheetProps) {
  const deleteTournament = () =>
    runWithErrorToast(async () => {
      await fetchJson(`/tournaments/${id}`, { method: "DELETE" });
      navigateTo("/club", { replace: true });
    });
  return html`<${ConfirmSheet} title="Delete this tournament?" confirmLabel="Delete" onConfirm=${deleteTournament}
    onClose=${onClose}>
    ${name} will be gone for good, from its season and the ratings too. Its tables stay in the players' careers.
  <//>`;
}

const UnpairingSheet = ({ tournament: { round_number: roundNumber }, sendChange, onClose }: SheetProps) =>
  html`<${ConfirmSheet} title="Take back round ${roundNumber}?" confirmLabel="Take back" onClose=${onClose}
    onConfirm=${() => sendChange("DELETE", `/rounds/${roundNumber}`)}>
    Its pairings are removed, and you can pair it again.
  <//>`;

const SHEETS = { SignupSheet, ClockSheet, SettingsSheet, UnpairingSheet, DeletionSheet };

export function OrganiserMenu(props: SheetProps) {
  const { tournament, sendChange, onClose } = props;
  const [sheet, setSheet] = useState<keyof typeof SHEETS>();
  const isLaptop = useIsLaptop();
  if (sheet) return html`<${SHEETS[sheet]} ...${props} />`;
  const { id, format, round_number: roundNumber } = tournament;
  const renderItem = (icon: string, label: string, name: keyof typeof SHEETS) =>
    html`<${MenuItem} icon=${icon} label=${label} onClick=${() => setSheet(name)} />`;
  const renderDownload = (label: string, name: string) =>
    html`<${DownloadButton} icon="printer" path="/tournaments/${id}/${name}.pdf?paper=${getSettings().paper}">${label}<//>`;
  const endTournament = async () => (await endAfterCurrentRound(tournament, sendChange)) && onClose();
  return html`<${Sheet} title="This tournament" onClose=${onClose}>
    <div class="list">
      <${MenuItem} icon="screen" label="Room screen" onClick=${() => navigateTo(`/club/${id}/room`)} />
      ${!isStandalone && renderItem("qr", "Sign-up code", "SignupSheet")}
      ${roundNumber > 0 && !tournament.finished && renderItem("play", "Round clock", "ClockSheet")}
      ${renderItem("sliders", "Settings", "SettingsSheet")}
      ${roundNumber > 0 && renderItem("undo", `Take back round ${roundNumber}`, "UnpairingSheet")}
      ${
        roundNumber > 0 &&
        tournament.has_next_round &&
        format !== "knockout" &&
        html`<${MenuItem} icon="flag" label="Make round ${roundNumber} the last" onClick=${endTournament} />`
      }
      ${isLaptop && renderItem("bin", "Delete the tournament", "DeletionSheet")}
    </div>
    ${
      roundNumber > 0 &&
      html`<div class="buttons">
        ${renderDownload("Pairing slips", "slips")}${format === "knockout" && renderDownload("Bracket", "bracket")}
      </div>`
    }
  <//>`;
}
