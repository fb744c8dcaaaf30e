"""What the rulebook leaves to the GM, a player cannot take."""

from dataclasses import replace

import pytest

from critical_table.errors import BadInput, Refused
from critical_table.games.sanctuary import GAME
from tests.games.sanctuary.party import check, fight, give, offered, party, teach

#: Every key that a player may send. "Own" is theirs to choose, "checked" is held to the table's state, and
#: "asked" waits for the GM's yes where the state does not settle it.
OWN, CHECKED, ASKED = "own", "checked", "asked"
PLAYERS_KEYS = {
    "attack": {"hero": OWN, "foe": ASKED, "hero_token": CHECKED, "improvised": OWN, "move_first": CHECKED},
    "build_hero": {"hero_class": CHECKED, "name": OWN, "background": CHECKED, "equipped": OWN},
    "choose_background": {"hero": OWN, "background": CHECKED},
    "detect": {"hero": OWN, "foe": CHECKED, "hero_token": CHECKED},
    "discard": {"hero": OWN, "item": CHECKED, "copy": CHECKED},
    "end_turn": {"who": OWN},
    "improvise": {"hero": OWN, "deed": OWN},
    "learn": {"hero": OWN, "ability": CHECKED},
    "random_hero": {},
    "roll": {"hero": OWN, "hero_token": CHECKED, "check": CHECKED},
    "shake_off": {"hero": OWN, "status": CHECKED, "hero_token": CHECKED},
    "spend_class_token": {"hero": OWN, "how": ASKED},
    "support": {"hero": OWN, "ally": CHECKED, "foe": ASKED, "hero_token": CHECKED},
    "take_cover": {"hero": OWN, "foe": ASKED, "hero_token": CHECKED},
    "trade": {"hero": OWN, "item": CHECKED, "to": ASKED, "copy": CHECKED},
    "use": {"hero": OWN, "card": CHECKED, "ally": CHECKED, "foe": ASKED, "copy": CHECKED},
    "wield": {"hero": OWN, "weapon": CHECKED},
    "withdraw": {"who": ASKED, "surrender": OWN},
}


def test_every_key_that_a_player_may_send_is_classed():
    open_to_players = {each.name: set(each.keys) for each in GAME.moves if each.actor or each.anyone}
    assert open_to_players == {name: set(keys) for name, keys in PLAYERS_KEYS.items()}


@pytest.mark.parametrize(("action", "args"), [("take_cover", {}), ("support", {"ally": "Lexa"})])
def test_s27_only_the_gm_lets_a_hero_face_the_easier_npc(action, args):
    play = fight(foes=["Captain", "Wreck crab"])
    play.do(action, as_="Briar", foe="Wreck crab", answers=["no"], **args)
    assert play["Briar"].spent == []
    assert play.preview(action, as_="Briar", **args).odds["critical_success"] == 0
    assert (
        play.do(action, as_="Briar", foe="Wreck crab", answers=["yes"], dice=[2], **args).result
        == "critical_success"
    )
    assert not play.do("take_cover", as_="Lexa", foe="Captain", dice=[1]).asked


def attack_as_offered(play, hero, *, narrated):
    """Makes the attack with its switches as they come. Returns its words, and the damage of a 3 on the D12."""
    offer = GAME.card(replace(play.view(hero), narrated=narrated), play[hero]).offers[0]
    switches = {each.key: each.default for each in offer.fields if each.key in ("improvised", "move_first")}
    assert not play.do("attack", as_=hero, foe="Ogre", dice=[3], **switches).asked
    return offer.detail, 20 - play["Ogre"].health


@pytest.mark.parametrize("narrated", [True, False])
@pytest.mark.parametrize(
    ("hero", "x", "then", "words"),
    [
        ("Lexa", 18, 14, "steps back"),
        ("Lexa", 12, 12, "8 m"),
        ("Briar", 12, 18.5, "closes in"),
        ("Briar", 16, 16, "4 m"),
    ],
)
def test_s29_the_usual_attack_uses_the_turns_move_to_bring_the_weapon_to_bear(hero, x, then, words, narrated):
    play = fight()
    play.do("set_mat")
    play.do("move_token", who="Ogre", x=20, y=5)
    play.do("move_token", who=hero, x=x, y=5)
    detail, damage = attack_as_offered(play, hero, narrated=narrated)
    assert words in detail
    assert damage >= 2
    assert play.state.mat.spots[play[hero].id] == (then, 5)


def test_with_no_gm_an_archer_with_no_room_to_step_back_is_offered_an_unarmed_attack():
    play = fight()
    play.do("set_mat", width=8, height=8)
    play.do("move_token", who="Ogre", x=4, y=4)
    play.do("move_token", who="Lexa", x=2, y=4)
    detail, damage = attack_as_offered(play, "Lexa", narrated=True)
    assert (detail.startswith("Unarmed"), damage) == (True, 1)


