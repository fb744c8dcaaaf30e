"""Things that anyone can carry, the stash, and shops."""

import pytest

from critical_table.errors import BadInput, NotAllowed, Refused
from critical_table.kit.registry import game_ids
from tests.table.evenings.steps import carried, do, hero, known, put, state


def test_anything_is_carried_given_and_stashed(camp, game):
    table = camp(game)
    do(table, "note_thing", as_="h1", name="Smooth stone", count=3)
    do(table, "hand_over", as_="h1", thing="smooth stone", to="h2")
    do(table, "hand_over", as_="h1", thing="Smooth stone", count=2)
    do(table, "take_from_stash", as_="h2", thing="Smooth stone")
    assert ("Smooth stone" in carried(table, "h1"), carried(table, "h2")["Smooth stone"]) == (False, 2)
    with pytest.raises(Refused, match="only 1"):
        do(table, "take_from_stash", as_="h1", thing="Smooth stone", count=2)
    with pytest.raises(NotAllowed):
        do(table, "hand_over", as_="h1", who="h2", thing="Smooth stone", to="h1")
    with pytest.raises(NotAllowed):
        do(table, "grant_thing", as_="h1", name="Crown")
    do(table, "remove", who="h2")
    assert sum(each["count"] for each in known(table, "h1")["stash"]) == 3


@pytest.mark.parametrize("game", game_ids())
def test_a_games_own_gear_goes_through_the_stash_unchanged(camp, game):
    table = camp(game)
    if game == "personae":
        do(table, "acquire", who="h1", item="Lantern")

    def sheet():
        return {k: sorted(v, key=str) if isinstance(v, list) else v for k, v in hero(table, "h1").items()}

    before, gear = sheet(), list(carried(table, "h1"))
    assert gear
    for name in gear:
        do(table, "hand_over", as_="h1", thing=name)
    assert sheet() != before
    for name in gear:
        do(table, "take_from_stash", as_="h1", thing=name)
    assert sheet() == before


def test_a_weapon_that_is_given_never_knocks_the_old_one_from_a_hand(camp):
    table = camp("d20")
    mine, theirs = (hero(table, each)["weapon"] for each in ("h1", "h2"))
    do(table, "hand_over", as_="h1", thing=mine, to="h2")
    assert [hero(table, each)["weapon"] for each in ("h1", "h2")] == ["", theirs]
    do(table, "take_in_hand", as_="h2", thing=mine)
    assert hero(table, "h2")["weapon"] == mine
    assert sorted(map(str.lower, carried(table, "h2"))) == sorted([mine, theirs])


def test_what_a_player_writes_down_is_only_words(camp):
    table = camp("westerly")
    before = hero(table, "h1")
    do(table, "note_thing", as_="h1", name="Magically Sharp Sword")
    do(table, "hand_over", as_="h1", thing="Magically Sharp Sword")
    do(table, "take_from_stash", as_="h1", thing="Magically Sharp Sword")
    assert hero(table, "h1") == before
    do(table, "grant_thing", name="Magically Sharp Sword", to="h1")
    assert hero(table, "h1")["items"][-1]["name"] == "Magically Sharp Sword"


@pytest.mark.parametrize(
    ("fighting", "action", "args"),
    [
        (False, "drop_thing", {"thing": "Crown"}),
        (False, "note_thing", {"name": "coins", "count": 99}),
        (True, "hand_over", {"thing": "Crown", "to": "h2"}),
        (True, "take_from_stash", {"thing": "Rope"}),
    ],
)
def test_the_gm_is_asked_and_a_no_changes_nothing(camp, fighting, action, args):
    table = camp("d20", fighting=fighting)
    do(table, "grant_thing", name="Crown", to="h1", plot=True)
    do(table, "grant_thing", name="Rope")
    before = state(table)
    do(table, action, as_="h1", **args)
    table.answer("no")
    assert state(table) == before


