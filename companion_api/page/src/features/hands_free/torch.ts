import { useEffect, useState } from "preact/hooks";

/** Returns the torch's state and its setter, or null if the camera has none. A reopened camera keeps the state. */
export function useTorch(stream: MediaStream | undefined) {
  const [isOn, setIsOn] = useState(false);
  const track = stream?.getVideoTracks()[0];
  const isAvailable = Boolean((track?.getCapabilities() as { torch?: unknown } | undefined)?.torch);
  useEffect(() => {
    const constraints = { ...track?.getConstraints(), advanced: [{ torch: isOn } as MediaTrackConstraintSet] };
    if (isAvailable) track?.applyConstraints(constraints).catch(() => setIsOn(false));
  }, [track, isOn]);
  return isAvailable ? { isOn, setIsOn } : null;
}
