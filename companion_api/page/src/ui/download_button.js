import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { downloadFile } from "../api/client.ts";
import { runWithErrorToast } from "../state/toast.ts";
import { Button } from "./controls.js";

/** A button that saves the API response at `path` as a file. */
export function DownloadButton({ path, icon = "download", children, ...props }) {
  const [isBusy, setIsBusy] = useState(false);
  async function saveFile() {
    setIsBusy(true);
    await runWithErrorToast(() => downloadFile(path));
    setIsBusy(false);
  }
  return html`<${Button} icon=${icon} disabled=${isBusy}
    onClick=${saveFile} ...${props}>${isBusy ? "Preparing…" : children}<//>`;
}
