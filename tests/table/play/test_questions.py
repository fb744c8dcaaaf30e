import pytest

from critical_table.errors import BadInput, NotAllowed, Refused
from critical_table.table import Table
from critical_table.table.play.flights import waiting
from tests.table.steps import SWING, adjust, fall_short, screen, state, texts


def gold(table):
    return state(table)["heroes"]["h1"]["gold"]


def test_a_question_survives_a_restart_with_its_dice(table):
    asked = fall_short(table)
    with Table.open(table.campaign.store.path) as again:
        assert again.view(as_="Hilda")["questions"] == [asked]
        again.answer("yes", as_="Hilda")
    assert gold(table) == 2
    assert sum("roll" in text and "1, 2" in text for text in texts(table)) == 1


def test_only_its_player_and_the_gm_see_or_answer_a_question(table):
    asked = fall_short(table)
    assert table.view(as_="Pim")["questions"] == []
    assert screen(table, "Pim")["waiting_for"] == [table.seat("Hilda").name]
    with pytest.raises(NotAllowed):
        table.answer("yes", question=asked["id"], as_="Pim")
    table.answer("NO", question=asked["id"])
    assert gold(table) == 10
    with pytest.raises(Refused, match="has been answered"):
        table.answer("yes", question=asked["id"], as_="Hilda")


def test_a_bad_answer_leaves_the_question(table):
    asked = fall_short(table)
    with pytest.raises(BadInput, match='Did you mean "yes"'):
        table.answer("yess", as_="Hilda")
    assert table.view(as_="Hilda")["questions"] == [asked]


def test_others_play_on_while_a_question_waits_and_both_changes_hold(table):
    fall_short(table)
    before = state(table)["heroes"]["h3"]["gold"]
    table.do("give_gold", {"to": "Osric", "gold": 1}, as_="Pim")
    table.say("hurry up", as_="Pim")
    with pytest.raises(Refused, match="still waiting"):
        table.do("give_gold", {"to": "Pim", "gold": 1}, as_="Hilda")
    table.answer("yes", as_="Hilda")
    assert (gold(table), state(table)["heroes"]["h3"]["gold"]) == (2, before + 1)


def test_a_question_whose_price_changes_is_asked_afresh(table):
    old = fall_short(table)
    table.do("set", {"who": "f5", "key": "be_hit", "value": 3})
    with pytest.raises(Refused, match="has changed"):
        table.answer("yes", question=old["id"], as_="Hilda")
    table.answer("yes", as_="Hilda")
    assert gold(table) == 6


def test_a_move_that_no_longer_asks_is_finished_with_the_same_dice(table):
    fall_short(table)
    table.do("set", {"who": "h1", "key": "gold", "value": 0})
    (stuck,) = table.view()["questions"]
    assert stuck["choices"] == ["continue", "restart", "cancel"]
    assert "1, 2" in stuck["prompt"]
    table.answer("continue")
    assert table.log()[-1]["action"] == "attack"
    assert (gold(table), table.view()["questions"]) == (0, [])


def test_a_move_whose_target_has_gone_can_be_cancelled(table):
    fall_short(table)
    table.do("remove", {"who": "f5"})
    assert "left the table" in table.view()["questions"][0]["prompt"]
    table.answer("cancel")
    assert table.view()["questions"] == []


def test_a_move_that_no_longer_fits_goes_back_to_its_player_with_only_the_ways_that_work(table):
    fall_short(table)
    table.do("remove", {"who": "f5"})
    for who in ("Hilda", None):
        assert [each["choices"] for each in table.view(as_=who)["questions"]] == [["cancel"]]
    table.answer("cancel", as_="Hilda")
    assert [line["undone"] for line in table.feed(as_="Pim") if line["dice"]][-1]
    assert table.do("attack", SWING | {"target": "f6"}, as_="Hilda", dice=[6, 6])["told"]


