"""Zones through the companion's API."""

import json
from dataclasses import asdict
from functools import reduce
from random import Random

import pytest

from attrition_tabletop.zones.bots import sensible_bot
from attrition_tabletop.zones.cards import CardSet
from attrition_tabletop.zones.dealer import Dealer
from attrition_tabletop.zones.moves import Attack, Defend, OpeningHand, Play, Supply, Toss
from attrition_tabletop.zones.sheet import build_template, starter_set
from companion_api.games.zones.game import ZONES
from tests.attrition_tabletop.zones.builders import build_csv, read_starter_rows
from tests.companion_api.games.zones.clients import create_setup, create_transfer, start_table
from tests.print.zones.paper import extract_page_texts, photograph_card, render_fronts

HEADER, *ROWS = read_starter_rows()


def test_game_reopens_with_its_undo_history(open_laptop, tmp_path):
    dealer = Dealer(*starter_set().decks, Random(11), first=0)
    dealer.apply(OpeningHand(0))
    dealer.apply(OpeningHand(1))
    with open_laptop(tmp_path) as client:
        seat = start_table(client)
        while not dealer.game.outcome:
            move = sensible_bot(dealer.game, dealer.hand, dealer.random)
            dealer.apply(move)
            seat.apply_action(asdict(move))
        final_view = seat.view
    assert final_view["winner"] == dealer.game.outcome.winner
    with open_laptop(tmp_path) as client:
        seat.client = client
        assert seat.refresh_snapshot().view == final_view
        assert "won" in client.get("/tables?finished=true").json()[0]["status"]
        assert seat.undo().view["winner"] is None
        assert seat.redo().view == final_view
        assert client.get(f"{seat.path}/log").json()[0]["told"][-1].endswith("wins.")


def test_illegal_move_is_explained_in_the_view_and_rejected(laptop):
    seat = start_table(laptop).apply_action(asdict(Supply()))
    reason = "Wire Cutter costs 2, and Ana has 1 ready supply."
    assert (seat.view["play_objections"]["1"], seat.view["play_objections"]["3"]) == (None, reason)
    response = seat.post_action(asdict(Play(3)))
    assert (response.status_code, response.json()["detail"]) == (422, reason)


def test_combat_view_reports_each_step(laptop):
    seat = start_table(laptop).apply_action(
        create_transfer(0, 3, "staging"),
        create_transfer(1, 23, 1),
        {"kind": "alter", "piece": 1, "ready": True},
    )
    seat.apply_action({"kind": "alter", "piece": 2, "ready": True})
    seat.apply_action({"kind": "recount", "seat": 1, "count": "supply", "change": 1}, asdict(Attack(1, 1)))
    combat = seat.view["combat"]
    assert combat["abilities"] == [
        "Wire Cutter deals 1 damage to Hole Inspector.",
        "Hole Inspector deals 1 damage to Wire Cutter.",
    ]
    assert combat["retaliate"]["deaths"] == ["Wire Cutter", "Hole Inspector"]
    combat = seat.apply_action(asdict(Play(33))).view["combat"]
    assert combat["counters"][0] == "Ben plays Thick Rind."
    assert (combat["retaliate"]["deaths"], combat["hold"]["deaths"]) == (["Wire Cutter"], [])
    (inspector,) = seat.apply_action(asdict(Defend(True))).view["pieces"]
    assert (inspector["damage"], inspector["health"], inspector["ready"]) == (3, 2, False)


