"""One line of a page, such as `Fight: 3 Wolf`, as the moves that it stands for."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from critical_table.content import Library
from critical_table.engine.actions import fold
from critical_table.errors import BadInput
from critical_table.kit.adventures import CHOSEN_HERO, EACH_HERO, Move
from critical_table.kit.adventures.adventuring import CheckWords, Phrase
from critical_table.kit.adventures.pages.phrases import NUMBER, Slip, example, match, near, not_among, number
from critical_table.kit.adventures.pages.treasure import in_game_words
from critical_table.kit.game import Game
from critical_table.kit.names import find

LEVELS = ("easy", "normal", "hard")
LONGEST_LINE = 12_000
#: Whatever a game has no words for is a thing, as the party's stash holds them.
THINGS = tuple(
    Phrase(f"{count}{{name:name}}{whom}", "grant_thing", {"to": to} if to else {})
    for whom, to in ((" each", EACH_HERO), (" for one hero", CHOSEN_HERO), ("", ""))
    for count in ("{count} ", "")
)
#: Harm that fells nobody, in any game.
SCATHES = (
    Phrase("up to {by}", "scathe"),
    Phrase("up to {by} each", "scathe"),
    Phrase("up to {by} to one hero", "scathe", {"who": CHOSEN_HERO}),
)
_COMMA = re.compile(r";|,(?!\d{3}\b)")
_NUMBER = rf"(?:(?:dc|difficulty|vs\.?|against) ?)?(?P<number>[-+]? ?\d{{1,4}}|\b(?:{'|'.join(LEVELS)})\b)%?"
_HEADS = [
    re.compile(each, re.IGNORECASE)
    for each in (
        rf"(?P<ability>.*?) ?\(?{_NUMBER}\)?",
        rf"{_NUMBER} (?P<ability>.*)",
        r"(?P<ability>.*)(?P<number>)",
    )
]
_WHO = "(?P<who>everyone|anyone|one hero)"
_WHO_ROLLS = [
    re.compile(each, re.IGNORECASE)
    for each in (rf"{_WHO}(?: (?:rolls )?(?P<rest>.+))?", rf"(?P<rest>.+) {_WHO}")
]
_FOES = re.compile(
    rf"(?:(?P<count>{NUMBER}) ?(?:[x×] )? ?)?(?P<name>.+?)(?: ?[x×] ?(?P<times>\d{{1,3}})| \((?P<many>\d{{1,3}})\))?"
    rf"(?P<scaled> per (?:(?P<per>{NUMBER}) )?hero(?:es)?)?(?: (?:if )?over (?P<over>{NUMBER})(?: hero(?:es)?)?)?",
    re.IGNORECASE,
)
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"))
_KEY = re.compile(r"(?:^|\s)([\w-]{1,40})=")


def parts_of(text: str) -> list[str]:
    plain = " ".join(text.replace("−", "-").split()).removesuffix(".")
    return [each.strip() for each in _COMMA.split(plain) if each.strip()]


@dataclass(frozen=True, slots=True)
class Lines:
    """A game's words, and the content that they may name."""

    game: Game[Any]
    content: Library

    def read(self, word: str, text: str) -> list[Move]:
        """`word` is one of `READERS`, and `text` what follows its colon."""
        if len(text) > LONGEST_LINE:
            raise BadInput(f"This line is over {LONGEST_LINE:,} characters. Shorten it.")
        return READERS[word](self, text.strip())

    def check(self, text: str) -> list[Move]:
        words = self.game.adventuring.check
        if words is None:
            raise BadInput(f"{self.game.title} has no words for a check. Write its move on a Do: line.")
        terms, _, reason = text.partition(":")
        head, *options = self._terms(words, parts_of(terms) or [""])
        args = self._head(words, head[:200])
        if reason.strip():
            args[words.reason] = reason.strip()
        for option in options:
            found = match(option, words.options)
            if found is None and not _KEY.match(option):
                raise not_among("word for a check like", option, [example(each) for each in words.options])
            args |= found[1] if found else _arguments(option)
        return [Move(words.action, args)]

    def _terms(self, words: CheckWords, parts: list[str]) -> list[str]:
        """What is rolled, and then the options. Who rolls may also come first, or lack its comma."""
        head, *options = parts
        if words.ability and not find(head, self.game.adventuring.abilities(self.content)):
            for found in filter(None, (pattern.fullmatch(head[:200]) for pattern in _WHO_ROLLS)):
                if match(found["who"], words.options):
                    rest = [found["rest"]] if found["rest"] else []
                    if not rest and (not options or match(options[0], words.options) or "=" in options[0]):
                        rest = [""]
                    return [*rest, *options, found["who"]]
        return parts

    def _head(self, words: CheckWords, head: str) -> dict[str, Any]:
        found = next(filter(None, (pattern.fullmatch(head) for pattern in _HEADS)))
        ability, given = found["ability"].strip(), found["number"].casefold().replace(" ", "")
        args: dict[str, Any] = {}
        if ability:
            args[words.ability or words.reason] = self.ability(ability) if words.ability else ability
        elif words.ability and self.game.actions[words.action].keys[words.ability].required:
            known = self.game.adventuring.abilities(self.content)
            raise BadInput(f"Say what is rolled, as in Check: {known[0]} {words.levels[1]}.")
        if given:
            args[words.number] = words.levels[LEVELS.index(given)] if given in LEVELS else int(given)
        return args

    def ability(self, typed: str) -> str:
        adventuring = self.game.adventuring
        known = adventuring.abilities(self.content)
        if found := find(typed, known) or find(typed.replace("_", " "), known):
            return found
        if adventuring.check and adventuring.check.any_ability and not near(typed, known, 0.8):
            return typed
        raise not_among("check of", typed, known)

    def foes(self, text: str) -> list[Move]:
        fixed: dict[str, int] = {}
        scaled = []
        for part in self._foe_parts(text):
            found = _FOES.fullmatch(part[:200])
            if self._foe(part) or found is None:
                name = self._named_foe(part)
                fixed[name] = fixed.get(name, 0) + 1
                continue
            whole = self._foe(part[: found.end("name")])
            name = whole or self._named_foe(found["name"])
            count = number((not whole and found["count"]) or found["times"] or found["many"] or "1")
            if found["scaled"] or found["over"]:
                per = number(found["per"] or "1") if found["scaled"] else 0
                args = {"foe": name, "count": count, "per": per, "over": number(found["over"] or "0")}
                scaled.append(Move("add_foes_for_party", args))
            else:
                fixed[name] = fixed.get(name, 0) + count
        if not (fixed or scaled):
            raise BadInput("Name the foes, as in Foes: 2 " + next(iter(self._foe_names())) + ".")
        return [Move("line_up", {"foes": fixed}) if fixed else Move("clear_foes"), *scaled]

    def _foe_parts(self, text: str) -> Iterator[str]:
        for part in parts_of(text):
            found = _FOES.fullmatch(part[:200])
            whole = self._foe(part) or (found and self._foe(found["name"]))
            yield from (
                [part] if whole else filter(None, map(str.strip, re.split(r"(?:^| )(?:and|&|\+) ", part)))
            )

    def _foe_names(self) -> list[str]:
        shelf = self.content[self.game.kind("foes")]
        return [shelf.kind.key_of(each) for each in shelf]

    def _foe(self, typed: str) -> str | None:
        shelf, name = self.content[self.game.kind("foes")], typed.strip("[]* ").casefold()
        forms = (
            name,
            *(name.removesuffix(a) + b for a, b in _PLURALS if name.endswith(a)),
            name.removeprefix("the "),
        )
        entry = next(filter(None, map(shelf.find, forms)), None)
        return shelf.kind.key_of(entry) if entry else None

    def _named_foe(self, typed: str) -> str:
        if name := self._foe(typed):
            return name
        raise not_among(
            "foe called", typed, self._foe_names(), "Add it to the library's foes, or name another."
        )

    def fight(self, text: str) -> list[Move]:
        """With no foes named, it is with whoever is there."""
        return [*(self.foes(text) if text else ()), Move("start_fight")]

    def treasure(self, text: str) -> list[Move]:
        phrases = self.game.adventuring.treasure
        moves = [
            move
            for part in parts_of(text) or [""]
            for move in in_game_words(part[:200], phrases)
            or self._phrases(part, (*phrases, *THINGS), "treasure")
        ]
        for move in moves:
            if move.action == "grant_thing" and move.args.get("count") == 1:
                del move.args["count"]
        return moves

    def harm(self, text: str) -> list[Move]:
        return self._phrases(text, (*self.game.adventuring.harm, *SCATHES), "harm")

    def rest(self, text: str) -> list[Move]:
        return self._phrases(text, self.game.adventuring.rest, "rest")

    def _phrases(self, text: str, phrases: Sequence[Phrase], what: str) -> list[Move]:
        if not phrases:
            raise BadInput(f"{self.game.title} has no words for {what}. Write its move on a Do: line.")
        moves = []
        for part in parts_of(text) or [""]:
            found = match(part[:200], phrases)
            if found is None:
                known = " or ".join(f'"{example(each)}"' for each in phrases[:4] if each.words) or "nothing"
                fault = f'"{part[:60]}" is not a {what} in this game.' if part else f"Say what {what} it is."
                raise BadInput(f"{fault} After the colon, write {known}.")
            moves.append(Move(*found))
        return moves

    def remember(self, text: str) -> list[Move]:
        return [Move("remember", {"fact": each}) for each in facts_in(text)]

    def forget(self, text: str) -> list[Move]:
        return [Move("remember", {"fact": each, "on": False}) for each in facts_in(text)]

    def do(self, text: str) -> list[Move]:
        first = _KEY.search(text)
        typed = (text[: first.start()] if first else text).strip()
        actions = self.game.actions
        names = {fold(each.label): each.name for each in actions} | {
            fold(each.name): each.name for each in actions
        }
        if fold(typed) not in names:
            meant = near(fold(typed), [each.name for each in actions])
            fix = "Write its name and then its keys, as in Do: add_foes foe=Wolf count=2."
            raise Slip(typed, meant) if meant else BadInput(f'There is no move "{typed[:80]}". {fix}')
        return [Move(names[fold(typed)], _arguments(text[first.start() :]) if first else {})]


