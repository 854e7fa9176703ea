import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { isStandalone } from "../state/host.ts";
import { Choice } from "./controls.js";
import { useFetch, usePollingVersion } from "./use_fetch.js";

export function QrCode({ rows }) {
  const runs = rows.flatMap((row, y) => [...row.matchAll(/1+/g)].map((run) => [run.index, y, run[0].length]));
  const path = runs.map(([x, y, length]) => `M${x} ${y}h${length}v1h-${length}z`).join("");
  return html`<svg class="qr" viewBox="0 0 ${rows.length} ${rows.length}" role="img"
    aria-label="QR code of the join link">
    <path d=${path} />
  </svg>`;
}

/** Fetches the join links. They are polled, because they change when the laptop changes network. */
export const useInvitation = (tableId) =>
  useFetch(!isStandalone && `/invitation${tableId ? `?table=${tableId}` : ""}`, usePollingVersion());

/** The QR code and the key that open the table `tableId` or, without one, the home screen. */
export function Invitation({ tableId }) {
  const { data, error } = useInvitation(tableId);
  const [linkIndex, setLinkIndex] = useState(0);
  if (!data) return html`<p class="quiet">${error?.message}</p>`;
  const { url, qr } = data.links[linkIndex] ?? data.links[0];
  const hosts = data.links.map((link) => new URL(link.url).hostname);
  return html`<div class="invite">
    <${QrCode} rows=${qr} />
    <p class="quiet">Scan it, or open <a href=${url}>${new URL(url).origin}</a> and type</p>
    <code>${data.code.replace(/.{4}(?!$)/g, "$& ")}</code>
    ${data.advice && html`<p class="note">${data.advice}</p>`}
    <details>
      <summary>No phone gets through?</summary>
      <ul>${data.troubles.map((tip) => html`<li>${tip}</li>`)}</ul>
      ${
        hosts.length > 1 &&
        html`<p>This laptop has several addresses. Try each:</p>
          <${Choice} label="Address" options=${{ ...hosts }} value=${linkIndex} onChange=${setLinkIndex} />`
      }
    </details>
  </div>`;
}
