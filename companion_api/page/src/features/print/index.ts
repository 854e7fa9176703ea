import "./print.css";
import { html } from "htm/preact";
import { Screen, useFetch } from "../../ui/index.js";
import { CalibrationScreen } from "./calibration.ts";
import type { Catalogue } from "./job.ts";
import { JobScreen } from "./job_screen.ts";

/** `#/print`, or `#/print/calibrate/STEP`. */
export default function PrintScreen({ args }: { args: string[] }) {
  const { data: catalogue, error } = useFetch("/print") as { data?: Catalogue; error?: Error };
  if (!catalogue) {
    return html`<${Screen} title="Print" back="#/files"><p class="quiet" role="status">${error?.message ?? "Loading…"}</p><//>`;
  }
  if (args[0] === "calibrate") {
    return html`<${CalibrationScreen} catalogue=${catalogue} stepNumber=${Number(args[1])} />`;
  }
  return html`<${JobScreen} catalogue=${catalogue} />`;
}
