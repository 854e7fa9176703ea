// Session history: navigation between routes, and the extra entry that makes Back close the top sheet.
// `history.back()` is asynchronous and would race with a navigation, so a sheet that is closed by other means does
// not remove its entry. The next sheet reuses that entry, and Back skips it.
import { createStore } from "./store.ts";

type DialogRef = { current: HTMLDialogElement };

const SHEET_STATE = "sheet";
const BASE_STATE = "beneath-sheet";

export const openSheets = createStore<DialogRef[]>([]);

const getSheetEntryUrl = () => (history.state === SHEET_STATE ? location.href : null);
let sheetEntryUrl = getSheetEntryUrl();
/** The path that replaces the base entry once `history.back()` has reached it. */
let pendingReplacementPath: string | null = null;

function pushSheetEntry() {
  if (history.state === SHEET_STATE) return;
  history.replaceState(BASE_STATE, "");
  history.pushState(SHEET_STATE, "");
  sheetEntryUrl = location.href;
}

/** Pushes `dialog` onto `openSheets`, and returns the function that removes it. */
export function registerSheet(dialog: DialogRef) {
  openSheets.set([...openSheets.get(), dialog]);
  pushSheetEntry();
  return () => openSheets.set(openSheets.get().filter((otherDialog) => otherDialog !== dialog));
}

/** Opens the route at `path`. With `replace`, the current route is removed from the history. */
export function navigateTo(path: string, { replace = false } = {}) {
  if (replace && history.state === SHEET_STATE) {
    if (pendingReplacementPath === null) history.back();
    pendingReplacementPath = path;
  } else {
    location[replace ? "replace" : "assign"](`#${path}`);
  }
}

addEventListener("popstate", () => {
  const hasLeftSheetEntry = history.state === BASE_STATE && sheetEntryUrl === location.href;
  const replacementPath = pendingReplacementPath;
  sheetEntryUrl = getSheetEntryUrl();
  pendingReplacementPath = null;
  if (replacementPath !== null) {
    location.replace(`#${replacementPath}`);
    // Overwrites the replaced route's sheet entry, which Forward would otherwise reach.
    pushSheetEntry();
  } else if (hasLeftSheetEntry) {
    // A closed dialog stays registered until its close event, which is dispatched in a later frame.
    const dialogs = openSheets.get().filter((dialog) => dialog.current.open);
    if (!dialogs.length) history.back();
    dialogs.at(-1)?.current.close();
    if (dialogs.length > 1) pushSheetEntry();
  }
});
