import pytest
from lamplighters import GAME

from critical_table import conformance


@pytest.mark.parametrize("check", conformance.CHECKS)
def test_conformance(check, tmp_path):
    check(GAME, tmp_path)
