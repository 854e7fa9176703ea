import type { JsonResponse } from "../../api/types.ts";

export type Tournament = JsonResponse<"/api/tournaments/{tournament_id}">;
export type TournamentRow = JsonResponse<"/api/tournaments">[number];
/** What the key of a player, or of a pairing slip, is for. */
export type OwnView = JsonResponse<"/api/tournaments/{tournament_id}/me">;
export type Match = OwnView["matches"][number];
export type Entrant = Tournament["players"][number];
export type Season = JsonResponse<"/api/seasons/standings">;
export type RatingRow = JsonResponse<"/api/ratings">[number];
export type RatingPoint = JsonResponse<"/api/profiles/{profile_id}/rating">[number];

/** Sends a change to `path`, which follows the tournament's own. Resolves to whether it was accepted. */
export type SendChange = (method: "POST" | "PUT" | "DELETE", path: string, body?: object) => Promise<boolean>;

/** The props of each sheet that changes a tournament. */
export interface SheetProps {
  tournament: Tournament;
  sendChange: SendChange;
  onClose: () => void;
}
