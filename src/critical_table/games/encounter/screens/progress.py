"""A hero's experience, deeds and levels."""

from critical_table.games.encounter.characters import advancement, deeds, experience
from critical_table.games.encounter.characters.classes import CLASSES
from critical_table.games.encounter.kinds import all_spells
from critical_table.games.encounter.rules.charts import LEVEL_TABLES
from critical_table.games.encounter.rules.nature import is_our_number
from critical_table.games.encounter.screens.magic import invention_offer
from critical_table.games.encounter.screens.parts import ability_options
from critical_table.games.encounter.state import Career, Hero, State
from critical_table.kit import Field, Number, Offer, Option, Panel, Pick, Row, Sum, Tag, Toggle, View, Write


def spell_pick(view: View[State], when: dict[str, list[str]]) -> Pick:
    spells = [Option(each.name, each.name, each.summary) for each in all_spells(view)]
    return Pick("spell", "First spell", spells, advancement.first_spell(view), when=when)


def progress_tags(view: View[State], hero: Hero) -> list[Tag]:
    tags = []
    if tally := sum(hero.tally.values()):
        tags.append(Tag(f"{tally:+} XP tonight".replace("-", "−"), detail="Awarded when the night ends."))
    for career in hero.classes:
        if not advancement.obstacle(view, hero, career):
            tags.append(Tag("Ready for a new level", "good"))
        elif experience.qualifies(view, career) and not career.deed:
            tags.append(
                Tag("XP reached, deed outstanding", "warning", f"To do: {CLASSES[career.calling].deed}.")
            )
    return tags


def progress_offers(view: View[State], hero: Hero) -> list[Offer]:
    """What is waiting for the player, outside a fight."""
    if view.state.fight.on or hero.condition != "up":
        return []
    offers, label = [], view.state.rules.label
    if hero.unsplit and len(hero.classes) > 1:
        most = min(hero.unsplit, experience.room_in_second(view, hero))
        second = Number(
            "second", f"To {label(hero.classes[1].calling)}", min(most, hero.unsplit // 2), 0, most, 10
        )
        offers.append(
            Offer(experience.split_xp, f"Divide {hero.unsplit} XP", {"hero": hero.id}, [second], "swap", True)
        )
    for career in hero.classes:
        args = {"hero": hero.id, "calling": career.calling}
        if not advancement.obstacle(view, hero, career):
            title = f"Become a level {career.level + 1} {label(career.calling)}"
            main = career is hero.classes[0]
            gain = f"{CLASSES[career.calling].more_hp} more HP" if main else "Any growth is rolled on a d100"
            offers.append(Offer(advancement.level_up, title, args, icon="up", primary=True, detail=gain))
        elif experience.qualifies(view, career) and not career.deed:
            offers.append(_deed_offer(hero, career))
        if (left := advancement.points_left(career)) > 0:
            abilities = ability_options(view, hero, advancement.trainable(view, hero, career))
            fields = [Pick("ability", "Ability", abilities), Number("points", "Points", left, 1, left)]
            offers.append(
                Offer(advancement.spend_points, f"Spend {left} points", args, fields, "star", primary=True)
            )
    return offers


def _deed_offer(hero: Hero, career: Career) -> Offer:
    if career.calling == "warlock":
        return invention_offer(hero)
    text = Write("text", "What was done", hint=f"The deed is to {CLASSES[career.calling].deed}.")
    return Offer(
        deeds.claim_deed, "Record a deed", {"hero": hero.id, "calling": career.calling}, [text], "scroll"
    )


def _career_row(view: View[State], hero: Hero, career: Career) -> Row:
    calling = CLASSES[career.calling]
    wanted = experience.xp_for(view, career, career.level + 1)
    return Row(
        f"{view.state.rules.label(career.calling)} {career.level}",
        f"{career.xp} / {wanted}",
        " XP",
        "Deed done." if career.deed else f"Deed to do: {calling.deed}.",
        calling.icon,
        stand_in=is_our_number(view.content[LEVEL_TABLES[career.calling]], career.level + 1, "xp"),
        offers=[] if career.deed else [_deed_offer(hero, career)],
    )


def progress_panel(view: View[State], hero: Hero) -> Panel:
    who, offers = {"hero": hero.id}, []
    rows = [_career_row(view, hero, career) for career in hero.classes]
    rows.append(
        Row("Tally", Sum().add_all(hero.tally.items()), " XP", "Awarded when the night ends.", "hourglass")
    )
    if hero.career("warrior"):
        design: list[Field] = [
            Write("name", "Name"),
            Write("damage", "Damage", "d8"),
            Number("short", "Reach or short range", 1, 1, 100),
            Number("long", "Long range (0 for a hand weapon)", 0, 0, 200),
            Number("price", "Price", 50, 0, 100_000, 10, more=True),
            Toggle("scientific", "Scientific", more=True),
            Toggle("thrown", "Thrown", more=True),
        ]
        offers.append(Offer(deeds.invent_weapon, "Devise a weapon", who, design, "sword"))
    if len(hero.classes) == 1 and not view.state.fight.on:
        classes = [Option(key, view.state.rules.label(key)) for key in CLASSES if not hero.career(key)]
        fields = [Pick("calling", "Class", classes), spell_pick(view, {"calling": ["warlock"]})]
        offers.append(Offer(advancement.add_class, "Take a second class", who, fields, "plus"))
    return Panel("Experience", rows, offers=offers, icon="up")
