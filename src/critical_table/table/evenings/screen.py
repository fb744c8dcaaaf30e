"""Who is away, the cast, the shops and the party's things, as one seat may know them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from critical_table.content.values import Json
from critical_table.errors import Refused
from critical_table.kit import Combatant, Game, View, find
from critical_table.kit.evenings import state as stored
from critical_table.kit.evenings.heroes import behind, story_of
from critical_table.kit.evenings.people import face_of
from critical_table.kit.evenings.shops import market_is_offered, purse
from critical_table.kit.evenings.things import belongings, held_by, labelled
from critical_table.kit.pages import knows
from critical_table.kit.storing import restored
from critical_table.table.campaign import Campaign
from critical_table.table.evenings import shapes
from critical_table.table.evenings.offers import evening_offers
from critical_table.table.screens.drawing import Drawing
from critical_table.table.screens.faces import face_for
from critical_table.table.screens.shapes import Card
from critical_table.table.seats import ONLOOKER, Seat

_UNKEPT = "new"


def evening(campaign: Campaign, seat: Seat, view: View[Any], drawing: Drawing) -> shapes.Evening:
    game, state = campaign.game, view.state
    own = campaign.reader(seat).own
    played = [hero for hero in state.heroes.values() if view.controls(hero)]
    drawing.value(evening_offers(game, view))  # The pages have their own controls, so these are only listed.
    drawn: shapes.Evening = {
        "number": state.evening.number,
        "on": state.evening.on,
        "away": [
            {"id": id_, "name": each.name, "portrait": each.portrait, "where": each.where, "mine": id_ in own}
            | {"face": face_for(game, each.name, hero=True, portrait=each.portrait)}  # type: ignore[misc]
            for id_, each in state.evening.away.items()
        ],
        "cast": [
            _person(campaign, view, own, each) for each in state.evening.cast if each.present or view.gm
        ],
        "packs": {hero.id: _pack(game, view, hero) for hero in played},
        "stash": _things(labelled(held_by(state, ""))),
        "shops": [_shop(game, view, played, each) for each in state.evening.shops if each.open or view.gm],
        "market": market_is_offered(state) if game.downtime.shopping else None,
        "money": game.downtime.money,
    }
    if view.gm:
        drawn["rest"] = game.downtime.rest_does(state)
        drawn["unfinished"] = game.downtime.unfinished(state)
    return drawn


def _person(campaign: Campaign, view: View[Any], own: frozenset[str], person: stored.Person) -> shapes.Person:
    portrait = face_of(person)
    drawn: shapes.Person = {
        "name": person.name,
        "about": person.about,
        "portrait": portrait,
        "face": face_for(campaign.game, person.name, hero=True, portrait=portrait),
        "present": person.present,
    }
    if view.gm or person.known:
        drawn["wants"] = person.wants
    if person.page in campaign.book.pages and (view.gm or knows(view.state, person.page, own)):
        drawn["page"] = person.page
    if view.gm:
        drawn |= {"known": person.known, "travels": person.travels, "like": person.like}
        drawn["figure"] = person.figure if view.state.figure(person.figure) else ""
    return drawn


def _things(things: dict[str, stored.Thing], *, carried: bool = False) -> list[shapes.Thing]:
    return [
        {
            "name": name,
            "about": each.about,
            "count": each.count,
            "plot": each.plot,
            "gear": carried and not each.holder,
            "spare": carried and bool(each.holder and each.stored),
        }
        for name, each in things.items()
    ]


def _pack(game: Game[Any], view: View[Any], hero: Combatant) -> shapes.Pack:
    state, funds = view.state, purse(game, view.state, hero)
    pack: shapes.Pack = {
        "things": _things(belongings(game, state, view.content, hero), carried=True),
        "purse": funds,
        "funds": game.downtime.price_words(state, funds),
        "story": story_of(game, state, hero),
    }
    if game.downtime.how_to_afford:
        pack["how_to_afford"] = game.downtime.how_to_afford
    if view.gm and not state.fight.on and (gap := behind(game, state, hero)):
        pack["behind"] = f"{game.downtime.measured_by}: {gap[0]} to the party's {gap[1]}"
    return pack


def _shop(game: Game[Any], view: View[Any], played: list[Combatant], shop: stored.Shop) -> shapes.Shop:
    downtime, state = game.downtime, view.state
    keeper = find(shop.keeper, state.evening.cast) or stored.Person(shop.keeper or shop.name)
    return {
        "name": shop.name,
        "keeper": shop.keeper,
        "portrait": face_of(keeper),
        "face": face_for(game, keeper.name, hero=True, portrait=face_of(keeper)),
        "open": shop.open,
        "wares": [
            {
                "name": ware.name,
                "about": ware.about,
                "price": ware.price,
                "cost": downtime.price_words(state, ware.price),
                "count": ware.count,
                "risks": {
                    hero.id: risk
                    for hero in played
                    if shop.open and (risk := downtime.risk(state, hero, ware.price))
                },
            }
            for ware in shop.wares
        ],
    }


def public_evening(drawn: shapes.Evening) -> Json:
    """For a player's `state`."""

    def only(things: list[Any], *keys: str) -> list[Json]:
        return [{key: each[key] for key in keys if key in each} for each in things]

    thing = ("name", "about", "count", "plot")
    return {
        "number": drawn["number"],
        "on": drawn["on"],
        "away": only(drawn["away"], "id", "name", "where"),
        "cast": only(drawn["cast"], "name", "about", "wants"),
        "things": {id_: only(pack["things"], *thing) for id_, pack in drawn["packs"].items()},
        "stash": only(drawn["stash"], *thing),
        "shops": {
            shop["name"]: only(shop["wares"], "name", "about", "price", "count") for shop in drawn["shops"]
        },
        "market": drawn["market"],
    }


def offered_hero(campaign: Campaign, seat: Seat) -> Card | None:
    """The sheet of the random hero that waits for this seat to keep it."""
    text = campaign.state.evening.offered.get(seat.id)
    with suppress(Refused):
        return (
            campaign.derived(campaign.state, ("offered", text), lambda: _sheet(campaign, text))
            if text
            else None
        )
    return None


def _sheet(campaign: Campaign, text: str) -> Card:
    game, known = campaign.game, campaign.view(ONLOOKER)
    hero = restored(game.state_type, "heroes", text)
    hero.id = _UNKEPT
    state = replace(known.state, heroes=known.state.heroes | {hero.id: hero})
    view = replace(known, own=frozenset({hero.id}), state=state)
    card = Drawing(campaign, ONLOOKER, view).card(hero, game.card(view, hero))
    return {**card, "due": False, "face": face_for(game, hero.name, hero=True, portrait=hero.portrait)}
