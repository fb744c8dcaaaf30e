"""Personae in an adventure: it begins a game night, and its scenes are the game's."""

from collections.abc import Iterator, Sequence

from critical_table.games.personae.kinds import CHARACTERS
from critical_table.games.personae.rules.encounters import new_night, next_scene
from critical_table.games.personae.rules.recovery import why_no_recovery
from critical_table.games.personae.rules.traits import FREE_SKILLS
from critical_table.games.personae.rules.turns import can_act
from critical_table.games.personae.state import Call, Ctx, Hero, State
from critical_table.kit import Adventuring, CheckWords, Library, Move, Phrase


class Stories(Adventuring):
    check = CheckWords(
        "call_challenge",
        ability="skill",
        number="difficulty",
        reason="goal",
        levels=(1, 2, 5),
        options=(
            Phrase("one hero", args={"who": "$hero"}),
            Phrase("everyone", args={"who": "$each"}),
            Phrase("anyone"),
            Phrase("against {against:name}"),
            Phrase("secret", args={"secret": True}),
        ),
        any_ability=True,
    )
    treasure = (
        Phrase("{points} development point(s)", "award", {"who": "$each"}),
        Phrase("{points} development point(s) each", "award", {"who": "$each"}),
        Phrase("{points} development point(s) for one hero", "award", {"who": "$hero"}),
    )
    harm = (
        Phrase("{hits} hit(s) each", "inflict", {"who": "$each"}),
        Phrase("{hits} hit(s) to one hero", "inflict", {"who": "$hero"}),
        Phrase("{hits} hit(s)", "inflict", {"who": "$each"}),
    )
    rest = (Phrase("", "restore", {"who": "$each"}), Phrase("mend {by}", "adjust_health", {"who": "$each"}))
    bookkeeping = ("next_scene", "new_night")

    def abilities(self, content: Library) -> Sequence[str]:
        learnt = (skill.name for hero in content[CHARACTERS] for skill in hero.skills)
        return list(dict.fromkeys([*FREE_SKILLS, *learnt]))

    def new_scene(self, ctx: Ctx, *, first: bool) -> None:
        if first:
            new_night(ctx)
            ctx.state.scenes_before = ctx.state.scene
        next_scene(ctx)

    def answer(self, state: State, check: Call, hero: Hero) -> Move:
        return Move("challenge", {"who": hero.id, "call": check.id})

    def upkeep(self, state: State, content: Library, hero: Hero) -> Iterator[Move]:
        """Development points are left for a player to spend."""
        party = state.heroes.values()
        if hero.shock and not why_no_recovery(state, hero):
            helpers = [each.id for each in party if each is not hero and can_act(each)]
            yield Move("recover", {"who": hero.id, "helpers": helpers})
        for preterna in hero.preternae:
            if preterna.effect == "heal" and can_act(hero):
                for patient in [each for each in party if each.shock and each.status != "negated"]:
                    yield Move(
                        "use_preterna", {"who": hero.id, "preterna": preterna.name, "on": [patient.id]}
                    )
