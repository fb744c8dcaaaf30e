"""Every route is walked with no key, another table's, a player's and the GM's."""

import json
import re

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from critical_table.kit.registry import game_ids
from critical_table.table import Table
from critical_table.web import app
from tests.web.sockets import screens, wait_for

FOR_PLAYERS = set(
    """
    /view /actions /odds /feed /do /answer /cancel /say /screen /preview /draft/close /pause /recap /recaps
    /faces/{name} /help /rules /browse/{name} /seat /pictures /sheets /story
    /notebook /notebook/page /notebook/search /notebook/versions /notebook/journal /notebook/rules /notebook/draft
    /narrator /narrator/choose /narrator/count /narrator/stand-in
    /mat/route /maps/{map_id}/tiles/{level} /maps/{map_id}/tiles/{level}/{x}/{y} /maps/{map_id}/export
    """.split()  # noqa: SIM905
)
FOR_THE_QR_CODE = {"/join"}
#: The first two would open the test's server to the network, and the last would make a whole evening.
NOT_PRESSED = {"/lan", "/tunnel", "/generate"}


def routes():
    return [
        (method, route.path)
        for module in app.TABLE_ROUTES
        for route in module.router.routes
        for method in getattr(route, "methods", ())
    ]


def test_every_route_checks_its_key(serve):
    server, other = serve("d20"), serve("d20")
    with server.client() as gm:
        player_key = gm.get("/seats").json()[0]["key"]
        tv_key = gm.get("/invite").json()["tv_url"].partition("key=")[2]
    join_key = server.join_url.partition("key=")[2]
    assert len(routes()) > 30

    with httpx.Client(base_url=server.api, trust_env=False, timeout=60) as client:

        def status(method, path, key):
            headers = {"Authorization": f"Bearer {key}"} if key else {}
            return client.request(
                method, re.sub(r"{\w+}", "characters", path), headers=headers, json={}
            ).status_code

        for method, path in sorted(routes(), key=lambda route: route[1] == "/seats/free"):
            right = [join_key] if path in FOR_THE_QR_CODE else [player_key, tv_key, server.gm_key]
            for key in {None, "wrong", other.gm_key, join_key, player_key, server.gm_key} - set(right):
                assert status(method, path, key) == 401, (method, path)
            if path not in FOR_THE_QR_CODE:
                assert (status(method, path, player_key) == 403) == (path not in FOR_PLAYERS), (method, path)
                assert (
                    method == "GET" or status(method, path, tv_key) in (400, 403, 409, 422) or "draft" in path
                )
            if path not in NOT_PRESSED:
                assert status(method, path, right[-1]) not in (401, 403, 500), (method, path)


def test_a_key_that_another_program_has_changed_counts_before_the_server_has_looked(serve):
    server = serve("d20", prelude="import critical_table.web.server as s; s._SECONDS_BETWEEN_LOOKS = 9999")

    def rekey(key):
        with Table.open(server.file) as table, table.campaign.writing():
            table.campaign.roster.by_key(key).key = key + "0"
        return key + "0"

    with server.client() as gm:
        first = gm.get("/seats").json()[0]["key"]
    with server.client(second := rekey(first)) as player:
        assert player.get("/view").is_success
        rekey(second)
        assert player.post("/say", json={"text": "Still here"}).status_code == 401
        assert player.get("/view").status_code == 401


def test_the_socket_checks_its_key_and_origin_and_obeys_nothing(serve):
    server, other = serve("d20"), serve("d20")
    for key in (None, "", other.gm_key, server.join_url.partition("key=")[2]):
        with screens(server, key) as socket, pytest.raises(ConnectionClosed, match="4401"):
            socket.recv(timeout=30)
    with pytest.raises(InvalidStatus), screens(server, server.gm_key, origin="http://elsewhere.test"):
        pass
    with screens(server, server.gm_key) as socket, server.client() as gm:
        revision = wait_for(socket, bool)["revision"]
        socket.send('{"action": "end_fight"}')
        assert socket.recv(timeout=30) == '{"pong":1}'
        assert gm.get("/view").json()["revision"] == revision


def test_host_and_origin_are_checked_and_pages_carry_a_strict_policy(serve):
    server = serve("d20")
    with server.client() as gm:
        assert gm.get("/view", headers={"Host": "elsewhere.test"}).status_code == 400
        assert gm.post("/undo", headers={"Origin": "http://elsewhere.test"}).status_code == 403
        page = gm.get(server.api.removesuffix("api"))
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]
        assert page.headers["Referrer-Policy"] == "no-referrer"
        assert server.gm_key not in page.text


def test_the_gm_closes_joining_and_renews_the_links(serve):
    server = serve("d20")
    with server.client() as gm, server.client(server.join_url.partition("key=")[2]) as guest:
        seat = guest.get("/join").json()["seats"][0]["id"]
        keys = [guest.post("/join", json={"seat": seat, "request_id": "tap"}).json() for _ in range(2)]
        assert keys[0] == keys[1]
        assert guest.post("/join", json={"seat": seat}).status_code == 409
        assert guest.post("/join", json={"seat": "gm"}).status_code == 400
        gm.post("/settings", json={"joining": False})
        assert guest.post("/join", json={}).status_code == 403
        gm.post("/settings", json={"joining": True, "new_links": True})
        assert guest.get("/join").status_code == 401


@pytest.mark.parametrize("game", game_ids())
def test_no_byte_sent_to_a_player_holds_a_planted_secret(serve, tmp_path, game):
    server, marker = serve(game), "Zyxwv"
    scenes = [
        {
            "name": f"{marker} one",
            "text": marker,
            "notes": marker,
            "handouts": [{"name": marker, "text": marker}],
        },
        {"name": f"{marker} two", "text": marker, "steps": [{"name": marker, "success": {"text": marker}}]},
    ]
    source = tmp_path / "quest.json"
    source.write_text(json.dumps([{"name": "Quest", "summary": marker, "scenes": scenes}]), encoding="utf-8")
    with Table.open(server.file) as table:
        table.import_file(source, kind="adventures")
    with server.client() as gm:
        victim, friend, *_ = gm.get("/seats").json()
        foe = gm.get("/browse/foes").json()[0]["key"]
        with screens(server, victim["key"]) as socket, server.client(friend["key"]) as other:

            def do(action, **args):
                assert gm.post("/do", json={"action": action, "args": args}).is_success

            do("begin_adventure", adventure="Quest")
            do("add_foes", foe=foe, count=2)
            do("add_foes", foe=foe, hidden=True)
            lurker = list(gm.get("/view").json()["state"]["foes"])[-1]
            do("set", who=lurker, key="name", value=marker)
            do("conceal", who=lurker, alias="A stranger")  # In some games attacking gives it away.
            do("give_handout", handout=marker, to=friend["characters"])
            do("start_fight")
            for client in (gm, other):
                assert client.post("/seat", json={"notes": marker}).is_success
                assert client.post("/say", json={"text": f"/gmroll 1d20 # {marker}"}).is_success
            assert other.post("/say", json={"text": f"/w GM {marker}"}).is_success
            assert gm.post("/auto").is_success
            gm.post("/say", json={"text": "done"})
            sent = []
            wait_for(
                socket,
                lambda screen: sent.append(json.dumps(screen)) or screen["feed"][-1]["text"].endswith("done"),
            )
        assert marker in gm.get("/screen").text
    with server.client(victim["key"]) as player:
        paths = [path for method, path in routes() if method == "GET"]
        sent += [
            player.get(re.sub(r"{\w+}", kind, path)).text for path in paths for kind in ("foes", "adventures")
        ]
    assert marker not in "".join(sent)
