"""What belongs to the whole table: the next step, open calls and costs, and the latest challenge die by die."""

from collections.abc import Iterator

from critical_table.games.personae.characters import adversaries
from critical_table.games.personae.kinds import COSTS
from critical_table.games.personae.rules import checks, encounters
from critical_table.games.personae.rules.challenges import strength
from critical_table.games.personae.rules.contest import comparison
from critical_table.games.personae.rules.hands import CLEAR, COSTLY, FAILURE, TEN, WORDS
from critical_table.games.personae.rules.traits import FREE_SKILLS
from critical_table.games.personae.rules.turns import can_act
from critical_table.games.personae.screens import builder_forms, challenge_forms
from critical_table.games.personae.state import Call, Cost, Identity, Shown, State
from critical_table.kit import (
    Board,
    Group,
    Number,
    Offer,
    Option,
    Panel,
    Pick,
    Row,
    Stat,
    Toggle,
    Tone,
    View,
    Write,
    gm_name,
    say,
)

_TONES: dict[str, Tone] = {CLEAR: "good", COSTLY: "warning", FAILURE: "bad"}
_GRADES = [
    Option("minor", "Minor", "Negated when vitality is gone"),
    Option("medium", "Medium", "Inoperative at shock 2"),
    Option("major", "Major", "A full character"),
]


def board(view: View[State]) -> Board:
    state = view.state
    stats = [Stat("Scene", encounters.scene_number(state))]
    if state.rules.chorus_criticals == "shared":
        stats.append(Stat("Chorus's criticals", state.chorus_bank, icon="star", edit="chorus_bank"))
    panels = [
        Panel(f"The {gm_name(view, 'chorus')} calls", list(_calls(view)), icon="speech", urgent=True),
        Panel("Success with a cost", list(_costs(view)), icon="mask", urgent=True),
        Panel("Latest challenge", list(_latest(view)), icon="dice"),
    ]
    offers = [*(_chorus(view) if view.gm else ()), *builder_forms.new_character(view)]
    return Board(_headline(view), stats, panels=[panel for panel in panels if panel.rows], offers=offers)


def _headline(view: View[State]) -> str:
    state = view.state
    if not state.heroes:
        return "Make a character, or take a ready one."
    if state.fight.on:
        who = state.figure(state.fight.current)
        dying = [hero for hero in state.heroes.values() if hero.dying]
        if dying and encounters.beaten(state):
            return say(view, "The foes are beaten. Stabilise {dying} before the encounter ends.", dying=dying)
        if who is None or not view.sees(who):
            return f"The {gm_name(view, 'chorus')} is acting."
        doing = "{who:takes/take} another action" if who.actions_taken else "may move and take an action"
        return say(view, "{who} " + doing + ".", who=who)
    if any(_calls(view)):
        return f"The {gm_name(view, 'chorus')} has called for a challenge."
    if any(_costs(view)):
        return "A success came at a cost. Tell what it was."
    if view.gm and {hero.status for hero in state.heroes.values()} <= {"inoperative", "negated"}:
        return "The whole party is down. Say what becomes of them. The inoperative can be healed, or recover."
    own = {hero.status for hero in state.heroes.values() if hero.id in view.own}
    if not view.gm and own == {"negated"}:
        return "Your character is negated. Take another from the menu."
    if not view.gm and own and own <= {"inoperative", "negated"}:
        return "You are inoperative until you recover or are healed. Each new scene brings a try."
    if not view.gm:
        return "Say what you do. If it is risky, issue a challenge."
    return (
        "Read the scene, then take its next step."
        if state.story.adventure
        else "Set the scene, then call for a challenge."
    )


def _calls(view: View[State]) -> Iterator[Row]:
    for call in view.state.calls:
        takers = [
            h
            for h in view.state.heroes.values()
            if call.who in ("", h.id) and h.id != call.against and can_act(h)
        ]
        due = [h for h in takers if view.gm or not view.state.fight.on or view.state.fight.current == h.id]
        against = view.state.figure(call.against)
        if against and not view.sees(against):
            continue
        able = [hero for hero in due if view.controls(hero)]
        able.sort(key=lambda hero: -strength(hero, hero.skill_or_unskilled(call.skill)))
        offers = [challenge_forms.called(view, hero, call, primary=hero is able[0]) for hero in able]
        offers = [] if against and against.status in ("negated", "withdrawn") else offers
        offers.append(Offer(checks.drop_call, "Withdraw", {"call": call.id}, icon="trash"))
        yield Row(
            call.goal or call.skill,
            _opposition(view, call, against),
            detail=_asked_of(view, call),
            offers=offers,
        )


def _opposition(view: View[State], call: Call, against: Identity | None) -> str:
    if against:
        return f"against {view.name(against)}"
    return f"{checks.DIFFICULTIES.get(call.difficulty, 'Difficulty')} +{call.difficulty}"


def _asked_of(view: View[State], call: Call) -> str:
    who = view.state.figure(call.who)
    return f"{call.skill}, from {view.name(who) if who else 'whoever takes it up first'}."


