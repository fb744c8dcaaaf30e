"""What belongs to the whole table: the phase, open business, and the Journey Master's buttons."""

from critical_table.games.encounter.characters import deeds, experience, shopping
from critical_table.games.encounter.characters.classes import CLASSES
from critical_table.games.encounter.characters.creation import may_finish
from critical_table.games.encounter.characters.monsters import carcasses, sell_spoils
from critical_table.games.encounter.kinds import RACES, WEAPONS, all_items
from critical_table.games.encounter.rules import bombs, movement, turns
from critical_table.games.encounter.rules.checks import answer_check, call_check, close_check
from critical_table.games.encounter.rules.names import ABILITIES, STATS
from critical_table.games.encounter.rules.nature import nature
from critical_table.games.encounter.rules.rest import rest
from critical_table.games.encounter.rules.rulings import harm
from critical_table.games.encounter.screens import builder_forms
from critical_table.games.encounter.screens.parts import situation
from critical_table.games.encounter.state import PERSONAL, Bomb, Deed, Request, State, Stats
from critical_table.kit import (
    Area,
    Board,
    Number,
    Offer,
    Option,
    Panel,
    Pick,
    Row,
    Stat,
    Tick,
    Toggle,
    View,
    Write,
    say,
)

_PHASES = {
    "movement": ("Movement", "close in, hold or fall back"),
    "melee": ("Melee", "strike"),
    "missile": ("Missiles and spells", "shoot, cast or pass"),
}


def board(view: View[State]) -> Board:
    state = view.state
    panels = [builder_forms.draft_panel(view, name, stats) for name, stats in _drafts(view).items()]
    if view.gm and state.fight.on:
        panels += _helpless_panel(view)
    if state.request:
        panels.append(_request_panel(view, state.request))
    if view.gm:
        panels += [_bomb_panel(view, key, bomb) for key, bomb in state.bombs.items()]
    offers = [*(_gm_offers(view) if view.gm else ()), *builder_forms.new_character_offers(view)]
    return Board(
        _headline(view), _stats(view), (), [*panels, *_deed_panels(view)], offers, areas=_blasts(view)
    )


def _drafts(view: View[State]) -> dict[str, Stats]:
    """Those that this seat may finish."""
    drafts = view.state.drafts.items()
    return {name: stats for name, stats in drafts if view.gm or may_finish(view.state, name, view.seat)}


def _helpless_panel(view: View[State]) -> list[Panel]:
    foes = [each for each in view.state.foes.values() if each.condition == "up" and not each.party]
    if not foes or not all(each.held for each in foes):
        return []
    rows = [
        Row(each.name, offers=[Offer(turns.leave_fight, "It gives up", {"who": each.id, "surrender": True})])
        for each in foes
    ]
    text = "The party may strike. A foe that gives up earns its XP; ending the fight earns none."
    return [Panel("The foes are held, not beaten", rows, text, icon="hourglass", urgent=True)]


def _headline(view: View[State]) -> str:
    state = view.state
    if state.fight.on:
        units = view.visible(turns.due(state))
        mine = [each for each in units if each.id in view.own and not view.gm]
        crowd = "the party" if units and units[0].party else "the foes"
        phase, task = _PHASES[state.battle.phase]
        servants = [each for each in units if each.master in view.own and not view.gm]
        if servants and not mine:
            who = servants if len(servants) <= 3 else "your followers"
            return say(view, "{phase}: give {who} an order.", phase=phase, who=who)
        told = "{phase}: {task}." if mine else "{phase}: {who} to {task}."
        return say(view, told, phase=phase, task=task, who=units if 0 < len(units) <= 3 else crowd)
    if state.request:
        told = "Waiting for {who} to roll {name}."
        told = told if view.gm or view.own.isdisjoint(state.request.waiting) else "Roll {name}."
        return say(
            view, told, who=state.units(state.request.waiting), name=state.rules.label(state.request.ability)
        )
    if not (view.own or view.gm) and (drafts := _drafts(view)):
        return say(view, "Choose a race and a class for {names}.", names=list(drafts))
    if not state.living():
        return "Make a character, or take a ready one."
    if not view.gm:
        return _advice(view)
    if {hero.condition for hero in state.heroes.values()} <= {"defeated", "dead"}:
        return (
            "The whole party is down. Say what becomes of them. Rest, a remedy or repairs heals the living."
        )
    if any(foe.condition == "up" and not foe.party for foe in state.foes.values()):
        return "Foes are on the table. Start the fight when talk fails."
    if any(hero.condition == "defeated" for hero in state.heroes.values()):
        return "The defeated stay down until they are healed: by rest, a remedy or repairs."
    if state.story.scene:
        return "Follow the scene, or call for any roll that the players' ideas need."
    return "Call for a roll, add foes, rest, or end the night to award experience."


