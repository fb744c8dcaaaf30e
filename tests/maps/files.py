"""Maps' files, made as other tools write them."""

import base64
import io
import json

import numpy as np
from PIL import Image

MARK = (255, 0, 255)


def points(*pairs, origin=(0, 0)):
    return [{"x": x + origin[0], "y": y + origin[1]} for x, y in pairs]


def saved(image, form="PNG", **options):
    image.save(data := io.BytesIO(), form, **options)
    return data.getvalue()


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGBA"), dtype=int)


def webps_in(data):
    """Files that came end to end. A RIFF file gives the length of all that follows its first eight bytes."""
    end = 8 + int.from_bytes(data[4:8], "little")
    return [data[:end], *webps_in(data[end:])] if data else []


def hall_and_vault(per_square=20, vault=MARK, grainy=False):
    """12 by 6 squares: a green hall to x=7, then the vault."""
    rows = np.zeros((6 * per_square, 12 * per_square, 3), np.uint8)
    rows[:, :, 1] = np.random.RandomState(1).randint(120, 250, rows.shape[:2]) if grainy else 160
    rows[:, 7 * per_square :] = vault
    return Image.fromarray(rows)


def universal(picture=None, origin=(0, 0), **more):
    """A wall at x=7, with a door from y=2 to y=3."""
    picture = picture or hall_and_vault()
    return {
        "format": 0.3,
        "resolution": {
            "map_origin": points(origin)[0],
            "map_size": {"x": 12, "y": 6},
            "pixels_per_grid": picture.width // 12,
        },
        "line_of_sight": [points((7, 0), (7, 2), origin=origin), points((7, 3), (7, 6), origin=origin)],
        "portals": [{"bounds": points((7, 2), (7, 3), origin=origin), "closed": True}],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
        "image": base64.b64encode(saved(picture)).decode(),
    } | more


def rect(x, y, w=1, h=1, **more):
    return {"x": x, "y": y, "w": w, "h": h, **more}


def gap(x, y, dx, dy, sort):
    return {"x": x, "y": y, "dir": {"x": dx, "y": dy}, "type": sort}


def dungeon(secret=True):
    """Stairs, a hall, a door and a round room. A secret door in the hall's south wall leads to a flooded cell.

    With its margin the map is 13 by 12, and the file's (0, 0) is its (1, 3).
    """
    return {
        "title": "The Test",
        "story": "Nobody came back.",
        "rects": [rect(0, 0), rect(1, -2, 4, 5), rect(5, 0), rect(6, -2, 5, 5, rotunda=True), rect(10, 7)]
        + [rect(2, 3), rect(1, 4, 3, 3)] * secret,
        "doors": [gap(0, 0, 1, 0, 3), gap(5, 0, 1, 0, 1)] + [gap(2, 3, 0, 1, 6)] * secret,
        "notes": [{"text": "A dry well.", "ref": "1", "pos": {"x": 8.5, "y": 0.5}}]
        + [{"text": "Hoard of opals.", "ref": "2", "pos": {"x": 2.5, "y": 5.5}}] * secret,
        "columns": points((2, -1), (4, -1)) + points((2, 5)) * secret,
        "water": points((2, 2)) + points((2, 3), (2, 4)) * secret,
    }


def bring(table, folder, name, content, kind=None, **options):
    (path := folder / name).write_bytes(
        content if isinstance(content, bytes) else json.dumps(content).encode()
    )
    return table.import_file(path, kind, **options)
