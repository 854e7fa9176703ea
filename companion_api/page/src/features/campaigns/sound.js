import { useEffect, useRef } from "preact/hooks";
import { getSettings } from "../../state/settings.ts";

const MELODIES_HZ = { card: [330], beaten: [392, 262], battle: [196, 196, 294], over: [392, 523, 659, 784] };
const NOTE_DURATION_SECONDS = 0.11;
let audioContext;

// iOS starts audio only during a user gesture, and a melody is played later, after the server's response.
addEventListener("click", () => {
  if (!getSettings().sound) return;
  audioContext ??= new AudioContext();
  audioContext.resume();
});

function playMelody(frequencies) {
  frequencies.forEach((frequency, index) => {
    const startTime = audioContext.currentTime + index * NOTE_DURATION_SECONDS;
    const oscillator = new OscillatorNode(audioContext, { type: "triangle", frequency });
    const gainNode = new GainNode(audioContext);
    gainNode.gain
      .setValueAtTime(0.2, startTime)
      .exponentialRampToValueAtTime(0.001, startTime + 2 * NOTE_DURATION_SECONDS);
    oscillator.connect(gainNode).connect(audioContext.destination);
    oscillator.start(startTime);
    oscillator.stop(startTime + 2 * NOTE_DURATION_SECONDS);
  });
}

export function useSound({ revision, view: { war } }) {
  const previousRevision = useRef(revision);
  useEffect(() => {
    if (previousRevision.current === revision) return;
    previousRevision.current = revision;
    const isComparisonOpen = war.field?.compared && !war.field.settled;
    const melodyName = war.outcome ? "over" : !isComparisonOpen ? "card" : war.field.winner ? "beaten" : "battle";
    if (getSettings().sound && audioContext) playMelody(MELODIES_HZ[melodyName]);
  }, [revision]);
}
