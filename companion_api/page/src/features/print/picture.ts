// Prepares a user's picture for upload. The browser decodes it, because the standalone app's Python cannot.

const MAX_SIDE_PIXELS = 2400;
const JPEG_QUALITY = 0.92;

/** Resolves to the picture as a JPEG file in base64: upright, on white, and without metadata. */
export async function encodePicture(file: File, maxSidePixels = MAX_SIDE_PIXELS) {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error("This browser cannot read that file as a picture. Try a JPEG or PNG file.");
  });
  const scale = Math.min(1, maxSidePixels / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return canvas.toDataURL("image/jpeg", JPEG_QUALITY).split(",")[1] ?? "";
}
