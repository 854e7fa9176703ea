import { useEffect, useState } from "preact/hooks";

/** Holds a screen wake lock while `isEnabled`. Returns false if the browser has denied it. */
export function useWakeLock(isEnabled = true) {
  const [isAcquired, setIsAcquired] = useState(true);
  useEffect(() => {
    if (!isEnabled) return;
    const controller = new AbortController();
    const { signal } = controller;
    let lock = null;
    let isRequesting = false;
    async function acquireLock() {
      if (document.hidden || isRequesting || (lock && !lock.released)) return;
      isRequesting = true;
      lock = await navigator.wakeLock?.request("screen").catch(() => null);
      isRequesting = false;
      if (signal.aborted) return lock?.release();
      setIsAcquired(Boolean(lock));
    }
    acquireLock();
    // Every browser releases the lock when the page is hidden, and WebKit grants the first only during a gesture.
    for (const eventName of ["visibilitychange", "click"])
      addEventListener(eventName, acquireLock, { signal, capture: true });
    return () => {
      controller.abort();
      lock?.release();
    };
  }, [isEnabled]);
  return isAcquired;
}
