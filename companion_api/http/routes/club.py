"""Routes for player lists, seasons, ratings, and the documents of tournaments and seasons."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from attrition_tabletop.tournament_documents import Ranking, TournamentDocument
from companion_api.application import NO_ADDRESSES, Application
from companion_api.common.limits import MAX_PLAYER_LIST_BYTES, MAX_TITLE_LENGTH
from companion_api.common.ports import Paper
from companion_api.http.dependencies import CurrentApplication, CurrentTournament
from companion_api.http.transfers import build_attachment, declare_download, declare_upload, read_upload
from companion_api.tournaments import documents, seasons
from companion_api.tournaments.matches import Match
from companion_api.tournaments.player_list import PlayerList, read_player_list
from companion_api.tournaments.ratings import RatingPoint, RatingRow

router = APIRouter(tags=["club"])

SeasonName = Annotated[str, Query(max_length=MAX_TITLE_LENGTH)]


@router.post("/player-list", **declare_upload(MAX_PLAYER_LIST_BYTES))
async def parse_player_list(
    request: Request,
    application: CurrentApplication,
    encoding: Annotated[str | None, Query(max_length=40)] = None,
) -> PlayerList:
    """Reads the names in a pasted list, a CSV file or an XLSX workbook. It changes nothing."""
    return await application.executor.run(read_player_list, await read_upload(request), encoding)


@router.get("/tournaments/{tournament_id}/slips.pdf", **declare_download("application/pdf"))
async def download_slips(
    tournament: CurrentTournament, application: CurrentApplication, paper: Paper = "a4"
) -> Response:
    """Returns the current round's pairing slips. Each has a QR code with the key of its match."""

    def build_link(match: Match) -> str | None:
        if application.addresses is NO_ADDRESSES:
            return None
        key = application.tournament_keys.issue_match_key(tournament, match)
        return f"{application.addresses.phone_urls[0]}#/club/{tournament.id}/slip?key={key}"

    slips = documents.build_slips(tournament, build_link)
    return await _send_pdf(application, slips, f"round {tournament.round_number}", paper)


@router.get("/tournaments/{tournament_id}/bracket.pdf", **declare_download("application/pdf"))
async def download_bracket(
    tournament: CurrentTournament, application: CurrentApplication, paper: Paper = "a4"
) -> Response:
    return await _send_pdf(application, documents.build_bracket(tournament), "bracket", paper)


@router.get("/tournaments/{tournament_id}/standings.pdf", **declare_download("application/pdf"))
async def download_standings_pdf(
    tournament: CurrentTournament, application: CurrentApplication, paper: Paper = "a4"
) -> Response:
    return await _send_pdf(application, documents.build_standings(tournament), "standings", paper)


@router.get("/tournaments/{tournament_id}/standings.csv", **declare_download("text/csv"))
async def download_standings_csv(tournament: CurrentTournament) -> Response:
    return _send_csv(documents.build_standings(tournament))


@router.get("/seasons")
async def list_seasons(application: CurrentApplication) -> list[str]:
    """Returns the names, the latest first."""
    return seasons.list_season_names(application.club)


@router.get("/seasons/standings")
async def read_season(name: SeasonName, application: CurrentApplication) -> seasons.Season:
    return seasons.build_season(application.club, name)


@router.get("/seasons/standings.pdf", **declare_download("application/pdf"))
async def download_season_pdf(
    name: SeasonName, application: CurrentApplication, paper: Paper = "a4"
) -> Response:
    ranking = documents.build_season_standings(seasons.build_season(application.club, name))
    return await _send_pdf(application, ranking, "standings", paper)


@router.get("/seasons/standings.csv", **declare_download("text/csv"))
async def download_season_csv(name: SeasonName, application: CurrentApplication) -> Response:
    return _send_csv(documents.build_season_standings(seasons.build_season(application.club, name)))


@router.get("/ratings")
async def list_ratings(application: CurrentApplication) -> list[RatingRow]:
    """Returns the highest first."""
    return application.ratings.list_ratings()


@router.get("/profiles/{profile_id}/rating")
async def read_rating_history(profile_id: str, application: CurrentApplication) -> list[RatingPoint]:
    """Returns the rating after each tournament match, the earliest first."""
    return application.ratings.list_history(application.storage.profiles.get_by_id(profile_id).id)


async def _send_pdf(
    application: Application, document: TournamentDocument, label: str, paper: Paper
) -> Response:
    render = application.get_pdf_renderer().render_tournament_document
    pdf = await application.executor.run(render, document, paper)
    return build_attachment(pdf, f"{document.title} {label}.pdf", "application/pdf")


def _send_csv(ranking: Ranking) -> Response:
    return build_attachment(documents.encode_ranking(ranking), f"{ranking.title} standings.csv", "text/csv")
