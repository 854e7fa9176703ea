// The screen that chooses a document and its options.
import { html } from "htm/preact";
import { Icon, Screen } from "../../ui/index.js";
import { PdfPreview } from "../../ui/pdf_preview.ts";
import { ChoiceField, OptionField } from "./fields.ts";
import { buildRequestBody, type Catalogue, getDocument, type Job, setOption, useJob, usesOption } from "./job.ts";
import { JobOutput } from "./output.ts";
import { usePreview } from "./use_preview.ts";

const NO_PNG_NOTE = "PNG files for shops and for Tabletop Simulator need the laptop.";

function DocumentField({ catalogue, job }: { catalogue: Catalogue; job: Job }) {
  const choices = Object.entries(catalogue.documents)
    .filter(([name]) => name !== "calibrate")
    .map(([name, { label }]) => [name, label]);
  return html`<${ChoiceField} option=${{ label: "What to print", help: getDocument(catalogue, job).help }}
    choices=${choices} value=${job.document} onChange=${(name: string) => setOption(catalogue, "document", name)} />`;
}

export function JobScreen({ catalogue }: { catalogue: Catalogue }) {
  const job = useJob(catalogue);
  const body = buildRequestBody(catalogue, job);
  const state = usePreview(body);
  const cropPdf = body.back_picture && state.preview?.cropPdf;
  const names = getDocument(catalogue, job).option_names.filter(
    (name) => name in body && !(name === "back" && body.back_picture),
  );
  const printerNames = names.filter((name) => catalogue.options[name]?.is_printer_setting);

  function renderField(name: string) {
    const lacksLayouts = name === "layout" && job.document === "deck" && catalogue.unavailable_layouts.length > 0;
    return html`<div key=${name} class="stack">
      <${OptionField} catalogue=${catalogue} job=${job} name=${name} />
      ${lacksLayouts && html`<p class="note">${NO_PNG_NOTE}</p>`}
      ${
        name === "back_picture" &&
        cropPdf &&
        html`<div class="print-crop">
          <${PdfPreview} pdf=${cropPdf} label="The picture, faded outside the part on the cards" />
        </div>`
      }
    </div>`;
  }

  return html`<${Screen} title="Print" back="#/files" class="page print-page print-columns">
    <div class="stack">
      <section class="panel stack" aria-label="Options">
        <${DocumentField} catalogue=${catalogue} job=${job} />
        ${names.filter((name) => !printerNames.includes(name)).map(renderField)}
      </section>
      ${
        printerNames.length > 0 &&
        html`<details class="panel print-settings">
          <summary>Printer settings</summary>
          <div class="stack">${printerNames.map(renderField)}</div>
        </details>`
      }
      ${
        usesOption(catalogue, job, "offset") &&
        html`<a class="button" href="#/print/calibrate/1"><${Icon} name="printer" />Calibrate the printer</a>`
      }
      ${state.error && html`<p class="note bad print-error" aria-hidden="true">${state.error.message}</p>`}
    </div>
    <${JobOutput} body=${body} state=${state} />
  <//>`;
}
