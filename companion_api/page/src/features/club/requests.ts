// Reading a tournament by polling, and changing it. A room of phones would exceed the limit on event streams.
import { useEffect } from "preact/hooks";
import { type ApiError, fetchJson } from "../../api/client.ts";
import { navigateTo } from "../../state/navigation.ts";
import { runWithErrorToast } from "../../state/toast.ts";
import { useFetch } from "../../ui/index.js";
import type { Match, SendChange } from "./types.ts";

const POLL_INTERVAL_MS = 2000;

interface Fetched<Data> {
  data?: Data;
  error?: ApiError;
  reload: () => void;
}

export const useData = <Data>(path: string | false, fetchData: (path: string) => Promise<Data> = fetchJson) =>
  useFetch(path, undefined, fetchData as typeof fetchJson) as Fetched<Data>;

/** Fetches again after each response, so that requests to a slow server do not accumulate. */
export function usePolledData<Data>(path: string | false, fetchData?: (path: string) => Promise<Data>) {
  const fetched = useData(path, fetchData);
  useEffect(() => {
    const timer = setTimeout(() => document.hidden || fetched.reload(), POLL_INTERVAL_MS);
    return () => clearTimeout(timer);
  }, [fetched.data, fetched.error]);
  return fetched;
}

/** Returns a `SendChange` that shows a refusal in a toast, and calls `reload` after every response. */
export function createChangeSender(tournamentId: string, reload: () => void, key?: string): SendChange {
  return (method, path, body) => {
    const options = { method, key, body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
    return runWithErrorToast(() => fetchJson(`/tournaments/${tournamentId}${path}`, options)).finally(reload);
  };
}

/** Opens the table of `match`, with `key` in its URL if there is one. */
export async function openMatchTable(tournamentId: string, match: Match, key?: string, { replace = false } = {}) {
  const path = `/tournaments/${tournamentId}/matches/${match.id}/table`;
  const { table_id: tableId } = await fetchJson<{ table_id: string }>(path, { method: "POST", key });
  navigateTo(`/t/${tableId}${key ? `?key=${key}` : ""}`, { replace });
}
