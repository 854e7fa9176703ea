"""Routes for War reviews, and for the accuracy and the puzzles that a profile gets from them."""

from fastapi import APIRouter

from companion_api.careers import accuracy
from companion_api.careers.reviews import ReviewProgress
from companion_api.http.dependencies import CurrentApplication
from companion_api.http.routes.careers import CurrentProfile

router = APIRouter(tags=["reviews"])


@router.post("/tables/{table_id}/reviews/{war_number}")
async def advance_review(table_id: str, war_number: int, application: CurrentApplication) -> ReviewProgress:
    """Computes one more turn of a finished War's review. Repeat it until `review` is set.

    It is refused while any War is being fought at the table.
    """
    return await application.reviews.advance_review(table_id, war_number)


@router.get("/profiles/{profile_id}/accuracy")
async def read_accuracy(profile: CurrentProfile, application: CurrentApplication) -> accuracy.AccuracyHistory:
    return accuracy.read_accuracy(application.tables, profile.id)


@router.get("/profiles/{profile_id}/puzzles")
async def list_puzzles(profile: CurrentProfile, application: CurrentApplication) -> list[accuracy.Puzzle]:
    """Returns the player's own mistakes in reviewed Wars, with their solutions."""
    return accuracy.list_puzzles(application.storage, profile.id)
