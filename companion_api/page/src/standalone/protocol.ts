// The messages between the page and the worker that runs Python.

/** Written into index.html by `attrition build-app`. Paths are relative to the site's root. */
export interface SiteManifest {
  /** The directory of each runtime, by name. */
  runtimes: Record<string, string>;
  /** The archive of each Python bundle. */
  bundles: Record<string, string>;
  /** The bundle of each Python module whose import fetches one. */
  modules: Record<string, string>;
  /** The file that answers each API path of a standard PDF download. */
  downloads: Record<string, string>;
}

export type PageMessage =
  | { type: "start"; baseUrl: string; manifest: SiteManifest }
  | { type: "request"; id: number; method: string; target: string; contentType: string; body: ArrayBuffer }
  | { type: "cancel"; id: number };

export type WorkerMessage =
  | { type: "ready" }
  | { type: "failed"; cause: string }
  /** A request's body, which Python has copied. */
  | { type: "spare"; buffer: ArrayBuffer }
  /** The first part of a response has its status and headers. */
  | { type: "part"; id: number; status?: number; headers: [string, string][]; body?: Uint8Array }
  | { type: "end"; id: number };
