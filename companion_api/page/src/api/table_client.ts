// The client side of one table: the event stream that updates its snapshot, and the queueing of taps.
import { createParser } from "eventsource-parser";
import { createStore } from "../state/store.ts";
import { showToast } from "../state/toast.ts";
import { type ApiError, sendRequest } from "./client.ts";
import { getOutbox, type Outbox, type RebaseCheck } from "./outbox.ts";
import { sleep } from "./sleep.ts";
import type { Snapshot, TapBody } from "./types.ts";

interface TableState {
  snapshot?: Snapshot;
  /** The data of the latest server-sent event of each name other than `table`. */
  notices: Record<string, unknown>;
  isOnline: boolean;
  isMissing?: boolean;
  forbiddenMessage?: string;
}

export interface TapOptions {
  canRebase?: RebaseCheck;
  /** Accept this tap even if it equals the last pending tap. */
  repeatable?: boolean;
}

const STREAM_IDLE_TIMEOUT_MS = 12_000;
const RECONNECT_DELAY_MS = 300;
const POLL_INTERVAL_MS = 1000;
// A browser opens six connections to one origin for all its windows, and each stream holds one.
const STREAM_LOCKS = ["stream-1", "stream-2", "stream-3"];

// `crypto.randomUUID` is unavailable over plain HTTP.
const generateTapId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** Yields, for each chunk of `response`, the `[name, data]` pairs that it completes. A heartbeat completes none. */
async function* readEventBatches(response: Response) {
  const events: [string, unknown][] = [];
  const parser = createParser({ onEvent: ({ event = "message", data }) => events.push([event, JSON.parse(data)]) });
  // Safari cannot iterate over a stream.
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  if (!reader) return;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    parser.feed(chunk.value);
    yield events.splice(0);
  }
}

/** Runs `callback` while holding one of `STREAM_LOCKS`. Resolves to false if other windows hold them all. */
async function runWithStreamLock(callback: () => Promise<void>) {
  const runCallback = () => callback().then(() => true);
  // Web Locks are unavailable over plain HTTP.
  if (!navigator.locks) return runCallback();
  for (const name of STREAM_LOCKS) {
    if (await navigator.locks.request(name, { ifAvailable: true }, (lock) => lock && runCallback())) return true;
  }
  return false;
}

export class TableClient {
  readonly state = createStore<TableState>({ notices: {}, isOnline: true });
  readonly outbox: Outbox;
  private readonly tableId: string;
  private streamController?: AbortController;
  private isClosed = false;

  constructor(tableId: string) {
    this.tableId = tableId;
    this.outbox = getOutbox(tableId);
  }

  private get revision() {
    return this.state.get().snapshot?.revision ?? -1;
  }

  /** Whether a tap is pending that the snapshot does not include yet. */
  get isBusy() {
    return this.revision >= 0 && this.outbox.taps.some((tap) => tap.body.revision >= this.revision);
  }

  /** Starts the event stream and the outbox. Returns the function that stops the stream. */
  connect() {
    const listenerController = new AbortController();
    const abortStream = () => this.streamController?.abort();
    for (const eventName of ["visibilitychange", "pageshow", "online"]) {
      addEventListener(eventName, abortStream, { signal: listenerController.signal });
    }
    this.runStreamLoop();
    this.outbox.onSnapshot = (snapshot) => {
      if (snapshot.revision > this.revision) this.updateState({ snapshot });
    };
    this.outbox.drainQueue();
    return () => {
      this.isClosed = true;
      listenerController.abort();
      abortStream();
    };
  }

  /**
   * Queues a tap after the pending taps, and resolves to whether it was applied.
   * A duplicate of the last pending tap is treated as a retry and ignored, unless it is `repeatable`.
   */
  async sendTap(path: string, body: Partial<TapBody> = {}, { canRebase, repeatable }: TapOptions = {}) {
    const previousTap = this.isBusy ? this.outbox.taps.at(-1) : undefined;
    const isRetry =
      previousTap?.path === path && JSON.stringify(previousTap.body.events) === JSON.stringify(body.events);
    if (isRetry && !repeatable) {
      showToast("That tap is already on its way.");
      return false;
    }
    const revision = previousTap ? previousTap.body.revision + 1 : this.revision;
    const tap = { path, body: { id: generateTapId(), revision, ...body } };
    // `canRebase` compares with the displayed view, which is stale while an earlier tap is pending.
    return this.outbox.enqueueTap(tap, previousTap ? undefined : canRebase);
  }

  private updateState(changes: Partial<TableState>) {
    this.state.set({ ...this.state.get(), ...changes });
  }

  private async runStreamLoop() {
    while (!this.isClosed) {
      try {
        // A hidden window releases its connection, and a window without a lock polls.
        const isIdle = document.hidden && this.state.get().snapshot;
        if (!isIdle && !(await runWithStreamLock(() => this.readStream()))) {
          await this.readStream({ isPoll: true });
          await sleep(POLL_INTERVAL_MS);
        }
      } catch (error) {
        const { status, message } = error as ApiError;
        if (status === 404) return this.updateState({ isMissing: true });
        if (status === 403) return this.updateState({ forbiddenMessage: message });
        this.updateState({ isOnline: false });
      }
      await sleep(RECONNECT_DELAY_MS);
    }
  }

  /** Reads the event stream until it ends or, with `isPoll`, until it has delivered the current state. */
  private async readStream({ isPoll = false } = {}) {
    if (this.isClosed) return;
    const controller = new AbortController();
    this.streamController = controller;
    const startIdleTimer = () => setTimeout(() => controller.abort(), STREAM_IDLE_TIMEOUT_MS);
    let idleTimer = startIdleTimer();
    try {
      const initialSnapshot = this.state.get().snapshot;
      const response = await sendRequest(`/tables/${this.tableId}/events`, { signal: controller.signal });
      let notices = {};
      for await (const events of readEventBatches(response)) {
        clearTimeout(idleTimer);
        idleTimer = startIdleTimer();
        if (!events.length) continue;
        const { table: snapshot, ...newNotices }: { table?: Snapshot } = Object.fromEntries(events);
        notices = { ...notices, ...newNotices };
        this.updateState({ isOnline: true, notices });
        // The stream is ordered, so its snapshot is current unless a tap's response has delivered a later one.
        const isCurrent =
          snapshot && (this.state.get().snapshot === initialSnapshot || snapshot.revision >= this.revision);
        // A poll at the same revision would clear the turn that Fog of War shows only once.
        if (isCurrent && !(isPoll && snapshot.revision === this.revision)) this.updateState({ snapshot });
        if (isPoll) return;
      }
    } finally {
      clearTimeout(idleTimer);
      controller.abort();
    }
  }
}
