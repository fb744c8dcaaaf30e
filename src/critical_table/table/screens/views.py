"""Everything that one seat may see, as JSON. Pages, the CLI and the HTTP routes are made from this alone."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any, Literal, TypeVar, cast, get_args, get_origin, get_type_hints

from critical_table.content.values import Json
from critical_table.engine.keys import find_figure
from critical_table.kit import Combatant, Game, TableState, View
from critical_table.table import music
from critical_table.table.campaign import Campaign
from critical_table.table.evenings.screen import evening, offered_hero, public_evening
from critical_table.table.notebook.showing import at_a_glance
from critical_table.table.play import feed, history, questions
from critical_table.table.screens import shapes
from critical_table.table.screens.backdrops import backdrop_for
from critical_table.table.screens.drawing import Drawing, default_args
from critical_table.table.screens.faces import face_for
from critical_table.table.screens.hands import clocks
from critical_table.table.screens.listing import further_offers, listed_offers
from critical_table.table.screens.mat import drawn_mat, public_mat
from critical_table.table.screens.offers import full_card, table_offers
from critical_table.table.screens.previews import look_ahead
from critical_table.table.screens.prizes import hauls, spoils
from critical_table.table.screens.scenes import story
from critical_table.table.screens.unplaced import wherever_they_stand
from critical_table.table.seats import ONLOOKER, TV_SEAT, Seat

T = TypeVar("T")
_RECENT_LINES = 60


@dataclass(frozen=True, slots=True)
class Drawn:
    parts: shapes.Parts
    offers: list[Json]


def drawn(campaign: Campaign, seat: Seat, state: TableState | None = None, *, brief: bool = False) -> Drawn:
    """The game's part of the screen, from the saved state or a waiting move's working one.

    If `brief`, the cards of those who are not due keep only their primary offers and urgent panels.
    """

    def work() -> Drawn:
        game, view, offers = campaign.game, campaign.view(seat, state), dict[str, Json]()

        def part(name: str, draw: Callable[[View[Any], Drawing], T]) -> T:
            def with_offers(view: View[Any]) -> tuple[T, dict[str, Json]]:
                drawing = Drawing(campaign, seat, view, name)
                return draw(view, drawing), drawing.offers

            key = name, brief, campaign.reader(seat)
            made, its = with_offers(view) if state else wherever_they_stand(campaign, view, key, with_offers)
            for id_, offer in its.items():
                offers.setdefault(id_, offer)
            return made

        cards = part("cards", lambda view, drawing: _cards(campaign, view, drawing, brief=brief))
        fight = view.state.fight
        seen = cards.keys() - (id_ for id_ in fight.fallen_before if id_ in cards and cards[id_].get("down"))
        order: list[shapes.Slot] = [
            {"id": id_, "acted": game.has_acted(view.state, view.state.figure(id_))}
            for id_ in fight.order
            if id_ in seen
        ]
        parts: shapes.Parts = {
            "cards": list(cards.values()),
            "board": part("board", partial(_board, game)),
            "fight": {"on": fight.on, "round": fight.round, "result": fight.result, "order": order},
            "story": part("story", partial(story, game)),
            "mat": drawn_mat(campaign, view, seen),
            "backdrop": backdrop_for(game, view),
            "clocks": clocks(view),
            "evening": part("evening", partial(evening, campaign, seat)),
        }
        return Drawn(parts, list(offers.values()))

    return campaign.derived(state or campaign.state, ("drawn", seat.id, campaign.viewer(seat), brief), work)


def _board(game: Game[Any], view: View[Any], drawing: Drawing) -> shapes.Board:
    board = cast(shapes.Board, drawing.parts(game.board(view)))
    board["offers"] = [*board.get("offers", ()), *drawing.value(table_offers(game, view))]
    return board


def _cards(campaign: Campaign, view: View[Any], drawing: Drawing, *, brief: bool) -> dict[str, shapes.Card]:
    """Those who are due are drawn first, so that their offers are listed first."""
    game, figures = campaign.game, view.visible(view.state.figures())
    due, others = (
        game.due(view.state) if view.state.fight.on else (),
        replace(view, brief=True) if brief else view,
    )
    cards = {
        figure.id: _card(campaign, view if figure.id in due else others, drawing, figure).copy()
        for figure in sorted(figures, key=lambda figure: figure.id not in due)
    }
    for id_, card in cards.items():
        card["due"] = id_ in due
        card["face"] = face_for(game, card["name"], hero=card["hero"], portrait=card["portrait"])
        if id_ in view.led:
            card["led"] = True
    return {figure.id: cards[figure.id] for figure in figures}


def _card(campaign: Campaign, view: View[Any], drawing: Drawing, figure: Combatant) -> shapes.Card:
    """All players see someone else's card as an onlooker does, so it is drawn once for them all."""
    if view.controls(figure):
        card = full_card(campaign.game, view, figure)
        if not view.brief:
            return drawing.card(figure, card)
        offers, panels = [o for o in card.offers if o.primary], [p for p in card.panels if p.urgent]
        less = drawing.card(figure, replace(card, offers=offers, panels=panels))
        return {**less, "brief": {"panels": len(card.panels)}}

    def work() -> shapes.Card:
        onlooker = replace(view, own=frozenset(), led=frozenset(), seat="", brief=False)
        card = full_card(campaign.game, onlooker, figure)
        return Drawing(campaign, ONLOOKER, onlooker).card(figure, card)

    return campaign.derived(view.state, ("card", figure.id), work)


