import { createStore } from "./store.ts";

const BASE_DURATION_MS = 3500;
const DURATION_PER_CHARACTER_MS = 50;

export const currentToast = createStore<{ text: string } | null>(null);
let timer: number | undefined;

export function showToast(text: string) {
  currentToast.set({ text });
  clearTimeout(timer);
  timer = setTimeout(clearToast, BASE_DURATION_MS + DURATION_PER_CHARACTER_MS * text.length);
}

export const clearToast = () => currentToast.set(null);

/** Awaits `callback` and shows the message of any error in a toast. Resolves to whether it succeeded. */
export async function runWithErrorToast(callback: () => unknown) {
  try {
    await callback();
    return true;
  } catch (error) {
    showToast((error as Error).message);
    return false;
  }
}
