"""Rolling an ability: from the sheet, or because the Journey Master calls for it."""

from collections.abc import Sequence
from typing import Literal

from critical_table.games.encounter.rules.leave import granted
from critical_table.games.encounter.rules.names import ABILITIES, STATS, key_of
from critical_table.games.encounter.rules.nature import nature
from critical_table.games.encounter.rules.percentile import (
    D100,
    PASS_FAIL,
    announce,
    drain,
    is_magic,
    may_roll,
    require_chance,
    spoiled,
    succeeds,
    verdict,
)
from critical_table.games.encounter.rules.scores import ability_of, odds
from critical_table.games.encounter.rules.turns import require_go, reveal, spend_attack
from critical_table.games.encounter.state import Ctx, Hero, Request, Unit
from critical_table.kit import (
    Actions,
    Calling,
    Name,
    Refused,
    Sum,
    Text,
    call_for,
    gm_name,
    roll_in_secret,
    settle_checks,
    unknown,
)

MOVES = Actions()
_MOST_HINTS = 20


def _try(ctx: Ctx, who: Unit, key: str, chance: Sum, magic: bool, why: str) -> tuple[bool, bool]:
    """Whether it succeeds, and whether it is a clean dodge."""
    name, total, called = ctx.state.rules.label(key), chance.total, announce(ctx, who, key, chance)
    best, dodge = min(total, 99), min(ctx.state.rules.half(total), 99) if key == "saving_throw" else 0
    if magic:
        ctx.note("Real magic: it costs 1 point of an ability for good.", tone="warning")
    if dodge > 0:
        ctx.note("{dodge} or less is a clean dodge.", dodge=dodge)
    hampered = total > 0 and (magic or key == "seduce") and spoiled(ctx, who)
    if best > 0 and not hampered:
        ctx.needs(best, or_less=True)
    rolled = 100 if hampered or best <= 0 else ctx.roll(D100, who, called, cuts=(best + 1,))
    success, clean = verdict(ctx, rolled <= best), rolled <= dodge
    told = "{who} {who:succeeds/succeed} at {name}" if success else "{who} {who:fails/fail} at {name}"
    told += " with a clean dodge" * clean + (": {why}" if why else ".")
    ctx.tell(told, who=who, name=name, why=why, tone="good" if success else "bad")
    if success and magic and key == "invisibility":
        who.invisible = True
        who.place = "short" if who.place == "melee" else who.place
        ctx.tell("{who} {who:vanishes/vanish} from sight.", who=who, tone="good")
    if success and key == "see_the_future":
        hints = 1
        while hints < _MOST_HINTS and succeeds(ctx, total, who, "another hint"):
            hints += 1
        owed = "The Journey Master owes {who} {hints:hint/hints} of what is to come."
        asked = "{who} may ask the oracle for {hints:hint/hints} of what is to come."
        ctx.tell(asked if ctx.narrated else owed, who=who, hints=hints)
    if magic and total > 0 and (key != "magical_attack" or ctx.state.rules.drain_on_attack):
        drain(ctx, who, success)
    return success, clean


@MOVES.add("Roll an ability", actor="who", outcomes=PASS_FAIL)
def roll(
    ctx: Ctx, who: Unit, ability: Name, modifier: int = 0, magic: bool | None = None, why: Text = ""
) -> None:
    """A stat's name makes it a basic roll. `magic` says whether a warlock works real magic with it."""
    key = ability_of(ctx, who, ability)
    chance = odds(ctx, who, key).add("situation", modifier)
    magic = is_magic(ctx, who, key, magic)
    if not may_roll(ctx, who, key):
        raise Refused("Magical Attack takes a warlock or a magical device. Find a wand, or use a weapon.")
    require_chance(ctx, key, chance)
    vanishing = magic and key == "invisibility"
    if vanishing:
        require_go(ctx, who)
    wish = "roll {name} ({why})" if why else "roll {name}"
    if not granted(ctx, who, wish, modifier, name=ctx.state.rules.label(key), why=why):
        return
    if vanishing:
        spend_attack(ctx, who, all_of_them=True)
    _try(ctx, who, key, chance, magic, why)


@MOVES.add("Become visible", actor="hero")
def reappear(ctx: Ctx, hero: Hero) -> None:
    if not hero.invisible:
        raise Refused("They are in plain sight already. There is nothing to end.")
    reveal(ctx, hero)


@MOVES.add("Call for a roll")
def call_check(
    ctx: Ctx,
    ability: Name,
    who: Sequence[Hero] = (),
    modifier: int = 0,
    why: Text = "",
    need: Literal["one", "half", "all"] = "one",
    secret: bool = False,
) -> None:
    """With nobody named, everyone standing rolls. `need` is how many must succeed; a save is each one's own.

    A `secret` one is rolled at once.
    """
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
    request = Request(key, modifier, why, need, [hero.id for hero in heroes])
    if secret:
        roll_in_secret(ctx, request, why or state.rules.label(key))
        return
    state.night_over = False
    state.request = call_for(ctx, request)
    told = "The {gm} asks {heroes} for {name}" + (": {why}" if why else ".")
    ctx.tell(told, gm=gm_name(ctx, ctx.game.gm_title), heroes=heroes, name=state.rules.label(key), why=why)


def _roll_called(ctx: Ctx, request: Request, hero: Hero, magic: bool | None = None) -> tuple[bool, bool]:
    chance = odds(ctx, hero, request.ability).add("situation", request.modifier)
    return _try(ctx, hero, request.ability, chance, is_magic(ctx, hero, request.ability, magic), "")


CALLING = Calling(call_check, _roll_called, PASS_FAIL)


@MOVES.add("Make the roll called for", actor="hero", outcomes=PASS_FAIL)
def answer_check(ctx: Ctx, hero: Hero, magic: bool | None = None) -> None:
    request = ctx.state.request
    if request is None or hero.id not in request.waiting:
        raise Refused("Nobody has called for a roll from this character. Roll any ability from the sheet.")
    request.results[hero.id], clean = _roll_called(ctx, request, hero, magic)
    if clean:
        request.clean.append(hero.id)
    request.waiting.remove(hero.id)


@MOVES.add("Close the roll called for")
def close_check(ctx: Ctx) -> None:
    """Judged on those who have rolled."""
    if ctx.state.request is None:
        raise Refused("No roll has been called for. Call for one first.")
    ctx.state.request.waiting.clear()


def settle_request(ctx: Ctx, request: Request) -> None:
    request.waiting = request.due(ctx.state)
    settle_checks(ctx)


def close(ctx: Ctx, request: Request, passed: bool | None) -> None:
    ctx.state.request = None
    if passed is None:
        ctx.tell("The roll is called off.", tone="detail")
    elif (len(request.results) > 1 or request.waiting) and not request.personal:
        short = f"The party falls short: {request.need} had to succeed."
        short = "The party falls short." if request.need == "one" else short
        ctx.tell("The party manages it." if passed else short, tone="good" if passed else "bad")
