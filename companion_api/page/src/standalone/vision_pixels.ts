// Converts the browser's pixels to the scanner's layout: rows of BGR bytes.

export type Bytes = Uint8Array<ArrayBuffer>;

/** Returns the part of `target` that was written. `target` needs one spare byte, and may be `rgba` itself. */
export function convertToBgr(rgba: Bytes, target: Bytes): Bytes {
  const sourceView = new DataView(rgba.buffer);
  const targetView = new DataView(target.buffer);
  const pixelCount = rgba.length >> 2;
  // Reading RGBA backwards gives ABGR, whose alpha is shifted out; the next pixel overwrites the last byte.
  for (let index = 0; index < pixelCount; index++) {
    targetView.setUint32(3 * index, sourceView.getUint32(4 * index, true) << 8);
  }
  return target.subarray(0, 3 * pixelCount);
}