def test_uploaded_sheet_is_playable_and_ignores_picture_paths(laptop, tmp_path):
    (tmp_path / "private.png").touch()
    rows = [
        ["1", "Élan", *ROWS[0][2:6], "On Play: sing", "4", "Affineurs", tmp_path / "private.png"],
        *ROWS[1:],
    ]
    sheet = laptop.post("/zones-cards", content=build_csv([HEADER, *rows], delimiter=";")).json()
    assert "resolved by the players" in sheet["notes"][0]
    assert sheet["unenforced"] == ["Élan"]
    assert sheet["decks"][0]["cards"][0]["picture"] == ""
    sheet["decks"][0]["cards"][0]["picture"] = "../../private"
    seat = start_table(laptop, *sheet["decks"]).apply_action(asdict(Supply()), asdict(Play(1)))
    assert seat.view["told"] == ["Ana plays Élan.", "Resolve Élan yourselves: On Play: sing"]
    card = laptop.get(f"{seat.path}/cards").json()[0]["1"]
    assert (card["picture"], card["by_hand"]) == ("unit", True)


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ([["", *ROWS[0][1:]]], "row 2, column A (id): the id is missing"),
        (ROWS[:3], "deck Affineurs has 12 cards, not 50"),
        ([ROWS[0][:8]], "no card has a deck"),
    ],
)
def test_unplayable_upload_reports_its_fault(laptop, rows, fault):
    sheet = laptop.post("/zones-cards", content=build_csv([HEADER, *rows])).json()
    assert sheet["decks"] == []
    assert fault in sheet["faults"][0]


def test_upload_reports_the_count_of_omitted_faults(laptop):
    faults = laptop.post("/zones-cards", content=build_csv([HEADER, *[["", *ROWS[0][1:]]] * 60])).json()[
        "faults"
    ]
    assert faults[50:] == ["and 10 more, which `attrition zones check` lists"]


ATTACK_AND_WITHDRAW = [
    create_transfer(0, 3, "staging"),
    create_transfer(1, 26, 1),
    {"kind": "alter", "piece": 1, "ready": True},
    asdict(Attack(1, 1)),
    {"piece": 1, "to": "staging", "kind": "relocate"},
]


def test_relocated_attacker_stays_out_of_combat_after_a_restart(open_laptop, tmp_path):
    with open_laptop(tmp_path) as client:
        seat = start_table(client).apply_action(*ATTACK_AND_WITHDRAW)
        assert seat.view["combat"] is None
        assert seat.post_action(asdict(Defend(False))).status_code == 422
    with open_laptop(tmp_path) as seat.client:
        assert seat.refresh_snapshot().view["combat"] is None


def test_released_log_with_a_relocated_attacker_replays_unchanged():
    opening = map(asdict, (Toss(0), OpeningHand(0), OpeningHand(1)))
    events = ZONES.event_adapter.validate_json(
        json.dumps([*opening, *ATTACK_AND_WITHDRAW, asdict(Defend(False))])
    )
    state = reduce(
        ZONES.apply_event, events, ZONES.create_state(ZONES.setup_type.model_validate(create_setup()))
    )
    assert state.game.told[0].startswith("Wire Cutter deals")
    assert json.loads(ZONES.event_adapter.dump_json(events))[-2] == ATTACK_AND_WITHDRAW[-1]


def test_log_has_one_entry_per_move(laptop):
    seat = start_table(laptop).apply_action(asdict(Supply()), asdict(Play(1)))
    turn, _ = laptop.get(f"{seat.path}/log").json()
    assert turn["told"][-2:] == ["Ana puts a card into the supply.", "Ana plays Cellar Mouse."]


def test_table_creation_validates_decks_and_rules(laptop):
    deck = laptop.get("/zones-cards").json()["decks"][0]
    for invalid_setup, reason in (
        (create_setup("Nobody", deck), "no deck called"),
        (create_setup(deck | {"cards": deck["cards"][1:]}, deck), "46 cards, not 50"),
        (create_setup(deck | {"cards": deck["cards"] * 2}, deck), "same id"),
        (create_setup(rules={"points_to_win": 0}), "from 1 to 99"),
    ):
        response = laptop.post("/zones", json=invalid_setup)
        assert response.status_code == 422
        assert reason in response.text


def test_house_rules_apply_per_table(laptop):
    seat = start_table(laptop, rules={"points_to_win": 1})
    assert "<strong>1 point</strong> wins" in laptop.get(f"{seat.path}/rules").json()["html"]
    assert (
        seat.apply_action(create_transfer(1, 21, 0), create_transfer(1, 21, 1), {"kind": "end_turn"}).view[
            "winner"
        ]
        == 1
    )


def test_photo_separates_own_cards_from_other_decks(laptop):
    seat = start_table(laptop)
    own_photo, other_photo = map(photograph_card, render_fronts(CardSet(starter_set().cards[2:15:12])))
    assert laptop.post(f"{seat.path}/photo", content=own_photo).json() == {"cards": [3], "strangers": []}
    assert laptop.post(f"{seat.path}/photo", content=other_photo).json() == {"cards": [], "strangers": [21]}


