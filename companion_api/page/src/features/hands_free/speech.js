export const canSpeak = "speechSynthesis" in window;

// Safari lists Apple's novelty voices first and marks every voice as the default. Chrome gives only their names.
const NOVELTY_VOICE_URI =
  /^com\.apple\.(speech\.synthesis|eloquence)\.|^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Good News|Jester|Organ|Superstar|Trinoids|Whisper|Wobble|Zarvox)$/;

function chooseVoice(voices) {
  const standardVoices = voices.filter((voice) => !NOVELTY_VOICE_URI.test(voice.voiceURI));
  const getScore = (voice) => 2 * voice.default + (voice.lang === navigator.language);
  return (standardVoices.length ? standardVoices : voices).toSorted((a, b) => getScore(b) - getScore(a))[0];
}

const MAX_QUEUE_LENGTH = 4;
/** Whether each utterance that has not ended is protected. */
const queue = new Map();

/** Speaks `text`. It cancels the current utterances, unless one of them `isProtected` and the queue is short. */
export function speakText(text, isProtected = false) {
  if (!canSpeak) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { lang: "en", rate: 1.15 });
  // A remote voice would send the text to a third party.
  const localVoices = speechSynthesis.getVoices().filter((voice) => voice.localService && voice.lang.startsWith("en"));
  const voice = chooseVoice(localVoices);
  if (voice) utterance.voice = voice;
  else if (speechSynthesis.getVoices().some(({ localService }) => !localService)) return;
  if (!speechSynthesis.speaking || queue.size >= MAX_QUEUE_LENGTH || ![...queue.values()].includes(true)) {
    if (speechSynthesis.speaking) speechSynthesis.cancel();
    queue.clear();
  }
  queue.set(utterance, isProtected);
  utterance.onend = () => queue.delete(utterance);
  speechSynthesis.speak(utterance);
}
