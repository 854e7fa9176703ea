import { useLayoutEffect, useMemo } from "preact/hooks";
import { TableClient } from "../api/table_client.ts";
import { showToast } from "../state/toast.ts";
import { formatCount } from "../ui/index.js";

/** Connects to table `id`, and returns the `table` prop of a game's screens: its state and its commands. */
export function useTable(id) {
  const client = useMemo(() => new TableClient(id), [id]);
  const { outbox } = client;
  const { snapshot, ...connectionState } = client.state.use();
  outbox.queue.use();
  const isStalled = outbox.isStalled.use() && client.isBusy;
  const rejection = outbox.rejection.use();
  useLayoutEffect(() => client.connect(), [client]);
  useLayoutEffect(() => {
    if (!rejection) return;
    const { message, droppedCount } = rejection;
    const suffix = droppedCount ? ` Also dropped: ${formatCount(droppedCount, "later tap")}.` : "";
    showToast(`Not applied. ${message}${suffix}`);
    outbox.rejection.set(null);
  }, [rejection]);
  const sendAction = (events, { canRebase, repeatable, ...body } = {}) =>
    client.sendTap(`/${snapshot.game}/${id}/actions`, { events, ...body }, { canRebase, repeatable });
  return {
    id,
    ...connectionState,
    game: snapshot?.game,
    view: snapshot?.view,
    revision: snapshot?.revision,
    canUndo: isStalled || snapshot?.can_undo,
    canRedo: !isStalled && snapshot?.can_redo,
    isBusy: client.isBusy,
    /** Whether `view` is stale: taps are pending, and the server is slow or unreachable. */
    isStalled,
    pendingTaps: outbox.taps.map((tap) => tap.body),
    sendAction,
    sendEvents: (...events) => sendAction(events),
    undo: () => outbox.cancelLastAction() || client.sendTap(`/tables/${id}/undo`),
    redo: () => client.sendTap(`/tables/${id}/redo`),
  };
}