def test_a_player_cannot_drop_dice_that_still_fit(table):
    fall_short(table)
    table.do("set", {"who": "h1", "key": "gold", "value": 0})
    assert table.view(as_="Hilda")["questions"][0]["choices"] == ["continue"]
    with pytest.raises(NotAllowed):
        table.cancel(as_="Hilda")
    table.answer("restart", dice=[6, 6])
    assert table.log()[-1]["action"] == "attack"


def test_a_stuck_move_names_its_dice_by_their_symbols(tmp_path):
    with Table.create(tmp_path / "a.ctable", "sanctuary", sample=True) as table:
        hero, foe = state(table)["fight"]["waiting"][0], next(iter(state(table)["foes"]))
        adjust(table, hero, real_dice=True)
        table.do("attack", {"foe": foe, "hero_token": True}, as_=hero)
        assert table.answer("X", as_=hero)["questions"]
        table.do("remove", {"who": foe})
        assert "It had rolled X" in table.view(as_=hero)["questions"][0]["prompt"]


def test_a_reroll_at_a_target_that_a_friend_has_felled_costs_nothing_and_says_so(tmp_path):
    with Table.create(tmp_path / "a.ctable", "sanctuary", sample=True) as table:
        table.do("attack", {"foe": "Captain", "hero_token": True}, as_="Wren", dice=["X", 1])
        table.do("damage", {"foe": "Captain", "amount": 99})
        before = state(table)
        (asked,) = table.view(as_="Wren")["questions"]
        assert asked["prompt"] == (
            "Attack comes too late, and costs nothing. It had rolled X, 1. Captain is out of the fight. Choose another."
        )
        table.answer("cancel", as_="Wren")
        assert state(table) == before
        assert (before["tokens"], "h2" in before["fight"]["waiting"]) == (2, True)


def test_after_a_correction_the_log_says_what_the_move_finally_did(table):
    fall_short(table)
    table.do("set", {"who": "f5", "key": "be_hit", "value": 2})
    table.answer("continue", seed=1)
    corrected = table.log()[-1]["lines"]
    struck = [line["text"] for line in table.feed(as_="Pim") if line["undone"]]
    assert [text[:16] for text in struck] == ["Success Number 5"]
    table.undo()
    table.do("attack", SWING, as_="Hilda", dice=[1, 2])
    assert sorted(corrected) == sorted(table.log()[-1]["lines"])


def test_a_bot_asked_for_one_turn_leaves_the_dice_to_a_gm_who_rolls_real_ones(tmp_path):
    with Table.create(tmp_path / "a.ctable", "d20", sample=True) as table:
        foe = next(iter(state(table)["foes"].values()))
        table.do("set", {"key": "fight.waiting", "value": [foe["id"]]})
        adjust(table, None, real_dice=True)
        (asked,) = table.do("bot_turn", seed=1)["questions"]
        assert (asked["dice"]["name"], f"as {foe['name']}," in asked["prompt"]) == ("d20", True)
        table.cancel()
        assert table.auto(foes_only=True, seed=1)["questions"] == []


def test_a_standing_answer_is_stored_recalled_and_worded_by_its_question(table, monkeypatch):
    fall_short(table)
    with table.campaign.reading():
        bribe = type(waiting(table.campaign)[0].pause.wanted)
    monkeypatch.setattr(bribe, "remember", lambda _, key: f"{key} for now")
    monkeypatch.setattr(bribe, "standing_words", lambda _, remembered: remembered.title())
    monkeypatch.setattr(bribe, "recall", lambda _, remembered: "no" if remembered == "no for now" else None)
    table.answer("no", always=True, as_="Hilda")
    assert list(screen(table, "Hilda")["seat"]["standing"].values()) == ["No For Now"]
    table.undo()
    assert table.do("attack", SWING, as_="Hilda", dice=[1, 2])["questions"] == []
    table.undo()
    with table.campaign.writing():
        table.seat("Hilda").standing[bribe.standing] = "yes"
    assert fall_short(table)["standing"] == bribe.standing


