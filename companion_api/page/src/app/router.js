import { registerKey } from "../api/client.ts";
import { getKeys, getUrlKey, isGuestKey, isSecret } from "../state/keys.ts";
import { createStore } from "../state/store.ts";
import { clearToast, showToast } from "../state/toast.ts";

/** The path segments of the URL after `#/`, or null while the server verifies the key in the URL. */
export const routeSegments = createStore(null);

async function updateRoute() {
  const { hash } = location;
  const [path] = hash.split("?");
  const segments = path.split("/").slice(1).filter(Boolean);
  const key = getUrlKey();
  if (key && !isSecret(key) && !isGuestKey(key)) {
    routeSegments.set(null);
    // With no other key, the join screen explains a 401.
    await registerKey(key).catch((error) => (error.status !== 401 || getKeys().length) && showToast(error.message));
    if (location.hash !== hash) return;
  }
  // "Open in browser" in a QR app passes on the current URL, so the key stays in it. The exception is the
  // server's secret in a table's URL, which players share.
  if (segments[0] === "t" && isSecret(key)) history.replaceState(history.state, "", path);
  routeSegments.set(segments);
}

export function startRouter() {
  updateRoute();
  addEventListener("hashchange", () => {
    clearToast();
    updateRoute();
    scrollTo(0, 0);
  });
}
