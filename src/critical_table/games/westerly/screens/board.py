"""What belongs to the whole table: the next step, open checks, the loot and the gold scoreboard."""

from dataclasses import replace

from critical_table.games.westerly.characters import gold
from critical_table.games.westerly.rules import checks, drinking, knockouts, turns
from critical_table.games.westerly.rules.gear import GOLD_PER_AC
from critical_table.games.westerly.rules.rolling import challenge
from critical_table.games.westerly.screens.builder_forms import creation_offers
from critical_table.games.westerly.screens.critical_panels import critical_panels
from critical_table.games.westerly.screens.forms import (
    STAT_OPTIONS,
    be_hit_field,
    called_offer,
    difficulty_field,
)
from critical_table.games.westerly.state import Call, State
from critical_table.kit import Board, Number, Offer, Panel, Pick, Row, Tick, Toggle, View, Write, say
from critical_table.kit.evenings.shops import market_is_offered

_TAVERN = "Between fights"
_ENDINGS = {"won": "The fight is won.", "lost": "The fight is lost.", "ended": "The fight is over."}


def board(view: View[State]) -> Board:
    panels = [
        *_wipe(view),
        *critical_panels(view),
        *_calls(view),
        *_loot(view),
        *_scoreboard(view),
        *_stash(view),
    ]
    return Board(_headline(view), panels=panels, offers=[*_offers(view), *creation_offers(view)])


def _headline(view: View[State]) -> str:
    state = view.state
    due = state.figure(state.fight.current)
    if not state.heroes:
        return "The tavern is empty. Take, build or roll up a character."
    if due and due.id in view.own:
        return "Attack, drink, or try something clever."
    if state.fight.on:
        return say(view, "{who's} turn.", who=due) if due and view.sees(due) else "The fight goes on."
    if knockouts.wiped_out(state):
        return "Everyone is down. " + ("Say where they wake up." if view.gm else "The Bartender has plans.")
    if calls := state.known_calls(gm=view.gm):
        return say(view, "Waiting for a roll: {what}.", what=calls[0].what)
    return _next_step(view) if view.gm else _between_rolls(view)


def _aftermath(view: View[State]) -> bool:
    """A fight is over, and no new one is in sight."""
    fight = view.state.fight
    fresh = (fight.result == "won" or fight.past) and view.visible(view.state.monsters())
    return bool(fight.result) and not fresh


def _next_step(view: View[State]) -> str:
    state = view.state
    if state.criticals and not state.criticals[-1].good and not state.fight.result:
        return "A Critical! You owe them a good thing and a bad thing."
    if state.story.succeeded is not None:
        return f"{_ENDINGS.get(state.fight.result or '', 'The dice have spoken.')} On with the story."
    if state.fight.result and _aftermath(view):
        steps = "Share the loot, then end the encounter." if state.loot else "End the encounter when ready."
        return f"{_ENDINGS[state.fight.result]} {steps}"
    if state.story.adventure:
        return "Read the scene, then take its steps as the players choose."
    if state.monsters():
        return "Trouble is here. Start the fight, or call for a check."
    return "Call for a check, add some foes or begin an adventure."


def _between_rolls(view: View[State]) -> str:
    state = view.state
    if state.fight.result and _aftermath(view):
        then = "Say what you do." if state.fight.result == "lost" else "Count your gold."
        return f"{_ENDINGS[state.fight.result]} {then}"
    if view.visible(state.monsters()):
        return "Trouble is here. Talk, sneak or draw steel."
    solvent = any(hero.gold >= GOLD_PER_AC for hero in state.conscious() if view.controls(hero))
    shopping = solvent and market_is_offered(state)
    return "Say what you do, or visit the shop." if shopping else "Say what you do."


def _offers(view: View[State]) -> list[Offer]:
    state = view.state
    if not state.heroes:
        return []
    calling = [
        Write("what", "What for"),
        be_hit_field(view),
        difficulty_field(more=False),
        Pick("stat", "Suggested stat", STAT_OPTIONS, optional=True),
        Tick("who", "Who rolls", state.conscious(), hint="With nobody ticked, the first to volunteer."),
        Number("damage", "Damage on a failure", 0, 0, more=True),
        Toggle("secret", "In secret", hint="You roll for them. Players hear nothing of it."),
    ]
    wiped, scripted = knockouts.wiped_out(state), bool(state.story.adventure)
    quiet = not (state.fight.on or state.fight.result or state.calls or wiped or scripted)
    call = Offer(checks.call_check, "Call for a check", {}, calling, "dice", quiet, submit="Call")
    offers = [call] if len(state.calls) < checks.MOST_CALLS else []
    if state.fight.on:
        return offers
    if state.monsters() and state.conscious():
        offers.append(Offer(turns.ambush, "Ambush: monsters first", icon="eye"))
    over = _aftermath(view) and not wiped and state.story.succeeded is None
    offers.append(
        Offer(
            drinking.end_encounter,
            "End the encounter",
            icon="hourglass",
            primary=over,
            group="" if over else _TAVERN,
            detail="Habits are fresh again and boosts wear off.",
        )
    )
    healing = [
        Toggle("heal", "Restore Fortitude too", True, hint="A stand-in rule: a rest clears everyone's AC.")
    ]
    return [*offers, Offer(drinking.rest, "Rest", {}, healing, "bed", group=_TAVERN, submit="Rest")]


