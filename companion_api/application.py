"""The application core, wired to the ports that a host provides."""

from dataclasses import dataclass

from companion_api.careers.projection import CareerProjection
from companion_api.careers.reviews import ReviewService
from companion_api.common.addresses import LOOPBACK, Addresses
from companion_api.common.errors import UnsupportedError
from companion_api.common.ports import Executor, PdfRenderer, SecretStore
from companion_api.common.storage import Storage
from companion_api.games.campaigns.game import CAMPAIGNS
from companion_api.games.solo.game import SOLO
from companion_api.games.zones.game import ZONES
from companion_api.tables.branches import BranchIndex
from companion_api.tables.game import AnyGame
from companion_api.tables.invitations import Invitations
from companion_api.tables.manager import TableManager
from companion_api.tables.projection import ProjectionGroup
from companion_api.tournaments.access import TournamentKeys
from companion_api.tournaments.club import Club
from companion_api.tournaments.game import TOURNAMENTS
from companion_api.tournaments.ratings import Ratings
from companion_api.tournaments.reports import ReportProjection

NO_ADDRESSES = Addresses(0, (LOOPBACK,), has_network=False)
GAMES: dict[str, AnyGame] = {CAMPAIGNS.name: CAMPAIGNS, SOLO.name: SOLO, ZONES.name: ZONES}


@dataclass
class Application:
    storage: Storage
    secret: SecretStore
    executor: Executor
    frame_executor: Executor
    """Runs camera frames, so that they never wait behind a PDF or a photo."""
    pdf_renderer: PdfRenderer | None = None
    addresses: Addresses = NO_ADDRESSES

    def __post_init__(self) -> None:
        self.branches = BranchIndex(self.storage.tables)
        logged_games = {**GAMES, TOURNAMENTS.name: TOURNAMENTS}
        careers = CareerProjection(self.storage, logged_games, self.branches)
        careers.rebuild_stale_tables()
        reports = ReportProjection(self.storage.match_reports)
        self.tables = TableManager(self.storage, logged_games, ProjectionGroup(careers, reports))
        self.reviews = ReviewService(self.tables, self.executor)
        self.invitations = Invitations(self.storage.tables, self.secret)
        self.club = Club(self.tables, reports)
        self.ratings = Ratings(self.club)
        self.tournament_keys = TournamentKeys(self.club, self.invitations)

    def get_pdf_renderer(self) -> PdfRenderer:
        if self.pdf_renderer is None:
            raise UnsupportedError("This device cannot make PDF files.")
        return self.pdf_renderer

    def get_key(self, table_id: str | None = None) -> str:
        """Return the guest key of `table_id`, or the laptop-wide key."""
        return self.invitations.issue_key(table_id) if table_id else self.secret.value

    def build_link(self, base_url: str, table_id: str | None = None) -> str:
        """The key is in the fragment, which browsers omit from requests and referrers."""
        return f"{base_url}#/{f't/{table_id}' if table_id else ''}?key={self.get_key(table_id)}"
