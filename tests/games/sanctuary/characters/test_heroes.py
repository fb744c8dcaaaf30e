import pytest

from critical_table.errors import NotAllowed, Refused
from critical_table.games.sanctuary import GAME, kinds
from tests.games.sanctuary.party import check, fight, give, offered, party, skill_bonus, teach
from tests.rules import Play


def items(play, hero):
    return [held.name for held in play[hero].equipment]


def test_s1_a_class_and_a_name_suffice_and_the_rest_can_follow():
    play = Play(GAME)
    play.do("build_hero", hero_class="thief", name="Pip", equipped=False)
    assert items(play, "Pip") == []
    with pytest.raises(Refused, match="Thief class"):
        play.do("choose_background", as_="Pip", background="Gladiator")
    play.do("choose_background", as_="Pip", background="spy")
    for _ in range(2):
        play.do("draw_equipment", hero="Pip", deck="starting")
    assert (items(play, "Pip"), play["Pip"].weapon) == (["Throwing knives"], "Throwing knives")
    assert skill_bonus(play, "Pip", "Manipulation") == 2


def test_s1_the_builder_explains_before_it_asks_for_a_name():
    ahead = Play(GAME).preview("build_hero", hero_class="Warrior", background="Gladiator")
    assert "needs a name" in str(ahead.error)
    assert len(ahead.notes) == 3


def test_dealt_heroes_fill_the_missing_classes():
    play = Play(GAME)
    for seed in range(4):
        play.do("random_hero", seed=seed)
    assert len({hero.hero_class for hero in play.state.heroes.values()}) == 4


def test_s19_equipment_refills_when_an_episode_says_and_abilities_always():
    play = party("Azalia")
    give(play, "Azalia", "Healing draught")
    teach(play, "Azalia", "Mending Sigil")
    play.do("wound", hero="Azalia", count=3)
    for card in ("Healing draught", "Mending Sigil"):
        play.do("use", as_="Azalia", card=card)
    assert not play["Azalia"].wounds
    play.do("wound", hero="Azalia")
    play.do("begin_episode")
    assert [label for label in offered(play, "Azalia") if "Use" in label] == ["Use Mending Sigil"]
    with pytest.raises(Refused, match="no use left"):
        play.do("use", as_="Azalia", card="Healing draught")
    play.do("begin_episode", refresh=True)
    assert "Use Healing draught" in offered(play, "Azalia")


def test_s20_decks_deal_each_card_once_and_then_the_gm_chooses():
    play = party()
    for seed in range(8):
        play.do("draw_equipment", hero=("Briar", "Lexa")[seed % 2], seed=seed)
    drawn = items(play, "Briar")[1:] + items(play, "Lexa")[1:]
    assert sorted(drawn) == sorted(c.name for c in play.content[kinds.EQUIPMENT] if c.deck == "ordinary")
    assert play.do("draw_equipment", hero="Briar", answers=[drawn[-1]]).asked[0][0] is None
    assert items(play, "Briar")[-1] == drawn[-1]


def test_s20_legendary_cards_come_from_the_class_deck():
    play = party()
    for seed in range(3):
        play.do("draw_equipment", hero="Lexa", deck="legendary", seed=seed)
    assert set(items(play, "Lexa")[1:]) == {"Stormstring", "Hawk-feather hood", "Greenheart salve"}


def test_s21_legendary_cards_trade_only_within_a_class_and_keep_their_uses():
    play = party()
    play.do("add_hero", character="Oda")
    give(play, "Briar", "Bastion plate")
    play.do("wound", hero="Briar", answers=["bastion plate"])
    with pytest.raises(Refused, match="within a class"):
        play.do("trade", as_="Briar", item="Bastion plate", to="Lexa")
    play.do("trade", as_="Briar", item="Bastion plate", to="Oda")
    play.do("trade", as_="Briar", item="Longsword", to="Lexa")
    assert (items(play, "Briar"), play["Briar"].weapon, play["Lexa"].weapon) == ([], "", "Hunting bow")
    assert play["Oda"].equipment[-1].used == 1


@pytest.mark.parametrize(
    ("rule", "answers", "traded"),
    [("gm_approves", ["yes"], True), ("gm_approves", ["no"], False), ("free", [], True)],
)
def test_s21_option_trading_in_combat(rule, answers, traded):
    play = fight(combat_trades=rule)
    play.do("trade", as_="Briar", item="Longsword", to="Lexa", answers=answers)
    assert ("Longsword" in items(play, "Lexa")) is traded


def test_s21_option_no_trading_in_combat():
    with pytest.raises(Refused, match="no trading"):
        fight(combat_trades="never").do("trade", as_="Briar", item="Longsword", to="Lexa")


def test_s22_only_the_weapon_in_hand_counts_and_changing_it_is_free():
    play = fight()
    give(play, "Lexa", "Stormstring")
    assert skill_bonus(play, "Lexa", "Combat") == 0
    play.do("wield", as_="Lexa", weapon="Stormstring")
    assert play.do("attack", as_="Lexa", foe="Ogre", dice=[1]).result == "success"
    play.do("end_turn", as_="Lexa")
    with pytest.raises(Refused, match="not your turn"):
        play.do("wield", as_="Lexa", weapon="Hunting bow")


def test_s22_no_change_of_weapon_in_mid_turn():
    play = fight("Azalia")
    give(play, "Azalia", "Ring of Fire", "Boarding axe")
    play.do("use", as_="Azalia", card="Ring of Fire")
    with pytest.raises(Refused, match="start or the end"):
        play.do("wield", as_="Azalia", weapon="Boarding axe")


def test_s25_a_level_buys_a_new_ability_or_raises_one_to_level_2():
    play = party()
    with pytest.raises(NotAllowed):
        play.do("level_up", as_="Lexa")
    with pytest.raises(Refused, match="Wait until one is granted"):
        play.do("learn", as_="Lexa", ability="Dead Eye")
    for _ in range(3):
        play.do("level_up")
    for _ in range(2):
        play.do("learn", as_="Lexa", ability="Dead Eye")
    for ability in ("Dead Eye", "Iron Hide"):
        with pytest.raises(Refused, match="Choose another"):
            play.do("learn", as_="Lexa", ability=ability)
    play.do("learn", as_="Lexa", ability="Read the Tracks")
    assert [(held.name, held.level) for held in play["Lexa"].abilities] == [
        ("Dead Eye", 2),
        ("Read the Tracks", 1),
    ]


def test_a_reroll_card_applies_only_to_what_it_names():
    play = party("Jacqueline")
    teach(play, "Jacqueline", "Silver Tongue")
    assert not check(play, "Jacqueline", "Knowledge", 2, 0).asked
    assert check(play, "Jacqueline", "Empathy", 2, 0).asked
