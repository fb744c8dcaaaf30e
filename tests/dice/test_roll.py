import pickle
import random
from collections import Counter

import pytest

from critical_table import dice


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("3d6kh2dl1", [5, 3, 3], 5),
        ("2d20kh1+3", [6, 15], 18),
        ("1D20+2", [11], 13),
        ("1d10!", [10, 10, 4], 24),
        ("floor(9/2)*2", [], 8),
        ("1d4-3", [1], -2),
        ("d%", [100], 100),
        ("4dF", [-1, 0, 1, 1], 1),
        ("0d6", [], 0),
        ("(1d4)d6", [2, 5, 6], 11),
        ("(1d4/2)d6", [3, 5], 5),
        ("1D20 − 3", [10], 7),
        ("1d20\u00a0–\t3", [10], 7),
        ("1d8 + -2", [5], 3),
        ("-1d4", [3], -3),
        ("2d6 × 10", [1, 2], 30),
        ("4d6k3", [1, 2, 3, 4], 9),
        ("4d6d1", [1, 2, 3, 4], 9),
        ("4d6ph", [1, 2, 3, 4], 6),
        ("4d6PL2", [1, 2, 3, 4], 7),
        ("2d6kh5", [1, 2], 3),
        ("2d6dl5", [1, 2], 0),
        ("3d6kh2", [4, 4, 4], 8),
        ("1d6ro1", [1, 1], 1),
        ("1d6r1", [1, 1, 4], 4),
        ("1d6rr<=2", [2, 1, 3], 3),
        ("1d6r1r3", [3, 1, 2], 2),
        ("1d6ro1ro2", [1, 2], 2),
        ("1d6ro2rr1", [1, 2, 1, 2], 2),
        ("2d6ro1", [1, 1, 5, 6], 11),
        ("1d6!>=5", [5, 6, 1], 12),
        ("1d6e3", [3, 6], 9),
        ("1d6!p", [6, 6, 1], 11),
        ("2d6!kh1", [6, 3, 2], 6),
        ("2d6!!kh1", [6, 3, 2], 8),
        ("2d6kh1!!", [6, 3, 2], 8),
        ("2d6!pl1", [6, 3, 2], 9),
        ("1d6r1!", [6, 1, 2], 8),
        ("1d6!max4", [6, 5], 8),
        ("1d6!!max7", [6, 5], 7),
        ("3d6min2ma5", [1, 3, 6], 10),
        ("3d10>=8", [8, 7, 10], 2),
        ("3d10 >= 8", [8, 7, 10], 2),
        ("3d10cs>8", [8, 7, 10], 1),
        ("3d10>=8f1", [1, 1, 10], -1),
        ("3d10>=8+1", [8, 7, 10], 3),
        ("2d6>=5+2d8>=5", [5, 1, 8, 8], 3),
        ("2d10!cs>=8", [10, 2, 9], 2),
        ("1d6!!cs>=8", [6, 2], 1),
        ("3d10>=8kh1", [8, 9, 10], 1),
        ("2d6[fire]>=5", [5, 6], 2),
        ("{2d6}>=7", [3, 4], 1),
        ("(2d6)>7", [3, 4], 0),
        ("1d20+5>=15", [10], 1),
        ("1d20+5>=15", [9], 0),
        ("1d20>=1d20", [9, 9], 1),
        ("{1d8,1d6}kh1", [2, 5], 5),
        ("{1d8,1d6}", [2, 5], 7),
        ("{1d8+3,1d6}>=5", [2, 5], 2),
        ("1d6/2+1d6/2", [1, 1], 1),
        ("1d6//2+1d6//2", [1, 1], 0),
        ("-1d6/2", [1], -1),
        ("round(5/2)+round(-5/2)", [], 1),
        ("ceil(1/3)+abs(-2)+min(4,2,3)+max(1,5)", [], 10),
        ("2+3*4-6/2", [], 11),
        ("1d6*1.5", [3], 4),
        ("1d8[fire] + 2[a # 1d4] # 1d6", [4], 6),
    ],
)
def test_total(text, faces, total):
    result = dice.roll(text, faces=faces)
    assert result.total == total
    assert type(result.total) is int
    assert [die.face for die in result.dice] == faces


