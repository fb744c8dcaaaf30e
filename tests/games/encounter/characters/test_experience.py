import pytest

from critical_table.games.encounter import GAME
from critical_table.games.encounter.characters.advancement import points_left
from critical_table.games.encounter.state import Career
from tests.games.encounter.arena import Arena, offer_labels, told

NO_BONUS = 100


def due_a_level(calling, level=1, rules=None, **hero):
    return Arena(**rules or {}).hero(classes=[Career(calling, level, 100 * level + 30, deed=True)], **hero)


def tags(play):
    return [tag.label for tag in play.card("Ann").tags]


@pytest.mark.parametrize(("rules", "share"), [({}, 45), ({"xp_from_price": True}, 7)])
def test_e31_a_monster_is_split_among_its_contributors(rules, share):
    play = Arena(**rules).hero().hero("Bo").hero("Cy").foe(hp=1, value=15).fight(melee=True)
    play.do("attack", who="Ann", target="Orc", dice=[100])
    last = play.do("attack", who="Bo", target="Orc", dice=[1, 1])
    assert [play[name].tally.get("monsters") for name in ("Ann", "Bo", "Cy")] == [share, share, None]
    assert f"+{share} XP to Ann and Bo for beating a monster." in told(last)


def test_e31_the_nights_total_and_its_doubling():
    play = Arena().hero(tally={"monsters": 100}).hero("Bo").hero("Cy", hp=0, condition="dead")
    play.do("award")
    play.do("mourn", heroes="Ann", dice=[6, 6])
    play.do("end_night", dice=[20, 21])
    assert [play[name].classes[0].xp for name in ("Ann", "Bo", "Cy")] == [
        2 * (100 + 10 - 25 + 15 + 50),
        60,
        0,
    ]
    assert not play["Ann"].tally


def test_e31_a_night_never_costs_experience():
    play = Arena().hero(classes=[Career(xp=40)])
    play.do("mourn", dice=[1, 1])
    play.do("end_night", completed=False)
    assert play["Ann"].classes[0].xp == 40


def test_e31_option_rolls_for_each_award():
    play = Arena(bonus_each_award=True).hero()
    play.do("award", dice=[20])
    play.do("end_night", dice=[21])
    assert play["Ann"].classes[0].xp == 70


def test_e18_a_third_is_cut_and_the_rest_divided():
    play = Arena().hero(classes=[Career("warrior", 3), Career("warlock")], tally={"monsters": 200})
    play.do("end_night", completed=False, dice=[NO_BONUS])
    assert play["Ann"].unsplit == 133
    play["Ann"].unsplit = 200
    play.do("split_xp", hero="Ann", second=170)
    assert [career.xp for career in play["Ann"].classes] == [30, 170]


def test_e18_the_second_class_never_passes_the_main_one():
    play = Arena().hero(classes=[Career("warrior"), Career("warlock", deed=True)], unsplit=200)
    play.refuses("99 XP at most", "split_xp", hero="Ann", second=100)
    play["Ann"].classes[1].xp = 100
    play.refuses("never passes", "level_up", hero="Ann", calling="warlock")
    play["Ann"].classes[0].level = 2
    play.do("level_up", hero="Ann", calling="warlock")
    assert (play["Ann"].classes[1].level, play["Ann"].max_hp) == (2, 20)


def test_e18_earlier_experience_is_untouched():
    play = Arena().hero(classes=[Career(xp=70)], tally={"monsters": 30})
    play.do("add_class", hero="Ann", calling="pioneer")
    play.do("award", points=90)
    play.do("end_night", completed=False, dice=[NO_BONUS])
    assert (play["Ann"].classes[0].xp, play["Ann"].unsplit) == (100, 60)


def test_e17_a_level_needs_xp_and_an_approved_new_deed():
    play = Arena().hero(classes=[Career("criminal", xp=99)])
    play.refuses("1 more XP", "level_up", hero="Ann")
    play["Ann"].classes[0].xp = 250
    assert tags(play) == ["XP reached, deed outstanding"]
    play.do("claim_deed", as_="Ann", text="Sold a moon")
    play.refuses("deed outstanding", "level_up", hero="Ann")
    play.do("judge_deed", deed=next(iter(play.state.deeds)))
    play.do("level_up", hero="Ann", dice=[8])
    assert tags(play) == ["XP reached, deed outstanding"]
    play.refuses("already on the list", "claim_deed", hero="Ann", text="sold a moon")
    assert play.game.board(play.view("Ann")).panels[0].rows[0].detail == "Sold a moon"