def test_template_and_starter_pdf_are_downloadable(laptop):
    sheet = laptop.post("/zones-cards", content=laptop.get("/zones-cards/template").content).json()
    assert (
        sheet
        == laptop.get("/zones-cards").json()
        == laptop.post("/zones-cards", content=build_template()).json()
    )
    assert "Cellar Mouse" in extract_page_texts(laptop.get("/zones-cards/print").content)[0]


def test_backup_includes_uploaded_cards(open_laptop, tmp_path):
    sheet = build_csv([HEADER, ["1", "Élan", *ROWS[0][2:]], *ROWS[1:]])
    with open_laptop(tmp_path / "one") as client:
        seat = start_table(client, *client.post("/zones-cards", content=sheet).json()["decks"])
        seat.apply_action(asdict(Supply()), asdict(Play(1)))
        backup = client.get("/backup").raise_for_status().content
    with open_laptop(tmp_path / "other") as seat.client:
        seat.client.post("/backup", content=backup).raise_for_status()
        assert seat.refresh_snapshot().view["told"] == ["Ana plays Élan."]


def test_combat_view_subtracts_prevented_damage(laptop):
    seat = start_table(laptop).apply_action(
        create_transfer(0, 5, "staging"),
        create_transfer(1, 25, 1),
        *({"kind": "alter", "piece": piece, "ready": True} for piece in (1, 2)),
        asdict(Attack(1, 1)),
    )
    attack = "Musketeer of Meaux deals 2 damage to Rescue Dog (1 prevented)."
    combat = seat.view["combat"]
    assert combat["hold"]["damage"] == [attack]
    assert combat["retaliate"]["damage"] == [attack, "Rescue Dog deals 3 damage to Musketeer of Meaux."]


def test_equal_names_are_rejected_and_renumbered_in_a_saved_games_rematch(laptop):
    setup = create_setup()
    setup["players"][1]["name"] = " ANA"
    response = laptop.post("/zones", json=setup)
    assert (response.status_code, "Both players are named Ana" in response.text) == (422, True)
    rematch = ZONES.build_sequel_setup(ZONES.setup_type.model_validate(setup))
    assert [seat.name for seat in rematch.players] == ["Ana 1", "ANA 2"]


def test_oversized_upload_states_the_limit_of_the_command(laptop):
    assert "5 MB" in laptop.post("/zones-cards", content=b" " * (5 * 1024**2 + 1)).json()["detail"]


def upload_decks(client, ability):
    """Return the starter decks, uploaded with `ability` on Cellar Mouse."""
    rows = [[*ROWS[0][:6], ability, *ROWS[0][7:]], *ROWS[1:]]
    return client.post("/zones-cards", content=build_csv([HEADER, *rows])).json()["decks"]


def test_saved_game_keeps_free_text_that_a_new_game_runs(laptop):
    decks = upload_decks(laptop, "Haste")
    moves = Toss(0), OpeningHand(0), OpeningHand(1), Supply(), Play(1)
    saved_setup = ZONES.setup_type.model_validate(create_setup(*decks, language=1))
    game = reduce(ZONES.apply_event, moves, ZONES.create_state(saved_setup)).game
    assert (game.units[0].is_ready, game.told[-1]) == (False, "Resolve Cellar Mouse yourselves: Haste")
    assert start_table(laptop, *decks).apply_action(*map(asdict, moves[3:])).view["pieces"][0]["ready"]


def test_view_describes_tokens_and_pending_picks(laptop):
    decks = upload_decks(laptop, "Litter (On Play: create a 1/1 Pup token with Taunt, then discard a card.)")
    view = start_table(laptop, *decks).apply_action(asdict(Supply()), asdict(Play(1))).view
    token = view["pieces"][1]
    assert (token["token"]["name"], token["notes"]) == ("Pup", ["It must be attacked first."])
    assert view["choice"]["instruction"] == "choose a card from the hand, and move it to the discards"
    assert view["choice"]["cards"] == list(range(1, 15))
