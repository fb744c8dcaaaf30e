"""Rolling percentiles: one ability, what magic costs a warlock, and rolls that the Journey Master calls for."""

from collections.abc import Sequence
from typing import Literal

from critical_table.games.encounter.arms import arms
from critical_table.games.encounter.charts import Charts
from critical_table.games.encounter.entries import Armour
from critical_table.games.encounter.kinds import ARMOUR
from critical_table.games.encounter.names import ABILITIES, ATTACKS, STATS, key_of
from critical_table.games.encounter.nature import nature
from critical_table.games.encounter.scores import ability_of, level_in, odds, suit_of
from critical_table.games.encounter.state import MOVES, Ctx, Foe, Hero, Request, Table, Unit
from critical_table.kit import Actions, Dice, Name, Refused, Sum, Text, report, unknown

CHECKS = Actions()
D100 = Dice.of(1, 100)
PASS_FAIL = ("success", "failure")
_MOST_HINTS = 20
_VITAL = ATTACKS | {"saving_throw", "survival", "psi_resist", "experience_bonus"}


def succeeds(ctx: Ctx, chance: int, by: Unit | None, why: str) -> bool:
    """A 100 always fails, and with no chance there is no roll."""
    best = chance if chance < 100 else 99
    return best > 0 and ctx.roll(D100, by, why, cuts=(best + 1,)) <= best


def announce(ctx: Ctx, who: Unit, key: str, chance: Sum, about: Unit | None = None) -> str:
    """Show an ability's sum, and name its roll: for a player, with the number that they need."""
    if not ctx.wordy:
        ctx.explain(key, chance, who, about)  # Odds stay secret if any branch meets a veiled number.
        return key
    name = ctx.state.rules.label(key)
    ours = (
        key in nature(ctx, who).stand_ins if isinstance(who, Hero) else isinstance(who, Foe) and who.stand_in
    )
    ctx.explain(name + " (stand-in)" * ours, chance, who, about)
    return f"{name} ({chance.total}%)" if isinstance(who, Hero) and not (about and about.veiled) else name


def announce_armour(ctx: Ctx, who: Unit, piece: Armour, what: str, chance: int) -> str:
    """The same for one of a piece of armour's own rolls."""
    ours = ctx.wordy and ctx.content[ARMOUR].is_stand_in(piece.name)
    ctx.explain(f"Armour's {what}" + " (stand-in)" * ours, Sum(chance, piece.name), who)
    return f"{piece.name}'s {what} ({chance}%)" if isinstance(who, Hero) else f"armour's {what}"


def attempt(ctx: Ctx, who: Unit, key: str, chance: Sum | None = None, about: Unit | None = None) -> bool:
    """Show an ability's sum and roll it."""
    chance = chance or odds(ctx, who, key)
    return succeeds(ctx, chance.total, who, announce(ctx, who, key, chance, about))


def verdict(ctx: Ctx, success: bool) -> bool:
    ctx.outcome("success" if success else "failure")
    return success


def require_chance(ctx: Ctx, key: str, chance: Sum) -> None:
    if chance.total <= 0:
        name = ctx.state.rules.label(key)
        raise Refused(
            f"{name} has no chance here, so it may not be rolled. Find a bonus or try something else."
        )


def require_standing(who: Unit) -> None:
    if who.condition in ("dead", "defeated"):
        raise Refused("The fallen can do nothing. They need healing first.")


def spoiled(ctx: Ctx, who: Unit) -> bool:
    """A suit's Saving Throw is also its chance to get in the way."""
    suit = suit_of(ctx, who)
    if suit is None:
        return False
    if not succeeds(ctx, suit.save, who, announce_armour(ctx, who, suit, "chance to interfere", suit.save)):
        return False
    ctx.tell("{who's} armour clanks at the worst moment and ruins it.", who=who, tone="bad")
    return True


def is_magic(table: Table, who: Unit, key: str) -> bool:
    """Whether a roll is real magic unless its player says otherwise."""
    return level_in(table, who, "warlock") > 0 and key in table.content.derived(Charts).abilities_of("mag")


def may_roll(table: Table, who: Unit, key: str) -> bool:
    """Anyone may try anything, but for Magical Attack."""
    return key != "magical_attack" or isinstance(who, Foe) or any(each.magical for each in arms(table, who))


def next_drained(table: Table, hero: Hero) -> str:
    """The chosen ability while it is above 0; after that the best one that neither fights nor casts."""
    abilities = nature(table, hero).abilities
    if hero.drain_from in abilities and odds(table, hero, hero.drain_from).total > 0:
        return hero.drain_from
    left = {key: total for key in abilities if (total := odds(table, hero, key).total) > 0}
    return max(
        left, key=lambda key: (key not in _VITAL and not is_magic(table, hero, key), left[key]), default=""
    )


def drain(ctx: Ctx, who: Unit, success: bool) -> None:
    """Percentile magic costs a warlock one point for good."""
    if isinstance(who, Hero) and (success or ctx.state.rules.drain_on_failure):
        key = who.drain_from = next_drained(ctx, who)
        if key:
            who.drained[key] = who.drained.get(key, 0) + 1
            name = ctx.state.rules.label(key)
            ctx.tell("The magic costs {who} 1 point of {name} for good.", who=who, name=name, tone="warning")