def whole_card(campaign: Campaign, seat: Seat, id_: str) -> shapes.WholeCard:
    """What a brief card leaves out, for when it is opened."""
    view = campaign.view(seat)
    figure = cast(Combatant, find_figure(id_, view.visible(view.state.figures()), view))
    card = _card(campaign, view, Drawing(campaign, seat, view), figure)
    whole: shapes.WholeCard = {"offers": card["offers"]} if "offers" in card else {}
    return {**whole, "panels": card["panels"]} if "panels" in card else whole


def view(campaign: Campaign, seat: Seat) -> Json:
    """The public view. The GM's "state" is the whole state; a player's is what their screen shows."""
    return {
        "game": campaign.game.id,
        "name": campaign.gathering.name,
        "revision": campaign.revision,
        "state": campaign.snapshot["state"] if seat.gm else _known_state(drawn(campaign, seat).parts),
        "questions": _questions(campaign, seat),
    }


def _questions(campaign: Campaign, seat: Seat) -> list[shapes.Question]:
    return [questions.describe(campaign, item, seat) for item in questions.open_to(campaign, seat)]


def _known_state(parts: shapes.Parts) -> Json:
    def values(part: shapes.Card | shapes.Board) -> Json:
        numbers: list[shapes.Meter | shapes.Stat] = [*part.get("meters", ()), *part.get("stats", ())]
        known = {each["label"]: each.get("value") for each in numbers}
        lists = {
            panel["title"]: [
                {"label": row.get("label"), "value": row.get("value")} for row in panel.get("rows", ())
            ]
            for panel in part.get("panels", ())
        }
        return {"values": known, "lists": lists}

    def figures(heroes: bool) -> Json:
        return {
            card["id"]: {"id": card["id"], "name": card["name"], "down": card.get("down", False)}
            | {"tags": [tag["label"] for tag in card.get("tags", ())], **values(card)}
            for card in parts["cards"]
            if card["hero"] == heroes
        }

    fight = {**parts["fight"], "order": [slot["id"] for slot in parts["fight"]["order"]]}
    fight["due"] = [card["id"] for card in parts["cards"] if card["due"]]
    known: Json = {
        "heroes": figures(True),
        "foes": figures(False),
        "fight": fight,
        "table": values(parts["board"]),
    }
    known["progress_clocks"] = parts["clocks"]
    return known | {
        "revealed": parts["story"]["revealed"],
        "mat": public_mat(parts["mat"]),
        "evening": public_evening(parts["evening"]),
    }


