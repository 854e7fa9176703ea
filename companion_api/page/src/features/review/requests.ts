import { isRetryable, postJson } from "../../api/client.ts";
import { sleep } from "../../api/sleep.ts";
import type { ReviewProgress } from "./types.ts";

const RETRY_DELAY_MS = 1500;

/** Requests one turn of the review after another, until it is complete or `signal` is aborted. */
export async function computeReview(
  tableId: string,
  warNumber: number,
  signal: AbortSignal,
  onProgress: (progress: ReviewProgress) => void,
) {
  const path = `/tables/${encodeURIComponent(tableId)}/reviews/${warNumber}`;
  while (!signal.aborted) {
    try {
      const progress = await postJson<ReviewProgress>(path, {});
      if (!signal.aborted) onProgress(progress);
      if (progress.review) return;
    } catch (error) {
      if (!isRetryable(error)) throw error;
      await sleep(RETRY_DELAY_MS);
    }
  }
}
