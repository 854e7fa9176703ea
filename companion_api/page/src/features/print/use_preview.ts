import { useEffect, useRef, useState } from "preact/hooks";
import { type ApiError, postJson } from "../../api/client.ts";
import type { Job, Preview } from "./job.ts";

export interface PreviewState {
  /** The latest preview that succeeded. It stays on screen while the next one is made. */
  preview?: { pdf: Uint8Array; cropPdf: Uint8Array | null; instructions: string[] };
  error?: ApiError;
  isLoading: boolean;
  retry(): void;
}

const DEBOUNCE_MS = 250;

const decodeBase64 = (text: string) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

/** Fetches the preview of `body`. At most one request is in flight, because rendering cannot be cancelled. */
export function usePreview(body: Job): PreviewState {
  const [retryCount, setRetryCount] = useState(0);
  const key = retryCount + JSON.stringify(body);
  const [result, setResult] = useState<Pick<PreviewState, "preview" | "error"> & { key?: string }>({});
  const lastRequest = useRef<Promise<void>>(null);
  useEffect(() => {
    let isCurrent = true;
    async function fetchPreview() {
      if (!isCurrent) return;
      try {
        const { pdf, crop_pdf: cropPdf, instructions } = await postJson<Preview>("/print/preview", body);
        const preview = { pdf: decodeBase64(pdf), cropPdf: cropPdf ? decodeBase64(cropPdf) : null, instructions };
        if (isCurrent) setResult({ key, preview });
      } catch (error) {
        if (isCurrent) setResult(({ preview }) => ({ key, preview, error: error as ApiError }));
      }
    }
    function queueRequest() {
      lastRequest.current = Promise.resolve(lastRequest.current).then(fetchPreview);
    }
    const timer = setTimeout(queueRequest, lastRequest.current ? DEBOUNCE_MS : 0);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [key]);
  return { ...result, isLoading: result.key !== key, retry: () => setRetryCount(retryCount + 1) };
}
