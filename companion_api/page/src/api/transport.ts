/**
 * Carries one request to the companion. `path` is the part after `/api`, with its query.
 * It behaves like `fetch`: it honours `init.signal`, streams the body, and rejects only if there is no response.
 */
export type Transport = (path: string, init: RequestInit) => Promise<Response>;

export const httpTransport: Transport = (path, init) => fetch(`api${path}`, init);
