"""Steps that the tournament tests share."""


def play_round(tournament):
    """Pair a round in which the name that sorts first wins each match by 1."""
    matches = tournament.pair_round()
    for match in matches:
        if len(match["players"]) == 2:
            tournament.enter_result(match, min(match["players"]), 1)
    return matches


def list_pairs(matches):
    return [" v ".join(match["players"]) for match in matches]


def read_points(tournament):
    return {row["name"]: row["points"] for row in tournament.read_view()["standings"]}


def read_profile_ids(client):
    return {profile["name"]: profile["id"] for profile in client.get("/profiles").json()}


def assert_refused(response, status_code, cause):
    assert (response.status_code, cause in response.json()["detail"]) == (status_code, True), response.text
