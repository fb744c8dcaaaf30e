"""The forms for issuing a challenge."""

from collections.abc import Iterable, Sequence

from critical_table.engine.sharing import shared, without
from critical_table.games.personae.bot import best_attack
from critical_table.games.personae.rules import criticals, wording
from critical_table.games.personae.rules.challenges import challenge
from critical_table.games.personae.rules.checks import DIFFICULTIES
from critical_table.games.personae.rules.decisions import percent
from critical_table.games.personae.rules.recovery import chance, recover
from critical_table.games.personae.rules.sides import in_force
from critical_table.games.personae.rules.traits import ATTRIBUTES, FREE_SKILLS, UNSKILLED, Preterna, Skill
from critical_table.games.personae.rules.turns import can_act
from critical_table.games.personae.state import Call, Identity, State
from critical_table.kit import Field, Number, Offer, Option, Pick, Tick, Toggle, View, Write, gm_name

ATTRIBUTE_OPTIONS = [Option(each, each.title()) for each in ATTRIBUTES]
TYPE_OPTIONS = [
    Option("interaction", "Interaction", "Answered with Counter"),
    Option("power", "Power", "Answered with Steel"),
    Option("attack", "Attack", "Answered with Defend"),
]
DIFFICULTY_OPTIONS = [Option(bonus, f"{name} +{bonus}") for bonus, name in DIFFICULTIES.items()]


@shared
def _side(view: View[State], heroes: bool) -> list[Identity]:
    side: Iterable[Identity] = (view.state.heroes if heroes else view.state.foes).values()
    return view.visible(side)


@shared
def _present(view: View[State], heroes: bool) -> list[Identity]:
    """Those of one side who are in the scene, the likeliest targets first."""
    present = [each for each in _side(view, heroes) if each.status in ("active", "inoperative")]
    return sorted(present, key=lambda each: (each.status != "active", each.inert))


@shared
def _able(view: View[State], heroes: bool) -> list[Identity]:
    return list(filter(can_act, _side(view, heroes)))


def allies(view: View[State], who: Identity) -> list[Identity]:
    return without(_side(view, who.id in view.state.heroes), who)


def opponents(view: View[State], who: Identity) -> list[Identity]:
    """Anyone else in the scene, the likeliest first."""
    return enemies(view, who) + without(_present(view, who.id in view.state.heroes), who)


def enemies(view: View[State], who: Identity) -> list[Identity]:
    """Those of them whom it makes sense to harm."""
    return _present(view, who.id not in view.state.heroes)


def skill_options(who: Identity, skills: Sequence[Skill]) -> list[Option]:
    return [Option(skill.name, skill.name, wording.roll(who, skill)) for skill in skills]


def attack(view: View[State], who: Identity, *, primary: bool) -> Offer:
    skills = [each for each in who.all_skills() if each.kind == "attack" and each.name != "Defend"]
    skills = skills or [who.skill("Repel")]
    fields = [
        Pick("target", "Target", enemies(view, who)),
        Pick("skill", "Skill", skill_options(who, skills), best_attack(who)[0]),
        *_extras(view, who, opposed=True),
    ]
    return Offer(challenge, "Attack", {"who": who, "kind": "attack"}, fields, "sword", primary, submit="Roll")


def with_preterna(view: View[State], who: Identity, preterna: Preterna, *, primary: bool) -> Offer:
    fields = [
        Pick("target", "Target", enemies(view, who)),
        *_extras(view, who, opposed=True, skill=preterna.skill, several=preterna.targets > 1),
    ]
    args = {"who": who, "preterna": preterna.name}
    return Offer(
        challenge,
        preterna.name,
        args,
        fields,
        "wand",
        primary,
        detail=wording.preterna(preterna),
        submit="Roll",
    )


def opposed(view: View[State], who: Identity, *, primary: bool) -> Offer:
    usual = next((each.name for each in who.skills if each.kind == "interaction"), "Argue")
    fields = [
        Pick("target", "Opponent", opponents(view, who)),
        Pick("skill", "Skill", _any_skill(who), usual),
        Write("goal", "What you want"),
        Pick(
            "kind",
            "Type",
            TYPE_OPTIONS,
            optional=True,
            more=True,
            hint="The skill's usual type, unless picked.",
        ),
        Toggle("harm", "A success inflicts hits", more=True),
        *_extras(view, who, opposed=True),
    ]
    return Offer(challenge, "Challenge someone", {"who": who}, fields, "speech", primary, submit="Roll")


