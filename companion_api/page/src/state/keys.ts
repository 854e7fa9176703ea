// This browser's bearer tokens: the server's secret, and one guest key for each invitation to a table.
import { isStandalone } from "./host.ts";
import { createPersistentStore, createStore } from "./store.ts";

// The standalone app's worker accepts any key.
const secret = isStandalone ? createStore("standalone") : createPersistentStore<string | null>("secret", null);
const guestKeys = createPersistentStore<string[]>("guest-keys", []);
// A rejected secret stays in storage, because another data directory may be served at this origin temporarily.
const rejectedKeys = createStore<string[]>([]);

export const normalizeKey = (text: string) => text.toLowerCase().replace(/[^a-z0-9]/g, "");
/** Returns the key in the URL's fragment, or an empty string. */
export const getUrlKey = () => normalizeKey(new URLSearchParams(location.hash.split("?")[1]).get("key") ?? "");
export const isSecret = (key: string) => key === secret.get();
export const isGuestKey = (key: string) => guestKeys.get().includes(key);
const omitKey = (keys: string[], key: string) => keys.filter((otherKey) => otherKey !== key);

/** Returns the keys that have not been rejected, with the secret first. */
export const getKeys = () =>
  [secret.get() ?? "", ...guestKeys.get()].filter((key) => key && !rejectedKeys.get().includes(key));

export function saveKey(key: string, { isGuest }: { isGuest: boolean }) {
  if (isGuest) guestKeys.set([key, ...omitKey(guestKeys.get(), key)]);
  else secret.set(key);
  rejectedKeys.set(omitKey(rejectedKeys.get(), key));
}

export function rejectKey(key: string) {
  if (isGuestKey(key)) guestKeys.set(omitKey(guestKeys.get(), key));
  rejectedKeys.set([key, ...omitKey(rejectedKeys.get(), key)]);
}

export function useAccess() {
  for (const store of [secret, guestKeys, rejectedKeys]) store.use();
  const [key = ""] = getKeys();
  return { hasKey: Boolean(key), isGuest: isGuestKey(key), wasRejected: rejectedKeys.get().length > 0 };
}
