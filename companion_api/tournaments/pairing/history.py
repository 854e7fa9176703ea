"""What earlier rounds mean for the next pairing: meetings, byes and colours."""

from collections import Counter
from collections.abc import Iterable

from companion_api.tournaments.matches import Match


class History:
    def __init__(self, matches: Iterable[Match]) -> None:
        self.bye_counts = Counter[int]()
        self.colour_balances = Counter[int]()
        """Each player's matches as Red, minus those as Black."""
        self._meeting_counts: dict[tuple[int, int], int] = {}
        self._last_colours = Counter[int]()
        for match in matches:
            if match.is_bye:
                self.bye_counts[match.players[0]] += 1
                continue
            red, black = match.players
            meeting_count = self.count_meetings(red, black) + 1
            self._meeting_counts[red, black] = self._meeting_counts[black, red] = meeting_count
            if not (match.result and match.result.is_forfeit):
                for player, colour in ((red, 1), (black, -1)):
                    self.colour_balances[player] += colour
                    self._last_colours[player] = colour

    def count_meetings(self, first: int, second: int) -> int:
        return self._meeting_counts.get((first, second), 0)

    def assign_colours(self, first: int, second: int) -> tuple[int, int]:
        """Return Red, then Black. Red is who has been Red less, then who was Black last, then `first`."""
        red, black = sorted(
            (first, second), key=lambda player: (self.colour_balances[player], self._last_colours[player])
        )
        return red, black
