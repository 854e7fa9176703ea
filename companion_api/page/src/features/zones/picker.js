// Selection of the card to play, by tap or by camera.

import { html } from "htm/preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { uploadFile } from "../../api/client.ts";
import { sleep } from "../../api/sleep.ts";
import { createPersistentStore } from "../../state/store.ts";
import { Choice, Icon, PhotoButtons, Sheet } from "../../ui/index.js";
import { CardTile, sortByCost } from "./cards.js";

const MAX_FRAME_SIZE_PX = 960;
const FRAME_INTERVAL_MS = 200;
const entryMode = createPersistentStore("zones-way", "tap");

function captureFrame(video) {
  const canvas = document.createElement("canvas");
  const scale = Math.min(1, MAX_FRAME_SIZE_PX / Math.max(video.videoWidth, video.videoHeight));
  canvas.width = video.videoWidth * scale;
  canvas.height = video.videoHeight * scale;
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.85));
}

/** Passes one frame at a time to `onFrame` while mounted. Renders nothing if there is no camera. */
function Viewfinder({ onFrame }) {
  const video = useRef();
  const [hasCamera, setHasCamera] = useState(Boolean(navigator.mediaDevices));
  useEffect(() => {
    let isMounted = true;
    async function streamFrames() {
      const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment", width: 1280 } });
      try {
        if (isMounted) video.current.srcObject = stream;
        while (isMounted) {
          if (video.current.paused) video.current.play().catch(() => {});
          if (video.current.videoWidth) await onFrame(await captureFrame(video.current)).catch(() => {});
          await sleep(FRAME_INTERVAL_MS);
        }
      } finally {
        for (const track of stream.getTracks()) track.stop();
      }
    }
    streamFrames().catch(() => setHasCamera(false));
    return () => {
      isMounted = false;
    };
  }, []);
  return (
    hasCamera &&
    html`<video ref=${video} class="z-viewfinder" autoplay muted playsinline aria-hidden="true"></video>`
  );
}

function CameraEntry({ table, cards, renderTile }) {
  const [reading, setReading] = useState(null);
  const { name } = table.view.players[table.view.to_act];
  const readImage = (image) => uploadFile(`/zones/${table.id}/photo`, image);
  // A detected card stays listed after it leaves the frame, so that the player can put it down before tapping.
  async function handleFrame(frame) {
    const newReading = await readImage(frame);
    setReading((previous) =>
      newReading.cards.length || (newReading.strangers.length && !previous?.cards.length) ? newReading : previous,
    );
  }
  const advice = !reading
    ? "Show the card, with its chequered squares in view."
    : reading.cards.length
      ? "Tap it to play it."
      : reading.strangers.length
        ? `Card ${reading.strangers[0]} is not in ${name}'s deck.`
        : "No card could be read. Come closer, and keep glare off it.";
  return html`<${Viewfinder} onFrame=${handleFrame} />
    <p role="status">${advice}</p>
    <div class="z-tiles">${reading?.cards.filter((id) => cards[id]).map((id) => renderTile(cards[id]))}</div>
    <${PhotoButtons} plain onPhoto=${async (photo) => setReading(await readImage(photo))} />`;
}

export function CardPicker({ table, cards, onPick, onClose }) {
  const { combat, players, to_act: seat, play_objections: objections } = table.view;
  const mode = entryMode.use();
  const options = sortByCost(cards).filter((card) => (card.type === "counter") === Boolean(combat));
  const renderTile = (card) =>
    html`<${CardTile} key=${card.id} card=${card} isUnplayable=${objections[card.id]} onClick=${() => onPick(card)} />`;
  const modeLabels = { tap: html`<${Icon} name="keys" />Tap`, camera: html`<${Icon} name="camera" />Camera` };
  return html`<${Sheet} title="${players[seat].name} has ${players[seat].ready_supply} to spend" onClose=${onClose}>
    <${Choice} label="How to name the card" options=${modeLabels} value=${mode} onChange=${entryMode.set} />
    ${
      mode === "camera"
        ? html`<${CameraEntry} table=${table} cards=${cards} renderTile=${renderTile} />`
        : html`<div class="z-tiles">${options.map(renderTile)}</div>`
    }
  <//>`;
}
