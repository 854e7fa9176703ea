// Previews a set's cards, and prints the set with the options of the print screen.
import "../../print/print.css";

import { html } from "htm/preact";
import { useEffect, useState } from "preact/hooks";
import { fetchFile, saveFile } from "../../../api/client.ts";
import { runWithErrorToast } from "../../../state/toast.ts";
import { Button, Switch, useFetch } from "../../../ui/index.js";
import { PdfPreview } from "../../../ui/pdf_preview.ts";
import { ChoiceField, OptionField } from "../../print/fields.ts";
import { buildRequestBody, type Catalogue, getDocument, useJob } from "../../print/job.ts";
import { changedRules } from "./state.ts";
import type { SetView } from "./types.ts";

interface PanelProps {
  setId: string;
  set: SetView;
}

const PREVIEW_DELAY_MS = 300;
const PART_OPTION = { label: "What to print", help: "The whole game has every other part." };
const PART_LABELS = {
  all: "The whole game",
  cards: "Cards and tokens",
  changed: "Cards changed since the last upload",
  extras: "Markers, score track and player aids",
  box: "Boxes",
  booklet: "Booklet",
};
// PNG files of a set are made only by the command.
const IMAGE_LAYOUTS = ["mpc", "gamecrafter", "tts"];

const fetchPdf = (setId: string, body: object, query = "") =>
  fetchFile(`/zones-sets/${setId}/print${query}`, {
    method: "POST",
    body: JSON.stringify({ ...body, rules: changedRules.get() }),
    headers: { "Content-Type": "application/json" },
  });

function Preview({ setId, body, label }: { setId: string; body: object; label: string }) {
  const [result, setResult] = useState<Uint8Array | Error | null>(null);
  useEffect(() => {
    let isCurrent = true;
    async function loadPreview() {
      const pdf = await fetchPdf(setId, body).then(
        async (file) => new Uint8Array(await file.arrayBuffer()),
        (error: Error) => error,
      );
      if (isCurrent) setResult(pdf);
    }
    const timer = setTimeout(loadPreview, result ? PREVIEW_DELAY_MS : 0);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(body)]);
  if (!result) return html`<p role="status">Preparing the preview…</p>`;
  return result instanceof Error
    ? html`<p class="note bad" role="alert">${result.message}</p>`
    : html`<${PdfPreview} pdf=${result} label=${label} />`;
}

export const CardsPanel = ({ setId }: PanelProps) =>
  html`<${Preview} setId=${setId} body=${{ part: "preview", job: { layout: "fronts" } }} label="The cards of the set" />`;

function PrintForm({ setId, set, catalogue }: PanelProps & { catalogue: Catalogue }) {
  const [part, setPart] = useState("all");
  const [hasPlainBacks, setHasPlainBacks] = useState(false);
  const [isBusy, setIsBusy] = useState(false);
  const job = useJob(catalogue, { document: "deck", only: null });
  const body = { part, has_plain_backs: hasPlainBacks, job: buildRequestBody(catalogue, job) };
  const names = getDocument(catalogue, job).option_names.filter((name) => name in body.job && name !== "only");
  const isPrinterSetting = (name: string) => catalogue.options[name]?.is_printer_setting;
  const renderField = (name: string) =>
    html`<${OptionField} key=${name} catalogue=${catalogue} job=${job} name=${name} />`;
  async function download(query: string) {
    if (isBusy) return;
    setIsBusy(true);
    await runWithErrorToast(async () => saveFile(await fetchPdf(setId, body, query)));
    setIsBusy(false);
  }
  const isManualDuplex = "feed" in body.job && part !== "extras" && part !== "box";
  const downloads = isManualDuplex
    ? { "?side=fronts": "Download the fronts", "?side=backs": "Download the backs" }
    : { "": "Download" };
  const parts = Object.entries(PART_LABELS).filter(([value]) => value !== "changed" || set.has_earlier_version);
  return html`<${ChoiceField} option=${PART_OPTION} choices=${parts} value=${part} onChange=${setPart} />
    <details class="panel print-settings">
      <summary>Layout, paper and backs</summary>
      <div class="stack">
        ${names.filter((name) => !isPrinterSetting(name)).map(renderField)}
        <${Switch} label="Plain backs" hint="Without the deck's colour and name" checked=${hasPlainBacks}
          onChange=${setHasPlainBacks} />
      </div>
    </details>
    <details class="panel print-settings">
      <summary>Printer settings</summary>
      <div class="stack">${names.filter(isPrinterSetting).map(renderField)}</div>
    </details>
    <div class="buttons">
      ${Object.entries(downloads).map(
        ([query, label]) => html`<${Button} class="primary" icon="download" aria-disabled=${isBusy}
          onClick=${() => download(query)}>${isBusy ? "Preparing…" : label}<//>`,
      )}
    </div>
    <${Preview} setId=${setId} body=${body} label="A page of the file" />`;
}

export function PrintPanel(props: PanelProps) {
  const { data, error }: { data?: Catalogue; error?: Error; reload: unknown } = useFetch("/print", undefined);
  if (error) return html`<p class="note bad" role="alert">${error.message}</p>`;
  return data && html`<${PrintForm} ...${props} catalogue=${{ ...data, unavailable_layouts: IMAGE_LAYOUTS }} />`;
}
