// Shows the pages of a PDF file, one at a time.
import "./styles/pdf-preview.css";
import { html } from "htm/preact";
import type { PDFDocumentProxy } from "pdfjs-dist";
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./icons.js";

interface PdfPreviewProps {
  /** The content of the file. A new array is a new file. */
  pdf: Uint8Array;
  label: string;
}

const MAX_CANVAS_SIZE_PIXELS = 1600;
const FAILURE_MESSAGE = "The preview could not be shown. You can still download the file.";

/** Returns the open document, null while it loads, or an error. */
function usePdfDocument(pdf: Uint8Array) {
  const [result, setResult] = useState<PDFDocumentProxy | Error | null>(null);
  useEffect(() => {
    let isCurrent = true;
    const loading = import("./pdf_loader.ts").then(({ loadPdf }) => loadPdf(pdf));
    loading.then((task) => task.promise).then(finishLoading, finishLoading);
    function finishLoading(documentOrError: PDFDocumentProxy | Error) {
      if (isCurrent) setResult(documentOrError);
    }
    return () => {
      isCurrent = false;
      setResult(null);
      loading.then((task) => task.destroy()).catch(() => {});
    };
  }, [pdf]);
  return result;
}

/** Draws off screen first, so that `canvas` keeps the previous page until the new one is complete. */
async function drawPage(pdfDocument: PDFDocumentProxy, number: number, canvas: HTMLCanvasElement, signal: AbortSignal) {
  const page = await pdfDocument.getPage(number);
  const { width, height } = page.getViewport({ scale: 1 });
  // A browser that shrinks a canvas by more than half drops thin lines.
  const widthPixels = (canvas.parentElement?.clientWidth ?? width) * Math.max(2, devicePixelRatio);
  const scale = Math.min(widthPixels / width, MAX_CANVAS_SIZE_PIXELS / Math.max(width, height));
  const viewport = page.getViewport({ scale });
  const size = { width: viewport.width, height: viewport.height };
  const buffer = Object.assign(document.createElement("canvas"), size);
  await page.render({ canvas: buffer, viewport }).promise;
  signal.throwIfAborted();
  Object.assign(canvas, size).getContext("2d")?.drawImage(buffer, 0, 0);
}

export function PdfPreview({ pdf, label }: PdfPreviewProps) {
  const result = usePdfDocument(pdf);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [requestedNumber, setRequestedNumber] = useState(1);
  const [shown, setShown] = useState({ pdf: null as Uint8Array | null, number: 0, count: 0, hasFailed: false });
  useEffect(() => {
    if (result instanceof Error) setShown({ ...shown, pdf, hasFailed: true });
    if (!result || result instanceof Error || !canvas.current) return;
    const controller = new AbortController();
    const page = { pdf, number: Math.min(requestedNumber, result.numPages), count: result.numPages };
    drawPage(result, page.number, canvas.current, controller.signal).then(
      () => setShown({ ...page, hasFailed: false }),
      () => controller.signal.aborted || setShown({ ...page, hasFailed: true }),
    );
    return () => controller.abort();
  }, [result, requestedNumber]);

  const { count, hasFailed } = shown;
  const number = Math.min(requestedNumber, count);
  const renderPageButton = (name: string, icon: string, step: number) =>
    html`<button type="button" class="button icon-button" aria-label=${name} data-repeatable
      onClick=${() => setRequestedNumber(((number - 1 + step + count) % count) + 1)}><${Icon} name=${icon} /></button>`;
  return html`<div class="pdf-preview" aria-busy=${!hasFailed && (shown.pdf !== pdf || shown.number !== number)}>
    <canvas ref=${canvas} role="img" aria-label=${label} width="990" height="1400" hidden=${hasFailed} />
    ${hasFailed && html`<p class="note">${FAILURE_MESSAGE}</p>`}
    ${
      count > 1 &&
      html`<div class="pdf-pages">
        ${renderPageButton("Previous page", "back", -1)}
        <span aria-live="polite">Page ${number} of ${count}</span>
        ${renderPageButton("Next page", "next", 1)}
      </div>`
    }
  </div>`;
}
