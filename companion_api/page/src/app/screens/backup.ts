// The standalone app's backup: the button that shares one, and the reminder to make one.
import { html } from "htm/preact";
import { useEffect, useState } from "preact/hooks";
import { fetchFile, fetchJson, saveFile } from "../../api/client.ts";
import { createPersistentStore } from "../../state/store.ts";
import { runWithErrorToast } from "../../state/toast.ts";

const lastBackupSeconds = createPersistentStore("last-backup", 0);

/** Chromium, which alone has `userAgentData`, shares only a few types of file. Restoring ignores the type. */
const convertForSharing = (file: File) =>
  "userAgentData" in navigator ? new File([file], `${file.name}.txt`, { type: "text/plain" }) : file;

async function shareBackup() {
  const file = await fetchFile("/backup");
  try {
    await navigator.share({ files: [convertForSharing(file)] });
  } catch (error) {
    if ((error as Error).name === "AbortError") return;
    // The browser has no share sheet, or does not share this type of file.
    saveFile(file);
  }
  lastBackupSeconds.set(Date.now() / 1000);
}

export const ShareBackupButton = () =>
  html`<button type="button" class="button" onClick=${() => runWithErrorToast(shareBackup)}>Save a backup</button>`;

/** Resolves to when a table last changed, or to 0 if the browser has promised to keep the data. */
async function findEvictableChangeSeconds() {
  const lists = await Promise.all(
    [false, true].map((isFinished) =>
      fetchJson<{ touched: number }[]>(`/tables?finished=${isFinished}&limit=1&tournaments=true`),
    ),
  );
  const changeSeconds = Math.max(0, ...lists.flat().map((table) => table.touched));
  // Firefox asks the user, so this waits until there is a game to keep.
  return changeSeconds && !(await navigator.storage?.persist?.()) ? changeSeconds : 0;
}

/** Asks for persistent storage. If that is refused, offers a backup whenever there are newer games. */
export function BackupReminder() {
  const [changeSeconds, setChangeSeconds] = useState(0);
  useEffect(() => void findEvictableChangeSeconds().then(setChangeSeconds, () => {}), []);
  if (changeSeconds <= lastBackupSeconds.use()) return null;
  return html`<section class="panel stack" aria-label="Backup reminder">
    <p>This browser may delete your games. Add the app to your home screen, and keep a backup.</p>
    <${ShareBackupButton} />
  </section>`;
}
