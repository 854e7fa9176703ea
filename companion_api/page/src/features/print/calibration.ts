// The three steps of calibration. The step is in the URL, so that it survives a trip to the PDF viewer.
import { html } from "htm/preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { sendRequest } from "../../api/client.ts";
import { navigateTo } from "../../state/navigation.ts";
import { runWithErrorToast } from "../../state/toast.ts";
import { Button, Screen } from "../../ui/index.js";
import { OffsetSelects, OptionField } from "./fields.ts";
import {
  buildRequestBody,
  type Catalogue,
  getDocument,
  type Job,
  localOffsets,
  type Offset,
  setOption,
  useJob,
  usesOption,
} from "./job.ts";
import { JobOutput } from "./output.ts";
import { usePreview } from "./use_preview.ts";

interface StepProps {
  catalogue: Catalogue;
  job: Job;
}

const getStepPath = (number: number) => `/print/calibrate/${number}`;

function CalibrationSheet({ catalogue, job }: StepProps) {
  const body = buildRequestBody(catalogue, job);
  return html`<${JobOutput} body=${body} state=${usePreview(body)} />`;
}

function PrintStep({ catalogue, job }: StepProps) {
  const names = getDocument(catalogue, job).option_names.filter(
    (name) => name !== "offset" && usesOption(catalogue, job, name),
  );
  return html`<p>Most printers put the back of a sheet a millimetre or two away from its front. One sheet of plain
      paper measures that. Print it at actual size, not “fit to page”.</p>
    <section class="panel stack" aria-label="Printer">
      ${names.map((name) => html`<${OptionField} key=${name} catalogue=${catalogue} job=${job} name=${name} />`)}
    </section>
    <${CalibrationSheet} catalogue=${catalogue} job=${job} />
    <a class="button" href="#${getStepPath(2)}">I have printed it</a>`;
}

/** The sheet's scales as they look against a light, with the cross at `offset`. One unit is a millimetre. */
function ScaleDiagram({ offset: [right, up], limit }: { offset: Offset; limit: number }) {
  const steps = Array.from({ length: 2 * limit + 1 }, (_, index) => index - limit);
  const getTickLength = (step: number) => (step === 0 ? 6 : step % 2 ? 2.5 : 4);
  const ticks = steps.map((step) => `M${step} -10v${-getTickLength(step)}M10 ${step}h${getTickLength(step)}`);
  return html`<svg class="print-scales" viewBox="-12 -21 35 33" role="img"
    aria-label="The cross cuts the X scale at ${right} and the Y scale at ${up}">
    <path d=${ticks.join("")} />
    <path class="cross" d="M${right} -17V12M-12 ${-up}H17" />
    ${[-limit, 0, limit].map((step) => html`<text x=${step} y="-18">${step}</text><text x="20" y=${1 - step}>${step}</text>`)}
  </svg>`;
}

function ReadStep({ catalogue, job }: StepProps) {
  const [offset, setOffset] = useState<Offset>([0, 0]);
  const option = catalogue.options.offset;
  const otherFlip = job.flip === "long" ? "short" : "long";
  async function saveOffset() {
    const body = JSON.stringify({ right: offset[0], up: offset[1] });
    const request = { method: "PUT", body, headers: { "Content-Type": "application/json" } };
    if (catalogue.can_save_offset) await sendRequest(`/print/offsets/${job.flip}`, request);
    else localOffsets.set({ ...localOffsets.get(), [`${job.flip}`]: offset });
    setOption(catalogue, "offset", null);
    navigateTo(getStepPath(3));
  }
  function changeFlip() {
    setOption(catalogue, "flip", otherFlip);
    navigateTo(getStepPath(1));
  }
  return html`<p>Hold the sheet up to a light, with the scales toward you. Read where the big cross cuts each scale.</p>
    <section class="panel stack" aria-label="Offset">
      <${ScaleDiagram} offset=${offset} limit=${option?.limits?.[1]} />
      <${OffsetSelects} option=${option} value=${offset} onChange=${setOffset} />
      <${Button} class="primary" icon="check" onClick=${() => runWithErrorToast(saveOffset)}>Save the offset<//>
    </section>
    <p>Is the black bar low on the sheet, and not behind its dashed line? Then your printer flips on the other edge.</p>
    <${Button} onClick=${changeFlip}>Start again with the ${otherFlip} edge<//>`;
}

const CheckStep = ({ catalogue, job }: StepProps) =>
  html`<p>Cards that you download from now on are corrected. Earlier files are not. For proof, print the sheet
      again: its small cross should meet inside the smallest ring.</p>
    <a class="button primary" href="#/print">Back to printing</a>
    <${CalibrationSheet} catalogue=${catalogue} job=${job} />`;

const STEPS = [
  { title: "Print the test sheet", Step: PrintStep },
  { title: "Read the scales", Step: ReadStep },
  { title: "Check the result", Step: CheckStep },
] as const;

export function CalibrationScreen({ catalogue, stepNumber }: { catalogue: Catalogue; stepNumber: number }) {
  const job = useJob(catalogue, { document: "calibrate", offset: null });
  const step = STEPS[stepNumber - 1] ?? STEPS[0];
  const number = STEPS.indexOf(step) + 1;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), [number]);
  return html`<${Screen} title="Calibrate the printer" back="#${number > 1 ? getStepPath(number - 1) : "/print"}"
    class="page print-page">
    <h2 ref=${heading} tabindex="-1">Step ${number} of ${STEPS.length}: ${step.title}</h2>
    <${step.Step} catalogue=${catalogue} job=${job} />
  <//>`;
}
