import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { postJson, uploadFile } from "../../api/client.ts";
import { isStandalone } from "../../state/host.ts";
import { saveKey } from "../../state/keys.ts";
import { updateSettings, useSettings } from "../../state/settings.ts";
import { runWithErrorToast, showToast } from "../../state/toast.ts";
import {
  Button,
  Choice,
  ConfirmSheet,
  DownloadButton,
  formatCount,
  Icon,
  Screen,
  useIsLaptop,
} from "../../ui/index.js";
import { ShareBackupButton } from "./backup.ts";

function AdministrationPanels() {
  const [isConfirming, setIsConfirming] = useState(false);
  const [isRestoring, setIsRestoring] = useState(false);
  async function restoreBackup({ target }) {
    if (!target.files.length) return;
    setIsRestoring(true);
    await runWithErrorToast(async () => {
      const { tables: tableCount, new_or_further: addedCount } = await uploadFile("/backup", target.files[0]);
      const existingCount = tableCount - addedCount;
      const suffix = existingCount > 0 ? `${existingCount} already here.` : "";
      showToast(`Restored ${formatCount(addedCount, "table")}. ${suffix}`);
    });
    target.value = "";
    setIsRestoring(false);
  }
  const replaceSecret = () =>
    runWithErrorToast(async () => {
      saveKey((await postJson("/secret", {})).secret, { isGuest: false });
      showToast("The secret is replaced. The new QR code is on the home screen.");
    });
  return html`<section class="panel stack">
      <h2>Backup</h2>
      <p>Every profile and game in one file. Restoring adds what is missing, and removes nothing.</p>
      <div class="buttons" aria-busy=${isRestoring}>
        ${isStandalone ? html`<${ShareBackupButton} />` : html`<${DownloadButton} path="/backup">Download a backup<//>`}
        <label class="button">
          <${Icon} name="upload" />${isRestoring ? "Restoring…" : "Restore a backup"}
          <input class="unseen" type="file" disabled=${isRestoring} onChange=${restoreBackup} />
        </label>
      </div>
    </section>
    ${!isStandalone && html`<section class="panel stack">
      <h2>The secret</h2>
      <p>Anyone on this network who has a join link can play here. Replace the secret to shut them all out.</p>
      <${Button} icon="lock" onClick=${() => setIsConfirming(true)}>Replace the secret<//>
    </section>`}
    ${
      isConfirming &&
      html`<${ConfirmSheet} title="Replace the secret?" confirmLabel="Replace" onConfirm=${replaceSecret}
        onClose=${() => setIsConfirming(false)}>
        Every phone must scan the new QR code. No game is lost.
      <//>`
    }`;
}

export default function FilesScreen() {
  const { paper } = useSettings();
  const isLaptop = useIsLaptop();
  return html`<${Screen} title="Print & backup">
    <section class="panel stack">
      <h2>Print what you need</h2>
      <p>Any style, size or back, a lost card, order sheets with names, or files for a print shop.</p>
      <a class="button primary" href="#/print"><${Icon} name="printer" />Choose what to print</a>
    </section>
    <section class="panel stack">
      <h2>The standard kit</h2>
      <p>The deck, the booklet and the order sheets, as PDFs. Print them at actual size.</p>
      <${Choice} label="Paper" options=${{ a4: "A4", letter: "Letter" }} value=${paper}
        onChange=${(value) => updateSettings({ paper: value })} />
      <${DownloadButton} path="/kit?paper=${paper}">Download the kit<//>
    </section>
    ${isLaptop && html`<${AdministrationPanels} />`}
    ${isLaptop === false && html`<p class="note">Backups, restoring and deleting are on the laptop's own page.</p>`}
    <p class="quiet">War records are in each table's Chronicle, and spreadsheets in each profile.</p>
  <//>`;
}
