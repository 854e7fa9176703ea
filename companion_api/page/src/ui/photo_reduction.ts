// Reduces a photo as the scanner would, so that less is uploaded and Python never holds a large image.

// These equal TARGET_PIXELS in scanner/backend_settings.py and PHOTO_LIMIT in scanner/backend.py.
const TARGET_PIXELS = 2_500_000;
const MAX_MEGAPIXELS = 210;
const JPEG_QUALITY = 0.95;

/** Resolves when the size is known. The browser decodes the pixels only when they are drawn. */
const loadImage = (url: string) =>
  new Promise<HTMLImageElement | undefined>((resolve) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => resolve(undefined);
    image.src = url;
  });

/** Returns undefined if `image` needs no reduction, or cannot be decoded to its end. */
function reduceImage(image: HTMLImageElement): Promise<Blob> | undefined {
  const pixelCount = image.naturalWidth * image.naturalHeight;
  if (pixelCount > MAX_MEGAPIXELS * 1e6) throw new Error(`The image has more than ${MAX_MEGAPIXELS} megapixels.`);
  const factor = Math.floor(Math.sqrt(pixelCount / TARGET_PIXELS));
  if (factor < 2) return;
  const [width, height] = [Math.ceil(image.naturalWidth / factor), Math.ceil(image.naturalHeight / factor)];
  const canvas = new OffscreenCanvas(width, height);
  // A canvas on the graphics processor would need the whole photo as a texture.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return;
  context.imageSmoothingQuality = "medium";
  // This applies the EXIF orientation.
  context.drawImage(image, 0, 0, width, height);
  if (context.getImageData(width - 1, height - 1, 1, 1).data[3] === 0) return;
  Object.assign(context, { globalCompositeOperation: "destination-over", fillStyle: "white" });
  context.fillRect(0, 0, width, height);
  return canvas.convertToBlob({ type: "image/jpeg", quality: JPEG_QUALITY });
}

/** Resolves to an upright JPEG, or to `photo` itself if it is small or the browser cannot decode it. */
export async function reducePhoto(photo: Blob): Promise<Blob> {
  const url = URL.createObjectURL(photo);
  try {
    const image = await loadImage(url);
    return (await (image && reduceImage(image))) ?? photo;
  } finally {
    URL.revokeObjectURL(url);
  }
}
