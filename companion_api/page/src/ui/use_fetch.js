import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { fetchJson } from "../api/client.ts";

const RETRY_DELAY_MS = 1500;
const POLL_INTERVAL_MS = 4000;

/** Fetches `path`, and again when `version` changes or the page becomes visible. Retries after a network error. */
export function useFetch(path, version, fetchData = fetchJson) {
  const [result, setResult] = useState({});
  const [reloadCount, setReloadCount] = useState(0);
  const reload = () => setReloadCount((count) => count + 1);
  // A layout effect starts the request before the first paint.
  useLayoutEffect(() => {
    if (!path) return;
    const controller = new AbortController();
    const { signal } = controller;
    addEventListener("visibilitychange", () => document.hidden || reload(), { signal });
    fetchData(path).then(
      (data) => signal.aborted || setResult({ path, data }),
      (error) => {
        if (signal.aborted) return;
        if (error.status) return setResult({ path, error });
        setResult((previous) => (previous.path === path && previous.data ? previous : { path, error }));
        setTimeout(() => signal.aborted || reload(), RETRY_DELAY_MS);
      },
    );
    return () => controller.abort();
  }, [path, version, reloadCount]);
  return { ...(result.path === path && result), reload };
}

/** Returns a `version` for `useFetch` that changes every `POLL_INTERVAL_MS` while the page is visible. */
export function usePollingVersion() {
  const [version, setVersion] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setVersion(Date.now()), POLL_INTERVAL_MS);
    return () => clearInterval(timer);
  }, []);
  return version;
}

/** Returns whether this is the laptop's own browser, or undefined while that is loading. */
export const useIsLaptop = () => useFetch("/device").data?.laptop;
