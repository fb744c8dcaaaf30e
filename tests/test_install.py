"""The wheel and a git URL install into an empty environment outside the checkout, by pip and by uv."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from uv import find_uv_bin

from tests.maps.files import dungeon, universal

ROOT = Path(__file__).parents[1]
GAMES = ["d20", "encounter", "personae", "sanctuary", "westerly"]


def run(*words, cwd):
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def files_in(folder):
    return {each.relative_to(folder) for each in folder.rglob("[!.]*.*") if each.suffix != ".pyc"}


def carry_an_evening(http, api, gm, *, made):
    """Whatever reads a file of the package, needs a library that loads late, or starts a worker."""

    def ask(route, body=None, **more):
        reply = http.request("GET" if body is None else "POST", api + route, json=body, headers=gm, **more)
        assert reply.is_success, (route, reply.text)
        return reply

    ask("/do", {"action": "clear_foes"})
    for name, plan in (("hall.dd2vtt", universal()), ("test.json", dungeon())):
        id_ = ask(f"/maps?name={name}", plan).json()["id"]
        ask("/do", {"action": "use_map", "args": {"map": id_}})
        assert ask(f"/maps/{id_}/tiles/0/0/0").content.startswith(b"RIFF")
    assert "<em>late</em>" in ask("/notebook/page", {"name": "Mayor", "text": "Dines *late*."}).json()["html"]
    assert ask("/notebook/search?q=dines").json()[0]["title"] == "Mayor"
    assert len(ask("/generate").json()["themes"]) == 3
    if made:
        name = ask("/generate", {"rooms": 5, "win": 0.9, "seed": 1}).json()["name"]
        assert '"finished"' in ask("/playtest", {"adventure": name, "runs": 5}).text
        assert ask("/adventures/paper", params={"name": name}).json()["maps"]
    (lesson,) = (each["name"] for each in ask("/narrator/shelf").json() if each["lesson"])
    ask("/narrator/begin", {"adventure": lesson})
    assert ask("/narrator").json()["kind"]


def play_every_game(python, home):
    """Through the lobby of the installed server. Returns the games' ids."""
    words = [python.with_name("ctable"), "serve", "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(
        words, cwd=home, stdout=subprocess.PIPE, env=os.environ | {"CTABLE_HOME": str(home)}
    ) as server:
        try:
            links = json.loads(server.stdout.readline())
            with httpx.Client(
                base_url=links["api"].removesuffix("/api"), trust_env=False, timeout=120
            ) as http:
                host = {"Authorization": f"Bearer {links['gm_key']}"}
                games = [game["id"] for game in http.get("/api/lobby", headers=host).json()["games"]]
                for game in games:
                    page, _, key = (
                        http.post("/api/campaigns", json={"game": game}, headers=host)
                        .json()["url"]
                        .partition("#key=")
                    )
                    gm = {"Authorization": f"Bearer {key}"}
                    for path in (page, "/static/css/base.css", f"{page}api/screen"):
                        assert http.get(path, headers=gm).is_success
                    assert http.get(f"{page}api/help", headers=gm).json()["topics"]
                    assert '"win"' in http.post(f"{page}api/forecast", json={"fights": 5}, headers=gm).text
                    assert http.post(f"{page}api/auto", headers=gm).json()["result"]
                    assert http.post(f"{page}api/undo", headers=gm).is_success
                    if game in GAMES:
                        carry_an_evening(http, f"{page}api", gm, made=game == "d20")
        finally:
            server.terminate()
    return sorted(games)


@pytest.mark.parametrize(
    ("source", "installer"),
    [
        ("wheel", "uv"),
        *(
            pytest.param(*each, marks=pytest.mark.long)
            for each in (("wheel", "pip"), ("git", "uv"), ("git", "pip"))
        ),
    ],
)
def test_it_installs_and_serves_every_game(tmp_path, source, installer):
    uv, python = find_uv_bin(), tmp_path / "env" / "bin" / "python"
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(uv, "build", "--wheel", "--out-dir", tmp_path, ROOT, cwd=tmp_path)
        (package,) = tmp_path.glob("*-py3-none-any.whl")
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=tmp_path)
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "--no-compile"]
    install = pip if installer == "pip" else [uv, "pip", "install", "--python", python]
    no_compiler = ["--only-binary", ":all:"] if source == "wheel" else []
    run(*install, *no_compiler, "--constraint", ROOT / "requirements-dev.txt", package, cwd=tmp_path)
    (installed,) = python.parents[1].glob("lib/*/site-packages/critical_table")
    assert files_in(ROOT / "src" / "critical_table") <= files_in(installed)
    sixth = (source, installer) == ("wheel", "uv")
    if sixth:
        run(*install, ROOT / "examples" / "lamplighters", cwd=tmp_path)
        guide = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
        for words in re.findall(r"^ctable (.*)", guide, re.MULTILINE):
            run(python.with_name("ctable"), *words.split(), cwd=tmp_path)
    assert play_every_game(python, tmp_path) == sorted(GAMES + ["lamplighters"] * sixth)