def unopposed(view: View[State], who: Identity) -> Offer:
    fields = [
        Pick("skill", "Skill", _any_skill(who), "Explore"),
        Pick(
            "difficulty",
            "Difficulty",
            DIFFICULTY_OPTIONS,
            2,
            hint="" if view.gm else f"The {gm_name(view, 'chorus')} has the last word.",
        ),
        Write("goal", "What you want"),
        *_extras(view, who, opposed=False),
    ]
    return Offer(challenge, "Unopposed challenge", {"who": who}, fields, "dice", submit="Roll")


def called(view: View[State], who: Identity, call: Call, *, primary: bool) -> Offer:
    fields = [
        Pick("skill", "Skill", _any_skill(who), who.skill_or_unskilled(call.skill).name),
        *_extras(view, who, opposed=False),
    ]
    label = f"Roll {call.skill}" if view.own == {who.id} else f"{view.name(who)}: {call.skill}"
    return Offer(
        challenge,
        label,
        {"who": who, "call": call.id},
        fields,
        "dice",
        primary,
        submit="Roll",
        called=primary,
    )


def recovery(view: View[State], who: Identity) -> Offer:
    fields = [*_assistants(view, who), *_automatic(view, who)]
    detail = f"Takes no action. {percent(chance(view.state, who)).capitalize()} to succeed unaided."
    leads = not view.state.fight.on and (who.id in view.state.heroes or can_act(who))
    return Offer(recover, "Recover", {"who": who}, fields, "heart", leads, detail=detail)


def _any_skill(who: Identity) -> list[Option]:
    return skill_options(who, [*who.all_skills(), who.skill(UNSKILLED)])


def trait_options(who: Identity, skill: str | None = None, *, every_skill: bool = False) -> list[Option]:
    """What a player may call on. With no `skill`, each is offered while the form's skill suits it."""
    spelled = {each.name.casefold(): each.name for each in who.all_skills()}
    options, unsuited = [], ("companion",) if every_skill else ("companion", "armour")
    for each in in_force(who):
        by_itself = each.standing != "plain" and not each.optional
        suits = not (each.skill and skill) or each.skill.casefold() == (skill or "").casefold()
        if suits and not by_itself and each.effect not in unsuited and not who.used_up(each):
            limited = each.skill and not skill and not every_skill
            when = {"skill": [spelled.get(each.skill.casefold(), each.skill)]} if limited else None
            options.append(Option(each.name, each.name, wording.enhancement(each), when))
    return options + [
        Option(s.name, s.name, "Expertise: +1 die") for s in who.spheres if who.uses_left(s) > 0
    ]


def _assistants(view: View[State], who: Identity) -> list[Field]:
    able = [] if view.state.fight.on else without(_able(view, who.id in view.state.heroes), who)
    return [Tick("helpers", "Assistants", able, hint="+1 die each")] if able else []


def _automatic(view: View[State], who: Identity) -> list[Field]:
    hint = "1 critical. You can also decide after seeing your own dice."
    toggle = Toggle("automatic", "Buy automatic success now", hint=hint, more=True)
    return [toggle] if criticals.banked(view.state, who) else []


def _extras(
    view: View[State], who: Identity, *, opposed: bool, skill: str | None = None, several: bool = True
) -> list[Field]:
    fields: list[Field] = []
    if traits := trait_options(who, skill):
        hint = "An expertise, if you can say why it helps. One enhancement a turn: left alone, the first that fits."
        fields.append(Tick("using", "Call on", traits, hint=hint))
    fields += [*_assistants(view, who), *_automatic(view, who)]
    if bank := min(criticals.banked(view.state, who), 100):
        each = f"+{view.state.rules.critical_bonus} each (a stand-in amount), if the {gm_name(view, 'chorus')} agrees."
        fields.append(Number("boost", "Criticals for a bonus", 0, 0, bank, hint=each, more=True))
        if opposed:
            fields.append(Number("extra_hits", "Criticals for extra hits", 0, 0, bank, more=True))
    fields += [
        Number("dice", "Extra dice", 0, -10, 10, more=True),
        Number("bonus", "Modifier", 0, -20, 20, more=True),
        Number("vs_bonus", "The answer's modifier", 0, -20, 20, more=True),
        Pick("attribute", "Another attribute", ATTRIBUTE_OPTIONS, optional=True, more=True),
    ]
    if opposed and several and len(others := enemies(view, who)) > 1:
        fields.append(
            Tick(
                "also",
                "More opponents",
                others,
                hint=f"If the {gm_name(view, 'chorus')} agrees that it reaches them.",
                more=True,
            )
        )
    if opposed and view.gm:
        fields.append(Write("answer", "Answered with", suggestions=list(FREE_SKILLS), more=True))
    return fields
