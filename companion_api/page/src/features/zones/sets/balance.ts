// Simulates a set, and shows which of its cards are too strong.
import { html } from "htm/preact";
import { useEffect, useState } from "preact/hooks";
import { postJson, saveFile } from "../../../api/client.ts";
import { showToast } from "../../../state/toast.ts";
import { Button, Choice } from "../../../ui/index.js";
import { changedRules } from "./state.ts";
import type { BalanceProgress } from "./types.ts";
import { Findings } from "./upload.ts";

const PAIR_COUNT_LABELS = { 300: "Rough", 1200: "Fair", 4000: "Precise" };

function Report({ report }: { report: NonNullable<BalanceProgress["report"]> }) {
  const download = () => saveFile(new File([report.html], "zones-balance.html", { type: "text/html" }));
  return html`<div role="status"><${Findings} findings=${report.findings} /></div>
    <${Button} icon="download" onClick=${download}>Download the report, with plots<//>
    <small>${report.method}</small>
    <ol class="list">
      ${report.cards.map(
        (card) =>
          html`<li class="row ${card.is_alarm ? "bad" : ""}"><b class="grow">${card.name}</b>${card.effect}</li>`,
      )}
    </ol>`;
}

export function BalancePanel({ setId }: { setId: string }) {
  const [pairCount, setPairCount] = useState("1200");
  const [isRunning, setIsRunning] = useState(false);
  const [progress, setProgress] = useState<BalanceProgress | null>(null);
  useEffect(() => {
    let isCurrent = isRunning;
    async function simulate() {
      while (isCurrent) {
        const body = { rules: changedRules.get(), pair_count: Number(pairCount) };
        const step = await postJson<BalanceProgress>(`/zones-sets/${setId}/balance`, body);
        if (isCurrent) setProgress(step);
        if (step.report) return;
      }
    }
    simulate()
      .catch((error) => showToast(error.message))
      .then(() => isCurrent && setIsRunning(false));
    return () => {
      isCurrent = false;
    };
  }, [isRunning, pairCount]);
  return html`<p>Bots play each deck with and without each card. More games take longer, and find smaller faults.</p>
    <${Choice} label="Precision" options=${PAIR_COUNT_LABELS} value=${pairCount} onChange=${setPairCount} />
    <${Button} class="primary" onClick=${() => setIsRunning(!isRunning)}>${isRunning ? "Pause" : "Simulate"}<//>
    ${isRunning && html`<progress class="z-progress" aria-label="Games played" value=${progress?.fraction ?? 0} />`}
    ${progress?.report && html`<${Report} report=${progress.report} />`}`;
}
