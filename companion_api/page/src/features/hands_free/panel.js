// The Watch tab: the live video, an overlay of the server's detections, and the camera options.
import "./panel.css";
import { html } from "htm/preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { updateSettings, useSettings } from "../../state/settings.ts";
import { IconButton, useWakeLock } from "../../ui/index.js";
import { useCamera } from "./camera.js";
import { createCameraPath, stopCamera, uploadFrames } from "./frame_upload.js";
import { useAnnouncements, useSpokenAdvice, useStoppageAlarm } from "./narration.ts";
import { OptionsSheet } from "./options_sheet.ts";
import { canSpeak, speakText } from "./speech.js";
import { useTorch } from "./torch.ts";

const INITIAL_READING = { outlines: [], framing: "unknown", advice: "Starting the camera…" };
const REOPEN_INTERVAL_MS = 6000;

/** Draws a circle around each detected corner index, and a label at the topmost index of each card. */
function Outlines({ outlines, aspectRatio }) {
  const sortedByY = outlines.toSorted((a, b) => a.y - b.y);
  const labelledOutlines = sortedByY.filter(
    (outline) => !outline.sure || outline === sortedByY.find(({ label }) => label === outline.label),
  );
  return html`<svg viewBox="0 0 1000 ${1000 / aspectRatio}" aria-hidden="true">
    ${outlines.map(({ sure, x, y, size }) => html`<circle class=${sure ? "" : "unsure"} cx=${x * 1000} cy=${y * 1000}
      r=${size * 700} />`)}
    ${labelledOutlines.map(({ label, x, y, size }) => html`<text x=${x * 1000} y=${(y - size) * 1000}
      font-size=${Math.max(62, 85 / aspectRatio)}>${label}</text>`)}
  </svg>`;
}

function CameraSelect({ cameras = [], currentDeviceId }) {
  if (cameras.length < 2) return null;
  return html`<select aria-label="Lens" value=${currentDeviceId}
    onChange=${(event) => updateSettings({ lens: event.target.value })}>
    ${cameras.map(({ deviceId, label }, index) =>
      html`<option value=${deviceId}>${label || `Lens ${index + 1}`}</option>`)}
  </select>`;
}

function SpeechSwitch({ isSpeechOn, onChange }) {
  function handleChange({ target: { checked } }) {
    onChange(checked);
    if (checked) speakText("I will call the cards.");
  }
  return html`<label>Speak<input type="checkbox" role="switch" checked=${isSpeechOn}
    onChange=${handleChange} /></label>`;
}

const CameraAlert = ({ message, buttonLabel, onRetry }) =>
  html`<div class="stopped" role="alert">
    <p>${message}</p>
    <button type="button" class="button" onClick=${onRetry}>${buttonLabel}</button>
  </div>`;

export default function CameraPanel({ table, onClose }) {
  const { lens: deviceId } = useSettings();
  // Not persisted: Safari allows speech only after a first utterance during a user gesture.
  const [isSpeechOn, setIsSpeechOn] = useState(false);
  const [isGuided, setIsGuided] = useState(false);
  const [areOptionsOpen, setAreOptionsOpen] = useState(false);
  const { stream, cameras, currentDeviceId, errorMessage, isBusy, retry } = useCamera(deviceId);
  const torch = useTorch(stream);
  const cameraPath = useMemo(() => createCameraPath(table.id), [table.id]);
  const hasWakeLock = useWakeLock();
  const video = useRef();
  const [reading, setReading] = useState(INITIAL_READING);
  const [uploadError, setUploadError] = useState(null);
  const [aspectRatio, setAspectRatio] = useState(16 / 9);
  const stopReason = errorMessage ?? uploadError;
  const isSightLost = reading.isInterrupted || ["blind", "offline"].includes(reading.framing);
  const hasStarted = reading !== INITIAL_READING;
  const speechSettings = { isSpeechOn, isGuided: isSpeechOn && isGuided };
  const stoppage = hasStarted ? (stopReason ?? (isSightLost ? reading.advice : null)) : null;
  useAnnouncements(table.notices, speechSettings);
  useSpokenAdvice(hasStarted && !stoppage && !table.view.war.outcome ? reading : null, speechSettings);
  useStoppageAlarm(table.view.finished ? null : stoppage);

  useEffect(() => () => stopCamera(cameraPath), [cameraPath]);
  const needsReopening = isBusy || (!stopReason && reading.isInterrupted);
  useEffect(() => {
    const timer = needsReopening && setInterval(() => document.hidden || retry(), REOPEN_INTERVAL_MS);
    return () => clearInterval(timer);
  }, [needsReopening]);
  useEffect(() => {
    setUploadError(null);
    if (!stream) return;
    const controller = new AbortController();
    video.current.srcObject = stream;
    uploadFrames(video.current, cameraPath, setReading, controller.signal).catch((error) =>
      setUploadError(error.message),
    );
    return () => controller.abort();
  }, [stream]);

  function changeGuidance(isEnabled) {
    setIsGuided(isEnabled);
    if (!isEnabled) return;
    setIsSpeechOn(true);
    speakText("I will name each card.");
  }
  function resumeVideo() {
    video.current.play().catch(() => {});
    retry();
  }
  const isWarOver = Boolean(table.view.war.outcome);
  const handleResize = ({ target }) => target.videoHeight && setAspectRatio(target.videoWidth / target.videoHeight);
  const optionsButton = html`<${IconButton} icon="more" label="Camera options"
    onClick=${() => setAreOptionsOpen(true)} />`;
  const torchButton = html`<button type="button" class="button" onClick=${() => torch.setIsOn(true)}>Torch</button>`;
  const options = html`<${CameraSelect} cameras=${cameras} currentDeviceId=${currentDeviceId} />
    ${torch && !torch.isOn && reading.framing === "too_dark" && torchButton}
    ${!hasWakeLock && html`<small>Turn off this phone's auto-lock.</small>`}
    ${canSpeak && html`<${SpeechSwitch} isSpeechOn=${isSpeechOn} onChange=${setIsSpeechOn} />`}
    ${optionsButton}`;
  const stopControls = html`<span>${table.view.finished ? "The camera is still on." : "Watching for the next War."}</span>
    <button type="button" class="button" onClick=${onClose}>Stop watching</button>${optionsButton}`;
  return html`<section class="watch ${isWarOver ? "between-wars" : ""}" aria-label="Camera">
    <div class="viewfinder" hidden=${Boolean(stopReason)}>
      <video ref=${video} autoplay muted playsinline onResize=${handleResize} aria-label="What the camera sees"></video>
      <${Outlines} outlines=${reading.outlines} aspectRatio=${aspectRatio} />
      <p class="framing ${reading.framing}" role="status">${reading.advice}</p>
    </div>
    ${stopReason && html`<${CameraAlert} message=${stopReason}
      buttonLabel=${uploadError ? "Watch from here" : "Try again"} onRetry=${retry} />`}
    ${!stopReason && reading.isInterrupted && html`<${CameraAlert} message="No cards are being read."
      buttonLabel="Resume" onRetry=${resumeVideo} />`}
    ${!stopReason && !reading.isInterrupted &&
      html`<div class="watch-options">${isWarOver ? stopControls : options}</div>`}
    ${areOptionsOpen && html`<${OptionsSheet} tableId=${table.id} isSealed=${table.view.war.sealed} torch=${torch}
      isGuided=${speechSettings.isGuided} onGuidedChange=${changeGuidance} onClose=${() => setAreOptionsOpen(false)} />`}
  </section>`;
}
