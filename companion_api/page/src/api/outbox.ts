// The queue of taps that the server has not acknowledged. They are sent in order, are idempotent by their id, and
// survive a reload.
import { createPersistentStore, createStore, type Store } from "../state/store.ts";
import { type ApiError, fetchJson, isRetryable, postJson } from "./client.ts";
import { sleep } from "./sleep.ts";
import type { Snapshot, TapBody } from "./types.ts";

/** One queued request. The field names are the format in `localStorage`. */
export interface Tap {
  path: string;
  body: TapBody;
}

/** Returns whether a tap is still valid on `view`, which is one revision later than the tap expected. */
export type RebaseCheck = (view: Snapshot["view"]) => boolean;

const REQUEST_TIMEOUT_MS = 5000;
const RETRY_DELAY_MS = 600;
const STALL_TIMEOUT_MS = 800;

export class Outbox {
  readonly queue: Store<Tap[] | null>;
  /** Whether delivery has failed or been slow since the queue was last empty. */
  readonly isStalled = createStore(false);
  /** The last rejected tap's error and the number of later taps dropped with it, until its table has shown them. */
  readonly rejection = createStore<{ message: string; droppedCount: number } | null>(null);
  onSnapshot?: (snapshot: Snapshot) => void;
  private readonly callbacks = new Map<Tap, { resolve: (isApplied: boolean) => void; canRebase?: RebaseCheck }>();
  private isDraining = false;

  constructor(tableId: string) {
    this.queue = createPersistentStore<Tap[] | null>(`outbox-${tableId}`, null);
  }

  get taps() {
    return this.queue.get() ?? [];
  }

  /** Resolves to whether `tap` was applied. `canRebase` may allow one retry at the next revision. */
  enqueueTap(tap: Tap, canRebase?: RebaseCheck) {
    this.queue.set([...this.taps, tap]);
    const result = new Promise<boolean>((resolve) => this.callbacks.set(tap, { resolve, canRebase }));
    this.drainQueue();
    return result;
  }

  /** Removes the last tap if it is an action that has never been sent. Returns whether it did. */
  cancelLastAction() {
    const lastTap = this.taps.slice(1).at(-1);
    if (!lastTap?.body.events) return false;
    this.removeTaps([lastTap], false);
    return true;
  }

  async drainQueue() {
    if (this.isDraining) return;
    this.isDraining = true;
    for (let tap = this.taps[0]; tap; tap = this.taps[0]) {
      const timer = setTimeout(() => this.isStalled.set(true), STALL_TIMEOUT_MS);
      try {
        const snapshot = await this.deliverTap(tap, this.callbacks.get(tap)?.canRebase);
        this.onSnapshot?.(snapshot);
        this.removeTaps([tap], true);
      } catch (error) {
        // Each later tap assumed that this one would be applied.
        this.rejection.set({ message: (error as Error).message, droppedCount: this.taps.length - 1 });
        this.removeTaps(this.taps, false);
      }
      clearTimeout(timer);
    }
    this.isStalled.set(false);
    this.isDraining = false;
  }

  private removeTaps(taps: Tap[], isApplied: boolean) {
    const remainingTaps = this.taps.filter((tap) => !taps.includes(tap));
    this.queue.set(remainingTaps.length ? remainingTaps : null);
    for (const tap of taps) {
      this.callbacks.get(tap)?.resolve(isApplied);
      this.callbacks.delete(tap);
    }
  }

  /** Retries until the server responds. Resolves to the new snapshot, or throws the server's `ApiError`. */
  private async deliverTap({ path, body }: Tap, canRebase?: RebaseCheck): Promise<Snapshot> {
    for (;;) {
      try {
        return await postJson<Snapshot>(path, body, { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
      } catch (error) {
        if ((error as ApiError).status === 409 && canRebase) {
          const snapshot = await fetchJson<Snapshot>(path.replace(/\/actions$/, "")).catch(() => null);
          if (snapshot?.revision !== body.revision + 1 || !canRebase(snapshot.view)) throw error;
          return this.deliverTap({ path, body: { ...body, revision: snapshot.revision } });
        }
        if (!isRetryable(error)) throw error;
        this.isStalled.set(true);
        await sleep(RETRY_DELAY_MS);
      }
    }
  }
}

const outboxesByTableId = new Map<string, Outbox>();

/** Returns the table's single outbox, which continues to deliver after the player has left the table. */
export function getOutbox(tableId: string) {
  const outbox = outboxesByTableId.get(tableId) ?? new Outbox(tableId);
  outboxesByTableId.set(tableId, outbox);
  return outbox;
}
