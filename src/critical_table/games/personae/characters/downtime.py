"""Between game nights: what comes back, a newcomer's development points, and shops by cost rating."""

from critical_table.games.personae.characters import shopping
from critical_table.games.personae.characters.advancement import companions
from critical_table.games.personae.rules import encounters
from critical_table.games.personae.state import Ctx, Hero, State
from critical_table.kit import Downtime, Library, Thing


class Between(Downtime):
    story = "concept"
    measured_by = "Attribute and development points"
    commoner = "Street tough"
    shopping = ("acquire",)
    money = ""
    how_to_afford = (
        "Your limit is your resource cap: each resource sphere raises it by 1. An ally may buy for you."
    )

    def rest_does(self, state: State) -> str:
        return "A new game night and a new scene: expertise comes back, and hits short of shock clear."

    def rest(self, ctx: Ctx) -> None:
        encounters.new_night(ctx)
        encounters.next_scene(ctx)

    def followers(self, state: State, hero: Hero) -> list[Hero]:
        return companions(state.heroes, hero)

    def come_back(self, ctx: Ctx, figure: Hero) -> None:
        encounters.stand_down(ctx, figure)
        ctx.state.fight.join(figure)

    def measure(self, state: State, hero: Hero) -> int | None:
        """Points that went on traits are left out: the sheet does not tell them from those of creation."""
        apart = hero.patron or hero.status == "negated"
        return None if apart else hero.points + max(0, hero.extra_vitality) + hero.development

    def raise_to(self, ctx: Ctx, hero: Hero, measure: int) -> None:
        hero.development += measure - (self.measure(ctx.state, hero) or 0)

    def purse(self, hero: Hero) -> int:
        return max(0, shopping.resource_cap(hero).total)

    def pay(self, ctx: Ctx, hero: Hero, price: int) -> None:
        shopping.strain(ctx, hero, price, self.purse(hero))

    def price_words(self, state: State, price: float) -> str:
        return f"cost rating {price:g}"

    def risk(self, state: State, hero: Hero, price: int) -> str:
        at_risk = shopping.is_a_strain(state, price, self.purse(hero))
        return f"{min(price, 10) * 10}% to lower the resource cap" if at_risk else ""

    def gear(self, content: Library, hero: Hero) -> list[Thing]:
        return [Thing(name) for name in dict.fromkeys(hero.gear)]

    def pack(self, ctx: Ctx, hero: Hero, name: str) -> Thing:
        hero.gear.remove(name)
        return Thing(name, stored="gear")

    def unpack(self, ctx: Ctx, hero: Hero, thing: Thing) -> None:
        hero.gear.append(thing.name)