def test_dice_typed_with_a_move_wait_for_the_gms_yes(table):
    def after(answer, dice):
        table.do("attack", SWING | {"difficulty": -1}, as_="Hilda", dice=dice)
        reply = table.answer(answer)
        return [text[-4:] for text in reply["told"] if " rolls " in text], reply["questions"]

    assert after("no", [5, 4]) == ([], [])
    rolled, (asked,) = after("yes", [5, 9])
    assert (rolled, asked["dice"]["count"]) == ([], 2)
    table.cancel()
    assert after("yes", [5, 4]) == (["5, 4"], [])


def test_a_player_takes_back_a_move_only_before_its_dice(table):
    adjust(table, "Hilda", real_dice=True)
    before = state(table)
    (asked,) = table.do("attack", SWING, as_="Hilda")["questions"]
    assert asked["dice"] == {"count": 2, "name": "d6", "sides": 6, "faces": list("123456")}
    table.cancel(as_="Hilda")
    table.do("attack", SWING, as_="Hilda")
    with pytest.raises(BadInput, match="no face"):
        table.answer("1,7", as_="Hilda")
    table.answer("1, 2", as_="Hilda")
    with pytest.raises(NotAllowed, match="before its dice"):
        table.cancel(as_="Hilda")
    table.cancel()
    assert state(table) == before


@pytest.mark.parametrize(("typed", "total"), [("00 7", 7), ("00/0", 100), (["90", "0"], 90), ("42", 42)])
def test_typed_rolls_ask_for_real_percentile_dice(table, typed, total):
    adjust(table, "Pim", real_dice=True)
    table.say("/roll d100", as_="Pim")
    table.answer(typed, as_="Pim")
    assert texts(table)[-1].endswith(f"= {total}")


def test_real_dice_are_asked_for_again_when_they_explode(table):
    adjust(table, "Pim", real_dice=True)
    table.say("/roll 1d10!", as_="Pim")
    for face in (10, 10, 4):
        table.answer(face, as_="Pim")
    assert texts(table)[-1].endswith("= 24")


def test_a_standing_answer_is_given_without_asking(table):
    fall_short(table)
    table.answer("no", always=True, as_="Hilda")
    table.undo()
    assert table.do("attack", SWING, as_="Hilda", dice=[1, 2])["questions"] == []
    assert gold(table) == 10


def test_a_repeated_request_acts_once(table):
    replies = [
        table.do("give_gold", {"to": "Pim", "gold": 1}, as_="Hilda", request_id="tap") for _ in range(2)
    ]
    assert replies[0] == replies[1]
    assert gold(table) == 9
    table.do("give_gold", {"to": "Hilda", "gold": 1}, as_="Pim", request_id="tap")
    assert gold(table) == 10


def test_two_players_who_reach_for_the_last_token_get_one_token_and_one_message(tmp_path):
    with Table.create(tmp_path / "a.ctable", "sanctuary", sample=True) as table:
        first, second, *_ = state(table)["heroes"]
        table.do("set", {"key": "tokens", "value": 1})
        table.do("call_check", {"skill": "Knowledge", "difficulty": 9})
        adjust(table, first, real_dice=True)
        table.do("roll", {"hero_token": True}, as_=first)
        with pytest.raises(Refused, match="No Hero token is left"):
            table.do("roll", {"hero_token": True}, as_=second)
        table.do("roll", as_=second, dice=[1])
        while questions := table.view(as_=first)["questions"]:
            table.answer(1 if "dice" in questions[0] else "keep", as_=first)
        assert state(table)["tokens"] == 0


def test_players_are_not_told_that_the_gm_is_deciding_a_move_of_their_own(table):
    adjust(table, None, real_dice=True)
    assert table.say("/roll 1d6")["questions"]
    assert screen(table, "Pim")["waiting_for"] == []
