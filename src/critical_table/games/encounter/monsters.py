"""Monsters: putting them on the table, and what is left of them afterwards."""

from typing import Annotated

from critical_table.games.encounter.entries import Inches, Level, Mind, Monster, Percent
from critical_table.games.encounter.kinds import ARMOUR, FOES
from critical_table.games.encounter.percentile import PASS_FAIL, succeeds, verdict
from critical_table.games.encounter.rounds import require_peace
from critical_table.games.encounter.scores import full_hp, worn
from critical_table.games.encounter.shopping import give_gold
from critical_table.games.encounter.state import MOVES, Ctx, Foe, Table
from critical_table.kit import Count, DiceText, Name, Refused, Sum, add_foes, between, enlist

_MOST_REINFORCEMENTS = 12


def spawn(entry: Monster, *, stand_in: bool) -> Foe:
    foe = Foe(name=entry.name, hp=entry.hp, max_hp=entry.hp, profile=entry.profile, stand_in=stand_in)
    foe.armour, foe.memorised = list(entry.armour), list(entry.spells)
    return foe


def make_foe(ctx: Ctx, entry: Monster) -> Foe:
    """One in ten has found armour. That a stronger monster may have a better suit is our own touch."""
    foe = spawn(entry, stand_in=ctx.content[FOES].is_stand_in(entry.name))
    suits = sorted((each for each in ctx.content[ARMOUR] if each.type == "suit"), key=lambda each: each.save)
    if suits and not entry.armour and entry.armoured > 0 and ctx.draw(100) < entry.armoured:
        foe.armour = [ctx.pick(suits[: entry.level + 1]).name]
    return foe


@MOVES.add("Add foes for a strong party")
def reinforce(ctx: Ctx, foe: Name, over: Count, per: Annotated[int, between(1)]) -> None:
    """One more for every `per` hit points that the living party has `over` this many, when unhurt."""
    count = (sum(full_hp(ctx, hero) for hero in ctx.state.living()) - over) // per
    if count > 0:
        add_foes(ctx, foe, min(count, _MOST_REINFORCEMENTS))


@MOVES.add("Make up a foe")
def new_foe(
    ctx: Ctx,
    name: Name,
    level: Level = 1,
    count: Annotated[int, between(1, 100)] = 1,
    hp: Count = 0,
    attack: Percent = 0,
    damage: DiceText = "d6",
    missile: DiceText | None = None,
    move: Inches = 7,
    mind: Mind = "intelligent",
    mighty: bool = False,
    hidden: bool = False,
) -> None:
    """An `hp` or `attack` of 0, and the defences, follow from the level."""
    entry = Monster(
        name=name,
        level=level,
        hp=hp or 1 + 5 * level,
        attack=attack or 42 + 4 * level,
        damage=damage,
        missile=missile,
        save=10 + 4 * level,
        psi_resist=15 + 5 * level,
        move=move,
        mind=mind,
        mighty=mighty,
    )
    ctx.note("{summary} Worth {xp} XP.", summary=entry.summary, xp=entry.worth)
    added = []
    for _ in range(count):
        foe = spawn(entry, stand_in=False)
        foe.hidden, foe.name = hidden, f"{name[:75]} 1" if count > 1 else name
        added.append(enlist(ctx, foe, foe=True))
    ctx.tell("Enter {foes}.", foes=added)


def carcasses(table: Table) -> list[Foe]:
    beaten = (foe for foe in table.state.foes.values() if foe.condition in ("dead", "defeated"))
    return [
        foe
        for foe in beaten
        if not (foe.sold or foe.hidden or foe.party) and (foe.profile.value or foe.armour)
    ]


@MOVES.add("Sell the spoils")
def sell_spoils(ctx: Ctx) -> None:
    """Hides and bounties, shared by the living. Armour is extra, at our own rate of half its price."""
    require_peace(ctx, "trade")
    foes = carcasses(ctx)
    if not foes or not ctx.state.living():
        raise Refused(
            "There is nothing to sell, or nobody to sell it. Beat a monster that is worth something."
        )
    total = Sum(sum(foe.profile.value for foe in foes), "hides and bounties")
    total.add("armour at half price", sum(piece.price // 2 for foe in foes for piece in worn(ctx, foe)))
    for foe in foes:
        foe.sold, foe.armour = True, []
    give_gold(ctx, ctx.explain("Spoils", total, *foes))


@MOVES.add("Is it edible?", outcomes=PASS_FAIL)
def taste(ctx: Ctx, foe: Foe, modifier: int = 0) -> None:
    """The `modifier` is for a death by other than average means."""
    chance = ctx.explain("Edibility", Sum(foe.profile.edible, "base").add("how it died", modifier), foe)
    edible = verdict(ctx, succeeds(ctx, chance, None, "edibility"))
    ctx.tell("{foe} makes a decent meal." if edible else "{foe} is not fit to eat.", foe=foe)
