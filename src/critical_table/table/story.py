"""The story of a campaign as a document, in the GM's version or the players' one without secrets."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from typing import Any

from critical_table.table import feed
from critical_table.table.campaign import Campaign
from critical_table.table.seats import GM_SEAT, ONLOOKER


def story_document(campaign: Campaign, players: bool, html: bool) -> str:
    """Markdown, or one self-contained page. Undone moves, sums and whispers are left out of both versions."""
    with campaign.reading():
        seat = ONLOOKER if players else campaign.seat(GM_SEAT)
        entries = list(feed.heard(campaign, seat, campaign.store.lines()))[::-1]
        title, game = campaign.room.name, campaign.game
    passages = list(_passages(entries))
    if html:
        from jinja2 import Environment, PackageLoader

        templates = Environment(loader=PackageLoader(__package__), autoescape=True, trim_blocks=True)
        return templates.get_template("story.html").render(title=title, game=game, passages=passages)
    marks = {"night": "## ", "heading": "### ", "story": "> ", "chat": "- ", "play": ""}
    body = [
        marks[kind] + _escaped(text).replace("\n", "\n> " if kind == "story" else " ")
        for kind, text in passages
    ]
    heading = f"# {_escaped(' '.join(title.split()))}"
    return "\n\n".join([heading, f"A campaign of {_escaped(game.title)}.", *body]) + "\n"


def _passages(entries: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    told = [
        e
        for e in entries
        if not e["undone"] and e["tone"] != "detail" and e["kind"] not in ("trace", "whisper")
    ]
    last = 0.0
    for (kind, _), group in groupby(told, key=_passage_of):
        lines = list(group)
        if lines[0]["time"] - last > feed.BETWEEN_NIGHTS:
            yield "night", f"{datetime.fromtimestamp(lines[0]['time']):%A %d %B %Y}"
        last = lines[-1]["time"]
        yield kind, " ".join(line["text"] + "." * bool(line["dice"]) for line in lines)


def _passage_of(entry: dict[str, Any]) -> tuple[str, object]:
    """The lines of one move run together into a paragraph."""
    if entry["tone"] in ("heading", "story"):
        return entry["tone"], entry["id"]
    return ("play", entry["move"]) if entry["kind"] == "event" else ("chat", entry["id"])


def _escaped(text: str) -> str:
    text = re.sub(r"([\\`*_\[\]#|~])", r"\\\1", text.replace("\r", ""))
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"(?m)^\s*?(\d*)([-+=]|(?<=\d)[.)])", r"\1\\\2", text)
