"""Play one shuffled War through the HTTP API of a running companion.

    attrition serve
    python examples/companion_client.py "LINK"

LINK is the link that `attrition serve` prints for the laptop. Open the page to watch.
"""

import json
import sys
import uuid
from random import Random
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from attrition_tabletop.dealer import Dealer
from attrition_tabletop.war import Phase


class CompanionClient:
    def __init__(self, link: str) -> None:
        self.base_url, self.key = link.partition("#")[0], link.rpartition("key=")[2]
        self.opener = build_opener(ProxyHandler({}))

    def send_request(self, path: str, body: object = None) -> Any:
        """Send a GET, or a POST if `body` is given, and return the decoded JSON response."""
        headers = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        with self.opener.open(Request(f"{self.base_url}api{path}", data, headers)) as response:
            return json.load(response)


def main(link: str) -> None:
    client = CompanionClient(link)
    table = client.send_request("/campaigns", {"players": [{"name": "Red robot"}, {"name": "Black robot"}]})

    dealer = Dealer.shuffled(Random(2))
    actions_by_phase = {
        Phase.CLASH: dealer.clash,
        Phase.CHALLENGE: dealer.concede,
        Phase.BATTLE: dealer.battle,
    }
    while dealer.war.outcome is None:
        actions_by_phase[dealer.war.phase]()

    for turn in dealer.war.turns:
        events = [{"type": "show", "card": str(card)} for card in (*turn.cards, *turn.hidden)]
        if turn.conceded:
            events.append({"type": "concede"})
        # `id` makes the request idempotent. A stale `revision` is rejected with status 409.
        action = {"id": uuid.uuid4().hex, "revision": table["revision"], "events": events}
        table = client.send_request(f"/campaigns/{table['id']}/actions", action)

    print(table["view"]["war"]["prompt"])
    top_record = client.send_request(f"/campaigns/{table['id']}/seats/0/hall")["records"][0]
    casualty_count = top_record["counts"]["confirmed_casualties"]
    print(f"Red's best card: {top_record['card']}, {casualty_count} confirmed casualties")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
