"""The tracker's moves at a table whose players also enter cards and undo."""

import pytest

from attrition_tabletop.core.cards import ARMIES, Card
from attrition_tabletop.notation import write_war
from companion_api.desktop.host import DesktopHost
from companion_api.games.campaigns.events import Concede, NextWar, Result, Resync, Show
from companion_api.games.campaigns.game import CAMPAIGNS
from companion_api.games.solo.game import SOLO
from companion_api.hands_free.synchronizer import TrackerSynchronizer
from scanner.backend import run_sync
from scanner.tracking.diagnostics import DiagnosticLog
from tests.scanner.tracking.scene import ABOVE, LEFT, RIGHT, Scene


class TableScene(Scene):
    def __init__(self, host, game=CAMPAIGNS, **setup):
        setup = game.setup_type.model_validate({"players": [{"name": "Ana"}, {"name": "Ben"}], **setup})
        self.table, self.announcements, self.log = host.tables.open_table(game, setup), [], DiagnosticLog()
        self.card_names, announce = [], self.table.publish_notice
        self.synchronizer = TrackerSynchronizer(self.table, self, lambda: None, self.log)

        def record_announcement(name, notice):
            self.announcements += [notice.words] if name == "camera" and notice and notice.words else []
            self.card_names += notice.cards if name == "camera" and notice else []
            announce(name, notice)

        self.table.publish_notice, self.during_decoding = record_announcement, lambda: None
        super().__init__(see=lambda look: run_sync(self.synchronizer.update(look.time, [look])))

    async def run(self, function, *arguments):
        """The scene is also the `Executor`, so that a test can act while a job is running."""
        function(*arguments)
        self.during_decoding()

    @property
    def record(self):
        return write_war(self.table.state.war).strip().splitlines()

    def enter_events(self, *events):
        self.table.apply_action(
            [Show(card=Card(event)) if isinstance(event, str) else event for event in events]
        )
        return self


@pytest.fixture
def host(tmp_path):
    with DesktopHost(tmp_path) as host:
        yield host.application


def test_each_result_is_entered_and_announced(host):
    scene = (
        TableScene(host)
        .play_cards("6H QS")
        .put_card("KD", LEFT + ABOVE)
        .clear_table()
        .play_cards("KH 10S")
        .clear_table()
    )
    assert scene.record == ["6H QS KD", "KH 10S"]
    assert scene.announcements == [
        "Queen beats Six. Red may challenge.",
        "King beats Queen. A Rescue for Red.",
        "King beats Ten. Black may challenge.",
        "Black concedes.",
    ]


def test_an_undone_card_is_not_entered_again_while_it_is_in_view(host):
    scene = TableScene(host).play_cards("6H QS")
    scene.table.undo()
    assert scene.wait(3).record == ["6H ..."]
    assert scene.enter_events("QC").wait(1).clear_table().play_cards("KH 10S").clear_table().record == [
        "6H QC",
        "KH 10S",
    ]


def test_an_undone_concede_stays_undone(host):
    scene = TableScene(host).play_cards("6H QS").clear_table()
    scene.table.undo()
    assert scene.wait(10).record == ["6H QS ..."]


@pytest.mark.parametrize("events", [("6H",), ("6H", "QS"), ("6H", "QS", Concede())])
def test_cards_that_were_tapped_first_are_not_entered_twice(host, events):
    scene = (
        TableScene(host)
        .enter_events(*events)
        .play_cards("6H QS")
        .clear_table()
        .play_cards("KH 10S")
        .clear_table()
        .wait(8)
    )
    assert scene.record == ["6H QS", "KH 10S"]
    assert scene.table.question is None


def test_a_retracted_move_is_undone_and_announced(host):
    scene = TableScene(host).play_cards("6H QS").cover_cards("6H QS", 6).cover_cards("", 1)
    assert scene.record == ["6H QS ..."]
    assert scene.announcements[-2:] == ["Red concedes.", "Correction. Queen beats Six. Red may challenge."]


