// Opening a new table, or the sequel of a finished one: its rematch, or the story's next chapter.
import { postJson } from "../api/client.ts";
import { navigateTo } from "../state/navigation.ts";
import { runWithErrorToast } from "../state/toast.ts";
import { useFetch } from "./use_fetch.js";

/** Creates a table of `game`, replaces the current route with it, and resolves to its snapshot. */
export async function createTable(game, setup) {
  const snapshot = await postJson(`/${game}`, setup);
  navigateTo(`/t/${snapshot.id}`, { replace: true });
  return snapshot;
}

/** Returns the id of the sequel's table, if it has been created. */
export const useSequelId = ({ id, notices }, isFinished) =>
  useFetch(isFinished && `/tables/${id}/sequel`, notices.sequel).data?.table;

export const joinSequel = ({ id }) =>
  runWithErrorToast(async () => navigateTo(`/t/${(await postJson(`/tables/${id}/sequel`, {})).table}`));
