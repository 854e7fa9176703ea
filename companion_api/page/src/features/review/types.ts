import type { paths } from "../../api/schema.d.ts";

type JsonResponse<Operation> = Operation extends { responses: { 200: { content: { "application/json": infer Body } } } }
  ? Body
  : never;

export type ReviewProgress = JsonResponse<paths["/api/tables/{table_id}/reviews/{war_number}"]["post"]>;
export type WarReview = NonNullable<ReviewProgress["review"]>;
export type Decision = WarReview["decisions"][number];
export type AccuracyHistory = JsonResponse<paths["/api/profiles/{profile_id}/accuracy"]["get"]>;
export type Puzzle = JsonResponse<paths["/api/profiles/{profile_id}/puzzles"]["get"]>[number];
export type PlayerNames = Record<Decision["side"], string>;

/** The result of `useFetch`. */
export interface Fetched<Body> {
  data?: Body;
  error?: Error;
  reload(): void;
}
