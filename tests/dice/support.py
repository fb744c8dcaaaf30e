"""Independent ways to find the odds, and a source of random expressions."""

from collections import Counter
from fractions import Fraction
from itertools import product

from critical_table import dice


def chances(expression, **options):
    weights = dice.odds(expression, **options).weights
    assert min(weights.values()) > 0
    total = sum(weights.values())
    return {outcome: Fraction(weight, total) for outcome, weight in weights.items()}


def icepool_chances(die):
    return {outcome: Fraction(weight, die.denominator()) for outcome, weight in die.items() if weight}


def every_roll(expression, most_throws=99):
    """Feed the roller every run of faces. Runs longer than `most_throws` are left out."""
    found = Counter()
    pending = [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        try:
            found[dice.roll(expression, faces=faces).total] += chance
        except dice.MoreDice as more:
            if len(faces) + more.count <= most_throws:
                share = chance / more.sides**more.count
                pending += [(faces + extra, share) for extra in product(more.faces, repeat=more.count)]
    return dict(found)


def picks(rng):
    return "".join(
        rng.choice(["kh", "kl", "dh", "dl", "k", "ph", "pl"]) + rng.choice(["", "0", "1", "2", "2", "3"])
        for _ in range(rng.choice([0, 0, 1, 1, 2]))
    )


def count(rng):
    if rng.random() < 0.75:
        return ""
    return f"cs{rng.choice(['>=', '<=', '=', '>', '<'])}{rng.randint(1, 3)}{rng.choice(['', 'f1', 'f>2'])}"


def term(rng, most_dice, endless=False):
    """A dice term of up to that many dice. It can throw without end only if `endless`."""
    number = rng.choice([str(rng.randint(0, most_dice)), str(most_dice), f"(1d{most_dice})"])
    changes = rng.choice(["", "", "", "ro1", "ro>=3", "min2", "max2", "ro1ro3mi2"])
    if endless:
        changes += rng.choice(["!", "!!", "!p", "!!p", "e1", "!>=3", "rr1", "r1!", "rr>2ro1"])
    sides = rng.choice("34" if endless else "234F")
    return f"{number}d{sides}{changes}{picks(rng)}{count(rng)}"


def expression(rng, dice_left):
    """An expression that throws about that many dice."""
    if dice_left == 0:
        return rng.choice(["1", "2", "3", "-2", "0.5", "7"])
    if rng.random() < 0.3:
        return term(rng, dice_left)
    share = rng.randint(0, dice_left)
    a, b = expression(rng, share), expression(rng, dice_left - share)
    return rng.choice(
        [
            f"{a}+{b}",
            f"{a} - ({b})",
            f"({a})*({b})",
            f"({a})/(abs({b})+1)",
            f"({a})//max({b},2)",
            f"{rng.choice(['floor', 'ceil', 'round', 'abs'])}(({a})/2)+{b}",
            f"{rng.choice(['min', 'max'])}({a},{b},2)",
            f"(({a}){rng.choice(['<', '<=', '=', '>=', '>'])}({b}))",
            f"{{{a},{b},2}}{picks(rng)}{count(rng)}",
        ]
    )