@pytest.mark.parametrize(
    ("text", "faces", "shown", "kept"),
    [
        ("2d20kh1+3", [6, 15], "2d20kh1 (~6~, 15)+3 = 18", [False, True]),
        ("2d6ro1 # sword", [1, 4, 2], "2d6ro1 (~1~, 4, 2) = 6 # sword", [False, True, True]),
        ("1d6!p", [6, 3], "1d6!p (6!, 3→2) = 8", [True, True]),
        ("2d6!!kl1", [6, 3, 2], "2d6!!kl1 (~6+2~, 3) = 3", [False, True, False]),
        ("{1d8,2d6}kl1", [2, 1, 4], "{1d8 (2),2d6 (~1~, ~4~)}kl1 = 2", [True, False, False]),
    ],
)
def test_the_dice_shown_agree_with_the_total(text, faces, shown, kept):
    result = dice.roll(text, faces=faces)
    assert str(result) == shown
    assert [die["kept"] for die in result.as_json()["dice"]] == kept


def test_the_reading_is_in_words_and_warns_of_strict_comparisons():
    assert dice.roll("4d6k3").reading == "Four 6-sided dice, keep the highest 3."
    assert "Roll20" in dice.roll("5d10>8").reading
    assert "Roll20" not in dice.roll("5d10>=8").reading
    assert "rounds down" in dice.roll("1d6/2").reading


def test_real_dice_are_asked_for_step_by_step():
    asked, faces = [], []
    for answer in ([6, 1, 6], [2], [3, 4], [8], None):
        try:
            total = dice.roll("3d6ro1!+1d8", faces=faces).total
        except dice.MoreDice as more:
            asked.append((more.count, more.sides))
            faces += answer
    assert asked == [(3, 6), (1, 6), (2, 6), (1, 8)]
    assert total == 29


def test_errors_survive_pickling():
    more = pickle.loads(pickle.dumps(dice.MoreDice(range(1, 7), 2)))
    error = pickle.loads(pickle.dumps(dice.DiceError("No.", 3)))
    assert (more.sides, more.count, error.position, str(error)) == (6, 2, 3, "At position 4: No.")


@pytest.mark.parametrize(
    ("text", "faces", "words"),
    [
        ("1d6", [7], "no face 7"),
        ("1d6", [True], "no face True"),
        ("1d6", ["X"], "no face 'X'"),
        ("1d6", [10**5000], "no such face"),
        ("1dF", [2], "from -1 to 1"),
        ("d%", [0], "00 and 0 read as 100"),
        ("2d6", [1], "Too few"),
        ("1d6", [1, 2], "Too many"),
        ("6/(1d2-1)", [1], "divided by zero"),
        ("(1d2-2)d6", [1], "-1 dice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_faces(text, faces, words):
    with pytest.raises(dice.DiceError, match=words):
        dice.roll(text, faces=faces)


def test_a_seed_repeats():
    assert dice.roll("20d20!", seed=0).dice == dice.roll("20d20!", rng=random.Random(0)).dice
    assert dice.roll("20d20", seed=0).dice != dice.roll("20d20", seed=1).dice


def test_ten_thousand_dice_are_fair_and_shown_briefly():
    result = dice.roll("10000d6", seed=1)
    seen = Counter(die.face for die in result.dice)
    assert sorted(seen) == [1, 2, 3, 4, 5, 6]
    assert sum((times - 10000 / 6) ** 2 / (10000 / 6) for times in seen.values()) < 20.5  # Chi-square, 0.1%.
    assert len(str(result)) < 1000


def test_a_lone_die_shows_every_face():
    assert {dice.roll("1d6", seed=seed).total for seed in range(100)} == {1, 2, 3, 4, 5, 6}