@pytest.mark.parametrize(
    ("game", "left"),
    [
        ("westerly", lambda table: hero(table, "h1")["gold"]),
        ("encounter", lambda table: hero(table, "h1")["gold"]),
        *(
            (each, lambda table: carried(table, "h1")["Coins"])
            for each in ("d20", "sanctuary", "lamplighters")
        ),
    ],
)
def test_each_shop_has_its_own_stock_and_prices(camp, game, left):
    table = camp(game)
    if game in ("westerly", "encounter"):
        put(table, "h1", gold=20)
    else:
        do(table, "grant_thing", name="Coins", to="h1", count=20)
    for shop, price, count in (("Stall", 3, 2), ("Emporium", 7, None)):
        do(table, "set_up_shop", shop=shop)
        do(table, "stock_shop", shop=shop, ware="Pie", price=price, count=count)
    with pytest.raises(BadInput, match="open shop"):
        do(table, "buy_ware", as_="h1", shop="Stall", ware="Pie")
    for shop, count in (("Stall", 2), ("Emporium", 1)):
        do(table, "open_shop", shop=shop)
        do(table, "buy_ware", as_="h1", shop=shop, ware="pie", count=count)
    assert (left(table), carried(table, "h1")["Pie"]) == (20 - 2 * 3 - 7, 3)
    with pytest.raises(Refused, match="sold out"):
        do(table, "buy_ware", as_="h1", shop="Stall", ware="Pie")
    with pytest.raises(Refused, match="cannot pay"):
        do(table, "buy_ware", as_="h1", shop="Emporium", ware="Pie", count=2)
    do(table, "close_shop", shop="Stall")
    assert list(known(table, "h1")["shops"]) == ["Emporium"]


def test_a_shop_sells_the_games_real_gear_at_its_own_price(camp):
    table = camp("westerly")
    before = hero(table, "h1")
    do(table, "set_up_shop", shop="Cellar")
    do(table, "stock_shop", shop="Cellar", ware="minor healing potion", price=5)
    do(table, "open_shop", shop="Cellar")
    do(table, "buy_ware", as_="h1", shop="Cellar", ware="Minor Healing Potion")
    after = hero(table, "h1")
    assert (before["gold"] - after["gold"], len(after["potions"]) - len(before["potions"])) == (5, 1)
    assert after["potions"][-1]["healing"]


def test_in_personae_a_price_is_a_cost_rating_that_may_strain_the_cap(camp):
    table = camp("personae")
    put(table, "h1", spheres=[{"name": "Rents", "kind": "resource", "level": 3}])
    do(table, "set_up_shop", shop="Chandler")
    do(table, "stock_shop", shop="Chandler", ware="Boat", price=3)
    do(table, "open_shop", shop="Chandler")
    table.do("buy_ware", {"shop": "Chandler", "ware": "Boat"}, as_="h1", dice=[3])
    with pytest.raises(Refused, match="cannot pay cost rating 3"):
        do(table, "buy_ware", as_="h1", shop="Chandler", ware="Boat")


@pytest.mark.parametrize(
    ("game", "action", "args"),
    [
        ("westerly", "buy_potion", {"potion": "Minor Healing Potion"}),
        ("encounter", "buy", {"item": "Healing Tonic"}),
    ],
)
def test_the_market_is_open_as_released_until_the_gm_closes_it(camp, game, action, args):
    table = camp(game)
    put(table, "h1", gold=5000)

    def offered():
        return action in [each["action"] for each in table.actions(as_="h1")]

    do(table, "start_evening")
    do(table, action, as_="h1", **args)
    assert offered()
    do(table, "set_market", open=False)
    assert not offered()
    with pytest.raises(Refused, match="market is closed"):
        do(table, action, as_="h1", **args)
    do(table, action, hero="h1", **args)
    table.undo(2)
    assert offered()


def test_a_wares_words_name_no_price_but_the_shops(camp):
    table = camp("encounter")
    do(table, "set_up_shop", shop="Stall")
    do(table, "stock_shop", shop="Stall", ware="Rocket Belt", price=9)
    [ware] = table.campaign.state.evening.shops[0].wares
    assert (ware.about, ware.price) == ("Move +4", 9)


@pytest.mark.parametrize(
    ("name", "count", "words"),
    [
        ("gold", 10, "10 gold"),
        ("Coins", 1200, "1,200 coins"),
        ("Coins", 1, "1 coin"),
        ("torches", 3, "3 torches"),
        ("jars of honey", 2, "2 jars of honey"),
        ("jar of pickles", 2, "jar of pickles ×2"),
        ("compass", 2, "compass ×2"),
        ("Old boots", 1, "Old boots"),
    ],
)
def test_things_are_counted_in_plain_english(camp, name, count, words):
    table = camp("d20")
    do(table, "grant_thing", name=name, count=count)
    assert f"Found: {words}." in table.draft_recap()
    do(table, "drop_thing", thing=name, count=count)
    told = [each["text"] for each in table.feed()]
    assert told[-2:] == [
        f"The party adds {words} to its stash.",
        f"The party parts with {words} from its stash.",
    ]
