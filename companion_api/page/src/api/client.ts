import { HOST_LABEL } from "../state/host.ts";
import { getKeys, isSecret, rejectKey, saveKey } from "../state/keys.ts";
import type { Transport } from "./transport.ts";
import type { Device, Problem } from "./types.ts";

interface RequestOptions extends RequestInit {
  /** The bearer token to send instead of the saved keys. */
  key?: string;
}

const NO_RESPONSE_STATUS = 0;
const RETRYABLE_STATUSES = [NO_RESPONSE_STATUS, 408, 429];
const OBJECT_URL_LIFETIME_MS = 60_000;

let transport: Transport;
let lastAcceptedKey: string | undefined;

/** An error response, or a network failure, whose `status` is 0. `message` is written for a player. */
export class ApiError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export const isRetryable = (error: unknown) => error instanceof ApiError && RETRYABLE_STATUSES.includes(error.status);

/** Capitalizes `text` and ends it with a full stop if it has no final punctuation. */
export const formatSentence = (text: string) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");

/** Must be called before the first request. */
export function setTransport(newTransport: Transport) {
  transport = newTransport;
}

function throwNetworkError(): never {
  throw new ApiError(NO_RESPONSE_STATUS, formatSentence(`${HOST_LABEL} is out of reach`));
}

async function sendWithKey(key: string, path: string, init: RequestInit) {
  const headers = { Authorization: `Bearer ${key}`, ...init.headers };
  const response = await transport(path, { ...init, headers }).catch(throwNetworkError);
  if (response.ok) return response;
  if (response.status === 401) rejectKey(key);
  const problem: Partial<Problem> = await response.json().catch(() => ({}));
  throw new ApiError(response.status, formatSentence(problem.detail ?? `${HOST_LABEL} could not do that`));
}

/** Tries each saved key until one is accepted, because only the server knows which tables a guest key opens. */
export async function sendRequest(path: string, { key, ...init }: RequestOptions = {}) {
  const getPriority = (savedKey: string) => (isSecret(savedKey) ? 0 : savedKey === lastAcceptedKey ? 1 : 2);
  const candidateKeys = key !== undefined ? [key] : getKeys().toSorted((a, b) => getPriority(a) - getPriority(b));
  let accessError = new ApiError(401, "Scan the QR code on the laptop to join.");
  for (const candidateKey of candidateKeys) {
    try {
      const response = await sendWithKey(candidateKey, path, init);
      if (!key) lastAcceptedKey = candidateKey;
      return response;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status !== 401 && (error.status !== 403 || isSecret(candidateKey))) throw error;
      if (accessError.status === 401) accessError = error;
    }
  }
  throw accessError;
}

/** Resolves to the parsed body of the response, which is null for a 204. The default method is GET. */
export async function fetchJson<Body>(path: string, options?: RequestOptions): Promise<Body> {
  const response = await sendRequest(path, options);
  return response.status === 204 ? (null as Body) : response.json().catch(throwNetworkError);
}

const postBody = <Body>(path: string, body: BodyInit, contentType: string, options?: RequestOptions) =>
  fetchJson<Body>(path, { method: "POST", body, headers: { "Content-Type": contentType }, ...options });

export const postJson = <Body>(path: string, body: object, options?: RequestOptions) =>
  postBody<Body>(path, JSON.stringify(body), "application/json", options);

export const uploadFile = <Body>(path: string, content: BodyInit, options?: RequestOptions) =>
  postBody<Body>(path, content, "application/octet-stream", options);

/** Resolves to the response as a file. A plain link would need the key in its URL. */
export async function fetchFile(path: string, options?: RequestOptions) {
  const response = await sendRequest(path, options);
  const name = decodeURIComponent(response.headers.get("Content-Disposition")?.split("''")[1] ?? "");
  const content = await response.blob().catch(throwNetworkError);
  return new File([content], name, { type: content.type });
}

export function saveFile(file: File) {
  const link = document.createElement("a");
  link.download = file.name;
  link.href = URL.createObjectURL(file);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), OBJECT_URL_LIFETIME_MS);
}

export const downloadFile = async (path: string) => saveFile(await fetchFile(path));

/** Verifies `key` with the server and saves it. Resolves to whether it is a guest key. */
export async function registerKey(key: string) {
  const { guest: isGuest } = await fetchJson<Device>("/device", { key });
  saveKey(key, { isGuest });
  return isGuest;
}
