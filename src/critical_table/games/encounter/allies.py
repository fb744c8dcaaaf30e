"""A pioneer's pet and a warrior's great companion. In a fight they stand among the foes, on the party's side."""

from typing import Literal

from critical_table.games.encounter.attacks import HIT_OR_MISS, attack
from critical_table.games.encounter.entries import Monster
from critical_table.games.encounter.minds import mind_of
from critical_table.games.encounter.monsters import spawn
from critical_table.games.encounter.movement import advance
from critical_table.games.encounter.percentile import attempt
from critical_table.games.encounter.rounds import hold, require_go, spend_attack
from critical_table.games.encounter.scores import level_in, odds, require_class
from critical_table.games.encounter.state import MOVES, Ctx, Foe, Hero, Table, Unit
from critical_table.games.encounter.wounds import set_free
from critical_table.kit import Refused, Viewer, dismiss, enlist

Bond = Literal["pet", "companion"]


def companion_of(table: Table, hero: Hero) -> Monster | None:
    """The text gives companions no numbers, so these are stand-ins."""
    half = max(1, table.state.rules.half(level_in(table, hero, "warrior")))
    if hero.companion == "shield_mate":
        return Monster(
            name="Shield mate", level=half, hp=2 + 7 * half, attack=40 + 4 * half, damage="d8", save=25
        )
    if hero.companion == "monster_mount":
        return Monster(name="Monster mount", level=3, hp=20, attack=45, damage="2d4", move=12, mind="animal")
    if hero.companion == "steed":
        return Monster(name="Steed", level=2, hp=16, attack=30, damage="d6", save=30, move=14, mind="animal")
    return None


def on_table(table: Table, hero: Hero, bond: Bond) -> Foe | None:
    foes = table.state.foes.values()
    return next(
        (foe for foe in foes if foe.master == hero.id and foe.bond == bond and foe.condition != "dead"), None
    )


@MOVES.add("Call a pet or companion", actor="hero")
def call_ally(ctx: Ctx, hero: Hero, bond: Bond = "pet") -> None:
    entry = hero.pet if bond == "pet" else companion_of(ctx, hero)
    if entry is None or on_table(ctx, hero, bond):
        raise Refused(f"There is no {bond} to call: they have none, or it is here already.")
    ally = spawn(entry, stand_in=bond == "companion")
    ally.party, ally.master, ally.bond = True, hero.id, bond
    ctx.tell("{ally} comes to {hero's} side.", ally=enlist(ctx, ally, foe=True), hero=hero, tone="good")


@MOVES.add("Befriend and tame", actor="hero", outcomes=("tamed", "befriended", "failure"))
def tame(ctx: Ctx, hero: Hero, target: Foe, modifier: int = 0) -> None:
    """Monster Friend or Machine Friend first; then Tame."""
    level = require_class(ctx, hero, "pioneer")
    require_go(ctx, hero)
    if hero.pet:
        raise Refused("A pioneer has one pet at a time. Dismiss the old one first.")
    if target.level > level or target.master or target.condition in ("dead", "fled"):
        raise Refused(
            "A pet must be alive, masterless and of no higher level than the pioneer. Choose another."
        )
    key = "machine_friend" if mind_of(target) == "machine" else "monster_friend"
    spend_attack(ctx, hero, all_of_them=True)
    if not attempt(ctx, hero, key, odds(ctx, hero, key).add("situation", modifier)):
        ctx.outcome("failure")
        ctx.tell("{target} wants nothing to do with {hero}.", target=target, hero=hero, tone="bad")
    elif not attempt(ctx, hero, "tame"):
        ctx.outcome("befriended")
        ctx.tell("{target} warms to {hero}, but will not serve.", target=target, hero=hero)
    else:
        ctx.outcome("tamed")
        hero.pet = Monster(name=Viewer().name(target), **vars(target.profile))
        target.party, target.master, target.bond, target.veiled = True, hero.id, "pet", False
        if target.condition == "yielded":
            target.condition = "up"
        ctx.tell("{target} is now {hero's} pet.", target=target, hero=hero, tone="good")


@MOVES.add("Dismiss the pet", actor="hero")
def dismiss_pet(ctx: Ctx, hero: Hero, hostile: bool = False) -> None:
    """Whether it turns `hostile` is the Journey Master's call."""
    if hero.pet is None:
        raise Refused("There is no pet to dismiss. Tame one first.")
    pet = on_table(ctx, hero, "pet")
    told = "{name} turns on {hero}!" if hostile else "{hero} {hero:sends/send} {name} away."
    ctx.tell(told, hero=hero, name=hero.pet.name, tone="warning" if hostile else "")
    if hostile:
        set_free(pet or enlist(ctx, spawn(hero.pet, stand_in=False), foe=True))
    elif pet:
        dismiss(ctx, pet)
    hero.pet = None


@MOVES.add("Give an order", actor="hero", outcomes=HIT_OR_MISS)
def order(ctx: Ctx, hero: Hero, servant: Unit, target: Unit | None = None) -> None:
    """The servant closes with the `target` or attacks it, as the phase allows; with none it holds."""
    if servant.master != hero.id:
        raise Refused("That one does not obey this character. Choose a pet, companion or thrall.")
    if target is None:
        hold(ctx, servant)
    elif ctx.state.battle.phase == "movement":
        advance(ctx, servant, target)
    else:
        attack(ctx, servant, target)
