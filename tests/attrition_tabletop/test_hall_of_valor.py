from attrition_tabletop import Card, Side, service_records
from attrition_tabletop.hall_of_valor import ServiceRecord, combine
from tests.attrition_tabletop.wars import build_war, parse_cards


def get_service_record(card, *lines):
    return service_records(build_war(*lines), Card(card).side).get(Card(card), ServiceRecord())


def test_decisive_card_is_credited_with_every_casualty():
    battle = "9D 9C 5H 5S 4H JS 7D"
    assert get_service_record("JS", battle) == ServiceRecord(confirmed_casualties=7, battle_layers_survived=1)
    assert get_service_record("5S", battle) == ServiceRecord(battle_layers_survived=1)
    assert get_service_record("9C", battle) == ServiceRecord()
    assert get_service_record("7D", battle) == ServiceRecord(rivals={Card("JS"): 1})


def test_rescue_credits_reinforcement_and_rescued_card():
    assert get_service_record("2D", "6H AS 2D") == ServiceRecord(
        1, ace_assassinations=1, reinforcement_rescues=1
    )
    assert get_service_record("6H", "6H AS 2D") == ServiceRecord(times_rescued=1)


def test_battle_win_after_reinforcement_is_not_a_rescue():
    assert get_service_record("QD", "6H QS QD KH 3S") == ServiceRecord()


def test_card_that_beats_reinforcement_gets_two_casualties():
    assert get_service_record("QS", "6H QS JD").confirmed_casualties == 2


def test_three_consecutive_wins_earn_one_citation_per_war():
    wins = [f"KH {rank}S" for rank in range(3, 10)]
    assert get_service_record("KH", *wins[:2]).juggernaut_citations == 0
    assert get_service_record("KH", *wins[:2], "4D 9C", wins[2]).juggernaut_citations == 1
    assert get_service_record("KH", *wins).juggernaut_citations == 1


def test_rescue_or_resync_resets_streak():
    for interruption in ("KH AS 2D", "resync 7C"):
        assert get_service_record("KH", "KH 3S", "KH 4S", interruption, "KH 5S").juggernaut_citations == 0


def test_survivors_are_shown_and_certainly_alive():
    turns = ("resync black 7", "KH 3S", "9D 9C 4H JS", "QH 4S", "resync black 1", "AH 5S")

    def list_survivors(*lines):
        hall = service_records(build_war(*lines), Side.RED)
        return tuple(card for card in hall if hall[card].victorious_wars_survived)

    assert list_survivors(*turns) == parse_cards("QH AH")
    assert list_survivors(*turns, "boneyard 2D 3D") == parse_cards("QH KH AH")


def test_attrition_ending_has_no_decisive_card():
    assert get_service_record("7C", "resync red 3", "7H 7C") == ServiceRecord(victorious_wars_survived=1)


def test_deeds_are_credited_without_turns():
    lines = ("assassination 2H AS", "rescue KD 6H", "result red 3")
    assert get_service_record("2H", *lines) == ServiceRecord(1, ace_assassinations=1)
    assert get_service_record("AS", *lines).nemesis is Card("2H")
    assert get_service_record("6H", *lines).times_rescued == 1


def test_combine_sums_service_records():
    halls = [service_records(build_war(line), Side.RED) for line in ("6H QS", "6H 3S", "6H QS", "6H 7C")]
    assert combine(halls) == {Card("6H"): ServiceRecord(1, rivals={Card("QS"): 2, Card("7C"): 1})}
