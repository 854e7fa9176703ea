import { formatCount, formatSigned } from "../../ui/index.js";
import type { Match, OwnView, Tournament, TournamentRow } from "./types.ts";

export const formatPoints = (points: number) => (points === 0.5 ? "½" : String(points).replace(".5", "½"));

export const formatRecord = ({ wins, draws, losses }: { wins: number; draws: number; losses: number }) =>
  `${wins}–${draws}–${losses}`;

export function describeResult({ winner, margin, forfeit }: NonNullable<Match["result"]>) {
  if (!winner) return forfeit ? "Both forfeited" : "Draw";
  return `${winner} won${forfeit ? " by forfeit" : margin ? `, ${formatSigned(margin)}` : ""}`;
}

export function describeMatch({ status, result, score, replay_count: replayCount }: Match, warCount: number) {
  if (result) return describeResult(result);
  if (status === "bye") return "Bye";
  if (!score) return replayCount ? "Drawn: play again" : "No result yet";
  return warCount > 1 ? `War ${score.war_number} of ${warCount}, ${score.wins.join("–")}` : "Playing";
}

/** Whether the organiser decides after each round if there is another. */
export const isOpenEnded = ({ format, settings }: Tournament | OwnView) => format === "swiss" && !settings.round_count;

const describeWinners = (names: string[]) => (names.length > 3 ? `${names.length} players` : names.join(" and "));

export function describeProgress(tournament: TournamentRow | Tournament | OwnView) {
  if (tournament.finished) return tournament.winners.length ? `Won by ${describeWinners(tournament.winners)}` : "Over";
  if (!tournament.round_number) return `${formatCount(tournament.player_count, "player")} so far`;
  const hasTotal = "settings" in tournament && !isOpenEnded(tournament);
  const total = hasTotal ? ` of ${tournament.planned_round_count}` : "";
  return `Round ${tournament.round_number}${total}`;
}
