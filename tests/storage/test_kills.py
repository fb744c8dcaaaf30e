"""The server is killed at random moments during play."""

import itertools
import shutil
import threading
from contextlib import suppress
from random import Random

import httpx
import pytest

from critical_table.table import Table
from tests.maps.files import bring, universal
from tests.serving import Server


@pytest.mark.parametrize("kills", [12, pytest.param(200, marks=pytest.mark.long)])
def test_nothing_acknowledged_is_lost_and_nothing_is_half_applied(kills, serve):
    server, rng = serve("westerly"), Random(1)
    with server.client() as gm:
        gm.post("/do", json={"action": "set", "args": {"who": "h1", "key": "gold", "value": 100_000}})
        gm.post("/do", json={"action": "set", "args": {"who": "h2", "key": "gold", "value": 0}})
    gift = {"action": "give_gold", "args": {"giver": "h1", "to": "h2", "gold": 1}}
    acknowledged = 0
    for _ in range(kills):
        killer = threading.Timer(rng.uniform(0, 0.08), server.process.kill)
        with server.client() as gm, suppress(httpx.TransportError):
            for sent in itertools.count():
                # The gift that was in flight at the last kill is sent again under the same id.
                assert gm.post("/do", json=gift | {"request_id": acknowledged}).status_code == 200
                acknowledged += 1
                if not sent:
                    killer.start()
        server.kill()
        with Table.open(server.file) as table:
            heroes = table.view()["state"]["heroes"]
            assert heroes["h2"]["gold"] in (acknowledged, acknowledged + 1)
            assert heroes["h1"]["gold"] + heroes["h2"]["gold"] == 100_000
            assert len(table.log()) == 2 + heroes["h2"]["gold"]
            assert table.campaign.store.db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        server.start()


CELLAR = """# The Cellar

## The hall
> Visit {visit}.

Step: Search
Treasure: 1 gold each

[[The vault]]

## The vault
> It is dry here.

Remember: been in

[[The hall]]
"""


def an_evening():
    """Endless requests that roll no dice: a walk through a door and back, notes, and an adventure being edited."""

    def do(action, **args):
        return "/do", {"action": action, "args": args}

    for visit in itertools.count(1):
        yield do("go_to_scene", scene="The hall", afresh=True)
        yield do("run_step", step="Search")
        yield do("move_token", who="h1", x=6, y=2)
        yield do("door", x=7, y=2.5, open=True)
        yield "/notebook/page", {"page": "party", "text": f"Visit {visit}"}
        yield do("move_token", who="h1", x=9, y=visit % 5)
        yield do("go_to_scene", scene="The vault")
        yield "/adventures/page", {"name": "The Cellar", "text": CELLAR.format(visit=visit)}
        yield "/notebook/page", {"name": f"Cask {visit}", "text": "Empty.\n\n## GM\nOr is it?"}
        yield do("reveal_page", page=f"Cask {visit}", to=["h2"])
        yield do("move_token", who="h1", x=2, y=visit % 5)
        yield do("door", x=7, y=2.5, open=False)
        yield do("fog", mode="sight", forget=True)
        yield do("sketch_circle", x=3, y=3, radius=1)
        yield "/undo", {}


def holdings(server):
    with server.client() as gm:
        return {
            "state": gm.get("/view").json()["state"],
            "feed": [line["text"] for line in gm.get("/feed").json()],
            "pages": [(page["name"], page["known_by"]) for page in gm.get("/notebook").json()],
            "notes": gm.get("/notebook/page?page=party").json()["text"],
            "adventure": gm.get("/adventures/page?name=The Cellar").json()["text"],
        }


@pytest.mark.parametrize("kills", [6, pytest.param(200, marks=pytest.mark.long)])
def test_maps_pages_and_adventures_stay_as_at_a_table_that_was_never_killed(kills, tmp_path, request):
    with Table.create(tmp_path / "killed.ctable", "westerly", sample=True) as table:
        table.do("clear_foes")
        bring(table, tmp_path, "hall.dd2vtt", universal())
        bring(table, tmp_path, "cellar.md", CELLAR.format(visit=0).encode(), "adventures")
        table.do("begin_adventure", {"adventure": "The Cellar"})
        table.do("use_map", {"map": "hall"})
        table.do("move_tokens", {"x": 1, "y": 1, "freely": True})
        gold = table.view()["state"]["heroes"]["h1"]["gold"]
    shutil.copy(tmp_path / "killed.ctable", tmp_path / "spared.ctable")
    server, twin = (Server(tmp_path / f"{each}.ctable", tmp_path / each) for each in ("killed", "spared"))
    request.addfinalizer(server.kill)
    request.addfinalizer(twin.kill)
    rng, script = Random(1), enumerate(an_evening())
    sent, copied = [next(script)], 0

    def send(client, numbered):
        number, (route, body) = numbered
        reply = client.post(route, json=body | {"request_id": number})
        assert reply.status_code == 200, (body, reply.text)

    for _ in range(kills):
        killer = threading.Timer(rng.uniform(0, 0.2), server.process.kill)
        with server.client() as gm, suppress(httpx.TransportError):
            for turn in itertools.count():
                send(gm, sent[-1])
                sent.append(next(script))
                if not turn:
                    killer.start()
        server.kill()
        server.start()
        with twin.client() as gm:
            for each in sent[copied:-1]:
                send(gm, each)
            without, copied = holdings(twin), len(sent)
            send(gm, sent[-1])
        assert (found := holdings(server)) == without or found == holdings(twin)
    with Table.open(server.file) as table:
        assert table.campaign.store.db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    with server.client() as gm:
        send(gm, sent[-1])
    paid = sum(body.get("action") == "run_step" for _, (_, body) in sent)
    assert holdings(server)["state"]["heroes"]["h1"]["gold"] == gold + paid
