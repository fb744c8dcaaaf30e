import io
import json

import pytest
from PIL import Image

from critical_table.table import Table


@pytest.fixture
def new_table(tmp_path):
    tables = []

    def make(game="d20", **options):
        tables.append(Table.create(tmp_path / f"table{len(tables)}.ctable", game, **options))
        return tables[-1]

    yield make
    for each in tables:
        each.close()


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def saved(tmp_path):
    """`saved(name, content)` is the path of a new file that holds text, bytes or JSON."""

    def save(name, content):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / name

    return save


@pytest.fixture
def exported(tmp_path):
    """`exported(table, kind)` is what the table exports as JSON."""

    def export(table, kind="foes"):
        table.export_file(tmp_path / "out.json", kind)
        return json.loads((tmp_path / "out.json").read_text(encoding="utf-8"))

    return export


@pytest.fixture
def png():
    drawn = io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(drawn, "PNG")
    return drawn.getvalue()
