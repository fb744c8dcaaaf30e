"""Buttons for the kit's moves, which every game gets without asking."""

from dataclasses import replace
from random import Random
from typing import Any

from critical_table.engine.actions import Action
from critical_table.engine.exact import preview
from critical_table.engine.screen import Browse, Card, Number, Offer, Option, Pick, Tag, Toggle, Write
from critical_table.engine.sharing import standing_still
from critical_table.engine.simulated import Simulated
from critical_table.kit import Combatant, Game, Group, View
from critical_table.kit.aiming import aimed
from critical_table.kit.cast import start_fight
from critical_table.kit.health import CONDITION
from critical_table.kit.tactics import nearest_by_foot, seek, standing_enemies
from critical_table.table.evenings.offers import own_panels
from critical_table.table.screens.hands import condition_tag, quick_offers


def table_offers(game: Game[Any], view: View[Any]) -> list[Offer]:
    state = view.state
    characters, foes = game.kind("characters"), game.kind("foes")
    taken = {hero.name for hero in state.heroes.values()}
    ready = min((each.name for each in view.content[characters]), key=taken.__contains__, default="")
    first_foe = next((foes.key_of(each) for each in view.content[foes]), "")
    offers = []
    if state.fight.on:
        offers.append(Offer("bot_turn", "Bot takes this turn", icon="robot", group="Fight"))
    elif view.gm and _could_fight(game, view):
        offers.append(Offer("start_fight", "Start the fight", icon="sword", primary=True))
    who = [Browse("character", "Character", characters, ready)]
    if ready:
        offers.append(
            Offer("add_hero", "Take a ready character", {}, who, "person", group=Group.NEW_CHARACTER)
        )
    which = [
        Browse("foe", "Foe", foes, first_foe),
        Number("count", "How many", 1, 1, 100),
        Toggle("hidden", "Hidden from players"),
        _alias(""),
    ]
    if first_foe:
        offers.append(Offer("add_foes", "Add foes", {}, which, "skull", group=Group.FOES, submit="Add"))
    if state.fight.on:
        offers.append(Offer("end_fight", "End the fight", icon="flag", group="Fight", confirm=True))
    elif any(not game.is_friend(state, foe) or game.is_down(state, foe) for foe in state.foes.values()):
        offers.append(Offer("clear_foes", "Clear all foes", icon="trash", group=Group.FOES))
    if any(foe.out_of_sight for foe in state.foes.values()):
        offers.append(Offer("leave_waiting", "Leave unseen foes waiting", icon="hourglass", group=Group.FOES))
    return [*offers, *quick_offers(game, view)] if view.gm else offers


def _could_fight(game: Game[Any], view: View[Any]) -> bool:
    state = view.state
    if not any(not (game.is_friend(state, foe) or game.card(view, foe).down) for foe in state.foes.values()):
        return False
    return preview(game, state, view.content, start_fight, ()).error is None


def _alias(now: str) -> Write:
    hint = (
        "Players know it by this name. Name another kind of foe, and they see that one's card and odds too."
    )
    return Write("alias", "Disguised as", now, hint=hint)


def full_card(game: Game[Any], view: View[Any], figure: Combatant) -> Card:
    with standing_still(view):
        card = game.card(view, figure)
    if view.state.mat.map and view.state.fight.on:
        card = replace(card, offers=[*_ways_into_sight(game, view, figure, card), *card.offers])
    tags = [*card.tags, *(_effect_tag(game, effect) for effect in figure.effects)]
    if figure.out_of_sight:
        tags.append(Tag("Out of sight", "", "The party cannot see it, so players are sent nothing of it."))
    return replace(
        card,
        tags=tags,
        panels=[*card.panels, *own_panels(game, view, figure)],
        offers=[*card.offers, *(_gm_offers(game, view, figure) if view.gm and not view.brief else ())],
    )


def move_of(game: Game[Any], offer: Offer) -> Action:
    return game.actions[offer.move] if isinstance(offer.move, str) else game.actions.of(offer.move)


def _ways_into_sight(game: Game[Any], view: View[Any], figure: Combatant, card: Card) -> list[Offer]:
    """What leads instead, if all that should is aimed at what the figure cannot see."""
    state, leading = view.state, [each for each in card.offers if each.primary]
    if not view.controls(figure) or any(aimed(view, move_of(game, e), e) for e in leading):
        return []
    if not leading and figure.id not in game.due(state):
        return []
    ctx = Simulated(game, state, view.content, Random(0))
    ctx.by_gm = view.gm
    known = view.visible(standing_enemies(ctx, figure))
    if known and not leading:
        return []
    for target in nearest_by_foot(ctx, figure, known):
        label, args = f"Go after {view.name(target)}", {"who": figure, "target": target}
        return [Offer(seek, label, args, icon="boot", primary=True, detail="Nobody is in sight from here.")]
    move, own = (game.passing, {"who": figure}) if game.passing and not view.gm else ("bot_turn", {})
    detail = "Nobody can be reached." if known else "Nobody is in sight. Move first, to look."
    return [Offer(move, "Let the turn go by", own, icon="hourglass", primary=True, detail=detail)]


def _effect_tag(game: Game[Any], effect: Any) -> Tag:
    if effect.on == CONDITION:
        return condition_tag(effect)
    label = (
        f"{effect.name} {effect.amount:+}".replace("-", "−", effect.amount < 0)
        if effect.amount
        else effect.name
    )
    lasts = f"{effect.rounds} more round{'s' * (effect.rounds != 1)}" if effect.rounds else ""
    number = game.modifiable.get(effect.on, effect.on.replace("_", " ")) if effect.amount else ""
    tone: Any = "good" if effect.amount > 0 else "bad" if effect.amount else ""
    return Tag(label, tone, ", ".join(filter(None, [number, lasts])))


def _gm_offers(game: Game[Any], view: View[Any], figure: Combatant) -> list[Offer]:
    who, group = {"who": figure}, Group.GM
    numbers = [Option(key, label) for key, label in game.modifiable.items()]
    modifier = [
        Write("name", "Name", "Blessed"),
        Number("amount", "Amount", 1),
        *([Pick("on", "Applies to", numbers)] if numbers else []),
        Number("rounds", "Rounds", 3, 0, hint="0 lasts until you end it."),
    ]
    offers = [Offer("add_effect", "Timed modifier", who, modifier, "hourglass", group=group)]
    offers += [
        Offer("end_effect", f"End {effect.name}", {**who, "name": effect.name}, icon="hourglass", group=group)
        for effect in figure.effects
    ]
    if figure.id in view.state.foes:
        disguise = [
            Toggle("hidden", "Hidden from players", figure.hidden),
            Toggle("veiled", "Health as a word; no numbers or odds", figure.veiled),
            _alias(figure.alias),
        ]
        offers.append(
            Offer("conceal", "Hide or disguise", who, disguise, "mask", group=group, submit="Apply")
        )
    return [
        *offers,
        Offer("remove", "Remove", who, icon="trash", group=group, confirm=figure.id in view.state.heroes),
    ]
