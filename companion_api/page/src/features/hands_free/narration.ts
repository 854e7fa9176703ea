// What the camera's phone says, and when.
import { useEffect, useRef } from "preact/hooks";
import { speakText } from "./speech.js";

export interface Reading {
  framing: string;
  advice: string;
  aim?: string;
}
interface Notices {
  camera?: { id: string; words: string; cards: string[] } | null;
  question?: { id: string; text: string } | null;
}
export interface SpeechSettings {
  isSpeechOn: boolean;
  /** Each turned card is named, and the camera's aim is guided. It implies `isSpeechOn`. */
  isGuided: boolean;
}

const ADVICE_DELAY_MS = 1500;
const ADVICE_INTERVAL_MS = 8000;
const STOPPAGE_INTERVAL_MS = 30_000;
// A long announcement, such as a Campaign's standing, is not cut off by the next one.
const PROTECTED_TEXT_LENGTH = 70;

/** Calls `callback` whenever `key` changes, but not on the first render. */
function useChange(key: unknown, callback: () => void) {
  const previousKey = useRef(key);
  useEffect(() => {
    if (key !== previousKey.current) callback();
    previousKey.current = key;
  }, [key]);
}

/** Speaks `text` once it has been unchanged for `delayMs`, and then every `intervalMs`, unless that is null. */
function useRepeatedSpeech(text: string | null, delayMs: number, intervalMs: number | null) {
  useEffect(() => {
    if (!text) return;
    let timer = setTimeout(function speak() {
      speakText(text, true);
      if (intervalMs) timer = setTimeout(speak, intervalMs);
    }, delayMs);
    return () => clearTimeout(timer);
  }, [text]);
}

export function useAnnouncements({ camera, question }: Notices, { isSpeechOn, isGuided }: SpeechSettings) {
  useChange(camera?.id, () => {
    if (!isSpeechOn || !camera) return;
    const names = isGuided ? camera.cards.map((name) => `${name}.`) : [];
    const text = [...names, camera.words].join(" ").trim();
    if (text) speakText(text, isGuided || text.length > PROTECTED_TEXT_LENGTH);
  });
  useChange(question?.id, () => isSpeechOn && question && speakText(question.text, true));
}

/** When guided, a fault in the view is repeated until it is corrected. Otherwise it is spoken once. */
export function useSpokenAdvice(reading: Reading | null, { isSpeechOn, isGuided }: SpeechSettings) {
  const guidance = isGuided && (reading?.aim || reading?.advice);
  const isFault = reading?.framing.startsWith("too_") ?? false;
  const text = guidance || (isSpeechOn && isFault && reading?.advice) || null;
  const isRepeated =
    isGuided && Boolean(reading?.aim || reading?.framing === "unknown" || reading?.framing === "too_flat");
  useRepeatedSpeech(text, ADVICE_DELAY_MS, isRepeated ? ADVICE_INTERVAL_MS : null);
}

/** Says that no cards are being read, even if Speak is off: nobody is looking at the screen. */
export function useStoppageAlarm(reason: string | null) {
  const hasStopped = useRef(false);
  useRepeatedSpeech(reason && `I cannot see the table. ${reason}`, 0, STOPPAGE_INTERVAL_MS);
  useChange(Boolean(reason), () => {
    if (!reason && hasStopped.current) speakText("I can see the table again.", true);
    hasStopped.current = Boolean(reason);
  });
}
