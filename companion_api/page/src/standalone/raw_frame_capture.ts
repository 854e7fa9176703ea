// Camera frames for the worker, uncompressed: JPEG encoding and decoding would take longer than the scan.
import { type Bytes, convertToBgr } from "./vision_pixels.ts";

interface Size {
  width: number;
  height: number;
}

// scanner/browser/raw_frames.py reads this trailer: the width, the height and the signature, as 32-bit integers.
const TRAILER_BYTES = 12;
const SIGNATURE = 0x42475238;
// A thumbnail pixel is the mean of this many samples along each axis.
const SAMPLE_COUNT = 4;

/** Whether `copyTo` gives the upright picture at `size`. Safari has neither `rotation` nor format conversion. */
const isCopyable = (frame: VideoFrame & { rotation?: number; flip?: boolean }, { width, height }: Size) =>
  frame.rotation === 0 &&
  !frame.flip &&
  frame.visibleRect?.width === width &&
  frame.allocationSize({ format: "RGBX" }) === 4 * width * height;

/** Reuses its buffers, so a result is valid only until the next capture. */
export class RawFrameCapture {
  private size: Size = { width: 0, height: 0 };
  private rgba = new Uint8Array();
  private encoded = new Uint8Array();
  private readonly context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true, alpha: false });

  /** Captures the current frame at `size`. */
  async capture(video: HTMLVideoElement, size: Size): Promise<void> {
    const pixelCount = size.width * size.height;
    if (this.rgba.length !== 4 * pixelCount) {
      [this.rgba, this.encoded] = [new Uint8Array(4 * pixelCount), new Uint8Array(3 * pixelCount + TRAILER_BYTES)];
    }
    this.size = size;
    const frame = globalThis.VideoFrame && new VideoFrame(video);
    try {
      // Drawing takes longer, and Chromium then caches 150 MB of the frames that were drawn.
      if (frame && isCopyable(frame, size)) await frame.copyTo(this.rgba, { format: "RGBX" });
      else this.drawFrame(video);
    } finally {
      frame?.close();
    }
  }

  /** Returns RGBA pixels of which only the green is set. */
  createThumbnail({ width, height }: Size): Bytes {
    const thumbnail = new Uint8Array(4 * width * height);
    const sums = new Uint16Array(width * height);
    const [columnCount, rowCount] = [width * SAMPLE_COUNT, height * SAMPLE_COUNT];
    for (let row = 0; row < rowCount; row++) {
      const rowStart = Math.floor((row * this.size.height) / rowCount) * this.size.width;
      for (let column = 0; column < columnCount; column++) {
        const green = this.rgba[4 * (rowStart + Math.floor((column * this.size.width) / columnCount)) + 1] ?? 0;
        const index = Math.floor(row / SAMPLE_COUNT) * width + Math.floor(column / SAMPLE_COUNT);
        sums[index] = (sums[index] ?? 0) + green;
      }
    }
    sums.forEach((sum, index) => {
      thumbnail[4 * index + 1] = sum / SAMPLE_COUNT ** 2;
    });
    return thumbnail;
  }

  encodeFrame(): Bytes {
    const trailer = new DataView(this.encoded.buffer, convertToBgr(this.rgba, this.encoded).length);
    for (const [index, value] of [this.size.width, this.size.height, SIGNATURE].entries()) {
      trailer.setUint32(4 * index, value);
    }
    return this.encoded;
  }

  private drawFrame(video: HTMLVideoElement): void {
    const { context, size } = this;
    if (!context) throw new Error("OffscreenCanvas has no 2D context");
    if (context.canvas.width !== size.width || context.canvas.height !== size.height)
      Object.assign(context.canvas, size);
    context.imageSmoothingQuality = "medium";
    context.drawImage(video, 0, 0, size.width, size.height);
    this.rgba = new Uint8Array(context.getImageData(0, 0, size.width, size.height).data.buffer);
  }
}
