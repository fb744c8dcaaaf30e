"""When a hero's Equipment and Ability cards can be used, and marking their uses."""

from critical_table.games.sanctuary.box import Box, Powers
from critical_table.games.sanctuary.state import Ctx, Held, Hero


def unusable(box: Box, hero: Hero, held: Held, card: Powers, *, in_turn: bool) -> str:
    """Why this card cannot be used now; empty if it can. Only uses `in_turn` are rationed (S29)."""
    equipment = card.part == "equipment"
    if card.spent_by(held):
        wait = "an episode refreshes equipment" if equipment else "the next episode"
        return f"{card.name} has no use left. Wait until {wait}."
    if hero.statuses and (status := box.barred(hero, "equipment" if equipment else "abilities")):
        return f"{status} rules out using {card.name}. Get rid of it first."
    if in_turn and card.part in hero.spent:
        return f"A turn allows one use of {'equipment' if equipment else 'an ability'}. Wait for the next."
    return ""


def mark_use(ctx: Ctx, hero: Hero, held: Held, card: Powers, *, in_turn: bool) -> None:
    if in_turn:
        hero.spent.append(card.part)
    if card.uses:
        held.used += 1
    left = " ({left} left)." if card.uses else "."
    ctx.tell("{hero} {hero:uses/use} {card}" + left, hero=hero, card=card.name, left=card.uses - held.used)
