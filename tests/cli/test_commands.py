import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from critical_table.cli import main
from critical_table.kit.registry import game_ids


@pytest.fixture
def ctable(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(words, *, fails=False):
        result = CliRunner().invoke(
            main, words.split() if isinstance(words, str) else words, catch_exceptions=False
        )
        assert result.exit_code == (2 if fails else 0), result.output
        assert not (fails and result.stdout)
        return result.stderr if fails else json.loads(result.stdout) if "--json" in words else result.stdout

    return run


@pytest.mark.parametrize("game", game_ids())
def test_every_game_plays_from_the_command_line(ctable, game):
    ctable(f"new a.ctable --game {game.upper()} --sample")
    start = ctable("show a.ctable --json")["state"]
    hero = next(iter(start["heroes"].values()))["name"]
    for words in (["show"], ["show", "--as", hero], ["actions", "--as", hero]):
        assert ctable([*words, "a.ctable"])
    assert "wins" in ctable("forecast a.ctable --fights 20 --seed 1")
    assert ctable(f"check {game}")
    first = ctable("actions a.ctable --json")[0]
    pairs = [f"{key}={v if isinstance(v, str) else json.dumps(v)}" for key, v in first["args"].items()]
    ctable(["do", "a.ctable", first["action"], *pairs, "--seed", "1"])
    assert ctable("auto a.ctable --seed 1 --json")["result"] in ("won", "lost", "ended")
    end, steps = ctable("show a.ctable --json")["state"], len(ctable("log a.ctable --json"))
    assert ctable("log a.ctable --all")
    ctable(f"undo a.ctable --steps {steps}")
    assert (ctable("show a.ctable --json")["state"], ctable("log a.ctable --json")) == (start, [])
    ctable(f"redo a.ctable --steps {steps}")
    assert ctable("show a.ctable --json")["state"] == end


def test_a_decision_waits_for_answer_or_cancel(ctable):
    ctable("new a.ctable --game westerly --sample")
    swing = "do a.ctable attack target=f5 stat=Strength --as hilda --dice 2,2"
    assert "ctable answer" in ctable(swing)
    ctable("cancel a.ctable")
    ctable(swing)
    assert "gold" in ctable("answer a.ctable yes --as hilda")
    assert [entry["action"] for entry in ctable("log a.ctable --json")] == ["attack"]


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("new a.ctable --game d20", "already exists"),
        ("new b.ctable --game westerley", 'Did you mean "westerly"'),
        ("new no/b.ctable --game d20", "Cannot create"),
        ("show b.ctable", "no campaign"),
        ("show .", "no campaign"),
        ("shwo a.ctable", 'Did you mean "show"'),
        ("do a.ctable attack target", "not a key and a value"),
        ("do a.ctable attack", "needs more"),
        ("do a.ctable attack who=h1 target=f5 --dice 21", "no face"),
        ("do a.ctable attack who=h1 target=f5 --dice 2,2", "Too many dice"),
        ("answer a.ctable yes", "No question"),
        ("undo a.ctable", "nothing to undo"),
        ("forecast a.ctable --fights -1", "from 1 to"),
        ("check westerly rol", 'Did you mean "roll"'),
        ("check westerly roll to_hit=x be_hit=1", "to_hit cannot be"),
        ("check westerly roll to_hit=1 be_hit=1 --odds --dice 1,1", "rolls nothing"),
        ("serve a.ctable --public-url nonsense", "public URL"),
    ],
)
def test_bad_input_exits_2_with_the_cause_and_changes_nothing(ctable, tmp_path, words, says):
    ctable("new a.ctable --game d20 --sample")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert says in ctable(words, fails=True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_check_rolls_or_gives_its_odds(ctable):
    rolled = ctable("check Westerly ROLL To_Hit=9 be_hit=3 difficulty=3 --dice 1,2 --json")
    assert (rolled["outcome"], rolled["success_number"], rolled["bribe"]) == ("failure", 4, 4)
    odds = ctable("check westerly roll to_hit=9 be_hit=1 --odds --json")
    assert odds == {"odds": {"success": "35/36", "critical": "1/36", "failure": "0"}}


def test_names_cannot_steer_a_terminal_and_an_ascii_console_copes(ctable):
    ctable("new a.ctable --game d20 --sample")
    ctable(["do", "a.ctable", "set", "who=h1", "key=name", "value=Zoë \x1b]0;owned\x07 [red]"])
    for command in ("show", "log"):
        words = [sys.executable, "-m", "critical_table", command, "a.ctable"]
        shown = subprocess.run(
            words, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "cp437"}
        )
        assert "Zoë ?]0;owned? [red]" in shown.stdout.decode("cp437")


def test_shell_completion():
    asked = {"_CTABLE_COMPLETE": "bash_complete", "COMP_WORDS": "ctable fore", "COMP_CWORD": "1"}
    assert CliRunner().invoke(main, prog_name="ctable", env=asked).stdout == "plain,forecast\n"