def test_one_tap_answers_a_question(host):
    scene = TableScene(host)
    scene.ambiguous_cards = {"QS": "QC"}
    question = scene.play_cards("6H QS").wait(3).table.question
    scene.table.answer_question(question.id, question.answers.index("Q♣"))
    assert scene.wait(6).record == ["6H QC ..."]
    assert scene.table.question is None


def test_a_deferred_question_is_shown_when_the_camera_stops(host):
    scene = TableScene(host)
    scene.ambiguous_cards = {"QS": "QC"}
    assert scene.play_turns(["6H QS", "KH 10S"]).wait(6).table.question is None
    scene.synchronizer.show_deferred_questions()
    scene.table.answer_question(scene.table.question.id, scene.table.question.answers.index("Q♣"))
    assert (scene.wait(1).record, scene.table.question) == (["6H QC", "KH 10S"], None)


def test_tapping_the_card_also_resolves_the_question(host):
    scene = TableScene(host)
    scene.ambiguous_cards = {"QS": "QC"}
    assert scene.play_cards("6H QS").wait(3).table.question
    assert scene.enter_events("QC").wait(6).clear_table().record == ["6H QC"]
    assert scene.table.question is None


def test_tracking_continues_into_the_next_war(host):
    scene = (
        TableScene(host)
        .play_cards("6H QS")
        .clear_table()
        .enter_events(Result(winner="red", cards_left=3))
        .wait(9)
    )
    assert scene.enter_events(NextWar()).wait(1).play_cards("6H KS").clear_table().record == ["6H KS"]


def test_a_commanders_concede_is_announced_and_logged_once(host):
    scene = TableScene(host, SOLO, chapter=1, cards="real").play_cards("AH 3S")
    assert scene.announcements == ["Ace beats Three. Marcel concedes."]
    revision = scene.table.revision
    assert scene.clear_table().table.revision == revision
    assert scene.play_cards("6H QS").put_card("KD", LEFT + ABOVE).record[-2:] == ["AH 3S", "6H QS KD"]


def test_clearing_the_table_does_not_cancel_a_commanders_challenge(host):
    scene = TableScene(host, SOLO, chapter=1, cards="real")
    scene.play_cards("8H 7S")
    assert scene.announcements[-1] == "Eight beats Seven. Marcel challenges: turn his top card."
    assert "Marcel challenges" in scene.clear_table().table.question.text
    assert scene.play_cards("8H 7S").put_card("9S", RIGHT + ABOVE).record[-1] == "8H 7S 9S"


def test_a_finished_war_is_not_changed_by_later_frames(host):
    scene = TableScene(host)
    for card in sorted(card.code for card in ARMIES.red if card.code != "6H"):
        scene.enter_events(card, {"A": "2S", "2": "3S"}.get(card[0], "AS"))
        if scene.table.state.war.may_challenge:
            scene.enter_events(Concede())
    scene.wait(1).play_cards("6H QS").wait(12)
    assert scene.table.state.war.outcome.margin == 26
    assert scene.table.question is None


@pytest.mark.parametrize(("tapped", "expected"), [("6H", "6H QS ..."), ("QS", "QS ...")])
def test_moves_decoded_for_a_stale_revision_are_decoded_again(host, tapped, expected):
    def tap_once():
        scene.during_decoding = lambda: None
        scene.enter_events(tapped)

    scene = TableScene(host).put_card("QS", wait=0.1)
    scene.during_decoding = tap_once
    assert scene.wait(3).record == [expected]
    assert scene.table.question is None


ENDGAME = ["3H KS", "4H QS", "5H JS", "6H 10S"]
OPENING = ["KH 9S", "3H 8C", "JD 4C", "5H 7S", "AD 6C"]


def finish_war(scene):
    return scene.enter_events(Resync(red=4, black=9)).wait(1).play_turns(ENDGAME)


def test_the_next_war_starts_without_a_tap_and_the_standing_is_announced(host):
    scene = finish_war(TableScene(host))
    assert (
        "Black wins the War, with 9 cards left. Ben leads the Campaign by 1 War to 0."
        in scene.announcements[-1]
    )
    revision = scene.table.revision
    assert scene.sort_cards("3H 2S 4H 9C 5H 6H 8S 7D KC").table.revision == revision
    for red, black in map(str.split, OPENING):
        scene.put_card(red, RIGHT).put_card(black, LEFT).wait(1).clear_table()
    assert (
        "War 2 has begun, and Ana is now Black. King beats Nine. Black may challenge." in scene.announcements
    )
    assert (scene.table.state.war_number, scene.record, scene.table.question) == (2, OPENING, None)


