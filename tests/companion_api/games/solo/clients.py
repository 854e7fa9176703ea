"""API clients for solo tables."""

from benchmarks.support.table_client import TableClient


def request_table(client, name="Ana", **setup):
    return client.post("/solo", json={"players": [{"name": name}, {"name": "-"}], **setup})


def open_solo_table(client, name="Ana", **setup):
    response = request_table(client, name, **setup)
    assert response.status_code == 201, response.text
    return TableClient(client, response.json())


def finish_chapters(client, chapter_count, name="Ana", margins=(3, -2, 5)):
    """Finish the first `chapter_count` chapters, and return the player's profile id."""
    for chapter in range(1, chapter_count + 1):
        seat = open_solo_table(client, name, chapter=chapter, cards="real").report_results(*margins)
    return seat.view["players"][0]["profile"]


def choose_next_move(view):
    """Return the next event with virtual cards. The player always concedes and picks the middle card."""
    if view["war"]["phase"] == "challenge":
        return "reinforce" if view["commander"]["challenging"] else "yield"
    return {"type": "pick", "place": 1} if view["war"]["phase"] == "battle" else "draw"


def play_war(seat):
    """Play the current War to its end, and return the view after each action."""
    views = []
    while not seat.war["outcome"]:
        views.append(seat.apply_action(choose_next_move(seat.view)).view)
    return views
