"""The content of pairing slips, the bracket, and standings for PDF and CSV files."""

from collections.abc import Callable, Sequence

from attrition_tabletop.messages import format_count
from attrition_tabletop.tournament_documents import Bracket, BracketMatch, PairingSlips, Ranking, Slip
from companion_api.common.csv_format import encode_csv
from companion_api.common.errors import ConflictError
from companion_api.tournaments.matches import Match
from companion_api.tournaments.seasons import Season
from companion_api.tournaments.standings import TIE_BREAKS
from companion_api.tournaments.tournament import Tournament
from companion_api.tournaments.view import build_row


def build_slips(tournament: Tournament, build_link: Callable[[Match], str | None]) -> PairingSlips:
    """Return the current round's slips, by table number."""
    _require_round(tournament)
    slips, byes = [], []
    for match in tournament.rounds[-1]:
        names = _list_names(tournament, match)
        if match.is_bye:
            byes += names
        else:
            slips.append(Slip(match.table_number or 0, names[0], names[1], build_link(match)))
    subtitle = f"Round {tournament.round_number} · {build_row(tournament).subtitle}"
    return PairingSlips(tournament.state.settings.name, subtitle, sorted(slips), byes)


def build_bracket(tournament: Tournament) -> Bracket:
    if tournament.format != "knockout":
        raise ConflictError("Only a knockout has a bracket.")
    _require_round(tournament)
    round_count = max(match.round_number + match.slot.bit_length() for match in tournament.matches)
    rounds: list[list[BracketMatch | None]] = [[None] * 2**index for index in reversed(range(round_count))]
    for match in tournament.matches:
        winner_index = None if match.winner is None else match.players.index(match.winner)
        rounds[match.round_number - 1][match.slot] = BracketMatch(
            _list_names(tournament, match), winner_index, _describe_result(match)
        )
    return Bracket(tournament.state.settings.name, _describe_progress(tournament), rounds)


def build_standings(tournament: Tournament) -> Ranking:
    rows: list[Sequence[str | float]] = [
        (
            standing.rank,
            tournament.players[standing.player].name,
            standing.points,
            standing.opponent_points,
            standing.margin,
            standing.head_to_head,
            standing.wins,
            standing.draws,
            standing.losses,
            standing.byes,
        )
        for standing in tournament.standings
    ]
    criteria = ["the round reached"] * (tournament.format == "knockout") + ["points", *TIE_BREAKS]
    return Ranking(
        tournament.state.settings.name,
        _describe_progress(tournament),
        ("Rank", "Name", "Points", *TIE_BREAKS, "Won", "Drawn", "Lost", "Byes"),
        rows,
        f"Ranked by {', then '.join(criteria).lower()}.",
    )


def build_season_standings(season: Season) -> Ranking:
    return Ranking(
        season.name,
        f"Season of {format_count(season.tournament_count, 'tournament')}",
        ("Rank", "Name", "Points", "Titles", "Margin", "Won", "Drawn", "Lost", "Tournaments"),
        [
            (
                row.rank,
                row.name,
                row.points,
                row.titles,
                row.margin,
                row.wins,
                row.draws,
                row.losses,
                row.tournament_count,
            )
            for row in season.standings
        ],
        "Ranked by points, then titles, then margin.",
    )


def encode_ranking(ranking: Ranking) -> bytes:
    """Return a CSV file. Whole points have no decimal separator, which differs between countries."""
    rows = (
        [int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in row]
        for row in ranking.rows
    )
    return encode_csv([ranking.headings, *rows])


def _require_round(tournament: Tournament) -> None:
    if not tournament.rounds:
        raise ConflictError("Pair the first round before you print this.")


def _list_names(tournament: Tournament, match: Match) -> list[str]:
    return [tournament.players[player].name for player in match.players]


def _describe_result(match: Match) -> str:
    if match.result is None:
        return ""
    return "forfeit" if match.result.is_forfeit else f"{match.result.margin:+}" * bool(match.result.margin)


def _describe_progress(tournament: Tournament) -> str:
    progress = f"Round {tournament.round_number}" if tournament.rounds else "Not started"
    row = build_row(tournament)
    return f"{row.played_on} · {row.subtitle} · {'Final' if row.finished else progress}"