def test_no_war_starts_after_the_verdict(host):
    scene = TableScene(host)
    for _ in range(2):
        scene.enter_events(Result(winner="black", cards_left=3), NextWar())
    assert finish_war(scene).announcements[-1].endswith("Ben wins the Campaign by 3 Wars to 0.")
    revision = scene.table.revision
    assert scene.wait(8).play_turns(OPENING).table.revision == revision


def begin_next_war_early(scene, red_count):
    """By the record, Red still holds `red_count` cards and Black 9."""
    dead = "2H 7H 8H 9H"
    scene.enter_events(Resync(cards=dead.split(), red=red_count + 4, black=9)).wait(1)
    return scene.play_turns(ENDGAME).sort_cards(f"3H 4H 5H 6H {dead}").play_turns(OPENING)


def tap_answer(scene, label):
    question = scene.table.question
    scene.table.answer_question(question.id, question.answers.index(label))
    return scene.wait(1)


def test_a_war_that_begins_while_the_last_is_undecided_is_entered_after_one_answer(host):
    scene = begin_next_war_early(TableScene(host), red_count=5)
    assert (scene.record[-1], scene.table.state.campaign.margins()) == (ENDGAME[-1], ())
    assert tap_answer(scene, "Black, with 9").record == OPENING
    assert (scene.table.state.campaign.margins(), scene.table.question) == ((-9,), None)


@pytest.mark.parametrize(("answer", "margin"), [("Black, with 9", -9), ("Red, with 2", 2), ("A tie", 0)])
def test_a_clear_winner_of_an_unfinished_war_is_assumed_until_the_players_answer(host, answer, margin):
    scene = begin_next_war_early(TableScene(host), red_count=2)
    assert (scene.record, scene.table.state.campaign.margins()) == (OPENING, (-9,))
    assert "entered as won by Black, with 9" in scene.play_turns(["QH 2C"]).table.question.text
    assert tap_answer(scene, answer).play_turns(["4D JC"]).record == [*OPENING, "QH 2C", "4D JC"]
    assert (scene.table.state.campaign.margins(), scene.table.question) == ((margin,), None)


def test_an_abandoned_war_is_not_counted_among_the_wars_to_follow(host):
    scene = TableScene(host).enter_events(Result(winner="red", cards_left=3), NextWar())
    tap_answer(begin_next_war_early(scene, red_count=2), "It was abandoned")
    assert (scene.record, scene.synchronizer._tracker.options.war_count) == (OPENING, 2)


def test_an_interruption_is_announced_and_a_spread_boneyard_catches_up(host):
    scene = TableScene(host).play_turns(OPENING).interrupt(30)
    assert scene.announcements[-1].endswith("If you played on, spread the Boneyard face up.")
    assert scene.spread_cards("9S 3H 4C 5H 6C 2D QC").table.state.war.decks == (23, 22)
    assert scene.announcements[-1] == "Caught up. Red should hold 23 cards, and Black 22."


def test_under_fog_of_war_an_interruption_asks_for_the_deck_counts(host):
    scene = TableScene(host, chapter=3).play_turns(OPENING).interrupt(30)
    assert scene.announcements[-1].endswith("count both decks and choose Catch up.")
    assert scene.spread_cards("9S 3H 4C 5H 6C").table.question is None


def test_a_commanders_battle_pick_is_announced(host):
    (announcement,) = TableScene(host, SOLO, chapter=1, cards="real").play_cards("8H 8S").announcements
    assert announcement.startswith("Eight ties Eight. Battle: three cards face down each. Marcel picks your ")


def test_each_turned_card_is_named_once(host):
    scene = TableScene(host).play_cards("6H QS").cover_cards("6H", 1).cover_cards("", 1)
    assert scene.put_card("6H", LEFT + 40).card_names == ["Six of Hearts", "Queen of Spades"]
