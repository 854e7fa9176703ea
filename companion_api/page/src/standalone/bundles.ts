// Starts Pyodide, and installs the archives of companion_api/app_builder/bundles.py in its `site-packages`.
import type { loadPyodide, PyodideAPI } from "pyodide";
import type { SiteManifest } from "./protocol.ts";

const NEWLINE = 10;
// In chunks, because Python's WebAssembly memory never shrinks.
const DECOMPRESS_SOURCE = `
def decompress(data):
    from compression import zstd
    from js import Uint8Array

    compressed, decompressor = data.to_bytes(), zstd.ZstdDecompressor()
    output, offset = Uint8Array.new(zstd.get_frame_info(compressed).decompressed_size), 0
    while chunk := not decompressor.eof and decompressor.decompress(compressed, 2**20):
        output.subarray(offset, offset + len(chunk)).assign(chunk)
        compressed, offset = b"", offset + len(chunk)
    if not decompressor.eof:
        raise EOFError("the download is incomplete")
    return output

decompress`;

export async function fetchBytes(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: status ${response.status}`);
  return response.arrayBuffer();
}

/** For an `import` statement, which cannot await. Only a worker may block like this. */
export function fetchBytesSynchronously(url: string): ArrayBuffer {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch (cause) {
    // Pyodide raises only a real Error in Python, and this is a DOMException.
    throw new Error(`${url}: no connection`, { cause });
  }
  if (request.status !== 200) throw new Error(`${url}: status ${request.status}`);
  return request.response;
}

/** Decompresses Zstandard data, for which Safari has no API. */
export function decompress(pyodide: PyodideAPI, data: ArrayBuffer): Uint8Array<ArrayBuffer> {
  const callPython = pyodide.runPython(DECOMPRESS_SOURCE);
  const content = callPython(data);
  callPython.destroy();
  return content;
}

export function unpackBundle(pyodide: PyodideAPI, archive: ArrayBuffer): void {
  const content = decompress(pyodide, archive);
  const directory: string = pyodide.runPython("import site; site.getsitepackages()[0]");
  let offset = content.indexOf(NEWLINE) + 1;
  const index: [string, number][] = JSON.parse(new TextDecoder().decode(content.subarray(0, offset)));
  for (const [name, size] of index) {
    const path = `${directory}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, content.subarray(offset, offset + size));
    offset += size;
  }
}

/** Resolves to Pyodide with the `core` bundle installed. */
export async function startPython(baseUrl: string, manifest: SiteManifest): Promise<PyodideAPI> {
  // Safari lacks JSPI, so no browser uses it. Pyodide would otherwise run each callback on a new stack.
  Reflect.deleteProperty(WebAssembly, "Suspending");
  const indexURL = `${baseUrl}${manifest.runtimes.pyodide}/`;
  const [pyodide, archive] = await Promise.all([
    import(/* @vite-ignore */ `${indexURL}pyodide.mjs`).then((module: { loadPyodide: typeof loadPyodide }) =>
      module.loadPyodide({ indexURL }),
    ),
    fetchBytes(baseUrl + manifest.bundles.core),
  ]);
  unpackBundle(pyodide, archive);
  return pyodide;
}
