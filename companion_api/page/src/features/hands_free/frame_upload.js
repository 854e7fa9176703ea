// Uploads camera frames one at a time: many while the image changes, and few while it is still.
import { isRetryable, sendRequest, uploadFile } from "../../api/client.ts";
import { sleep } from "../../api/sleep.ts";
import { RawFrameCapture } from "../../standalone/raw_frame_capture.ts";
import { isStandalone } from "../../state/host.ts";

const MAX_FRAME_SIZE_PX = 1280;
// An uncompressed frame of this many pixels is within the server's MAX_FRAME_BYTES.
const MAX_FRAME_PIXEL_COUNT = 1280 * 1024;
const JPEG_QUALITY = 0.85;
const FRAME_INTERVAL_MS = 90;
const RETRY_DELAY_MS = 1000;
// The tracker confirms a card once it is stationary, so this many static frames follow the last change.
const STATIC_FRAME_COUNT = 8;
// The tracker takes a longer gap between frames as an interruption.
const HEARTBEAT_INTERVAL_MS = 3000;
const THUMBNAIL_SIZE_PX = { width: 96, height: 54 };
const PIXEL_DIFFERENCE_THRESHOLD = 22;
const MIN_CHANGED_PIXEL_COUNT = 4;

const INTERRUPTED_READING = { outlines: [], framing: "unknown", advice: "The camera is paused.", isInterrupted: true };
const OFFLINE_DELAY_MS = 4000;

function drawFrame(context, video, { width, height }) {
  if (context.canvas.width !== width || context.canvas.height !== height)
    Object.assign(context.canvas, { width, height });
  context.imageSmoothingQuality = "medium";
  context.drawImage(video, 0, 0, width, height);
}

function hasMotion(pixels, previousPixels) {
  let changedCount = 0;
  for (let greenIndex = 1; greenIndex < pixels.length; greenIndex += 4)
    changedCount += Math.abs(pixels[greenIndex] - previousPixels[greenIndex]) > PIXEL_DIFFERENCE_THRESHOLD;
  return changedCount >= MIN_CHANGED_PIXEL_COUNT;
}

function computeFrameSize({ videoWidth: width, videoHeight: height }) {
  const scale = Math.min(
    1,
    MAX_FRAME_SIZE_PX / Math.max(width, height),
    Math.sqrt(MAX_FRAME_PIXEL_COUNT / (width * height)),
  );
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

function encodeJpeg(context) {
  // Chromium's `toBlob` waits until the page is idle, which an animation can delay by a second.
  const binaryString = atob(context.canvas.toDataURL("image/jpeg", JPEG_QUALITY).split(",")[1]);
  const bytes = new Uint8Array(binaryString.length);
  for (let index = 0; index < binaryString.length; index++) bytes[index] = binaryString.charCodeAt(index);
  return bytes;
}

/** Has the methods of `RawFrameCapture`. It draws the whole frame only if that is sent. */
function createJpegCapture() {
  const [thumbnailContext, frameContext] = [true, false].map((willReadFrequently) =>
    document.createElement("canvas").getContext("2d", { willReadFrequently, alpha: false }),
  );
  let source = null;
  return {
    capture(video, size) {
      source = { video, size };
    },
    createThumbnail(size) {
      drawFrame(thumbnailContext, source.video, size);
      return thumbnailContext.getImageData(0, 0, size.width, size.height).data;
    },
    encodeFrame() {
      drawFrame(frameContext, source.video, source.size);
      return encodeJpeg(frameContext);
    },
  };
}

function isInterrupted(video) {
  const [track] = video.srcObject.getVideoTracks();
  return video.paused || track.muted || track.readyState === "ended";
}

/** Returns the path of a new camera of the table. It stays the same when the stream is reopened. */
export const createCameraPath = (tableId) =>
  `/tables/${tableId}/cameras/${crypto.randomUUID().replaceAll("-", "").slice(0, 16)}`;

export const stopCamera = (path) => sendRequest(path, { method: "DELETE" }).catch(() => null);

/** Uploads frames until `signal` aborts. Retries after a transient error, and throws any other. */
export async function uploadFrames(video, path, onReading, signal) {
  const frames = isStandalone ? new RawFrameCapture() : createJpegCapture();
  let isRegistered = false;
  let sentThumbnail = null;
  let pendingFrameCount = 0;
  let uploadTime = performance.now();
  while (!signal.aborted) {
    const startTime = performance.now();
    let intervalCount = 1;
    try {
      if (!isRegistered) await sendRequest(path, { method: "PUT", signal });
      isRegistered = true;
      if (video.readyState >= video.HAVE_METADATA && isInterrupted(video)) {
        // A phone pauses the video for a call or a locked screen, and does not always resume it.
        video.play().catch(() => {});
        await sleep(RETRY_DELAY_MS);
        sentThumbnail = null;
        if (isInterrupted(video) && !signal.aborted) onReading(INTERRUPTED_READING);
      } else if (video.readyState >= video.HAVE_CURRENT_DATA) {
        await frames.capture(video, computeFrameSize(video));
        const thumbnail = frames.createThumbnail(THUMBNAIL_SIZE_PX);
        if (!sentThumbnail || hasMotion(thumbnail, sentThumbnail))
          [sentThumbnail, pendingFrameCount] = [thumbnail, 1 + STATIC_FRAME_COUNT];
        if (performance.now() - uploadTime > HEARTBEAT_INTERVAL_MS) pendingFrameCount ||= 1;
        if (pendingFrameCount) {
          const reading = await uploadFile(`${path}/frames`, frames.encodeFrame(), { signal });
          // A resting server would discard the next frame, so that one is not captured.
          if (reading.is_resting) intervalCount = 2;
          pendingFrameCount = Math.max(0, pendingFrameCount - intervalCount);
          uploadTime = performance.now();
          if (!signal.aborted) onReading(reading);
        }
      }
    } catch (error) {
      if (!isRetryable(error)) throw error;
      if (performance.now() - uploadTime > OFFLINE_DELAY_MS && !signal.aborted)
        onReading({ outlines: [], framing: "offline", advice: error.message });
      await sleep(RETRY_DELAY_MS);
    }
    await sleep(startTime + intervalCount * FRAME_INTERVAL_MS - performance.now());
  }
}
