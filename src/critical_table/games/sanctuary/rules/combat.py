"""A hero's action in a fight: Attack, Support, Take Cover, Detect a Weakness, or something else."""

from dataclasses import replace

from critical_table.games.sanctuary.kinds import STATUSES
from critical_table.games.sanctuary.rules import numbers
from critical_table.games.sanctuary.rules.box import Box, Hand, box_of, hand_of
from critical_table.games.sanctuary.rules.harm import ending_with, remove_status
from critical_table.games.sanctuary.rules.npcs import damage, require_hostile, reveal_weakness
from critical_table.games.sanctuary.rules.phrases import CHECK, Phrase, read
from critical_table.games.sanctuary.rules.powers import close_turn, gain_cover, lend_support
from critical_table.games.sanctuary.rules.ranges import range_words, spot_in_range, suits
from critical_table.games.sanctuary.rules.rolling import make_check, require_present
from critical_table.games.sanctuary.rules.terms import BENEFIT, OUTCOMES, RANGE_GUIDE
from critical_table.games.sanctuary.rules.turns import require_action, take_action
from critical_table.games.sanctuary.state import Ctx, Foe, Hero
from critical_table.kit import Actions, Library, Name, Refused, Strike, Sum, Text, gm_allows, named
from critical_table.kit.mat.walking import move_token

MOVES = Actions()


def _begin(ctx: Ctx, hero: Hero, action: str, foe: Foe | None) -> Box:
    """Refuses an action that cannot be taken. Nothing is spent yet."""
    box = box_of(ctx.content)
    require_action(ctx, hero)
    if hero.statuses and (status := box.barred(hero, action)):
        raise Refused(f"{status} rules out that action. Choose another, or get rid of it.")
    if foe:
        require_hostile(foe)
    return box


def _facing(ctx: Ctx, box: Box, hero: Hero, deed: str, foe: Foe | None) -> tuple[Sum, Foe] | None:
    """S27: the highest Difficulty, unless the GM agrees that the hero faces only `foe`. None if they do not."""
    state = ctx.state
    opposed = numbers.opposition(box, state, foe)
    if opposed is None:
        raise Refused("No NPC is left to fight. End the fight.")
    if foe and not ctx.by_gm:
        others = [each for each in state.enemies() if each is not foe and not each.unseen]
        easier = any(
            foe.veiled or each.veiled or numbers.npc_difficulty(box, each).total > opposed[0].total
            for each in others
        )
        wish = "{deed} against {foe's} Difficulty of {level}, not the highest"
        if easier and not gm_allows(ctx, hero, wish, deed=deed, foe=foe, level=opposed[0].total):
            return None
    return opposed


@MOVES.add("Attack", actor="hero", outcomes=OUTCOMES)
def attack(
    ctx: Ctx,
    hero: Hero,
    foe: Foe,
    hero_token: bool = False,
    improvised: bool = False,
    move_first: bool = False,
) -> None:
    """S30; S23 with no weapon in hand, or if `improvised`.

    With `move_first`, a hero whose weapon does not suit the range goes to where it does, if there is room.
    """
    box = _begin(ctx, hero, "attack", foe)
    hand = hand_of(box, replace(hero, weapon="") if improvised else hero)  # Nor do its bonuses count.
    weapon = hand.weapon
    unsuited = not suits(ctx.state, hero, foe, weapon)
    if weapon and unsuited and move_first and (spot := spot_in_range(ctx, hero, foe, weapon)):
        if ctx.previewing:
            ctx.note("{hero} {hero:moves/move} into range first.", hero=hero)
        else:
            move_token(ctx, hero, *spot)
        unsuited = not (ctx.previewing or suits(ctx.state, hero, foe, weapon))
    if weapon and unsuited and not ctx.by_gm:
        far, wish = range_words(ctx.state, hero, foe), "attack {foe} ({far}) with a {reach} weapon ({weapon})"
        if not gm_allows(ctx, hero, wish, foe=foe, far=far, weapon=weapon.name, reach=weapon.reach):
            return
    strike(ctx, box, hero, hand, foe, hero_token)
    close_turn(ctx, box, hero)


def strike(ctx: Ctx, box: Box, hero: Hero, hand: Hand, foe: Foe, token: bool) -> None:
    """An attack that the hero is free to make."""
    take_action(ctx, hero)
    weapon, difficulty = hand.weapon, numbers.npc_difficulty(box, foe)
    if weapon is None:
        difficulty = difficulty.plus("no weapon", 1)
    if ctx.wordy:
        far = range_words(ctx.state, hero, foe)
        ctx.note("{far}{guide}", far=far and f"{far}. ", guide=RANGE_GUIDE)
        means = weapon.name if weapon else "whatever comes to hand"
        ctx.tell("{hero} {hero:attacks/attack} {foe} with {means}.", hero=hero, foe=foe, means=means)
        ctx.cue(Strike(hero, [foe]))

    def a_hit_is_enough() -> bool:
        return not weapon or numbers.weapon_damage(box, hero, weapon, foe, hand).total >= foe.health

    outcome = make_check(
        ctx, box, hero, "Combat", difficulty, token=token, foe=foe, hand=hand, enough=a_hit_is_enough
    )
    if times := BENEFIT[outcome]:
        dealt = numbers.weapon_damage(box, hero, weapon, foe, hand) if weapon else Sum(1, "no weapon")
        if weapon and times > 1:
            dealt = dealt.plus("critical", dealt.total)
        damage(ctx, foe, ctx.explain("Damage", dealt, foe))


