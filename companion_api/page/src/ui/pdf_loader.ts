// Opens PDF files with PDF.js. Import this module on demand: it is large. The legacy build supports Safari 18.
import { GlobalWorkerOptions, getDocument, PDFWorker } from "pdfjs-dist/legacy/build/pdf.mjs";

GlobalWorkerOptions.workerPort = new Worker(new URL("pdfjs-dist/legacy/build/pdf.worker.mjs", import.meta.url), {
  type: "module",
});
/** One worker for all documents. Without it, destroying a document would also stop the worker. */
const worker = PDFWorker.create({ port: GlobalWorkerOptions.workerPort });

/** PDF.js takes ownership of its data, so it gets a copy. */
export const loadPdf = (pdf: Uint8Array) => getDocument({ data: pdf.slice(), worker, useWasm: false });