@pytest.mark.parametrize(
    ("calling", "dice", "gain"),
    [
        ("warrior", [6, 6, 21, 16], 12),
        ("warlock", [4], 4),
        ("criminal", [8], 8),
        ("pioneer", [6], 6),
        ("doxy", [6], 6),
        ("psi_witch", [4, 11], 4),
    ],
)
def test_e17_hit_points_for_a_level(calling, dice, gain):
    play = due_a_level(calling)
    play.refuses("no face", "level_up", hero="Ann", dice=[dice[0] + 1, *dice[1:]])
    play.do("level_up", hero="Ann", dice=dice)
    ann = play["Ann"]
    assert (ann.max_hp, ann.classes[0].xp, ann.gains, ann.companion) == (20 + gain, 130, {}, "")


def test_e17_option_drops_spare_xp():
    play = due_a_level("doxy", rules={"bank_xp": False})
    play.do("level_up", hero="Ann", dice=[1])
    assert play["Ann"].classes[0].xp == 100


@pytest.mark.parametrize(
    ("level", "credited", "deed"), [(2, [], True), (1, [], False), (2, ["Sword"], False), (3, ["Maul"], True)]
)
def test_e17_a_warriors_deed_is_noticed(level, credited, deed):
    play = Arena().hero(calling="warrior", level=2, weapons=["Sword"], credited=credited)
    play.foe(level=level, hp=1).fight(melee=True).do("attack", who="Ann", target="Orc", dice=[1, 1])
    assert play["Ann"].classes[0].deed == deed


def test_e17_a_devised_weapon_joins_the_campaign():
    play = Arena().hero(calling="warrior").hero("Bo", gold=60)
    play.do("invent_weapon", hero="Ann", name="Eel Flail", damage="d8")
    play.do("buy", hero="Bo", item="eel flail")
    assert (play["Bo"].gold, play["Ann"].classes[0].deed) == (10, False)
    play.foe(hp=9).fight(melee=True).do("attack", who="Ann", target="Orc", dice=[1, 8])
    assert play["Ann"].credited == ["Eel Flail"]


@pytest.mark.parametrize("peeked", [False, True])
def test_e17_a_psi_witch_must_win_wholly_blind(peeked):
    play = Arena().hero(calling="psi_witch", blindfolded=not peeked).foe(hp=1).fight(melee=True)
    play.do("attack", who="Ann", target="Orc", dice=[100])
    play.do("blindfold", hero="Ann")
    play.do("attack", who="Ann", target="Orc", dice=[10, 1])
    assert play["Ann"].classes[0].deed != peeked


@pytest.mark.parametrize(
    ("rolled", "companion"), [(25, "monster_mount"), (26, "steed"), (75, "steed"), (76, "shield_mate")]
)
def test_e21_strength_and_a_companion_once_ever(rolled, companion):
    play = due_a_level("warrior", 5)
    play.do("level_up", hero="Ann", dice=[1, 1, 20, 15, rolled])
    assert (play.odds("Ann", "str"), play["Ann"].companion) == (11, companion)
    play.do("call_ally", hero="Ann", bond="companion")
    ally = next(iter(play.state.foes.values()))
    assert ally.party and (companion != "shield_mate" or ally.level == 3)
    play.do("set_condition", who=ally.id, condition="dead")
    play["Ann"].classes[0] = Career("warrior", 6, 999, deed=True)
    play.do("level_up", hero="Ann", dice=[1, 1, 100])
    assert (play["Ann"].companion, play["Ann"].tally) == ("lost", {})


@pytest.mark.parametrize(("level", "words"), [(9, "a band of followers"), (14, "an army")])
def test_e20_followers(level, words):
    assert words in told(due_a_level("warrior", level).do("level_up", hero="Ann", dice=[1, 1, 100, 100]))


def test_e30_esp_may_grow():
    play = due_a_level("psi_witch")
    play.do("level_up", hero="Ann", dice=[1, 10])
    assert play.odds("Ann", "esp") == 11


@pytest.mark.parametrize(
    ("calling", "first", "third", "allowed", "barred"),
    [
        ("warlock", 0, 20, "guard", None),
        ("criminal", 0, 10, "fake", "camping"),
        ("pioneer", 12, 36, "camping", "steal"),
        ("psi_witch", 0, 10, "restore_courage", "guard"),
        ("psi_witch", 0, 10, "command_energy", "conjure"),
    ],
)
def test_e23_e25_e27_e30_points(calling, first, third, allowed, barred):
    assert points_left(Career(calling)) == first
    play = Arena().hero(calling=calling, level=3)
    before = play.odds("Ann", allowed)
    if barred:
        play.refuses("cannot train", "spend_points", hero="Ann", ability=barred)
    play.do("spend_points", hero="Ann", ability=allowed, points=third)
    assert play.odds("Ann", allowed) == before + third
    play.refuses("0 points", "spend_points", hero="Ann", ability=allowed)


