/// <reference lib="es2024.arraybuffer" />
// The libraries and browser APIs that `scanner/browser/backend.py` calls. All scanning logic is in Python.
import type { PyodideAPI } from "pyodide";
import { decompress, fetchBytes, unpackBundle } from "./bundles.ts";
import type { SiteManifest } from "./protocol.ts";
import { type Bytes, convertToBgr } from "./vision_pixels.ts";

interface Tensor {
  data: Float32Array;
  dims: number[];
}

interface OnnxRuntime {
  env: { wasm: object };
  Tensor: new (type: "uint8", data: Bytes, shape: number[]) => object;
  InferenceSession: {
    create(model: Bytes, options: object): Promise<{ run(inputs: object): Promise<Record<string, Tensor>> }>;
  };
}

/** Returns the image upright by its EXIF orientation, or undefined if it cannot be decoded. */
async function decodeImage(file: Bytes): Promise<ImageBitmap | undefined> {
  // The laptop's decoder also ignores colour profiles.
  return createImageBitmap(new Blob([file]), { colorSpaceConversion: "none" }).catch(() => undefined);
}

/** Returns the BGR pixels of `bitmap` at the given size. Transparent pixels are white. */
function readPixels(context: OffscreenCanvasRenderingContext2D, bitmap: ImageBitmap, width: number, height: number) {
  if (context.canvas.width !== width || context.canvas.height !== height)
    Object.assign(context.canvas, { width, height });
  Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "medium" });
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0, width, height);
  const pixels = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
  return convertToBgr(pixels, pixels);
}

/** Returns a function that runs `model` on a batch of images, and returns its only output. */
function loadNetwork(runtime: OnnxRuntime, binary: Bytes, model: Bytes) {
  // With variable input sizes, cached allocation plans accumulate without being reused.
  const session = runtime.InferenceSession.create(model, { enableMemPattern: false });
  // The first session has compiled the runtime.
  session.then(() => binary.length && binary.buffer.transfer(0));
  return async (pixels: Bytes, shape: number[]) =>
    Object.values(await (await session).run({ pixels: new runtime.Tensor("uint8", pixels, shape) }))[0];
}

/** Also installs the scanner's Python bundles. */
export async function loadVision(pyodide: PyodideAPI, baseUrl: string, manifest: SiteManifest) {
  const [runtimeUrl, opencvUrl] = ["onnxruntime", "opencv"].map((name) => `${baseUrl}${manifest.runtimes[name]}/`);
  const fetchWasm = async (url?: string) => decompress(pyodide, await fetchBytes(`${url}module.wasm.zst`));
  // A worker remembers that a script failed to load, so scripts are imported only after the downloads succeed.
  const [runtimeBinary, opencvBinary] = await Promise.all([
    fetchWasm(runtimeUrl),
    fetchWasm(opencvUrl),
    ...["numpy", "vision"].map(async (name) =>
      unpackBundle(pyodide, await fetchBytes(baseUrl + manifest.bundles[name])),
    ),
  ]);
  const runtime: OnnxRuntime = await import(/* @vite-ignore */ `${runtimeUrl}ort.wasm.min.mjs`);
  const cv: unknown = await (await import(/* @vite-ignore */ `${opencvUrl}opencv.js`)).default({
    wasmBinary: opencvBinary,
  });
  Object.assign(runtime.env.wasm, { numThreads: 1, wasmPaths: runtimeUrl, wasmBinary: runtimeBinary });
  // Both libraries keep their binaries after compiling them. Detaching a buffer frees it.
  opencvBinary.buffer.transfer(0);
  const context = new OffscreenCanvas(1, 1).getContext("2d", { alpha: false, willReadFrequently: true });
  if (!context) throw new Error("OffscreenCanvas has no 2D context");
  return {
    cv,
    decodeImage,
    readPixels: readPixels.bind(null, context),
    loadNetwork: loadNetwork.bind(null, runtime, runtimeBinary),
  };
}
