"""An adventure as Markdown: what a page means, what is said of a bad one, and the way back."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from critical_table.content.cells import tidy
from critical_table.content.library import _trimmed as trimmed
from critical_table.content.values import dump, load
from critical_table.errors import BadInput
from critical_table.kit.adventures import ADVENTURES, Adventure, Branch, Handout, Move, Scene, Sequel, Step
from critical_table.kit.adventures.pages.lines import Lines
from critical_table.kit.adventures.pages.phrases import Slip, example
from critical_table.kit.adventures.pages.reading import read_page
from critical_table.kit.adventures.pages.writing import page_of, write_page
from critical_table.kit.adventures.vetting import faults_of
from critical_table.kit.registry import find_game, game_ids
from critical_table.table import Table

CELLAR = """# The Cellar

## The stairs
> Read aloud.

The GM's own notes. A link to a scene is a way on: [[Below]].

## Below
Fight: 3 Wolf, Bog troll
"""


def page(text, game="d20"):
    return read_page(find_game(game), find_game(game).library(), text, "File")


def read(text, game="d20"):
    found = page(text, game)
    assert not found.mistakes, (found.mistakes, text.split("\n")[found.mistakes[0].line - 1])
    return replace(found.adventure, page="")


def test_the_manuals_example_is_sound():
    manual = (Path(__file__).parents[3] / "docs" / "adventures.md").read_text(encoding="utf-8")
    found = page(manual.split("```markdown")[1].split("```")[0])
    assert (found.remarks, [each.name for each in found.adventure.scenes]) == (
        [],
        ["The stairs", "Below", "Home"],
    )


def test_the_smallest_page():
    fight = (Move("line_up", {"foes": {"Wolf": 3, "Bog troll": 1}}), Move("start_fight"))
    notes = "The GM's own notes. A link to a scene is a way on: [[Below]]."
    assert read(CELLAR) == Adventure(
        "The Cellar",
        scenes=(
            Scene("The stairs", text="Read aloud.", notes=notes, branches=(Branch("Below", "Below"),)),
            Scene("Below", steps=(Step("Fight 3 Wolf, Bog troll", "fight", moves=fight),)),
        ),
    )


@pytest.mark.parametrize(
    "line",
    [
        "- **Fight:** three wolves and a bog troll.",
        "FIGHT : Wolf x3; BOG TROLL",
        "1. **Fight**: 3 x Wolf, 1 Bog troll",
        "Fight: Wolf (3), [[Bog troll]]",
    ],
)
def test_a_fight_as_people_type_it(line):
    (step,) = read(f"## One\n{line}").scenes[0].steps
    assert step.moves[0].args == {"foes": {"Wolf": 3, "Bog troll": 1}}


@pytest.mark.parametrize("change", [lambda t: t.replace("\n", "\r\n"), lambda t: f"---\ntags: x\n---\n\n{t}"])
def test_a_page_as_it_is_saved(change):
    assert read(change(CELLAR)) == read(CELLAR)


@pytest.mark.parametrize(
    ("game", "line", "move"),
    [
        (
            "westerly",
            "Check: smile 5, everyone, 2 damage: Grin",
            ("call_check", {"stat": "Smile", "be_hit": 5, "what": "Grin", "everyone": True, "damage": 2}),
        ),
        (
            "sanctuary",
            "Check: Know-how hard, 1 wound, or be Soaked",
            ("call_check", {"skill": "Know-how", "difficulty": 3, "wounds": 1, "status": "Soaked"}),
        ),
        (
            "encounter",
            "Check: Machine Friend −10%, one hero",
            ("call_check", {"ability": "Machine Friend", "modifier": -10, "who": "$hero"}),
        ),
        ("personae", "Check: Juggling 3", ("call_challenge", {"skill": "Juggling", "difficulty": 3})),
        *(
            ("personae", f"Check: {terms}", ("call_challenge", {"skill": "Notice", "who": "$each"}))
            for terms in ("everyone Notice", "Notice everyone", "Everyone, Notice", "everyone rolls Notice")
        ),
        ("personae", "Check: anyone Notice 3", ("call_challenge", {"skill": "Notice", "difficulty": 3})),
        ("personae", "Check: everyone, secret", ("call_challenge", {"who": "$each", "secret": True})),
        ("personae", "Check: Secret lore", ("call_challenge", {"skill": "Secret lore"})),
        ("sanctuary", "Check: one hero Athletics", ("call_check", {"skill": "Athletics", "heroes": "$hero"})),
        ("encounter", "Check: everyone Logic", ("call_check", {"ability": "Logic"})),
        ("westerly", "Check: everyone smile", ("call_check", {"stat": "Smile", "everyone": True})),
        ("d20", "Check: DC 12 Climb", ("call_check", {"what": "Climb", "difficulty": 12})),
        ("encounter", "Treasure: 1,200 GC", ("give_gold", {"gold": 1200})),
        ("westerly", "Harm: 2 each", ("adjust_health", {"by": -2, "who": "$each"})),
        ("d20", "Treasure: 2 Rope each", ("grant_thing", {"count": 2, "name": "Rope", "to": "$each"})),
        (
            "d20",
            "Foes: Wolf per 2 heroes over 1",
            ("add_foes_for_party", {"foe": "Wolf", "count": 1, "per": 2, "over": 1}),
        ),
        (
            "d20",
            'Do: add_effect who=Old Tom name="a=b" amount=-2',
            ("add_effect", {"who": "Old Tom", "name": "a=b", "amount": -2}),
        ),
    ],
)
def test_each_games_own_words(game, line, move):
    assert read(f"## One\nStep: It\n{line}", game).scenes[0].steps[0].moves[-1] == Move(*move)


LEGENDARY = ("draw_equipment", {"hero": "$hero", "deck": "legendary"})


@pytest.mark.parametrize(
    ("game", "text", "moves"),
    [
        ("sanctuary", "a legendary card for one hero", [LEGENDARY]),
        ("sanctuary", "Legendary card", [LEGENDARY]),
        ("sanctuary", "two legendary cards for one hero", [LEGENDARY] * 2),
        ("sanctuary", "2 cards each", [("draw_equipment", {"hero": "$each"})] * 2),
        ("sanctuary", "Marked card for one hero", [("grant_thing", {"name": "Marked card", "to": "$hero"})]),
        ("d20", "the weapon Spear for one hero", [("arm", {"weapon": "Spear", "who": "$hero"})]),
        ("d20", "5 gold for one hero", [("grant_thing", {"count": 5, "name": "Coins", "to": "$hero"})]),
        ("d20", "1 level", [("level_up", {})]),
        ("encounter", "50 GC for one hero", [("give_gold", {"gold": 50, "heroes": "$hero"})]),
        ("westerly", "5 gold each", [("award_gold", {"gold": 5})]),
    ],
)
def test_a_games_treasure_may_be_counted_and_shared(game, text, moves):
    made = read(f"## One\nStep: It\nTreasure: {text}", game).scenes[0].steps[0].moves
    assert list(made) == [Move(*each) for each in moves]


@pytest.mark.parametrize("whom", [" each", " for one hero"])
@pytest.mark.parametrize("game", [find_game(each) for each in game_ids()], ids=game_ids())
def test_saying_who_gets_a_games_treasure_never_makes_a_mere_thing_of_it(game, whom):
    lines = Lines(game, game.library())
    for phrase in game.adventuring.treasure:
        if phrase.words.endswith((" each", " for one hero")):
            continue
        try:
            moves = tuple(lines.read("treasure", example(phrase) + whom))
        except Slip as slip:
            assert slip.meant == example(phrase)
            continue
        assert [each.action for each in moves] == [phrase.action]
        assert whom not in str(moves[0].args)
        assert not list(faults_of(game, lines.content, Adventure("A", scenes=(Scene("S", moves=moves),))))


@pytest.mark.parametrize("game", [find_game(each) for each in game_ids()], ids=game_ids())
def test_every_phrase_of_a_game_makes_a_sound_move(game):
    lines, words = Lines(game, game.library()), game.adventuring
    ability = next(iter(words.abilities(lines.content)), "")
    said = [(word, example(each)) for word in ("treasure", "harm", "rest") for each in getattr(words, word)]
    said += [("check", f"{ability} easy, {example(each)}") for each in words.check.options]
    moves = tuple(move for word, text in said for move in lines.read(word, text))
    assert not list(faults_of(game, lines.content, Adventure("A", scenes=(Scene("S", moves=moves),))))
    assert all(move.action != "grant_thing" or move.args["name"] == "Coins" for move in moves)


def test_pasted_notes_play_in_order():
    adventure = read(
        "Why they came.\n\n## Part one\n### Road\n> Mud,\nand more mud.\n\nIf they dig:\n\n> A boot.\n"
        "### Treasure\n**Treasure:** The chest holds a crown. It is cursed.\n```\nFight: nobody\n```\n"
        "Treasure\n--------\n> [!secret] The butler\n> did it.\n### GM\n> Not aloud.\n"
    )
    assert (adventure.name, adventure.summary) == ("File", "Why they came.")
    road, first, second = adventure.scenes
    assert (road.text, road.notes, road.steps[0].text) == ("Mud,\nand more mud.", "If they dig:", "A boot.")
    assert [each.branches for each in adventure.scenes] == [
        (Branch("Treasure", "Treasure"),),
        (Branch("Treasure (2)", "Treasure (2)"),),
        (),
    ]
    assert not (first.steps or second.steps or second.text)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Check: Perseption 2", "Perseption: did you mean Perception?"),
        ("Fight: 2 Wreck crap", "Wreck crap: did you mean Wreck crab?"),
        ("On to [[Twoo]].", "Twoo: did you mean Two?"),
        ("Check: Perception 9999", "Give"),
        ("Fight: 999 Wreck crab", "100 or less"),
        ("Do: go_to_scene scene=Two", "Link to a scene"),
        ("Do: clues change=[1", "not closed"),
        ("If: key", "Put this under"),
        ("Room: Hall", "which map"),
        ("Rest: forever", "not a rest"),
    ],
)
def test_a_bad_page_names_its_line_and_changes_nothing(tmp_path, line, said):
    (tmp_path / "bad.md").write_text(f"\n# A\n\n## One\n{line}\n\n## Two\n", encoding="utf-8")
    with Table.create(tmp_path / "t.ctable", "sanctuary") as table:
        before = table.campaign.snapshot
        with pytest.raises(BadInput, match=r"bad\.md, line 5: ") as error:
            table.import_file(tmp_path / "bad.md", "adventures")
        assert said in str(error.value)
        assert table.campaign.snapshot == before


def test_an_export_is_the_authors_own_page(tmp_path):
    (tmp_path / "in.md").write_text(CELLAR, encoding="utf-8")
    with Table.create(tmp_path / "t.ctable", "d20") as table:
        table.import_file(tmp_path / "in.md", "adventures")
        table.export_file(tmp_path / "out.md", "adventures")
    assert (tmp_path / "out.md").read_text(encoding="utf-8") == CELLAR


def test_a_page_that_no_longer_says_what_is_stored_is_written_afresh():
    game = find_game("d20")
    changed = replace(page(CELLAR).adventure, summary="New.")
    assert read(page_of(game, game.library(), changed)) == replace(changed, page="")


@pytest.mark.parametrize("game", game_ids())
def test_every_shipped_adventure_comes_back_from_its_page(game):
    content = find_game(game).library()
    for adventure in content[ADVENTURES]:
        kept = load(Adventure, trimmed(dump(replace(adventure, page=""))))
        assert read(write_page(find_game(game), content, adventure), game) == kept


BITS = [
    *(
        "## A",
        "# B",
        "> q",
        ">",
        "```",
        "---",
        "===",
        "%%",
        "<!--",
        "\\",
        "[[A]]",
        "\\[[A]]",
        "![](x.png)",
        "[!note]",
    ),
    *(
        "Fight: Wolf",
        "Fight:",
        "Foes: 2 Wolf per hero",
        "Check: 10: x",
        "Success:",
        "Failure: no [[A]]",
        "Rest",
    ),
    *(
        "Step: s",
        "Choice: c",
        "Then: [[A]]",
        "If: x",
        "Handout: h",
        "Kind: fight",
        "Ending: defeat",
        "Room: r",
        "Map: m",
    ),
    *(
        "Do: rest",
        'Do: harm damage="d4" who=$hero',
        "Treasure: 3 gold, Rope",
        "Remember: x",
        "- [[A|go]] unless x",
    ),
    *("word", "**b**", "é😀", "1.", "-", ":", ",", "|", "=", "{", '"', "0", "999999999999", "  ", "\t"),
]


def noise(rng, most):
    return "".join(
        rng.choice(BITS) + rng.choice(["\n", "\n", "\n\n", " ", ""]) for _ in range(rng.randint(0, most))
    )


def test_any_text_is_read_or_refused_by_line():
    rng, sound = Random(1), 0
    for _ in range(1500):
        text = "## A\n" + noise(rng, 14)
        found = page(text)
        assert all(1 <= each.line <= text.count("\n") + 1 for each in found.remarks), text
        assert found.adventure or found.mistakes, text
        sound += not found.mistakes
    assert sound > 300


def test_any_stored_adventure_comes_back_from_its_page():
    rng, game = Random(2), find_game("d20")

    def words():
        return "\n".join(filter(None, map(str.strip, tidy(noise(rng, 4)).split("\n"))))

    def moves():
        some = [Move("rest"), Move("start_fight"), Move("line_up", {"foes": {"Wolf": 2}}), Move("clear_foes")]
        some += [
            Move("call_check", {"what": "a: b", "difficulty": 3}),
            Move("reveal", {"title": "7", "text": words()}),
        ]
        return tuple(rng.choices(some, k=rng.randint(0, 3)))

    def sequel():
        return Sequel(words(), moves(), rng.choice(["", *names])) if rng.random() < 0.6 else Sequel()

    names = ["A", "B *and* [C]", "D #1"]
    for _ in range(150):
        scenes = tuple(
            Scene(
                name,
                text=words(),
                notes=words(),
                moves=moves(),
                handouts=(Handout("H", words()),) * rng.randint(0, 1),
                steps=tuple(
                    Step(
                        f"S{n}",
                        rng.choice(["check", "fight", "reward", "event"]),
                        words(),
                        words(),
                        moves(),
                        sequel(),
                        sequel(),
                    )
                    for n in range(rng.randint(0, 2))
                ),
                branches=tuple(Branch("On", each) for each in rng.sample(names, rng.randint(0, 2))),
            )
            for name in names
        )
        adventure = Adventure("T", words(), scenes)
        text = write_page(game, game.library(), adventure)
        assert read(text) == adventure, text


def test_a_link_in_code_is_no_way_on():
    first, second = read("## A\n`dice: [[Tables#^moods]]`\n## B\nWords.").scenes
    assert (first.notes, first.branches) == ("`dice: [[Tables#^moods]]`", (Branch("B", second.name),))


def test_a_stray_link_is_named_by_its_own_line_of_a_quotation():
    assert [each.line for each in page("## A\n> One.\n> Two.\n> See [[Nowhere]].").mistakes] == [4]


@pytest.mark.parametrize(
    ("lines", "line"),
    [
        (["Remember: " + "a, " * 500] * 3, 5),
        (["If: " + "a, " * 500] * 3, 5),
        (["- [[B]]"] * 1001, 1003),
    ],
)
def test_more_than_a_campaign_can_store_is_named_by_its_line(lines, line):
    (mistake,) = page("\n".join(["## A", "Step: One", *lines, "## B"])).mistakes
    assert (mistake.line, "1,000" in mistake.message) == (line, True)
