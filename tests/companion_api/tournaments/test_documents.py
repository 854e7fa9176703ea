"""The slips, the bracket and the standings, rendered and read back."""

import csv
import io

from benchmarks.support.tournament_client import TournamentClient
from companion_api.common.addresses import Addresses
from tests.companion_api.tournaments.actions import play_round
from tests.support.pdf_reading import (
    decode_qr_codes,
    extract_all_text,
    extract_text,
    load_pages,
    measure_margin,
)


def test_slip_code_opens_only_its_match_until_the_pairing_changes(create_tournament, laptop):
    laptop.app.state.application.addresses = Addresses(8626, ("127.0.0.1",))
    tournament = create_tournament(5)
    first_match, second_match, _ = tournament.pair_round()
    (page,) = load_pages(tournament.send("GET", "/slips.pdf?paper=letter").content)
    assert all(text in extract_text(page) for text in ("Round 1", "Ana", "Di", "Bye Ed"))
    links = decode_qr_codes(page)
    assert {link.partition("?")[0] for link in links} == {
        f"https://127.0.0.1:8627/#/club/{tournament.id}/slip"
    }
    slips = [TournamentClient(laptop, tournament.id, link.partition("key=")[2]) for link in links]
    slips_by_match = {slip.call("GET", "/me")["matches"][0]["id"]: slip for slip in slips}
    assert slips_by_match.keys() == {first_match["id"], second_match["id"]}
    slip = slips_by_match[first_match["id"]]
    table_id = slip.call("POST", f"/matches/{first_match['id']}/table")["table_id"]
    assert laptop.get(f"/campaigns/{table_id}", headers=slip.headers).is_success
    assert slip.send("POST", f"/matches/{second_match['id']}/table").status_code == 403
    tournament.call("POST", "/matches", players=["Ana", "Ed"])
    assert slip.send("GET", "/me").status_code == 401


def test_large_bracket_and_standings_continue_on_further_pages(laptop):
    names = [f"Player {number:02}" for number in range(38)] + ["Ζωή <b>", "W" * 40]
    tournament = TournamentClient.create(laptop, names, "knockout")
    play_round(tournament)
    for path, page_count in (("/bracket.pdf", 3), ("/standings.pdf", 2)):
        pdf = tournament.send("GET", path).content
        pages, text = load_pages(pdf), extract_all_text(pdf)
        assert len(pages) == page_count
        assert all(name in text for name in names)
        assert measure_margin(pages[0], pixels_per_mm=2) > 6


def test_csv_has_the_standings_and_no_formula(laptop):
    tournament = TournamentClient.create(laptop, ["=1+1", "Ben", "Cy", "Di"], season="Spring")
    first_match, second_match = tournament.pair_round()
    tournament.enter_result(first_match, "=1+1", 5)
    tournament.enter_result(second_match, None)
    rows = list(csv.reader(io.StringIO(tournament.send("GET", "/standings.csv").content.decode("utf-8-sig"))))
    assert [row[:5] for row in rows] == [
        ["Rank", "Name", "Points", "Opponents' points", "Margin"],
        ["1", "'=1+1", "1", "0", "5"],
        ["2", "Ben", "0.5", "0.5", "0"],
        ["2", "Di", "0.5", "0.5", "0"],
        ["4", "Cy", "0", "1", "-5"],
    ]
    assert '1,"\'=1+1",1,0,5' in laptop.get("/seasons/standings.csv?name=Spring").text
    assert "Season of 1 tournament" in extract_all_text(
        laptop.get("/seasons/standings.pdf?name=Spring").content
    )