def _advice(view: View[State]) -> str:
    conditions = {hero.condition for hero in view.state.heroes.values() if hero.id in view.own}
    if conditions == {"dead"}:
        return "Your character is dead. Wait for a miracle, or take another from the menu."
    if conditions == {"defeated"}:
        return "You are down until you are healed."
    return "Say what you do. Any ability on your sheet rolls with one tap." if conditions else ""


def _stats(view: View[State]) -> list[Stat]:
    state, battle = view.state, view.state.battle
    if not state.fight.on:
        ambush = (
            [Stat("Unaware", battle.surprised.title(), icon="eye")] if view.gm and battle.surprised else []
        )
        return [Stat("Day", state.day, icon="hourglass", edit="day"), *ambush]
    stats = [
        Stat("Phase", battle.phase.title()),
        Stat("Leading side", "Party" if battle.party_leads else "Foes"),
    ]
    if battle.imperative:
        stats.append(Stat("Battle Imperative", battle.imperative.title(), icon="wand"))
    if battle.terrain:
        stats.append(Stat("Terrain", f"−{battle.terrain:g}", '"', "boot"))
    return stats


def _request_panel(view: View[State], request: Request) -> Panel:
    heroes = view.state.heroes
    rows = [
        Row(
            heroes[key].name,
            "clean dodge" if key in request.clean else "success" if passed else "failure",
            tone="good" if passed else "bad",
        )
        for key, passed in request.results.items()
        if key in heroes
    ]
    for key in (key for key in request.waiting if key in heroes):
        for_them = [Offer(answer_check, "Roll", {"hero": key})] if view.gm else []
        rows.append(Row(heroes[key].name, "to roll", offers=for_them))
    need = {"one": "One success is enough.", "half": "Half must succeed.", "all": "All must succeed."}[
        request.need
    ]
    if request.personal:  # An adventure's step still has one outcome for the whole party.
        need = f"Everyone rolls. {need}" if request.owner else "Each rolls alone."
    title = view.state.rules.label(request.ability) + (f" {request.modifier:+}" if request.modifier else "")
    offers = [Offer(close_check, "Close it", icon="flag")]
    their_go = not (view.gm or view.own.isdisjoint(request.waiting))  # Then their own button comes first.
    why = request.why + "." * request.why[-1:].isalnum()
    return Panel(f"Roll {title}", rows, f"{why} {need}".strip(), offers, "dice", urgent=not their_go)


def _bomb_panel(view: View[State], key: str, bomb: Bomb) -> Panel:
    near, far = ([each.id for each in caught] for caught in bombs.caught(view, bomb))
    units = [each for each in view.state.figures() if each.condition not in ("dead", "fled")]
    fields = [Tick("near", 'Within 2"', units, near), Tick("far", 'Within 8", for half', units, far)]
    fuse = say(view, "Goes off in {n:round/rounds}.", n=bomb.fuse)
    text = fuse if bomb.fuse else bomb.trigger or "Say who is caught in the blast."
    offers = [
        Offer(
            bombs.detonate,
            "Set it off",
            {"bomb": key},
            fields,
            "flame",
            primary=not (bomb.fuse or bomb.trigger),
        ),
        Offer(
            bombs.defuse,
            f"Defuse the {bomb.spell.name}",
            {"bomb": key},
            icon="trash",
            detail="The casting is lost.",
            confirm=True,
        ),
    ]
    return Panel(bomb.spell.name, (), text, offers, "flame", urgent=True)


def _blasts(view: View[State]) -> list[Area]:
    """Players know where their own bombs wait."""
    return [
        Area(label, *bomb.spot, radius)
        for bomb in view.state.bombs.values()
        if bomb.spot and view.state.mat.on and (view.gm or bomb.caster in view.state.heroes)
        for label, radius in ((bomb.spell.name, bombs.FULL_BLAST), ("Half damage", bombs.HALF_BLAST))
    ]


def _proposal(deed: Deed) -> str:
    spell = deed.spell
    return f"{spell.name} ({deeds.spell_terms(spell)}). {spell.about}".strip() if spell else deed.text


def _deed_panels(view: View[State]) -> list[Panel]:
    waiting, done = [], []
    for key, deed in view.state.deeds.items():
        if deed.approved:
            calling = CLASSES[deed.calling]
            done.append(Row(deed.by, calling.deeds, detail=deed.text, icon=calling.icon))
        else:
            offers = [
                Offer(deeds.judge_deed, "Approve", {"deed": key}),
                Offer(deeds.judge_deed, "Turn down", {"deed": key, "approve": False}),
            ]
            waiting.append(Row(deed.by, detail=_proposal(deed), offers=offers))
    done.sort(key=lambda row: str(row.value))
    panels = [
        Panel("Deeds to judge", waiting, icon="scroll", urgent=view.gm),
        Panel("The campaign's deeds", done, icon="scroll", searchable=len(done) > 8),
    ]
    return [panel for panel in panels if panel.rows]


