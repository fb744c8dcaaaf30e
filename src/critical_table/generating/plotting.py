"""The story around the rooms: three people, a hook, who is behind it, the clues, the showdown and the endings."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, zip_longest

from critical_table.generating.dealing import Dealer, Dealt
from critical_table.generating.foes import LineUp
from critical_table.generating.slots import harmless
from critical_table.kit.adventures.pages.blocks import sort_of
from critical_table.kit.adventures.pages.writing import as_link, as_title

_ACCUSED, _RIGHTLY = "someone is accused", "the culprit is named"
LAST_FIGHT = "The last fight"


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def together(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def step(head: str, *parts: str) -> str:
    """An empty line would end it. The GM's notes go first, where they cannot be taken for more of a quotation."""
    blocks = [block.strip() for each in parts for block in each.split("\n\n") if block.strip()]
    notes = [each for each in blocks if sort_of(each.partition("\n")[0]).sort == "note"]
    return together(head, *notes, *(each for each in blocks if each not in notes))


def opening_of(text: str) -> tuple[str, str]:
    """Its first quotation, and what follows."""
    first, _, rest = text.partition("\n\n")
    return (first, rest) if first.startswith(">") else ("", text)


@dataclass(frozen=True)
class Plot:
    """With a `culprit`, one of the three `people` is behind it, and the party may name them."""

    dealer: Dealer
    dealt: Dealt
    start: Dealt
    people: list[Dealt]
    culprit: Dealt | None

    @classmethod
    def of(cls, dealer: Dealer, cast: Collection[str]) -> "Plot":
        """Names that the campaign's `cast` has are rolled again, as are two of the three that begin alike."""
        people: list[Dealt] = []
        for _ in range(3):
            row, firsts = dealer.need("person").row, [each.slots["name"].split()[0] for each in people]
            rolls = (dealer.roll(row, again=n) for n in range(8))
            people.append(
                min(rolls, key=lambda e: (e.slots["name"] in cast, e.slots["name"].split()[0] in firsts))
            )
        culprit = dealer.dice("culprit").choice(people)
        slots = {"villain": culprit.slots["name"]} | {
            k: culprit.slots.get(k, "they") for k in ("he", "him", "his")
        }
        dealt = dealer.need("plot", slots)
        return cls(dealer, dealt, dealer.need("start"), people, None if dealt.own("villain") else culprit)

    def part(self, word: str, of: Dealt | None = None, foes: LineUp | None = None) -> str:
        of = of or self.dealt
        return paragraphs(*(self.dealer.text(of, each.text, foes) for each in of.parts(word)[:1]))

    def scene_name(self, word: str, usual: str) -> str:
        title = next((each.title for each in self.dealt.parts(word)), "")
        return harmless(self.dealer.text(self.dealt, title)) or usual

    @property
    def start_name(self) -> str:
        return harmless(self.start.row.name)

    @property
    def innocent(self) -> list[Dealt]:
        return [each for each in self.people if each is not self.culprit]

    def truth(self) -> str:
        """The GM's summary."""
        who = f"**Behind it:** {self.dealt.slots['villain']}"
        about = (self.culprit or self.dealt).own("about")
        return paragraphs(
            self.dealer.text(self.dealt, self.dealt.row.body), f"{who}, {about}." if about else f"{who}."
        )

    def _enter(self, person: Dealt, name: str) -> str:
        about, wants = (each[:1].upper() + each[1:500] for each in map(person.own, ("about", "wants")))
        return self.dealer.do_line(
            "add_person", name=name[:80], about=about, **({"wants": wants} if wants else {})
        )

    def _suspects(self, *head: str) -> str:
        """The clues point to their habits, and the cast's cards are gone once the party has set out."""
        who = (f"> {_bullet(each)}" for each in self.people)
        return together(*head, *who) if self.culprit else ""

    def opening(self, entrance: str) -> str:
        words, rest = opening_of(self.dealer.text(self.start, self.start.row.body))
        hook, more = opening_of(self.part("hook"))
        who = (f"{_bullet(each)} Wants {each.slots['wants']}." for each in self.people)
        meetings = (
            step(f"Step: Meet {each.slots['name']}", text)
            for each in self.people
            if (text := self.dealer.text(each, each.row.body))
        )
        return paragraphs(
            f"## {as_title(self.start_name)}\nKind: Start",
            words,
            hook,
            "\n".join(who),
            together(*(self._enter(each, each.slots["name"]) for each in self.people)),
            *meetings,
            more,
            rest,
            self._suspects("Step: Note who you have met", "Handout: Who you have met"),
            f"- {as_link(entrance, 'Set out for ' + self.dealer.slots['site'])}",
        )

    def clues(self) -> list[str]:
        """The likeliest to be wanted first: those that say who, turn about with those that say why."""
        sources = [each for each in (self.culprit, self.dealt) if each]
        each_ones = ([(source, part) for part in source.parts("clue")] for source in sources)
        return [
            step(
                "Step: Look around",
                f"Handout: {self.dealer.text(source, part.title)[:80] or 'A clue'}",
                self.dealer.text(source, part.text),
            )
            for source, part in filter(None, chain(*zip_longest(*each_ones)))
        ]

    def finds(self) -> Iterator[str]:
        """What those who are not behind it want."""
        for person in self.innocent:
            if text := self.part("find", person):
                thing = self.dealer.treasure_line(person.own("thing")) if person.own("thing") else ""
                yield step("Step: Look closer", text, thing, f"Remember: {_errand(person)}")

    def showdown(self, foes: LineUp) -> tuple[str, str]:
        """The lair's opening words, and its steps."""
        words, rest = opening_of(self.part("lair"))
        accusations = [
            step(
                f"Choice: Name {each.slots['name']}",
                f"Unless: {_ACCUSED}",
                f"> You call out a name: {each.slots['name']}.",
                f"Remember: {_ACCUSED}" + f", {_RIGHTLY}" * (each is self.culprit),
            )
            for each in (self.people if self.culprit else ())
        ]
        prize = self.dealer.treasure_line(self.dealer.next_item()) if self.dealer.party.items else ""
        fight = step(
            f"Step: {LAST_FIGHT}",
            self.dealer.fight_line(foes),
            *("Success:", self.part("won"), prize, as_link(self.scene_name("ending", "Home again"))),
            *("Failure:", as_link(self.scene_name("defeat", "No word comes"))),
        )
        return words, paragraphs(
            "" if self.culprit else self._enter(self.dealt, self.dealt.slots["villain"]),
            rest,
            self._suspects("Step: Think back", "> You think back over who you have met."),
            *accusations,
            step("Step: See who is there", self.part("showdown", foes=foes)),
            fight,
        )

    def endings(self) -> str:
        words, rest = opening_of(self.part("ending"))
        named = self.part("named") if self.culprit else ""
        thanks = (
            step(f"Step: See {each.slots['name']}", f"If: {_errand(each)}", text)
            for each in self.innocent
            if (text := self.part("thanks", each)) and each.parts("find")
        )
        return paragraphs(
            f"## {as_title(self.scene_name('ending', 'Home again'))}\nMap: none\nEnding: victory",
            words,
            named and step("Step: You saw through it", f"If: {_RIGHTLY}", named),
            *thanks,
            rest,
            f"## {as_title(self.scene_name('defeat', 'No word comes'))}\nEnding: defeat",
            self.part("defeat") or f"> They wait for you in {self.dealer.slots['town']} for a long time.",
        )


def fact(words: str) -> str:
    """As one thing to remember, which a comma or an "and" would make two."""
    return " ".join(each for each in words.replace(",", " ").replace(";", " ").split() if each != "and")[:80]


def _bullet(person: Dealt) -> str:
    return f"- **{person.slots['name']}**, {person.slots['about']}."


def _errand(person: Dealt) -> str:
    return fact(f"{person.slots['name'][:50]} is helped")