def _wipe(view: View[State]) -> list[Panel]:
    if not knockouts.wiped_out(view.state):
        return []
    cost = "Full Fortitude and no AC, but all gold, items and potions are lost."
    confirm = Offer(
        knockouts.wake_at_tavern, "Wake at the tavern", icon="bed", primary=True, detail=cost, confirm=True
    )
    mercy = " To be merciful, let one of them sleep it off instead." if view.gm else ""
    return [Panel("Everyone is down", text=cost + mercy, offers=[confirm], icon="skull", urgent=True)]


def _call_row(view: View[State], call: Call) -> Row:
    waiting = [hero for hero in view.state.heroes.values() if hero.id in call.waiting]
    detail = say(view, "Waiting for {who}.", who=waiting or "a volunteer")
    detail = "In secret: the dice are yours." if call.secret else detail
    detail += f" A failure costs {call.damage} Fortitude." if call.damage else ""
    if view.state.story.awaiting is not None and len(waiting) + call.passed + call.failed > 1:
        detail += " The party manages it if half succeed: our rule, not the book's."
    withdraw = Offer(checks.withdraw_check, "Withdraw", {"call": call.id}, icon="trash")
    return Row(call.what, challenge(call.be_hit, call.difficulty), "Be Hit", detail, offers=[withdraw])


def _calls(view: View[State]) -> list[Panel]:
    calls = view.state.known_calls(gm=view.gm)
    rows = [_call_row(view, call) for call in calls]
    secret_rolls = [
        replace(called_offer(view, hero, call), label=f"{hero.name}: {call.what}")
        for call in calls
        for hero in view.state.conscious()
        if call.secret and call.is_for(hero)
    ]
    return [Panel("Checks", rows, offers=secret_rolls, icon="dice", urgent=view.gm)] if rows else []


def _loot(view: View[State]) -> list[Panel]:
    state = view.state
    if not state.loot:
        return []
    awake = state.conscious()
    sharers = awake if state.loot >= len(awake) else sorted(awake, key=lambda hero: hero.gold)[: state.loot]
    share = Offer(
        gold.share_loot, "Share it out", {}, [Tick("to", "Among", awake, sharers)], "coin", submit="Share"
    )
    offers = [share] if awake else []
    urgent = view.gm and _aftermath(view) and state.story.succeeded is None
    return [Panel("Loot", [Row("Unclaimed", state.loot, "gold")], offers=offers, icon="bag", urgent=urgent)]


def _scoreboard(view: View[State]) -> list[Panel]:
    state = view.state
    heroes = sorted(state.heroes.values(), key=lambda hero: -hero.gold)
    if not heroes:
        return []
    leading = heroes[0].gold if heroes[0].gold > heroes[-1].gold else None
    rows = [
        Row(hero.name, hero.gold, "gold", icon="crown" if hero.gold == leading else "") for hero in heroes
    ]
    rows += [Row("The Bartender", state.tip_jar, "gold", "From bribes", "mug")] if state.tip_jar else []
    fields = [
        Number("gold", "Gold each", 5, -999, hint="Below 0 takes gold away."),
        Tick("to", "To", heroes, heroes),
    ]
    award = Offer(gold.award_gold, "Award or take gold", {}, fields, "coin")
    return [Panel("Gold", rows, offers=[award], icon="coin")]


def _stash(view: View[State]) -> list[Panel]:
    state = view.state
    rows = [
        Row(
            state.heroes[stash.owner].name,
            stash.gold,
            "gold",
            ", ".join([item.name for item in stash.items] + [potion.name for potion in stash.potions]),
        )
        for stash in state.stashes
        if stash.owner in state.heroes
    ]
    recover = Offer(gold.recover_stash, "They win it back", icon="bag")
    return [Panel("Lost belongings", rows, offers=[recover], icon="bag")] if rows else []
