import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { Button, formatDate, formatSigned, useFetch } from "../../ui/index.js";

const PAGE_SIZE = 10;
const VERDICT_LABELS = { victory: "Victory", defeat: "Defeat", draw: "Draw" };
const CHART_WIDTH_PX = 330;
const MAX_BAR_HEIGHT_PX = 52;
const CAMPAIGN_GAP_SLOTS = 0.7;

/** A bar for each War, oldest first, with a gap between Campaigns. */
function MarginChart({ campaigns }) {
  const bars = [];
  let slotCount = 0;
  for (const { margins } of [...campaigns].reverse()) {
    for (const margin of margins) bars.push({ margin, slot: slotCount++ });
    if (margins.length) slotCount += CAMPAIGN_GAP_SLOTS;
  }
  if (!bars.length) return null;
  const slotWidth = Math.min(30, CHART_WIDTH_PX / slotCount);
  const left = (CHART_WIDTH_PX - slotWidth * (slotCount - CAMPAIGN_GAP_SLOTS)) / 2;
  const scale = MAX_BAR_HEIGHT_PX / Math.max(5, ...bars.map(({ margin }) => Math.abs(margin)));
  const halfHeight = MAX_BAR_HEIGHT_PX + 14;
  return html`<svg class="chart panel" viewBox="0 ${-halfHeight} ${CHART_WIDTH_PX} ${2 * halfHeight}" role="img"
    aria-label="Margins, oldest first: ${bars.map(({ margin }) => formatSigned(margin)).join(", ")}">
    <path d="M0 0H${CHART_WIDTH_PX}" />
    ${bars.map(({ margin, slot }) => {
      const [x, height] = [left + slot * slotWidth, Math.max(2, Math.abs(margin) * scale)];
      return html`<rect class=${margin > 0 ? "won" : margin < 0 ? "lost" : ""} x=${x + 1}
        y=${margin > 0 ? -height : margin ? 0 : -1} width=${slotWidth - 2} height=${height} rx="1.5" />
        <text x=${x + slotWidth / 2} y=${margin < 0 ? height + 11 : -height - 3}>
          ${slotWidth > 16 ? formatSigned(margin) : Math.abs(margin)}</text>`;
    })}
  </svg>`;
}

export function History({ profile }) {
  const [pageIndex, setPageIndex] = useState(0);
  const { data } = useFetch(
    `/profiles/${profile.id}/history?limit=${PAGE_SIZE + 1}&offset=${pageIndex * PAGE_SIZE}`,
    profile.name,
  );
  if (!data?.length) return null;
  const campaigns = data.slice(0, PAGE_SIZE);
  const renderPageButton = (offset, text) =>
    html`<${Button} onClick=${() => setPageIndex(pageIndex + offset)}>${text}<//>`;
  return html`<section class="stack">
    <div><h2 class="rubric">Campaigns and margins</h2><${MarginChart} campaigns=${campaigns} /></div>
    <ul class="list">
      ${campaigns.map(
        ({ table: tableId, title, orders, played_on: date, margins, verdict }) => html`<li key=${tableId}>
          <a class="row" href="#/t/${tableId}">
            <span class="grow"><b>${title}</b><small>${orders} · ${formatDate(date)}</small></span>
            <span class="verdict">
              <b class=${{ victory: "good", defeat: "bad" }[verdict]}>${VERDICT_LABELS[verdict] ?? "Unfinished"}</b>
              <small>${margins.map(formatSigned).join(" ")}</small>
            </span>
          </a>
        </li>`,
      )}
    </ul>
    <div class="buttons">
      ${pageIndex > 0 && renderPageButton(-1, "Newer")}${data.length > PAGE_SIZE && renderPageButton(1, "Older")}
    </div>
  </section>`;
}