def facts_in(text: str) -> list[str]:
    facts = [each.strip() for part in parts_of(text) for each in part.split(" and ") if each.strip()]
    if not facts or any(len(each) > 80 for each in facts):
        raise BadInput('Give it a name of a few words, such as "the guard is bribed".')
    return facts


def _arguments(text: str) -> dict[str, Any]:
    """A value is JSON, or else the words as far as the next key."""
    args, found = {}, _KEY.search(text)
    while found:
        key, start = found[1], found.end()
        if key in args:
            raise BadInput(f"{key} is given twice. Keep one.")
        if text[start : start + 1] in ('"', "[", "{"):
            try:
                args[key], end = json.JSONDecoder().raw_decode(text, start)
            except (ValueError, RecursionError):
                raise BadInput(f"The value of {key} is not closed. Check its brackets and quotes.") from None
            found = _KEY.search(text, end)
            if stray := text[end : found.start() if found else None].strip():
                raise BadInput(f'"{stray[:40]}" follows the value of {key}. Write each as key=value.')
        else:
            found = _KEY.search(text, start)
            args[key] = bare = text[start : found.start() if found else None].strip()
            if re.fullmatch(r"-?\d{1,12}(?:\.\d{1,12})?|true|false|null", bare):
                with suppress(ValueError):
                    args[key] = json.loads(bare)
    return args


READERS: dict[str, Callable[[Lines, str], list[Move]]] = {
    "check": Lines.check,
    "fight": Lines.fight,
    "foes": Lines.foes,
    "treasure": Lines.treasure,
    "harm": Lines.harm,
    "rest": Lines.rest,
    "remember": Lines.remember,
    "forget": Lines.forget,
    "do": Lines.do,
}
