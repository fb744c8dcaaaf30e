"""Go Westerly with no Bartender. What is told of a Critical!, and its price, are ours."""

from collections.abc import Collection, Iterator

from critical_table.games.westerly.kinds import TWISTS
from critical_table.games.westerly.rules.criticals import USUAL_PRICE, suggestions
from critical_table.games.westerly.rules.knockouts import wiped_out
from critical_table.games.westerly.state import Call, Critical, Hero, State
from critical_table.kit import Judging, Library, Move, Ruling, Way

_PAIRS = 2


class BehindTheBar(Judging):
    def rulings(self, state: State, content: Library, people: Collection[str]) -> Iterator[Ruling]:
        for critical in state.criticals:
            yield from _critical(state, content, critical, people)
        if state.fight.on:
            return
        if wiped_out(state) and not state.story.adventure:
            yield Ruling.chore("wake_at_tavern")
        if state.loot and (awake := state.conscious()):
            poorest = sorted(awake, key=lambda hero: hero.gold)[: state.loot]
            yield Ruling.chore("share_loot", to=[hero.id for hero in poorest])

    def is_anyones(self, check: Call) -> bool:
        return not check.waiting

    def give(self, check: Call, hero: Hero) -> None:
        check.waiting = [hero.id]


def _critical(
    state: State, content: Library, critical: Critical, people: Collection[str]
) -> Iterator[Ruling]:
    """W16: the roller picks one of two pairs. W18: the bad thing can always be bought off at the usual price."""
    who, which = critical.who[0], {"critical": critical.id}
    goods = suggestions(state, content, critical, "good", "")
    close = Ruling.chore("close_critical", **which)
    if critical.secret:
        yield close
    elif critical.bribe == "paid":
        yield Ruling.chore("tell_critical", good=goods[0], **which) if goods else close
    elif not (critical.good or critical.bad):
        ways, offered = [], set[str]()
        for good in goods[:_PAIRS]:
            bads = suggestions(state, content, critical, "bad", good) or [""]
            bad = next((each for each in bads if each not in offered), bads[0])
            offered.add(bad)
            move = Move("tell_critical", {"good": good, "bad": bad, **which})
            ways.append(
                Way(_worded(content, good), move, f"But: {_worded(content, bad)}" * bool(bad), "star")
            )
        prompt = "A Critical! brings one good thing and one bad. Pick a pair of ours."
        yield Ruling(ways, prompt, who) if ways else close
    elif who in people and not critical.bribe:
        gold = state.heroes[who].gold
        if critical.offer > gold:
            yield Ruling.chore("refuse_bribe", **which)
        elif critical.offer or (not critical.price and gold >= USUAL_PRICE):
            yield Ruling.chore("name_price", gold=USUAL_PRICE, **which)


def _worded(content: Library, text: str) -> str:
    twist = content[TWISTS].find(text)
    return f"{text} ({twist.summary})" if twist and twist.changes else text