def _try(ctx: Ctx, who: Unit, key: str, chance: Sum, magic: bool, why: str) -> bool:
    name, total, called = ctx.state.rules.label(key), chance.total, announce(ctx, who, key, chance)
    if magic:
        ctx.note("Real magic: it costs 1 point of an ability for good.", tone="warning")
    hampered = total > 0 and (magic or key == "seduce") and spoiled(ctx, who)
    success = verdict(ctx, not hampered and succeeds(ctx, total, who, called))
    told = "{who} {who:succeeds/succeed} at {name}" if success else "{who} {who:fails/fail} at {name}"
    ctx.tell(
        told + (": {why}" if why else "."), who=who, name=name, why=why, tone="good" if success else "bad"
    )
    if success and key == "see_the_future":
        hints = 1
        while hints < _MOST_HINTS and succeeds(ctx, total, who, "another hint"):
            hints += 1
        ctx.tell("The Journey Master owes {who} {hints:hint/hints} of what is to come.", who=who, hints=hints)
    if magic and total > 0 and (key != "magical_attack" or ctx.state.rules.drain_on_attack):
        drain(ctx, who, success)
    return success


@MOVES.add("Roll an ability", actor="who", outcomes=PASS_FAIL)
def roll(
    ctx: Ctx, who: Unit, ability: Name, modifier: int = 0, magic: bool | None = None, why: Text = ""
) -> None:
    """A stat's name makes it a basic roll. `magic` says whether a warlock works real magic with it."""
    key = ability_of(ctx, who, ability)
    chance = odds(ctx, who, key).add("situation", modifier)
    if magic and not level_in(ctx, who, "warlock"):
        raise Refused(
            "Only a warlock works real magic. Roll without it, and it comes about by natural means."
        )
    if not may_roll(ctx, who, key):
        raise Refused("Magical Attack takes a warlock or a magical device. Find a wand, or use a weapon.")
    require_chance(ctx, key, chance)
    _try(ctx, who, key, chance, is_magic(ctx, who, key) if magic is None else magic, why)


@MOVES.add("Call for a roll")
def call_check(
    ctx: Ctx,
    ability: Name,
    who: Sequence[Hero] = (),
    modifier: int = 0,
    why: Text = "",
    need: Literal["one", "half", "all"] = "one",
) -> None:
    """With nobody named, everyone standing rolls. `need` is how many must succeed."""
    state, key = ctx.state, key_of(ability)
    known = {
        *ABILITIES,
        *STATS,
        *(each for hero in state.heroes.values() for each in nature(ctx, hero).abilities),
    }
    if key not in known:
        raise unknown("ability", ability, map(state.rules.label, sorted(known)))
    heroes = list(who) or [hero for hero in state.heroes.values() if hero.condition == "up"] or state.living()
    if not heroes:
        raise Refused("There is nobody to roll. Add a character first.")
    state.request = Request(key, modifier, why, need, [hero.id for hero in heroes])
    told = "The Journey Master asks {heroes} for {name}" + (": {why}" if why else ".")
    ctx.tell(told, heroes=heroes, name=state.rules.label(key), why=why)


@MOVES.add("Make the roll called for", actor="hero", outcomes=PASS_FAIL)
def answer_check(ctx: Ctx, hero: Hero) -> None:
    request = ctx.state.request
    if request is None or hero.id not in request.waiting:
        raise Refused("Nobody has called for a roll from this character. Roll any ability from the sheet.")
    chance = odds(ctx, hero, request.ability).add("situation", request.modifier)
    request.results[hero.id] = _try(
        ctx, hero, request.ability, chance, is_magic(ctx, hero, request.ability), ""
    )
    request.waiting.remove(hero.id)


@MOVES.add("Close the roll called for")
def close_check(ctx: Ctx) -> None:
    """Judged on those who have rolled."""
    if ctx.state.request is None:
        raise Refused("No roll has been called for. Call for one first.")
    ctx.state.request.waiting.clear()


def settle_request(ctx: Ctx, request: Request) -> None:
    request.waiting = [each for each in request.waiting if each in ctx.state.heroes]
    passed, rolled = sum(request.results.values()), len(request.results)
    if request.waiting and not (passed and request.need == "one"):
        return
    ctx.state.request = None
    if not rolled:
        ctx.tell("The roll is called off.", tone="detail")
        return
    success = passed >= {"one": 1, "half": rolled / 2, "all": rolled}[request.need]
    if rolled > 1 or request.waiting:
        ctx.tell(
            "The party manages it." if success else "The party falls short.",
            tone="good" if success else "bad",
        )
    report(ctx, success)


@CHECKS.add("Roll d100 against a percent chance", outcomes=PASS_FAIL)
def percent(ctx: Ctx, chance: int) -> dict[str, object]:
    success = verdict(ctx, succeeds(ctx, chance, None, f"{chance}%"))
    ctx.tell("Success." if success else "Failure." if chance > 0 else "No chance, so no roll.")
    return {}
