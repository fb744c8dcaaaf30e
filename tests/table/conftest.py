import pytest

from critical_table.table import Table


@pytest.fixture
def table(tmp_path):
    """Go Westerly's sample. It is the turn of Hilda (h1), beside Pim, Osric and Lark; f5 to f9 are the foes."""
    with Table.create(tmp_path / "west.ctable", "westerly", sample=True) as table:
        for who, key, value in (("h1", "gold", 10), ("f5", "be_hit", 4)):
            table.do("set", {"who": who, "key": key, "value": value})
        yield table
