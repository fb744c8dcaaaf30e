"""Bytes as text, and text as JSON or TOML, with errors that name the line."""

import codecs
import json
import re
import tomllib
from collections import Counter
from typing import Any

from critical_table.content import limits
from critical_table.content.faults import Report
from critical_table.errors import BadInput

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_FENCE = re.compile(r"\A\s*```\w*|```\s*+\Z")
_JSON_EXTRAS = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|//[^\n]*|,(?=\s*+[\]}])', re.DOTALL)
_DOTTED_KEY = re.compile(
    rf"""^[ \t\[]*+(?:[\w"' -]++\.){{{limits.DEEPEST},}}+[\w"' -]++[=\]]""", re.MULTILINE
)


def decode(data: bytes, source: str, report: Report) -> str:
    """A byte-order mark, then UTF-8, then Windows-1252 with a notice. Detectors garble short files."""
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if encoding is None and data[:200].count(0) * 4 > len(data[:200]):
        encoding = "utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
        if encoding or "\ufffd" in text or "\0" in text:
            raise BadInput(f"{source} is not readable text. Save it again as UTF-8.") from None
        report.note(f"{source} is not UTF-8, so it was read as Windows-1252. Check its accents.")
    if not text.strip():
        raise BadInput(f"{source} is empty. Choose a file with something in it.")
    return text.lstrip("\ufeff")


def parse_json(text: str, source: str) -> Any:
    """Forgives `//` comments and a comma before a closing bracket, but not a key given twice."""

    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = dict(pairs)
        if len(found) < len(pairs):
            twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
            raise BadInput(f'{source}: the key "{twice[:60]}" is given twice in one object. Keep one.')
        return found

    try:
        try:
            return json.loads(text, object_pairs_hook=once_each, strict=False)
        except json.JSONDecodeError:
            lenient = _JSON_EXTRAS.sub(lambda found: found[1] or " ", _unfenced(text))
            return json.loads(lenient, object_pairs_hook=once_each, strict=False)
    except json.JSONDecodeError as error:
        place = f"{source}, line {error.lineno}, column {error.colno}"
        fix = _curly(error.doc[error.pos :][:1]) or "Check the commas, quotes and brackets"
        raise BadInput(f"{place}: not valid JSON ({error.msg}). {fix}.") from None
    except RecursionError:
        raise limits.too_deep(source) from None
    except BadInput:
        raise
    except ValueError:
        raise BadInput(f"{source} holds a number with too many digits. Shorten it.") from None


def parse_toml(text: str, source: str) -> Any:
    text = _unfenced(text).replace("\xa0", " ")
    if _DOTTED_KEY.search(text):
        raise limits.too_deep(source)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        fix = _curly(*re.findall("= *([“”„])", text)[:1]) or "Check that line's quotes and brackets"
        raise BadInput(f"{source} is not valid TOML: {str(error)[:200]}. {fix}.") from None
    except RecursionError:
        raise limits.too_deep(source) from None


def _curly(mark: str = "") -> str:
    """Word processors curl quotation marks as they are typed."""
    return f'Write straight quotes (") in place of {mark}' if mark in ("“", "”", "„") else ""


def _unfenced(text: str) -> str:
    """Without the Markdown fence that comes along when text is copied from a chat or a web page."""
    return _FENCE.sub("", re.sub("\r\n?", "\n", text))
