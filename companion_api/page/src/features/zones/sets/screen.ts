// One kept set: its cards, its balance and its printing.
import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { fetchJson } from "../../../api/client.ts";
import { navigateTo } from "../../../state/navigation.ts";
import { runWithErrorToast } from "../../../state/toast.ts";
import { Button, Choice, ConfirmSheet, formatCount, IconButton, Screen } from "../../../ui/index.js";
import { BalancePanel } from "./balance.ts";
import { CardsPanel, PrintPanel } from "./printing.ts";
import { chosenSetId, SetFindings, useSet } from "./state.ts";
import { SetUploader } from "./upload.ts";

const SETUP_PATH = "/new/zones";
const TAB_LABELS = { cards: "Cards", balance: "Balance", print: "Print" };
const PANELS = { cards: CardsPanel, balance: BalancePanel, print: PrintPanel };

export default function SetScreen({ setId }: { setId: string }) {
  const { data: set, error, reload } = useSet(setId);
  const [tab, setTab] = useState<keyof typeof PANELS>("cards");
  const [uploadCount, setUploadCount] = useState(0);
  const [isDeleting, setIsDeleting] = useState(false);
  function handleUpload() {
    reload();
    setUploadCount((count) => count + 1);
  }
  function playSet() {
    chosenSetId.set(setId);
    navigateTo(SETUP_PATH);
  }
  const deleteSet = () =>
    runWithErrorToast(async () => {
      await fetchJson(`/zones-sets/${setId}`, { method: "DELETE" });
      if (chosenSetId.get() === setId) chosenSetId.set(null);
      navigateTo(SETUP_PATH, { replace: true });
    });
  const actions = html`<${IconButton} icon="bin" label="Delete the set" onClick=${() => setIsDeleting(true)} />`;
  return html`<${Screen} title=${set?.name ?? "Zones"} subtitle=${set && formatCount(set.card_count, "card")}
    back="#${SETUP_PATH}" actions=${actions}>
    <div class="stack">
      ${error && html`<p class="note bad" role="alert">${error.message}</p>`}
      ${
        set &&
        html`<${SetFindings} set=${set} />
          ${set.decks.length > 0 && html`<${Button} class="primary" icon="flag" onClick=${playSet}>Play with this set<//>`}
          <${SetUploader} label="Upload a new version, or pictures" setId=${setId} onUpload=${handleUpload} />
          <${Choice} label="View" options=${TAB_LABELS} value=${tab} onChange=${setTab} />
          <${PANELS[tab]} key=${uploadCount} setId=${setId} set=${set} />`
      }
    </div>
    ${
      isDeleting &&
      html`<${ConfirmSheet} title="Delete this set?" confirmLabel="Delete" onConfirm=${deleteSet}
        onClose=${() => setIsDeleting(false)}>Games that use it keep their cards, without your pictures.<//>`
    }
  <//>`;
}
