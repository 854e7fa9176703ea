// A job's preview, its instructions and its download buttons.
import { html } from "htm/preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { fetchFile, saveFile } from "../../api/client.ts";
import { runWithErrorToast } from "../../state/toast.ts";
import { Button } from "../../ui/index.js";
import { PdfPreview } from "../../ui/pdf_preview.ts";
import type { Job } from "./job.ts";
import type { PreviewState } from "./use_preview.ts";

const INVALID_INPUT_STATUS = 422;

/** It is never disabled, which would drop the keyboard focus. */
function JobDownloadButton({ body, query = "", children }: { body: Job; query?: string; children: ComponentChildren }) {
  const [isBusy, setIsBusy] = useState(false);
  async function downloadJob() {
    if (isBusy) return;
    setIsBusy(true);
    const request = { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
    await runWithErrorToast(async () => saveFile(await fetchFile(`/print/file${query}`, request)));
    setIsBusy(false);
  }
  return html`<${Button} class="primary" icon="download" aria-disabled=${isBusy} onClick=${downloadJob}>
    ${isBusy ? "Preparing…" : children}
  <//>`;
}

/** A manual duplex job gets a button for each side, because a phone cannot easily print from a ZIP file. */
function DownloadButtons({ body }: { body: Job }) {
  const hasTwoFiles = "feed" in body && body.document !== "kit";
  return html`<div class="buttons">
    ${
      hasTwoFiles
        ? html`<${JobDownloadButton} body=${body} query="?side=fronts">Download the fronts<//>
          <${JobDownloadButton} body=${body} query="?side=backs">Download the backs<//>`
        : html`<${JobDownloadButton} body=${body}>Download<//>`
    }
  </div>`;
}

export function JobOutput({ body, state }: { body: Job; state: PreviewState }) {
  const { preview, error, isLoading, retry } = state;
  const [isKit, isInvalid] = [body.document === "kit", error?.status === INVALID_INPUT_STATUS];
  const idleStatus = isKit ? "The preview shows the deck. The download is a ZIP file of PDFs." : "Up to date.";
  return html`<section class="panel stack print-output" aria-label="Preview">
    <div>
      <h2>Preview</h2>
      <small role="status">${isLoading ? "Updating…" : error ? error.message : idleStatus}</small>
    </div>
    ${error && !isInvalid && html`<${Button} onClick=${retry}>Try again<//>`}
    ${
      preview &&
      !error &&
      html`<${PdfPreview} key=${body.document} pdf=${preview.pdf} label="A page of the file" />
        ${preview.instructions.map((paragraph) => html`<p>${paragraph}</p>`)}`
    }
    ${!error && html`<${DownloadButtons} body=${body} />`}
  </section>`;
}
