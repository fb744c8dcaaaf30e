"""Players get no pixel that the party has not seen, by any address."""

import json
from itertools import product
from math import ceil

import pytest

from critical_table.table import Table
from critical_table.table.files import map_pixels, maps
from critical_table.table.seats import TV_SEAT
from tests.maps.files import bring, dungeon, hall_and_vault, pixels, saved, universal, webps_in


def places(about):
    tiles = about["tiles"]
    for level in range(tiles["levels"]):
        side = tiles["size"] * 2**level / tiles["per_square"]
        yield from product([level], range(ceil(about["width"] / side)), range(ceil(about["height"] / side)))


def marked(data):
    """Pixels that lean to the vault's magenta, even transparent ones. The hall is green."""
    found = pixels(data)
    return int((found[:, :, [0, 2]].min(2) > found[:, :, 1] + 30).sum())


def laid(tmp_path, name, content):
    table = Table.create(tmp_path / f"{len(list(tmp_path.iterdir()))}.ctable", "d20", sample=True)
    (about,) = bring(table, tmp_path, name, content)["maps"]
    table.do("use_map", {"map": about["name"]})
    return table, about


def all_that_players_get(table, about):
    tv = table.campaign.seat(TV_SEAT)
    tiles = map_pixels.tiles(table.campaign, tv, about["id"], list(places(about)))
    return [*tiles, map_pixels.as_file(table.campaign, tv, None, "png")]


@pytest.mark.parametrize("per_square", [24, pytest.param(70, marks=pytest.mark.long), 128])
def test_no_colour_bleeds_from_an_unseen_room_at_any_level(per_square, tmp_path):
    table, about = laid(tmp_path, "a.uvtt", universal(hall_and_vault(per_square, grainy=True)))
    with table:
        sent = all_that_players_get(table, about)
        assert [marked(each) for each in sent] == [0] * len(sent)
        whole = pixels(sent[-1])
        scale = len(whole) // 6
        assert whole[:, : int(6.7 * scale), 3].all()
        assert not whole[:, 7 * scale :].any()
        table.do("door", {"x": 7, "y": 2.5, "open": True})
        assert marked(all_that_players_get(table, about)[-2])
        table.undo()
        assert all_that_players_get(table, about) == sent


def test_ink_is_the_same_with_and_without_a_secret_room(tmp_path):
    sent = []
    for secret in (True, False):
        table, about = laid(tmp_path, "a.json", dungeon(secret))
        with table:
            table.do(
                "move_token", {"who": table.seats()[0]["characters"][0], "x": 3.5, "y": 5.5, "freely": True}
            )
            table.export_file(tmp_path / "known.uvtt", "map", players=True)
            sent.append([*all_that_players_get(table, about), (tmp_path / "known.uvtt").read_bytes()])
    assert sent[0] == sent[1]
    known, whole = json.loads(sent[0][-1]), pixels(sent[0][-2])
    assert (len(known["portals"]), known["critical_table"]["rooms"]) == (1, [])
    assert whole[6 * 96, 336].tolist() < [80, 80, 80], "the secret door is inked as wall"
    assert whole[6 * 96, 336, 3] == whole[336, 336, 3] == 255
    assert not whole[int(6.5 * 96) :].any()
    assert not whole[:, 7 * 96 :].any()


def test_a_found_secret_door_is_no_longer_inked_as_wall(tmp_path):
    table, about = laid(tmp_path, "a.json", dungeon())
    with table:
        table.do("door", {"x": 3.5, "y": 6, "open": True})
        with table.campaign.reading():
            now = maps.tiles_of(table.campaign, maps.find(table.campaign, about["id"]))
        assert now["version"] != about["tiles"]["version"]
        table.export_file(tmp_path / "a.png")
    assert pixels((tmp_path / "a.png").read_bytes())[6 * 96, 336, 1] > 100


def test_over_http(serve):
    server = serve("d20")
    big = json.dumps(universal(hall_and_vault(60, grainy=True), padding="x" * 2**20))
    with server.client() as gm, server.client(gm.get("/seats").json()[0]["key"]) as player:
        about = gm.post("/maps?name=Vault.dd2vtt&job=j", content=big).json()
        other = gm.post("/maps?name=Vault.png", content=saved(hall_and_vault())).json()
        assert (other["name"], other["needs_fit"], about["needs_fit"]) == ("Vault 2", True, False)
        fitted = gm.post(f"/maps/{other['id']}/fit", json={"per_square": 20, "left": 60, "top": 20}).json()
        assert (fitted["width"], fitted["height"]) == (12, 6)
        assert pixels(gm.get(f"/maps/{other['id']}/picture").content).shape == (120, 240, 4)
        base, keyless = f"/maps/{about['id']}", server.api.removesuffix("/").removesuffix("api") + "pictures/"
        unknown = player.get("/maps/none/tiles/0/0/0")
        assert (unknown.status_code, unknown.text) == (404, player.get(f"{base}/tiles/0/0/0").text)
        gm.post("/do", json={"action": "use_map", "args": {"map": "Vault"}}).raise_for_status()
        for level, x, y in places(about):
            tile = f"{base}/tiles/{level}/{x}/{y}"
            assert not marked(sent := player.get(tile).content)
            assert sent == gm.get(f"{tile}?as=players").content
        assert marked(gm.get(f"{base}/tiles/0/0/0").content)
        singly = [player.get(f"{base}/tiles/0/{x}/0").content for x in (1, 0)]
        assert webps_in(player.get(f"{base}/tiles/0?at=1.0,0.0").content) == singly
        assert webps_in(gm.get(f"{base}/tiles/0?at=1.0,0.0&as=players").content) == singly
        for at in ("", "0", "0.0,", "-1.0", ",".join(["0.0"] * 9)):
            assert player.get(f"{base}/tiles/0?at={at}").status_code == 422
        assert marked(gm.get("/library/export?kind=map&format=png").content)
        assert not marked(player.get(f"{base}/export?format=png&players=false").content)
        for path in ("tiles/0/9/0", "tiles/-1/0/0", "tiles/99999/0/0", "tiles/0?at=0.0,9.0"):
            assert player.get(f"{base}/{path}").status_code == 404
        assert player.get(f"/maps/{other['id']}/export").status_code == 404
        for path in ("/maps", base, f"{base}/picture", "/maps/progress/j"):
            assert player.get(path).status_code == 403
        assert not player.get("/browse/maps").is_success
        assert player.post("/maps?name=a.png", content=b"x").status_code == 403
        assert player.get(f"{base}/tiles/0/0/0", headers={"Authorization": ""}).status_code == 401
        assert player.get(keyless + gm.get(base).json()["picture"]).status_code == 404
        assert gm.post("/maps?name=a.csv", content=b"name\nx").status_code == 400
        assert gm.post(f"{base}/delete", json={}).is_success
        assert player.get(f"{base}/tiles/0/0/0").status_code == 404

        old = gm.post("/pictures", content=saved(hall_and_vault())).json()["id"]
        gm.post("/do", json={"action": "set_mat", "args": {"picture": old}}).raise_for_status()
        assert player.get(keyless + old, headers={"Authorization": ""}).is_success
        gm.post("/do", json={"action": "fog", "args": {"mode": "hand"}}).raise_for_status()
        assert (player.get(keyless + old).status_code, gm.get(keyless + old).status_code) == (404, 200)
        assert old not in player.get("/screen").text + player.get("/view").text
        assert not marked(player.get("/maps/mat/tiles/0/0/0").content)