@pytest.mark.parametrize(
    ("comfort", "dice", "healed"), [(False, [1] * 5, 5), (False, [4] * 5, 20), (True, [4] * 6, 24)]
)
def test_e41_a_level_5_rest(comfort, dice, healed):
    play = Arena().warlock("Cure", level=5, hp=0, max_hp=40, condition="defeated")
    play.do("rest", comfort=comfort, dice=dice)
    assert (play["Ann"].hp, play["Ann"].condition, len(play["Ann"].memorised)) == (healed, "up", 5)


def test_e2_a_robodroid_never_heals_but_is_repaired():
    play = (
        Arena().hero(race="Robodroid", hp=5, gold=52, gear=["Salve"]).hero("Bo", other_race="Robodroid", hp=5)
    )
    play.do("rest", dice=[3])
    play.refuses("machines", "use_item", hero="Ann", item="Salve")
    play.do("use_item", hero="Ann", item="Salve", target="Bo", dice=[2])
    assert (play["Ann"].hp, play["Bo"].hp) == (5, 10)
    play.do("repair", hero="Ann")
    assert (play["Ann"].hp, play["Ann"].gold) == (15, 2)


@pytest.mark.parametrize(("survival", "condition"), [(20, "up"), (21, "dead")])
def test_e42_a_disease_incubates_and_runs_its_time(survival, condition):
    tables = {
        "diseases": [{"low": 1, "high": 100, "name": "Rot", "changes": ["Guard -5"], "fatal": True}],
        "incubation": [{"low": 1, "high": 50, "days": 2}, {"low": 51, "high": 100, "days": 3}],
    }
    play = Arena(Arena().content.added | tables).hero()
    play.do("afflict", who="Ann", dice=[1, 50, 51])
    guard = []
    for _ in range(4):
        play.do("rest")
        guard.append(play.odds("Ann", "guard"))
    play.do("rest", dice=[survival])
    assert (guard, play["Ann"].condition, play["Ann"].afflictions) == ([20, 15, 15, 15], condition, [])


def test_e42_one_monster_in_ten_is_armoured():
    play, armoured = Arena(None), 0
    for seed in range(10):
        play.do("add_foes", foe="Moon Goblin", count=50, seed=seed)
        armoured += sum(bool(foe.armour) for foe in play.state.foes.values())
        play.do("clear_foes")
    assert 30 <= armoured <= 70


def test_e42_spoils_and_edibility():
    play = Arena().hero().hero("Bo").foe(value=30, edible=45, armour=("Mail",))
    play.do("set_condition", who="Orc", condition="dead")
    assert play.chance("taste", "success", foe="Orc") == 45
    play.do("sell_spoils")
    assert play["Ann"].gold == play["Bo"].gold == 40
    play.refuses("nothing to sell", "sell_spoils")


def test_e31_a_monster_that_nobody_touched_goes_once_to_all_who_stand():
    play = Arena().hero().hero("Bo").hero("Cy", hp=0, condition="defeated").foe()
    for condition in ("yielded", "dead"):
        play.do("set_condition", who="Orc", condition=condition)
    assert [hero.tally.get("monsters") for hero in play.state.heroes.values()] == [45, 45, None]


def test_e31_a_second_blow_earns_no_second_share():
    play = Arena().hero().hero("Bo").foe().fight(melee=True)
    for name in ("Ann", "Ann", "Bo"):
        play.do("attack", who=name, target="Orc", dice=[100])
    play.do("leave_fight", who="Orc", surrender=True)
    assert play["Ann"].tally == play["Bo"].tally == {"monsters": 45}


def test_e18_the_bonus_doubles_what_is_left_after_the_cut_and_it_is_divided_once():
    play = Arena().hero(classes=[Career("warrior"), Career("warlock", xp=40)], tally={"monsters": 90})
    play.do("end_night", completed=False, dice=[20])
    play.refuses("59 XP at most", "split_xp", hero="Ann", second=60)
    play.do("split_xp", hero="Ann", second=59)
    assert [career.xp for career in play["Ann"].classes] == [120 - 59, 99]
    play.refuses("no experience to divide", "split_xp", hero="Ann")


