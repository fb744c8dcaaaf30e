"""The manual's `sh` and `python` blocks run, page by page and in order. `console` blocks are only shown."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
GUIDE = ROOT / "docs" / "adding-a-game.md"


def blocks(page):
    return re.findall(
        r"^```(\w+)([^\n]*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


def named(page):
    return str(page.relative_to(ROOT))


@pytest.mark.skipif(sys.platform == "win32", reason="The commands are written for sh")
@pytest.mark.parametrize("page", [page for page in PAGES if page != GUIDE and blocks(page)], ids=named)
def test_commands_and_code_run(page, tmp_path):
    """A block whose fence names a file is saved under that name for the commands after it."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    runners = {"sh": ["sh", "-ec"], "python": [sys.executable, "-c"]}
    for language, name, text in blocks(page):
        assert language in (*runners, "console", "text", "nginx", "toml", "json", "csv", "markdown")
        if name.strip():
            (tmp_path / name.strip()).write_text(text, encoding="utf-8")
        elif language in runners:
            ran = subprocess.run(
                [*runners[language], text],
                cwd=tmp_path,
                env=os.environ | {"PATH": path},
                capture_output=True,
                check=False,
            )
            assert ran.returncode == 0, f"{text}\n{ran.stderr.decode()}"


def test_the_guide_to_adding_a_game_quotes_the_example_as_it_is():
    files = [path for path in (ROOT / "examples").rglob("*") if path.suffix in (".py", ".toml")]
    source = {line.strip() for path in files for line in path.read_text(encoding="utf-8").splitlines()}
    quoted = [
        line.strip()
        for kind, _, text in blocks(GUIDE)
        if kind in ("python", "toml")
        for line in text.splitlines()
    ]
    assert quoted
    assert [line for line in quoted if line not in source] == []


@pytest.mark.parametrize("page", PAGES, ids=named)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