def test_s22_an_archer_with_no_room_is_first_offered_a_spare_weapon_that_suits():
    play = fight()
    give(play, "Lexa", "Boarding axe")
    play.do("set_mat", width=8, height=8)
    play.do("move_token", who="Ogre", x=4, y=4)
    play.do("move_token", who="Lexa", x=2, y=4)
    offer = GAME.card(play.view("Lexa"), play["Lexa"]).offers[0]
    assert offer.label == "Take up Boarding axe"
    play.do("wield", as_="Lexa", weapon=offer.args["weapon"])
    assert attack_as_offered(play, "Lexa", narrated=True)[1] >= 2


def test_s24_on_the_mat_a_weapon_out_of_its_range_is_the_gms_call():
    play = fight()
    play.do("set_mat")
    for who, x in (("Ogre", 20), ("Briar", 14), ("Lexa", 15)):
        play.do("move_token", who=who, x=x, y=5)
    for hero in ("Briar", "Lexa"):  # A sword at 6 m, and a bow at 5 m.
        play.do("attack", as_=hero, foe="Ogre", answers=["no"])
    assert (play["Ogre"].health, play.state.fight.turns) == (20, 0)
    assert "Nobody is at melee range" in GAME.card(play.view(), play["Briar"]).offers[0].detail
    assert "more than 5 m away" in GAME.card(play.view(), play["Lexa"]).offers[0].detail
    assert "5.0 m" in play.do("move_token", as_="Lexa", x=10, y=5).told()[0]
    play.do("move_token", as_="Briar", x=15, y=5)
    for hero in ("Briar", "Lexa"):
        assert not play.do("attack", as_=hero, foe="Ogre", dice=[0]).asked


def test_fleeing_with_no_check_needs_the_gms_yes():
    play = fight()
    play.do("withdraw", as_="Briar", answers=["no"])
    assert not play["Briar"].out
    play.do("withdraw", as_="Briar", answers=["yes"])
    assert play["Briar"].out


def test_no_card_wears_an_npc_down_before_a_fight_unless_the_gm_agrees():
    play = party()
    give(play, "Briar", "Ring of Fire")
    play.do("add_foes", foe="Captain")
    play.do("use", as_="Briar", card="Ring of Fire", answers=["no"])
    assert (play["Captain"].health, play["Briar"].equipment[-1].used) == (4, 0)
    play.do("use", as_="Briar", card="Ring of Fire", answers=["yes"])
    assert play["Captain"].health == 3


def test_the_price_of_a_parley_cannot_be_passed_away():
    play = fight(foes=["Captain"])
    give(play, "Briar", "Brass spyglass")
    play.do("parley", foe="Captain")
    with pytest.raises(Refused, match="price of the parley"):
        play.do("trade", as_="Briar", item="Brass spyglass", to="Lexa")


def test_harm_never_aims_at_an_ally():
    play = fight(foes=["Deckhand", "Ogre"])
    play.do("change_sides", foe="Deckhand")
    teach(play, "Briar", "Low Blow")
    for offer in GAME.card(play.view("Briar"), play["Briar"]).offers:
        for field in offer.fields:
            if field.key == "foe":
                assert [
                    option.label if hasattr(option, "label") else option.name for option in field.options
                ] == ["Ogre"]
    assert GAME.is_friend(play.state, play["Deckhand"])
    play.do("remove", who="Ogre")
    assert play.state.fight.result == "ended"


@pytest.mark.parametrize(("hero", "token"), [("Azalia", "Element token"), ("Jacqueline", "Attribute token")])
def test_the_sorcerer_and_the_thief_have_four_tokens_of_their_own(hero, token):
    play = party("Briar", hero)
    assert f"Spend an {token}" in offered(play, hero)
    with pytest.raises(Refused, match="Only a Sorcerer"):
        play.do("spend_class_token", as_="Briar")
    play.do("spend_class_token", as_=hero, answers=["no"])
    for _ in range(4):
        play.do("spend_class_token", as_=hero, answers=["yes"])
        assert check(play, hero, "Handling", 2, 1).result == "success"
    assert check(play, hero, "Handling", 2, 1).result == "failure"
    with pytest.raises(Refused, match=f"No {token} is left"):
        play.do("spend_class_token", as_=hero)
    play.do("begin_episode")
    rows = [row for panel in GAME.card(play.view(hero), play[hero]).panels for row in panel.rows]
    assert [(row.value, row.stand_in) for row in rows if token in row.label] == [("4 of 4 left", True)]


def test_a_story_card_is_never_drawn():
    play = party(content={"equipment": [{"name": "Key to the vault", "deck": "story"}]})
    for seed in range(8):
        play.do("draw_equipment", hero="Briar", seed=seed)
    assert "nothing new" in play.do("draw_equipment", hero="Briar").told()[0]
    with pytest.raises(BadInput):
        play.do("draw_equipment", hero="Briar", deck="story")
    give(play, "Briar", "Key to the vault")