def test_e18_a_new_warlock_gets_one_spell():
    play = Arena().hero()
    play.do("add_class", hero="Ann", calling="warlock", spell="Cure")
    assert play["Ann"].grimoire == play["Ann"].memorised == ["Cure"]


def test_e17_a_level_adds_its_hit_points_to_those_left():
    play = due_a_level("criminal", hp=5)
    play.do("level_up", hero="Ann", dice=[8])
    assert (play["Ann"].hp, play["Ann"].max_hp) == (13, 28)


@pytest.mark.parametrize(("calling", "label"), [("warlock", "Invent a spell"), ("pioneer", "Record a deed")])
def test_e17_an_outstanding_deed_is_one_tap_away(calling, label):
    assert label in offer_labels(Arena().hero(classes=[Career(calling, xp=100)]), "Ann")


def test_e17_a_devised_missile_weapon_comes_loaded():
    play = Arena().hero(calling="warrior")
    play.do("invent_weapon", hero="Ann", name="Eel gun", short=5, long=10)
    assert play["Ann"].ammunition == {"Eel gun": 1}


def test_e41_days_pass_and_each_heals_a_d4():
    play = Arena().hero(hp=1)
    play.refuses("d4 has no face", "rest", dice=[5])
    play.do("rest", days=3, dice=[4, 4, 4])
    assert (play["Ann"].hp, play.state.day) == (13, 4)


def test_a_remedy_is_used_up():
    play = Arena().hero(hp=1, gear=["Salve", "Salve"])
    play.do("use_item", hero="Ann", item="Salve", dice=[3])
    assert (play["Ann"].hp, play["Ann"].gear) == (4, ["Salve"])


def test_e2_a_friend_pays_for_a_wreck_and_only_for_what_is_missing():
    play = Arena().hero(gold=200).hero("Bo", race="Robodroid", hp=0, condition="dead")
    play.do("repair", hero="Ann", robot="Bo")
    play.do("set", who="Bo", key="hp", value=19)
    play.do("repair", hero="Ann", robot="Bo")
    assert (play["Bo"].condition, play["Bo"].hp, play["Ann"].gold) == ("up", 20, 200 - 21 * 5)


def test_a_foe_made_up_on_the_spot_follows_its_level():
    play = Arena()
    play.do("new_foe", name="Imp", level=2, count=2, hidden=True)
    its = play["Imp 2"].profile
    assert (its.hp, its.attack, its.save, its.psi_resist, its.worth) == (11, 50, 18, 25, 80)
    assert (play["Imp 1"].hidden, play.odds("Imp 1", "sneak")) == (True, 35)


@pytest.mark.parametrize(("hp", "orcs"), [(26, 0), (27, 1), (40, 2)])
def test_reinforcements_follow_the_living_partys_full_hit_points(hp, orcs):
    play = Arena().hero(hp=1, max_hp=hp).hero("Bo", hp=0, condition="dead")
    play.do("reinforce", foe="Dummy", over=20, per=7)
    assert len(play.state.foes) == orcs


def test_e42_the_armour_that_a_monster_finds_is_a_suit():
    play = Arena().foe(armoured=100)
    assert play.content[GAME.kind("armour")][play["Orc"].armour[0]].type == "suit"


def test_e31_no_50_for_a_hero_who_was_killed_tonight_but_50_the_next_night():
    play = Arena().hero().hero("Bo")
    play.do("set_condition", who="Ann", condition="dead")
    play.do("set_condition", who="Ann", condition="up")
    play.do("end_night", dice=[NO_BONUS])
    assert [play[name].classes[0].xp for name in ("Ann", "Bo")] == [0, 50]
    play.do("call_check", ability="clue")
    play.do("end_night", dice=[NO_BONUS, NO_BONUS])
    assert [play[name].classes[0].xp for name in ("Ann", "Bo")] == [50, 100]


def test_e31_ending_one_night_twice_pays_once():
    play = Arena().hero()
    play.do("end_night", dice=[NO_BONUS])
    play.do("end_night")
    assert play["Ann"].classes[0].xp == 50


def test_an_award_shows_on_the_card_at_once():
    play = Arena().hero()
    play.do("award", points=30)
    assert "+30 XP tonight" in [tag.label for tag in play.card("Ann", as_="Ann").tags]


def test_a_deed_is_told_as_the_heros_own():
    play = Arena().hero(calling="warrior")
    told = play.do("claim_deed", hero="Ann", text="Wrestled a moon").told()
    assert told[0] == "A deed for Ann. Wrestled a moon"