@MOVES.add("Support", actor="hero", outcomes=OUTCOMES, sight=("hero", "foe"))
def support(ctx: Ctx, hero: Hero, ally: Hero, foe: Foe | None = None, hero_token: bool = False) -> None:
    """S31. It is done with words, so the friend need not be in sight."""
    box = _begin(ctx, hero, "support", foe)
    if ally is hero:
        raise Refused("Support goes to another hero. Choose a friend.")
    require_present(ally)
    if not (opposed := _facing(ctx, box, hero, "Support", foe)):
        return
    take_action(ctx, hero)
    ctx.tell("{hero} {hero:backs/back} {ally} up.", hero=hero, ally=ally)
    if amount := _against(ctx, box, hero, "Empathy", opposed, hero_token):
        lend_support(ctx, ally, amount)
    close_turn(ctx, box, hero)


@MOVES.add("Take Cover", actor="hero", outcomes=OUTCOMES)
def take_cover(ctx: Ctx, hero: Hero, foe: Foe | None = None, hero_token: bool = False) -> None:
    """S32."""
    box = _begin(ctx, hero, "cover", foe)
    if not (opposed := _facing(ctx, box, hero, "Take Cover", foe)):
        return
    take_action(ctx, hero)
    ctx.tell("{hero} {hero:dives/dive} for cover.", hero=hero)
    if amount := _against(ctx, box, hero, "Survival", opposed, hero_token):
        gain_cover(ctx, hero, amount)
    close_turn(ctx, box, hero)


@MOVES.add("Detect a Weakness", actor="hero", outcomes=OUTCOMES)
def detect(ctx: Ctx, hero: Hero, foe: Foe, hero_token: bool = False) -> None:
    """S33."""
    box = _begin(ctx, hero, "detect", foe)
    take_action(ctx, hero)
    ctx.tell("{hero} {hero:studies/study} {foe}.", hero=hero, foe=foe)
    times = _against(ctx, box, hero, "Perception", (numbers.npc_difficulty(box, foe), foe), hero_token)
    if times:
        reveal_weakness(ctx, foe)
    if times > 1 and (ctx.state.rules.detect_stacks or not foe.lowered):
        foe.lowered = min(foe.lowered + 1, 99)
        ctx.tell("{foe's} Difficulty drops by 1 from now on.", foe=foe, tone="good")
    close_turn(ctx, box, hero)


def _against(ctx: Ctx, box: Box, hero: Hero, skill: str, opposed: tuple[Sum, Foe], token: bool) -> int:
    difficulty, foe = opposed
    return BENEFIT[make_check(ctx, box, hero, skill, difficulty, token=token, foe=foe)]


@MOVES.add("Try something else", actor="hero")
def improvise(ctx: Ctx, hero: Hero, deed: Text = "") -> None:
    """S36: it takes the action, and the GM calls for whatever check fits."""
    require_action(ctx, hero)
    take_action(ctx, hero)
    ctx.tell("{hero} {hero:tries/try} this: {deed}", hero=hero, deed=deed.strip() or "something unexpected")
    close_turn(ctx, box_of(ctx.content), hero)


def escapes(content: Library, hero: Hero) -> dict[str, Phrase]:
    """The hero's Statuses that end with a check, and that check."""
    names = ending_with(content, hero, "check")
    return {name: check for name in names for check in read(content[STATUSES][name].check, CHECK)[:1]}


@MOVES.add("Shake off a Status", actor="hero", outcomes=OUTCOMES)
def shake_off(ctx: Ctx, hero: Hero, status: Name, hero_token: bool = False) -> None:
    """In a fight it takes the action; outside one, a player has one try in each scene."""
    box, checks = box_of(ctx.content), escapes(ctx.content, hero)
    name = named(status, checks, "Status that a check removes")
    require_present(hero)
    if ctx.state.fight.on:
        require_action(ctx, hero)
        take_action(ctx, hero)
    elif name not in hero.struggled:
        hero.struggled.append(name)
    elif not ctx.by_gm:
        raise Refused("You have tried that in this scene. Wait for the next, or ask the GM.")
    ctx.tell("{hero} {hero:tries/try} to stop being {status}.", hero=hero, status=name)
    check = checks[name]
    if BENEFIT[make_check(ctx, box, hero, check.subject, Sum(check.amount, name), token=hero_token)]:
        remove_status(ctx, hero, name)
    close_turn(ctx, box, hero)