def _costs(view: View[State]) -> Iterator[Row]:
    for cost in view.state.costs:
        who = view.state.figure(cost.who)
        if who and view.controls(who):
            yield Row(
                say(view, checks.COST_PROMPTS[cost.kind], who=who), offers=[_tell_cost(view, who, cost)]
            )


def _tell_cost(view: View[State], who: Identity, cost: Cost) -> Offer:
    ideas = [each.name for each in view.content[COSTS] if each.kind == cost.kind]
    hint = "The suggestions are stand-ins." if view.content[COSTS].is_stand_in() else ""
    shaken = (
        [Toggle("shaken", "Shaken: −1 to results this scene (a stand-in)")] if cost.kind == "power" else []
    )
    fields = [Write("what", "The cost", suggestions=ideas, hint=hint), *shaken]
    return Offer(checks.pay_cost, "Tell the cost", {"who": who, "cost": cost.id}, fields, "mask")


def _latest(view: View[State]) -> Iterator[Row]:
    sides = [(side, view.state.figure(side.who)) for side in view.state.latest]
    if not sides or any(who and not view.sees(who) for _, who in sides):
        return
    known = all(who is None or view.knows(who) for _, who in sides)
    issuer = sides[0][0]
    for side, who in sides:
        roller = who or sides[0][1]
        if roller is None or view.knows(roller):
            bonus, dice = f"{side.bonus:+}".replace("-", "−"), [(TEN, str(face)) for face in side.hand]
            yield Row(_roller(view, side, who), bonus, detail="" if dice else "Not rolled.", dice=dice)
        else:
            yield Row(_roller(view, side, who), detail="The chorus keeps these dice hidden.")
        if side.result:
            yield Row(
                WORDS.get(side.result, "").capitalize(),
                detail=_die_by_die(issuer, side) if known else "",
                tone=_TONES.get(side.result, ""),
            )


def _roller(view: View[State], side: Shown, who: Identity | None) -> str:
    return f"{view.name(who)}: {side.skill}" if who else side.skill.capitalize()


def _die_by_die(issuer: Shown, answer: Shown) -> str:
    return ", then ".join(comparison(issuer, answer)) + "." if answer.hand else "Bought with a critical."


def _chorus(view: View[State]) -> Iterator[Offer]:
    state = view.state
    if state.heroes:
        skills = list(
            dict.fromkeys([*FREE_SKILLS, *(s.name for hero in state.heroes.values() for s in hero.skills)])
        )
        present = [foe for foe in state.foes.values() if foe.status == "active" and not foe.unseen]
        asking = [
            Pick("skill", "Skill", skills, "Discern"),
            Pick("difficulty", "Difficulty", challenge_forms.DIFFICULTY_OPTIONS, 2),
            Write("goal", "What is at stake"),
            Pick(
                "who", "From", list(state.heroes.values()), optional=True, hint="Nobody picked means anyone."
            ),
            Toggle("secret", "In secret", hint="You roll for them now. Players hear nothing of it."),
            Pick("against", "Against", present, optional=True, more=True, hint="In place of a difficulty."),
            Pick("kind", "Type", challenge_forms.TYPE_OPTIONS, optional=True, more=True),
        ]
        yield Offer(
            checks.call_challenge,
            "Call for a challenge",
            {},
            asking,
            "speech",
            not (state.fight.on or state.calls or state.story.adventure),
            submit="Call",
        )
        if not state.fight.on:
            # Beside an adventure's own buttons, "Next scene" would be taken for the way to its next scene.
            scripted = bool(state.story.adventure)
            yield Offer(
                encounters.next_scene,
                "Let time pass" if scripted else "Next scene",
                icon="hourglass" if scripted else "next",
                group="Time" * scripted,
                detail="Brings another try at recovery." + " The adventure stays where it is." * scripted,
            )
    if spent := [who.name for who in state.figures() if encounters.spent_tonight(who)]:
        detail = f"Next time you meet: what was spent tonight comes back to {', '.join(spent)}."
        yield Offer(encounters.new_night, "New game night", icon="bed", detail=detail, confirm=True)
    foe = [
        Write("name", "Name", "Ruffian"),
        Pick("grade", "Grade", _GRADES),
        Number("rating", "Every attribute", 1, 0, 20),
        Number("dice", "Attack dice", 2, 1, 20),
        Number("count", "How many", 1, 1, 100),
        Number("vitality", "Vitality", 0, 0, 100, hint="0 means 1 + Stature.", more=True),
        Number("hits", "Hits it inflicts", 1, 0, 20, more=True),
        Toggle("inert", "An obstacle, such as a locked door", more=True),
        Toggle("hidden", "Hidden from players", more=True),
        Write("alias", "Disguised as", more=True),
    ]
    yield Offer(adversaries.new_foe, "Make up an adversary", {}, foe, "plus", group=Group.FOES, submit="Add")
