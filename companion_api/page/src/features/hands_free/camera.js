import { useEffect, useState } from "preact/hooks";

// At most 11 frames a second are read. Delivering and showing 30 costs as much CPU time as reading those.
const VIDEO_CONSTRAINTS = { width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 15 } };
const ERROR_MESSAGES = {
  NotAllowedError: "The browser may not use the camera. Allow it in this site's settings, then try again.",
  NotFoundError: "This device has no camera. Join with a phone and choose Watch there.",
  NotReadableError: "Another app is using the camera. Close it, then try again.",
};
// A call holds the camera, and releases it when it ends.
const BUSY_ERROR_NAMES = ["NotReadableError", "AbortError"];

function openStream(deviceId) {
  const openRearCamera = () =>
    navigator.mediaDevices.getUserMedia({ video: { ...VIDEO_CONSTRAINTS, facingMode: "environment" } });
  if (!deviceId) return openRearCamera();
  // A saved `deviceId` may be stale, because browsers assign new ids when site data is cleared.
  return navigator.mediaDevices
    .getUserMedia({ video: { ...VIDEO_CONSTRAINTS, deviceId: { exact: deviceId } } })
    .catch(openRearCamera);
}

/** Opens camera `deviceId`, or the rear camera. Sleep ends the track, so it is reopened when the page is visible. */
export function useCamera(deviceId) {
  const [camera, setCamera] = useState({});
  const [retryCount, setRetryCount] = useState(0);
  const retry = () => setRetryCount((count) => count + 1);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    (async () => {
      const stream = await openStream(deviceId);
      const [track] = stream.getVideoTracks();
      if (signal.aborted) return track.stop();
      signal.addEventListener("abort", () => track.stop());
      track.addEventListener("ended", () => document.hidden || retry(), { signal });
      addEventListener("visibilitychange", () => !document.hidden && track.readyState === "ended" && retry(), {
        signal,
      });
      const devices = await navigator.mediaDevices.enumerateDevices();
      const cameras = devices.filter((device) => device.kind === "videoinput");
      setCamera({ stream, cameras, currentDeviceId: track.getSettings().deviceId });
    })().catch((error) => {
      const errorMessage = ERROR_MESSAGES[error.name] ?? "The camera could not be opened.";
      if (!signal.aborted) setCamera({ errorMessage, isBusy: BUSY_ERROR_NAMES.includes(error.name) });
    });
    return () => controller.abort();
  }, [deviceId, retryCount]);
  return { ...camera, retry };
}
