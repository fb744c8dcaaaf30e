import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from critical_table.cli import main
from critical_table.cli.dice import odds, roll


def run(command, *args, charset="utf-8"):
    result = CliRunner(charset=charset).invoke(main, [command.name, *args], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize(
    ("args", "total"),
    [
        (["-1d4", "--dice", "3"], -3),
        (["--dice", "3", "-d4"], -3),
        (["--dice=3", "--", "-1d4"], -3),
        (["1d20", "-", "2", "-1", "--dice", "9"], 6),
        (["2dF", "--dice", "-1,-1"], -2),
        (["1d1", "--seed", "-5"], 1),
    ],
)
def test_roll(args, total):
    assert json.loads(run(roll, "--json", *args))["total"] == total


def test_a_seed_repeats():
    assert run(roll, "20d20", "--seed", "0") == run(roll, "20d20", "--seed", "0")


def test_mistakes_are_errors():
    assert "--json" in CliRunner().invoke(roll, ["1d6", "--jsn"]).stderr
    assert "not a face" in CliRunner().invoke(main, ["roll", "1d6", "--dice", "X"]).stderr


def test_odds_json():
    written = json.loads(run(odds, "1d2!", "--depth", "1", "--json"))
    assert written["distribution"] == {"1": "1/2", "3": "1/4", "4": "1/4"}
    assert (written["mean"], written["unresolved"]) == ("9/4", "1/4")


@pytest.mark.parametrize(("flags", "longest"), [([], "7"), (["--at-least"], "2"), (["--at-most"], "12")])
def test_odds_draws_bars(flags, longest):
    rows = [line for line in run(odds, "2d6", *flags).splitlines() if "%" in line]
    assert rows[5].split()[:4] == ["7", "16.67%", "58.33%", "58.33%"]
    assert max(rows, key=lambda row: row.count("█")).split()[0] == longest


def test_a_plain_console_gets_plain_bars():
    assert "###" in run(odds, "2d6 − 1 [火]", charset="cp1252")
    assert "1->2" in run(roll, "1d6min2 [火]", "--dice", "1", charset="cp1252")


@pytest.mark.parametrize("command", [roll, odds])
def test_labels_stay_text(command):
    shown = run(command, "1d6[\x1b]+1 # \x1b]0;title\x07\x9b [/bold]")
    assert "[/bold]" in shown
    assert shown.replace("\n", "").isprintable()


def test_rolling_loads_no_heavy_library():
    heavy = {"rich", "pydantic", "fastapi", "critical_table.dice.exact"}
    code = f"import sys, critical_table.cli.dice; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
