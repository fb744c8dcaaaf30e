import pytest

from critical_table import conformance
from critical_table.kit.registry import find_game, game_ids


@pytest.mark.parametrize("check", conformance.CHECKS)
@pytest.mark.parametrize("game", game_ids())
def test_conformance(game, check, tmp_path):
    check(find_game(game), tmp_path)