def _gm_offers(view: View[State]) -> list[Offer]:
    state, offers = view.state, [builder_forms.new_foe_offer(view)]
    if state.fight.on:
        offers.append(Offer(turns.next_phase, "End this side's phase", icon="next"))
    if state.foes or state.battle.surprised:
        sides = [
            Pick(
                "side", "Caught unaware", [Option(each, each.title()) for each in ("foes", "party", "nobody")]
            )
        ]
        ground = [Number("inches", "Inches that it costs to move", int(state.battle.terrain), 0, 20)]
        offers += [
            Offer(movement.surprise, "Surprise", {}, sides, "eye", group="Battlefield"),
            Offer(movement.set_terrain, "Terrain", {}, ground, "boot", group="Battlefield"),
        ]
    return [*offers, *(_party_offers(view) if state.living() else ()), *_world_offers(view)]


def _party_offers(view: View[State]) -> list[Offer]:
    state, living = view.state, view.state.living()
    everyone = [hero.id for hero in living]
    heroes = Tick("heroes", "Who", living, everyone, required=True)
    keys = sorted(
        {*ABILITIES, *(key for hero in living for key in nature(view, hero).abilities)}, key=state.rules.label
    )
    abilities = [Option(key, state.rules.label(key)) for key in keys]
    abilities += [Option(key, f"Basic {key.upper()}") for key in STATS]
    needs = [Option("one", "One"), Option("half", "Half"), Option("all", "All")]
    shared = [each.value for each in abilities if each.value not in PERSONAL]
    check = [
        Pick("ability", "Ability", abilities, "clue"),
        Tick(
            "who",
            "Who",
            living,
            [hero.id for hero in living if hero.condition == "up"] or everyone,
            required=True,
        ),
        situation(more=False),
        Toggle("secret", "In secret", hint="You roll for them now. Players hear nothing of it."),
        Write("why", "What for", more=True),
        Pick("need", "How many must succeed", needs, more=True, when={"ability": shared}),
    ]
    hazard = [
        Tick("targets", "Who", living, everyone[:1], required=True),
        Write("damage", "Damage", "d6"),
        Toggle("save", "Allow saves", True),
    ]
    reward = [Number("points", "XP each", 10, -9999, 9999, 5), Write("why", "For", "encounters"), heroes]
    offers = [
        Offer(
            call_check,
            "Call for a roll",
            {},
            check,
            "dice",
            primary=not (state.fight.on or state.story.scene or state.request),
            group="World" * state.fight.on,
        ),
        Offer(harm, "Trap or hazard", {}, hazard, "trap", group="World"),
        Offer(experience.award, "Award experience", {}, reward, "star", group="Rewards"),
        Offer(
            shopping.give_gold,
            "Give money",
            {},
            [Number("gold", "GC to share", 100, 0, 10**6, 10), heroes],
            "coin",
            group="Rewards",
        ),
    ]
    if len(living) < len(state.heroes):
        offers.append(
            Offer(experience.mourn, "A companion was allowed to die", {}, [heroes], "skull", group="Rewards")
        )
    if not state.fight.on:
        stay = [Number("days", "Days", 1, 1, 60), Toggle("comfort", "A fine inn, or tender care"), heroes]
        night = [Toggle("completed", "The night's mission was completed (+50)", not state.night_over)]
        offers += [
            Offer(rest, "Rest", {}, stay, "bed"),
            Offer(experience.end_night, "End the night", {}, night, "up"),
        ]
        if carcasses(view):
            offers.append(Offer(sell_spoils, "Sell the spoils", icon="coin"))
    return offers


def _world_offers(view: View[State]) -> list[Offer]:
    odds = [
        Option("army", "Army: are there dozens for sale today?"),
        Option("lemon", "Lemon: is this one faulty?"),
    ]
    stock = [
        Pick("item", "Item", [each.name for each in all_items(view)]),
        Pick("chance", "Roll", odds),
        situation(),
    ]
    limits = [
        "Mutations",
        *(race.name for race in view.content[RACES]),
        *(weapon.name for weapon in view.content[WEAPONS]),
    ]
    banned = [Tick("banned", "Ruled out", limits, [name for name in limits if not view.state.allows(name)])]
    return [
        Offer(shopping.market, "Lemon and Army odds", {}, stock, "coin", group="World"),
        Offer(shopping.restrict, "Limit races and weapons", {}, banned, "flag", group="World"),
    ]
