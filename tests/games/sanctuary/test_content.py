from collections import Counter

import pytest

from critical_table.content.values import load
from critical_table.errors import BadInput
from critical_table.games.sanctuary import GAME, kinds
from critical_table.games.sanctuary.rules import phrases
from critical_table.games.sanctuary.rules.entries import DieFaces, Equipment, Npc, Status
from critical_table.games.sanctuary.rules.terms import SKILLS
from critical_table.kit.narrating import own_story
from critical_table.kit.state import Ending
from tests.games.sanctuary.party import fight, give, party, skill_bonus

CONTENT = GAME.library()
CLASSES = ["Warrior", "Ranger", "Sorcerer", "Thief"]


def test_there_are_as_many_cards_as_in_the_box():
    assert [each.name for each in CONTENT[kinds.CLASSES]] == CLASSES
    assert Counter(each.hero_class for each in CONTENT[kinds.BACKGROUNDS]) == dict.fromkeys(CLASSES, 2)
    assert Counter(each.hero_class for each in CONTENT[kinds.ABILITIES]) == dict.fromkeys(CLASSES, 3)
    assert Counter(each.deck for each in CONTENT[kinds.EQUIPMENT]) == {
        "starting": 4,
        "ordinary": 8,
        "legendary": 12,
    }
    assert [len(CONTENT[kind]) for kind in (kinds.WOUNDS, kinds.STATUSES)] == [12, 12]
    assert len(CONTENT[kinds.FOES]) >= 10
    assert all(len(set(each.skills) & SKILLS.keys()) == 3 for each in CONTENT[kinds.BACKGROUNDS])


def test_the_shipped_cards_have_no_faults_and_name_only_statuses_that_exist():
    assert [problem for kind in kinds.KINDS if kind.check for problem in kind.check(CONTENT[kind].all)] == []
    for npc in CONTENT[kinds.FOES]:
        results = phrases.read(f"{npc.target},{npc.flame},{npc.skull},{npc.special_effects}", phrases.RESULT)
        assert all(CONTENT[kinds.STATUSES].find(each.subject) for each in results if each.verb == "status")


def test_only_the_d8_is_marked_unconfirmed_until_the_owner_corrects_it():
    def marked(play):
        return [row.label for row in GAME.board(play.view()).panels[-1].rows if row.value == "unconfirmed"]

    assert marked(fight()) == ["D8"]
    assert marked(fight(content={"dice": [{"name": "D8", "faces": [1, 1, 2, 2, 3, 3, 4, 4]}]})) == []


def test_wrong_faces_are_reported():
    problems = kinds.DICE.check([DieFaces("D6", ("X", "sword")), DieFaces("D8", tuple("1234567X"))])
    assert [problem.message.split(".")[0] for problem in problems] == [
        "The D6 has 6 faces, not 2",
        'The D6 cannot show "sword"',
        'The D8 cannot show "X"',
    ]


def test_an_effect_that_cannot_be_read_is_refused_with_examples():
    with pytest.raises(BadInput, match=r'"explode" is not an effect.*heal 1'):
        load(Equipment, {"name": "Bomb", "effects": "Stealth +1, explode"})
    with pytest.raises(BadInput, match="not an effect"):
        load(Status, {"name": "Blessed", "effects": "heal 1"})
    with pytest.raises(BadInput, match="2 wounds"):
        load(Npc, {"name": "Rat", "difficulty": 1, "health": 1, "skull": "bite"})


def test_an_owners_card_works_without_code():
    idol = {
        "name": "Idol",
        "effects": "know-how −1; Dexterity +2, damage +1, wounds -1, token, reveal",
        "uses": 1,
    }
    play = fight(content={"equipment": [idol]})
    give(play, "Briar", "Idol")
    assert [skill_bonus(play, "Briar", skill) for skill in ("Know-how", "Handling")] == [1, 2]
    play.do("use", as_="Briar", card="Idol")
    play.do("attack", as_="Briar", foe="Ogre", dice=[0])
    play.do("npc_attack", foe="Ogre", targets="Briar", dice=["skull", "X"])
    assert (play.state.tokens, play["Ogre"].weakness_known, play["Ogre"].health) == (4, True, 17)
    assert len(play["Briar"].wounds) == 1


def test_cards_that_have_left_the_catalogue_do_nothing():
    play = fight()
    play.do("set", who="Briar", key="equipment", value=[{"name": "Lost sword"}])
    for key, value in {"weapon": "Lost sword", "hero_class": "Bard", "statuses": ["Gone"]}.items():
        play.do("set", who="Briar", key=key, value=value)
    assert play.do("bot_turn", dice=None).result
    assert GAME.card(play.view(), play["Briar"]).stats[-1].value == 1


@pytest.mark.parametrize(("dice", "passed"), [((0, 3, 3), True), ((3, 0, 0), False)])
def test_the_lessons_individual_check_has_words_for_a_hero_who_differs_from_the_rest(dice, passed):
    play = party("Briar", "Azalia", "Jacqueline")
    play.do("begin_adventure", adventure="Low Tide")
    play.do("run_step", step="Cross the causeway")
    for hero, die in zip(play.state.present(), dice, strict=True):
        play.do("roll", as_=hero.name, dice=[die])
    assert play.state.story.succeeded is passed
    told = " ".join(play.do("follow_up").told()).lower()
    assert "whoever failed" in told
    assert "succeeded" in told


def test_the_foes_who_won_are_not_the_way_on_from_a_defeat():
    play = party()
    play.do("add_foes", foe="Ogre")

    def leading():
        return [way.label for way in own_story.ways(GAME, play.state, play.content) if not way.aside]

    assert leading() == ["Attack"]
    play.state.story.ending = Ending("The Silent Bell", "Saltmere Quay", defeat=True)
    assert leading() == []