def actions(campaign: Campaign, seat: Seat) -> list[Json]:
    """The likeliest first. `args` are ready to send; `keys` are all that the move takes."""
    busy = {flight.actor for flight in campaign.gathering.flights} - {None}
    listed = []
    offers = [*listed_offers(campaign, seat), *further_offers(campaign, seat)]
    for offer in sorted(offers, key=lambda offer: not offer.get("primary")):
        move, args = campaign.game.actions[offer["action"]], default_args(offer)
        if args.get(move.actor or "") in busy:
            continue
        ahead = look_ahead(campaign, seat, move.name, args)
        listed.append(
            {"action": move.name, "label": offer["label"], "args": args, "odds": ahead["odds"]}
            | {"keys": list(move.keys), "ready": ahead["error"] is None}
        )
    return sorted(listed, key=lambda action: not action["ready"])


def screen(campaign: Campaign, seat: Seat) -> shapes.Stored:
    """What the pages draw. Private to them: it may change in any release."""
    game, roster = campaign.game, campaign.roster
    mine = questions.open_to(campaign, seat)
    working = next((_in_mid_move(campaign, item.state) for item in mine if not seat.gm), None)
    parts = drawn(campaign, seat, working, brief=seat.gm).parts
    return {
        **parts,
        **(_for_the_gm(campaign) if seat.gm else shapes.ForTheGM()),
        **(shapes.ForTheGM(joining=roster.joining) if seat.host else shapes.ForTheGM()),
        "fight": {**parts["fight"], "result": None} if campaign.state.fight.past else parts["fight"],
        "revision": campaign.revision,
        "name": campaign.gathering.name,
        "game": game_look(game),
        "seat": {
            "id": seat.id,
            "name": seat.name,
            "gm": seat.gm,
            "tv": seat.id == TV_SEAT,
            "real_dice": seat.real_dice,
            "bot": seat.bot,
            "standing": questions.standing_answers(seat),
            "notes": seat.notes,
        },
        "seats": [_seat(campaign, each, seat) for each in roster.players(campaign.party)],
        "questions": _questions(campaign, seat),
        "waiting_for": questions.waiting_for(campaign, seat),
        "feed": feed.read(campaign, seat, most=_RECENT_LINES),
        "new_night": feed.new_night(campaign, seat),
        "hauls": hauls(campaign, seat),
        "spoils": spoils(campaign),
        "music": music.playing(campaign, seat),
        "notebook": at_a_glance(campaign, seat),
        "paused": roster.paused,
        "coach": roster.coach,
        "pins": list(campaign.gathering.pins) if seat.gm else [],
        "offered": offered_hero(campaign, seat),
    }


def _for_the_gm(campaign: Campaign) -> shapes.ForTheGM:
    labels, roster = history.next_labels(campaign), campaign.roster
    return {
        **labels,
        "joining": roster.joining,
        "reckless": roster.reckless,
        "bots": roster.temper,
        "cunning": roster.cunning,
    }


def _in_mid_move(campaign: Campaign, working: TableState) -> TableState:
    """What a waiting move has done so far, but for passing the turn: that is not over yet."""
    return campaign.derived(working, "mid-move", lambda: replace(working, fight=campaign.state.fight))


def game_look(game: Game[Any]) -> shapes.Game:
    look = game.look
    return {
        "id": game.id,
        "title": game.title,
        "gm_title": game.gm_title,
        "hue": look.hue,
        "icon": look.icon,
        "lettering": look.lettering,
    }


def _seat(campaign: Campaign, seat: Seat, asker: Seat) -> shapes.Seat:
    shown: shapes.Seat = {"id": seat.id, "name": seat.name, "characters": sorted(campaign.viewer(seat).own)}
    if asker.gm or asker.host:
        shown |= {"occupied": seat.occupied, "real_dice": seat.real_dice, "bot": seat.bot}
    return shown


def house_rules(campaign: Campaign) -> list[Json]:
    rules = campaign.state.rules
    if rules is None:
        return []
    hints = get_type_hints(type(rules))
    return [
        {"rule": each.name, "label": each.name, "about": "", **each.metadata}
        | {"value": campaign.snapshot["state"]["rules"].get(each.name, each.default), "default": each.default}
        | {"choices": list(get_args(hints[each.name])) if get_origin(hints[each.name]) is Literal else None}
        for each in fields(rules)
    ]
