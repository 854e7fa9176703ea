import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { postJson } from "../api/client.ts";
import { runWithErrorToast } from "../state/toast.ts";
import { Icon } from "./icons.js";
import { reducePhoto } from "./photo_reduction.ts";

const preloadScanner = () => postJson("/scanner", {}).catch(() => {});

/** Two file inputs, because some phones offer only the camera with `capture` and only the gallery without it. */
export function PhotoButtons({ onPhoto, label = "Take a photo", plain = false }) {
  const [isReading, setIsReading] = useState(false);
  async function handleFileChange({ target }) {
    const [file] = target.files;
    if (!file) return;
    setIsReading(true);
    await runWithErrorToast(async () => onPhoto(await reducePhoto(file)));
    target.value = "";
    setIsReading(false);
  }
  return html`<div class="buttons photo-buttons" aria-busy=${isReading}>
    <label class=${plain ? "button" : "button primary"}>
      <${Icon} name="camera" />${isReading ? "Reading…" : label}
      <input class="unseen" type="file" accept="image/*" capture="environment" onClick=${preloadScanner}
        disabled=${isReading} onChange=${handleFileChange} />
    </label>
    <label class="button">
      <${Icon} name="picture" />Gallery
      <input class="unseen" type="file" accept="image/*" onClick=${preloadScanner} disabled=${isReading}
        onChange=${handleFileChange} />
    </label>
  </div>`;
}
