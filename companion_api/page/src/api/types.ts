import type { paths } from "./schema.d.ts";

type JsonBody<Message> = Message extends { content: { "application/json": infer Body } } ? Body : never;
/** The body of a successful GET of `Path`. */
export type JsonResponse<Path extends keyof paths> = paths[Path] extends { get: { responses: { 200: infer Message } } }
  ? JsonBody<Message>
  : never;
type Undo = paths["/api/tables/{table_id}/undo"]["post"];

export type Device = JsonResponse<"/api/device">;
export type Problem = JsonBody<Undo["responses"]["4XX"]>;
/** The state of a table of any game. `view` is specific to the game. */
export type Snapshot = JsonBody<Undo["responses"][200]>;
/** The body of an undo, a redo or, with `events`, an action. */
export type TapBody = JsonBody<Undo["requestBody"]> & { events?: object[] };
