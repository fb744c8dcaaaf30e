"""Go Westerly in an adventure: each scene is an encounter, and treasure is gold."""

from collections.abc import Iterator, Sequence

from critical_table.games.westerly.rules.approach import best_skill, usual_gear
from critical_table.games.westerly.rules.drinking import end_encounter, knockout_from
from critical_table.games.westerly.rules.leave import HELPING
from critical_table.games.westerly.rules.traits import STATS
from critical_table.games.westerly.state import Call, Ctx, Hero, State
from critical_table.kit import Adventuring, CheckWords, Library, Move, Phrase


class Quests(Adventuring):
    check = CheckWords(
        "call_check",
        ability="stat",
        number="be_hit",
        reason="what",
        levels=(2, 5, 8),
        options=(
            Phrase("difficulty {difficulty}"),
            Phrase("everyone", args={"everyone": True}),
            Phrase("one hero", args={"who": "$hero"}),
            Phrase("anyone"),
            Phrase("{damage} damage"),
            Phrase("secret", args={"secret": True}),
        ),
    )
    treasure = (
        Phrase("{gold} gold each", "award_gold"),
        Phrase("{gold} gold", "award_gold", {"shared": True}),
        Phrase("{gold} gold for one hero", "award_gold", {"to": "$hero"}),
        Phrase("the loot", "share_loot"),
        Phrase("lost belongings", "recover_stash"),
    )
    harm = (
        Phrase("{by:loss} each", "adjust_health", {"who": "$each"}),
        Phrase("{by:loss} to one hero", "adjust_health", {"who": "$hero"}),
        Phrase("{by:loss}", "adjust_health", {"who": "$each"}),
    )
    rest = (Phrase("", "rest"), Phrase("sober up", "rest", {"heal": False}))
    bookkeeping = ("end_encounter", "rest")

    def abilities(self, content: Library) -> Sequence[str]:
        return [stat.title() for stat in STATS]

    def new_scene(self, ctx: Ctx, *, first: bool) -> None:
        end_encounter(ctx)

    def answer(self, state: State, check: Call, hero: Hero) -> Move:
        gear = [each.name for each in usual_gear(hero)]
        return Move("check", {"hero": hero.id, "call": check.id, "gear": gear})

    def chores(self, state: State, content: Library) -> Iterator[Move]:
        if awake := state.conscious():
            yield from (Move("revive", {"hero": hero.id}) for hero in state.heroes.values() if hero.out)
            if state.loot >= len(awake):
                yield Move("share_loot")

    def upkeep(self, state: State, content: Library, hero: Hero) -> Iterator[Move]:
        """One try at healing whoever is worst off, since a roll is free and a potion is not."""
        if hero.out:
            return
        hurt = [each for each in state.heroes.values() if 2 * each.fortitude < each.most_fortitude]
        if hurt and (skill := best_skill(hero, *HELPING)):
            patient = min(hurt, key=lambda each: each.fortitude)
            yield Move("heal", {"hero": hero.id, "patient": patient.id, "skill": skill.name})
        for potion in hero.potions.copy():
            needed = 2 * (hero.fortitude - hero.ac) < hero.most_fortitude
            if needed and potion.heals > potion.ac and not knockout_from(state.rules, hero, potion):
                yield Move("drink", {"hero": hero.id, "potion": potion.name})
